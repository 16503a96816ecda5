import type * as z from "zod";
import { withItemNames } from "../../../campaign/chat-links/full-names.ts";
import * as operations from "../../../campaign/operations.ts";
import { orThrow } from "../../../engine/refusal.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import { formatMoney, readMoney } from "../../../engine/sheet/money.ts";
import type { Message } from "../../../present/messages/message.ts";
import { takeAmounts, takeBareNumber } from "../../command/amounts.ts";
import { takeItems } from "../../command/items.ts";
import { isTrade } from "../../command/phrases.ts";
import { badCommand } from "../../command/terms.ts";
import type { Words } from "../../command/words.ts";
import { numberIn, pairsFor } from "../../command/words.ts";
import { act, activityIn } from "../acting.ts";
import type { Chat } from "../channel-campaign.ts";
import { posted } from "../posting.ts";
import { OF_CHARACTER, takeCharacter, verb } from "../verb.ts";
import { sheetMessage } from "./sheets.ts";

// Verbs that add to a sheet or take from it, and change nothing else.

export const adjustmentOptions = operations.adjustCharacter.input
  .omit({ characterId: true })
  .extend(OF_CHARACTER.shape);

type Adjustment = z.output<typeof adjustmentOptions>;

export async function adjust(chat: Chat, { character, items, ...amounts }: Adjustment): Promise<Message> {
  const { id, character: sheet } = await chat.call("sheetOf", { character });
  const isLoss = items?.every(({ quantity }) => quantity < 0);
  const named = items && (isLoss ? withItemNames(items, sheet.items) : withItemNames(items, [], sheet.items));
  return posted(chat, await chat.call("adjustCharacter", { ...amounts, items: named, characterId: id }));
}

/** Makes every amount a loss, however it was signed. */
function asLoss({ coins, hp, xp, rations, items, ...rest }: Adjustment): Adjustment {
  const lost = (amount: number | undefined): number | undefined => amount && -Math.abs(amount);
  return {
    ...rest,
    coins: coins === undefined ? undefined : formatMoney(-Math.abs(orThrow(readMoney(coins)))),
    hp: lost(hp),
    xp: lost(xp),
    rations: lost(rations),
    items: items?.map((item) => ({ ...item, quantity: -Math.abs(item.quantity) })),
  };
}

function takeChanges(words: Words, chat: Chat, word: string): Fields {
  const isAboutHp = Boolean(words.take("damage", "dmg")) || ["damage", "hurt", "heal"].includes(word);
  const amounts = takeAmounts(words, ["coins", "hp", "xp", "rations"], { hasItems: true });
  const character = takeCharacter(words, chat);
  if (isAboutHp) {
    words.takeFirst("for", "by");
    return { ...amounts, hp: amounts.hp ?? takeBareNumber(words), character, note: words.takeText() };
  }
  const hasAmounts = Object.keys(amounts).length > 0;
  const note = words.takeClause(hasAmounts ? ["on", "to", "from", "in", "for"] : ["on", "to"], { until: [] })?.text;
  if (words.terms.length === 1 && numberIn(words.text) !== undefined)
    throw badCommand(`Say of what, as in: ${word} ${words.text} gp`);
  return {
    ...amounts,
    character,
    note: /^my (?:gear|inv\w*|bag|pack|sheet)$/i.test(note ?? "") ? undefined : note,
    items: takeItems(words),
  };
}

export const gain = verb({
  id: "gain",
  synonyms: ["add", "heal", "found", "find", "loot", "pick up", "picked up", "earn", "receive"],
  summary: "Add coins, items, rations, HP or XP to your sheet.",
  example: "gain 2 torches",
  fits: ({ text }) => !/\bto (?:the )?(?:map|shop|price list|prices)\b/i.test(text),
  options: adjustmentOptions,
  phrase: takeChanges,
  run: adjust,
});

export const lose = verb({
  id: "lose",
  synonyms: ["drop", "remove", "damage", "hurt", "take", "took", "lost"],
  summary: "Take coins, items, rations, HP or XP off your sheet.",
  example: "lose 3 hp",
  options: adjustmentOptions,
  phrase: takeChanges,
  run: (chat, typed) => adjust(chat, asLoss(typed)),
});

export const use = verb({
  id: "use",
  synonyms: ["use up", "drink", "eat", "burn", "consume"],
  summary: "Use up an item or a ration.",
  example: "use potion",
  options: adjustmentOptions.pick({ items: true, rations: true, note: true, character: true }),
  phrase: (words, chat, word) => (word === "eat" && words.isEmpty ? { rations: 1 } : takeChanges(words, chat, word)),
  run: (chat, typed) => adjust(chat, asLoss(typed)),
});

export const hp = verb({
  id: "hp",
  synonyms: ["xp", "gp", "sp", "cp", "gold", "rations"],
  summary: "Change your HP by a signed amount. xp, gp and rations work in the same way.",
  example: "hp -3",
  options: adjustmentOptions,
  main: "hp",
  fits: (words, _chat, word) => word === "hp" || /\d/.test(words.text),
  phrase(words, chat, word) {
    const character = takeCharacter(words, chat);
    const [, sign, digits, note] = /^([-+]?) ?(\d[\d,.]*)(?: (.*))?$/.exec(words.text) ?? [];
    if (!digits) return { character };
    if (!sign)
      throw badCommand(`Give a sign, as in "${word} -${digits}" or "${word} +${digits}". To set a value, use "edit".`);
    words.takeText();
    const isCoin = !["hp", "xp", "rations"].includes(word);
    return { character, note, ...(isCoin ? { coins: `${sign}${digits} ${word}` } : { [word]: sign + digits }) };
  },
  run: (chat, { character, ...amounts }) =>
    Object.keys(amounts).length === 0 ? sheetMessage(chat, character) : adjust(chat, { character, ...amounts }),
});

export const sell = verb({
  id: "sell",
  summary: "Sell items, by the rules or for a price that the GM approves.",
  example: "sell Silver idol",
  options: adjustmentOptions.pick({ items: true, coins: true, character: true }),
  main: "items",
  // Any other sale is the rule set's activity.
  fits: (words) =>
    words.isEmpty || words.takeClause(["for"], { accepts: ({ text }) => /^\d/.test(text) }) !== undefined,
  phrase(words) {
    const isEach = words.takeLast("each");
    const sum = words.takeClause(["for"]);
    words.takeClause(["to"]);
    const items = takeItems(words);
    const count = isEach ? (items ?? []).reduce((all, { quantity = 1 }) => all + quantity, 0) : 1;
    sum?.takeLast("total");
    return { items, coins: sum && formatMoney(count * orThrow(readMoney(sum.text))) };
  },
  run(chat, { coins, items, character }) {
    if (coins !== undefined)
      return adjust(chat, { ...asLoss({ items, character }), coins, note: "Sold for an agreed price." });
    return act(chat, activityIn(chat, "trade", isTrade), pairsFor({ sell: items, character }));
  },
});
