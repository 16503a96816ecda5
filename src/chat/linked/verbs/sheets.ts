import type { CharacterView, Stash } from "../../../campaign/contract/views.ts";
import { ON_THE_ROAD } from "../../../campaign/travel/whereabouts.ts";
import { describeItem } from "../../../engine/sheet/items.ts";
import { copper, formatMoney, worth } from "../../../engine/sheet/money.ts";
import { capitalised, counted } from "../../../engine/words.ts";
import type { Message } from "../../../present/messages/message.ts";
import { sheetSections, vitalsOf } from "../../../present/messages/sheet.ts";
import type { Chat } from "../channel-campaign.ts";
import { OF_CHARACTER, verb } from "../verb.ts";

export function standingOf(
  { ruleset, day: today }: Chat,
  { character, whereabouts, allowance, life, day }: CharacterView,
): string {
  if (life !== "active") return `${vitalsOf(character)}, ${life}`;
  const time = allowance.open ? `${ruleset.allowance.unit} left: ${allowance.left}` : "not in downtime";
  const place = whereabouts === ON_THE_ROAD ? undefined : whereabouts;
  return [vitalsOf(character), place, day > today && `away until day ${day}`, time].filter(Boolean).join(", ");
}

export function belongingsOf({ coins, rations, items }: Stash): string[] {
  const priced = items.map(
    (item) => describeItem(item) + (item.cost === undefined ? "" : ` (${formatMoney(copper(item.cost))})`),
  );
  return [formatMoney(worth(coins)), ...(rations > 0 ? [counted(rations, "ration")] : []), ...priced];
}

export async function sheetMessage(chat: Chat, character: string | undefined): Promise<Message> {
  const view = await chat.call("sheetOf", { character });
  return {
    title: view.character.name,
    text: `${capitalised(standingOf(chat, view))}.`,
    sections: sheetSections(chat.ruleset, view.character),
    aside: true,
  };
}

export const sheet = verb({
  id: "sheet",
  synonyms: ["stats", "status", "me", "character", "my sheet", "xp"],
  summary: "See your character, or another.",
  example: "sheet",
  options: OF_CHARACTER,
  main: "character",
  fits: ({ text }, _chat, word) => word !== "xp" || !/\d/.test(text),
  run: (chat, { character }) => sheetMessage(chat, character),
});

export const inventory = verb({
  id: "inventory",
  synonyms: ["inv", "items", "gear", "bag", "money", "balance", "gold", "gp", "rations"],
  summary: "See the coins, rations and items that you carry.",
  example: "inventory",
  options: OF_CHARACTER,
  main: "character",
  fits: ({ text }) => !/\d/.test(text),
  async run(chat, options) {
    const { character } = await chat.call("sheetOf", options);
    return { title: character.name, sections: [{ heading: "Carries", lines: belongingsOf(character) }], aside: true };
  },
});
