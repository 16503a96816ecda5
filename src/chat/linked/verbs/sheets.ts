import { characterOn } from "../../../campaign/characters/find.ts";
import type { CharacterView } from "../../../campaign/contract/views.ts";
import type { Call } from "../../../campaign/operation.ts";
import { characterFor } from "../../../campaign/overview/view.ts";
import { amountsOf, describeAmount, type Holder, type Rules } from "../../../engine/sheet/amounts.ts";
import { goodsHeld } from "../../../engine/sheet/goods.ts";
import { describeItem } from "../../../engine/sheet/items.ts";
import { copper, formatMoney, worth } from "../../../engine/sheet/money.ts";
import { capitalised } from "../../../engine/words.ts";
import { sheetSections, vitalsOf } from "../../../present/messages/sheet.ts";
import type { Chat } from "../chat.ts";
import { characterOf } from "../names.ts";
import { characterOption, verb } from "../verb.ts";

/** No message has room for more characters than this. */
const MOST_SHOWN = 50;

/** The first of the characters who are in play, in one party or in all. */
export function inPlay(call: Call, party?: string): CharacterView[] {
  const cards = call.store.state.cards(party ? { party, active: 1 } : { active: 1 }, MOST_SHOWN);
  return cards.map((card) => characterFor(call, characterOn(call, card)));
}

export function cutShort(shown: readonly CharacterView[]): string | undefined {
  return shown.length < MOST_SHOWN ? undefined : `These are the first ${MOST_SHOWN}. Name a party to see its members.`;
}

/** Describes a character in one line, without their name. */
export function briefOf(
  { call: { store } }: Chat,
  { character, whereabouts, allowance, life, day, owes }: CharacterView,
): string {
  if (life !== "active") return `${vitalsOf(character)}, ${life}`;
  const time = allowance.open ? `${store.ruleset.allowance.unit} left: ${allowance.left}` : "not in downtime";
  const isAway = day > store.state.get("clock").day;
  return [
    vitalsOf(character),
    owes && `owes ${formatMoney(owes)}`,
    whereabouts,
    isAway && `away until day ${day}`,
    time,
  ]
    .filter(Boolean)
    .join(", ");
}

export function holdingLines({ ruleset, house }: Rules, holder: Holder): string[] {
  const { sums, items } = goodsHeld(amountsOf(ruleset, house), holder);
  return [
    ...(worth(holder.coins) === 0 ? [formatMoney(0)] : []),
    ...sums.map(({ amount, by }) => describeAmount(amount, by)),
    ...items.map(
      (item) => describeItem(item) + (item.cost === undefined ? "" : ` (${formatMoney(copper(item.cost))})`),
    ),
  ];
}

export const sheet = verb({
  id: "sheet",
  summary: "See your character, or another.",
  patterns: ["sheet [<character>]"],
  options: characterOption,
  run(chat, { character }) {
    const view = characterOf(chat.call, character);
    return {
      title: view.character.name,
      text: `${capitalised(briefOf(chat, view))}.`,
      sections: sheetSections(chat.call.store.ruleset, view.character),
      aside: true,
    };
  },
});

export const inventory = verb({
  id: "inventory",
  summary: "See the coins, rations and items that you carry.",
  patterns: ["(inventory|inv) [<character>]"],
  options: characterOption,
  run(chat, options) {
    const { character } = characterOf(chat.call, options.character);
    return {
      title: character.name,
      sections: [{ heading: "Carries", lines: holdingLines(chat.call.store, character) }],
      aside: true,
    };
  },
});
