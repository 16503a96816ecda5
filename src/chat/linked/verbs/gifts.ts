import type * as z from "zod";
import { ownCharacters } from "../../../campaign/characters/find.ts";
import { findParty, partyMeantBy } from "../../../campaign/characters/groups.ts";
import type { Call } from "../../../campaign/operation.ts";
import * as operations from "../../../campaign/operations.ts";
import { STASH, stashOf } from "../../../campaign/parties/stash.ts";
import { PURSE } from "../../../campaign/state.ts";
import type { Item } from "../../../engine/sheet/character.ts";
import type { Message } from "../../../present/messages/message.ts";
import { withItemNames } from "../../command/full-names.ts";
import { type Chat, type Intent, intent } from "../chat.ts";
import { newItemIn } from "../doubts.ts";
import { characterOf } from "../names.ts";
import { characterOption, verb } from "../verb.ts";
import { holdingLines } from "./sheets.ts";

const giftOptions = operations.give.input.extend(characterOption.shape);

type Gift = z.output<typeof operations.give.input>;

function isEmpty({ from: _from, to: _to, note: _note, items, ...amounts }: Gift): boolean {
  return items.length === 0 && !Object.values(amounts).some(Boolean);
}

/** The items that the giver has, so that they can be named loosely. */
function heldBy(call: Call, giver: string, taker: string | undefined): readonly Item[] {
  const party = partyMeantBy(call, giver);
  if (party) return stashOf(call.store, party.id).items;
  if (giver !== STASH && giver !== PURSE) return characterOf(call, giver).character.items;
  const own = giver === STASH ? characterOf(call, taker).party : undefined;
  return own ? heldBy(call, own, taker) : stashOf(call.store, undefined).items;
}

function transfer(call: Call, gift: Gift, unquoted: readonly string[] = []): Intent {
  const { from, to, items } = gift;
  if (from === undefined) return { ...intent("give", gift), doubt: newItemIn(call, items, unquoted) };
  return intent("give", { ...gift, items: items.length > 0 ? withItemNames(items, heldBy(call, from, to)) : [] });
}

const WHAT = "(<sum:coins>|<goods>)";

export const give = verb({
  id: "give",
  summary: "Give coins, items or rations to a character or to the stash.",
  patterns: [
    ["give (<holder:to> everything|everything to <holder:to>)", { everything: true }],
    `(give|pay) <holder:to> [${WHAT}] [from <holder:from>] [for <note>]`,
    `(give|pay) ${WHAT} [to] <holder:to> [from <holder:from>] [for <note>]`,
    "give <money:coins>",
  ],
  example: "give Wren 10gp",
  options: giftOptions,
  run({ call }, { character, ...gift }, { unquoted }) {
    const isFromNowhere = call.member.role === "gm" && character === undefined && ownCharacters(call, 1).length === 0;
    if (gift.to === undefined || isEmpty(gift)) {
      const { to, coins, items } = gift;
      if (isFromNowhere) return { offer: "award-coins", answers: { characters: to && [to], "options.coins": coins } };
      return { offer: items.length > 0 ? "give-item" : "give-coins", character, answers: { to, coins } };
    }
    const from = gift.from ?? (isFromNowhere ? undefined : characterOf(call, character).id);
    return transfer(call, { ...gift, from }, unquoted);
  },
});

export const spend = verb({
  id: "spend",
  summary: "Spend coins, with a note of what they were for.",
  patterns: [
    "(spend|pay) <money:coins> [from <holder:from>] [[on|for] <note>]",
    "spend <number:coins> [(on|for) <note>]",
  ],
  example: "spend 5gp bridge toll",
  options: giftOptions.pick({ coins: true, note: true, from: true, character: true }),
  run({ call }, { character, from, ...payment }) {
    if (payment.coins === undefined) return { offer: "spend-coins", character };
    return intent("give", { ...payment, from: from ?? characterOf(call, character).id });
  },
});

function stashMessage(chat: Chat): Message {
  const { store } = chat.call;
  const parties = store.state.parties();
  const stashes = [...parties, { id: undefined, name: parties.length > 0 ? "In no party" : "The party" }];
  return {
    title: "Stash",
    sections: stashes.map(({ id, name }) => ({ heading: name, lines: holdingLines(store, stashOf(store, id)) })),
    aside: true,
  };
}

export const stash = verb({
  id: "stash",
  summary: "Put coins or items into your party's stash, or see what it holds.",
  patterns: [["stash everything", { everything: true }], `stash [${WHAT}] [as <character>]`],
  example: "stash Silver idol",
  options: giftOptions.omit({ from: true, to: true }),
  run: (chat, { character, ...goods }) =>
    isEmpty(goods)
      ? stashMessage(chat)
      : transfer(chat.call, { ...goods, from: characterOf(chat.call, character).id, to: STASH }),
});

export const take = verb({
  id: "take",
  summary: "Take coins or items from your party's stash.",
  patterns: [
    ["take everything from <stash:from> [for <character>]", { everything: true }],
    `take ${WHAT} from <stash:from> [for <character>]`,
  ],
  example: "take 20 gp from stash",
  options: giftOptions.omit({ to: true }),
  run(chat, { character, from = STASH, ...goods }) {
    if (isEmpty(goods)) return stashMessage(chat);
    return transfer(chat.call, { ...goods, from, to: characterOf(chat.call, character).id });
  },
});

const LOOT = "([the] (loot|treasure) [from <stash:party>]|<items> from <stash:party>)";

export const sellLoot = verb({
  id: "sell-loot",
  summary: 'Sell the treasure in a stash, or any item in it. Add "and split" to share the coins.',
  patterns: [[`sell ${LOOT} and split [it]`, { split: true }], `sell ${LOOT}`],
  example: "sell loot and split",
  options: operations.sellFromStash.input,
  run({ call }, { party: typed, items, ...sale }) {
    const party = typed === STASH || typed === PURSE ? undefined : typed;
    const stashes = party ? [findParty(call.store, party, "party")] : [...call.store.state.parties(), undefined];
    const held = stashes.flatMap((each) => stashOf(call.store, each?.id).items);
    return intent("sellFromStash", { ...sale, party, items: items && withItemNames(items, held) });
  },
});
