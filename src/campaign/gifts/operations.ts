import * as z from "zod";
import { listOf, name, price } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { sameName } from "../../engine/names.ts";
import { malformed, orThrow, refuse } from "../../engine/refusal.ts";
import { cannotAfford } from "../../engine/run/turn.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { amount } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { gainRations, loseItem, payCoins } from "../../engine/sheet/effects.ts";
import { describeItem, isRations, Pack, rationsIn } from "../../engine/sheet/items.ts";
import { copper, deposit, formatMoney, worth } from "../../engine/sheet/money.ts";
import { clipped, counted, listed } from "../../engine/words.ts";
import { proposal, submit } from "../approvals/proposals.ts";
import { itemField, withEffects } from "../characters/effects.ts";
import { checkActive, checkControl, findCharacter, onlyCharacter, ownCharacters } from "../characters/find.ts";
import { findGroup, findParty, partyMeantBy } from "../characters/groups.ts";
import type { Stash } from "../contract/views.ts";
import { noteField } from "../log/ledger.ts";
import type { Call } from "../operation.ts";
import { operation } from "../operation.ts";
import type { Holder } from "../parties/stash.ts";
import { characterHolder, gainAll, STASH, sharedPartyOf, stashHolder } from "../parties/stash.ts";
import { characterKey, PURSE, refOf } from "../state.ts";

const giftItem = itemField.pick({ name: true, quantity: true }).extend({
  cost: price.optional().meta({ title: "Cost", description: "It tells apart items of one name.", advanced: true }),
});

const HOLDER = 'A character, a party, or "stash".';

const terms = z.strictObject({
  from: name.optional().meta({
    title: "From",
    description: `${HOLDER} Default: your only character or, for the GM, nowhere.`,
    control: "member",
  }),
  to: name
    .optional()
    .meta({ title: "To", description: `${HOLDER} If you leave it out, the gift is spent.`, control: "member" }),
  coins: price.optional().meta({ title: "Coins" }),
  items: listOf(giftItem).default([]).meta({ title: "Items", control: "sheet:items" }),
  rations: amount.multipleOf(0.5).default(0).meta({ title: "Rations" }),
  everything: z
    .boolean()
    .optional()
    .meta({ title: "Everything", description: "All of the giver's coins, items and rations.", advanced: true }),
  note: noteField,
});

type Terms = z.output<typeof terms>;

/** `id` is a character's, a party's, or "purse". */
function holderOf(call: Call, id: string | undefined, field: string): Holder | undefined {
  if (id === undefined) return undefined;
  if (id === PURSE) return stashHolder(call.store, undefined);
  if (id.startsWith("p_")) return stashHolder(call.store, findParty(call.store, id, field).id);
  return characterHolder(call, findCharacter(call, id, field));
}

/** What changes hands. Throws if the giver does not have it. */
function goodsOf(giver: Character | undefined, { items, everything, ...given }: Terms): Stash {
  if (everything && giver) return giver;
  const coins = copper(given.coins ?? 0);
  const rations = items.reduce((sum, line) => sum + rationsIn(line.name) * line.quantity, given.rations);
  const pack = giver && new Pack(giver);
  const pieces = items
    .filter((line) => !isRations(line.name))
    .flatMap((line) => (pack ? orThrow(pack.take(line, "items")) : line));
  if (giver) orThrow(cannotAfford(giver, coins));
  if (giver && giver.rations < rations) {
    throw refuse("not-held", `That takes ${counted(rations, "ration")}, and ${giver.name} has ${giver.rations}.`);
  }
  return { coins: deposit({ gp: 0, sp: 0, cp: 0 }, coins), items: pieces, rations };
}

function describeGoods({ coins, items, rations }: Stash): string {
  const words = [
    worth(coins) && formatMoney(worth(coins)),
    ...items.map(describeItem),
    rations && counted(rations, "ration"),
  ];
  return clipped(listed(words.filter((word) => word !== 0)), LIMITS.text);
}

function loseAll(who: Character, { coins, items, rations }: Stash): Effect[] {
  return [payCoins(who, worth(coins)), gainRations(who, -rations), ...items.map((item) => loseItem(who, item))];
}

export const gift = proposal({
  id: "gift",
  terms,
  check(call, by, request) {
    const { store } = call;
    const [giver, taker] = [holderOf(call, request.from, "from"), holderOf(call, request.to, "to")];
    if (giver?.character) checkControl(by, giver.character, "from");
    // The GM can move the gear of the dead and the retired, who can do nothing themselves.
    if (giver?.character && by.role !== "gm") checkActive(giver.character);
    if (taker?.character) checkActive(taker.character);
    if (request.from === request.to)
      throw malformed("invalid-value", "Say who is to get it: someone other than the giver.", "to");

    const goods = goodsOf(giver?.sheet, request);
    const what = describeGoods(goods);
    if (!what)
      throw malformed(
        "missing-field",
        request.everything && giver ? `${giver.sheet.name} has nothing to give.` : "Give coins, items or rations.",
        "coins",
      );
    const ends = [
      ...(giver
        ? [{ holder: giver, sheet: withEffects(store.ruleset, giver.sheet, loseAll(giver.sheet, goods)) }]
        : []),
      ...(taker
        ? [{ holder: taker, sheet: withEffects(store.ruleset, taker.sheet, gainAll(taker.sheet, goods)) }]
        : []),
    ];
    const source = giver?.sheet.name ?? by.name;

    return {
      describe: () => ({
        kind: "gift",
        title: taker ? "Gift" : "Spending",
        summary: taker ? `${source} gives ${what} to ${taker.name}.` : `${source} spends ${what}.`,
        characters: ends.flatMap(({ holder }) => (holder.character ? refOf(holder.character) : [])),
        note: request.note,
      }),
      claims: giver && !giver.character ? ["taking from the stash"] : [],
      gmReasons: !giver && by.role !== "gm" ? ["a gift from nowhere"] : [],
      harmless: giver?.character !== undefined && !taker,
      apply() {
        for (const { holder, sheet } of ends) holder.save(sheet);
        return {};
      },
    };
  },
});

function isStash(typed: string | undefined): boolean {
  return typed !== undefined && sameName(typed.replace(/^the\s+/i, ""), STASH);
}

function idOf(call: Call, typed: string | undefined, field: string): string | undefined {
  if (typed === undefined || isStash(typed)) return undefined;
  return sameName(typed, PURSE) ? PURSE : (partyMeantBy(call, typed) ?? findCharacter(call, typed, field)).id;
}

/** "stash" means that of the party of the character at the other end or, failing that, of the caller's. */
function stashIdFor(call: Call, otherEnd: string | undefined): string {
  const { store } = call;
  const character = otherEnd === undefined ? null : store.state.get(characterKey(otherEnd));
  const concerned = character ? [character] : ownCharacters(call);
  return sharedPartyOf(store, concerned.length > 0 ? concerned : findGroup(call, {}))?.id ?? PURSE;
}

export const give = operation({
  who: "member",
  route: "POST /gifts",
  summary: "Give or spend coins, items or rations, or use a stash",
  answer: "Its entry. A player's taking from a stash waits for the GM.",
  input: terms,
  example: { from: "Mira", to: "stash", coins: "10 gp" },
  run(call, input) {
    const isOwn = input.from === undefined && call.member.role === "player";
    const from = isOwn ? onlyCharacter(call, "from").id : idOf(call, input.from, "from");
    const to = idOf(call, input.to, "to");
    return submit(call, gift, {
      ...input,
      from: isStash(input.from) ? stashIdFor(call, to) : from,
      to: isStash(input.to) ? stashIdFor(call, from) : to,
    });
  },
});
