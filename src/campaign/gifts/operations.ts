import * as z from "zod";
import { listOf, name, price } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { sameName } from "../../engine/names.ts";
import { malformed, orThrow, refuse } from "../../engine/refusal.ts";
import { amountsOf, describeAmount, fieldOf, partAllowed } from "../../engine/sheet/amounts.ts";
import { itemOfAnyKind } from "../../engine/sheet/character.ts";
import {
  amountFields,
  fieldsOfSums,
  type Goods,
  goodsHeld,
  goodsInWords,
  grant,
  negated,
} from "../../engine/sheet/goods.ts";
import { clipped, withoutArticle } from "../../engine/words.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import { checkActive, checkControl, onlyCharacter, ownCharacters } from "../characters/find.ts";
import { ALL_AMOUNTS, readGoods, withGoods, withGrants } from "../characters/goods.ts";
import { findGroup } from "../characters/groups.ts";
import { noteField } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { claimsOfDistance, findHolder, type Holder, STASH, sharedPartyOf } from "../parties/stash.ts";
import { characterKey, PURSE, refOf } from "../state.ts";
import { inOnePlace } from "../travel/whereabouts.ts";

export const heldItem = itemOfAnyKind.pick({ name: true, quantity: true }).extend({
  cost: price.optional().meta({ title: "Cost", description: "It tells apart items of one name.", advanced: true }),
});

// The type of `amountFields` always has XP and HP, although neither can be given away.
const { xp: _xp, hp: _hp, ...givable } = amountFields(ALL_AMOUNTS.filter((amount) => amount.givable));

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
  ...givable,
  items: listOf(heldItem).default([]).meta({ title: "Items", control: "sheet:items" }),
  everything: z
    .boolean()
    .optional()
    .meta({ title: "Everything", description: "All that the giver has now and can give away.", advanced: true }),
  note: noteField,
});

type Terms = z.output<typeof terms>;

/** Turns a request for everything into what the giver has now, so that what is approved is what was shown. */
function spelledOut(call: Call, { everything, ...request }: Terms): Terms {
  if (!everything) return request;
  if (request.from === undefined) throw malformed("missing-field", "Say whose things are to be given.", "from");
  const giver = findHolder(call, request.from, "from");
  const { from, to, note, items: named, ...amounts } = request;
  if (named.length > 0 || Object.values(amounts).some(Boolean)) {
    throw malformed("invalid-value", "Give everything or name what is given, but not both.", "everything");
  }
  const { sums, items } = goodsHeld(amountsOf(call.store.ruleset, call.store.house), giver.sheet);
  if (sums.length + items.length === 0)
    throw malformed("missing-field", `${giver.sheet.name} has nothing to give.`, "coins");
  // A line with no cost takes from any stack of its name, so those lines go last.
  const lines = items.toSorted((a, b) => Number(a.cost === undefined) - Number(b.cost === undefined));
  return {
    from,
    to,
    note,
    ...fieldsOfSums(sums),
    items: lines.map(({ name, quantity, cost }) => ({ name, quantity, cost })),
  };
}

function checkSums({ sums }: Goods, giver: Holder | undefined, taker: Holder | undefined): void {
  for (const { amount, by } of sums) {
    if (by < 0)
      throw malformed(
        amount.form === "purse" ? "bad-money" : "invalid-value",
        "A gift cannot be negative.",
        fieldOf(amount),
      );
    if (!amount.givable && (giver || !taker?.character))
      throw refuse("not-givable", `${amount.title} cannot be given away.`);
    const room = taker ? partAllowed(taker.sheet, amount, by) : by;
    if (room < by) throw refuse("no-room", `${taker?.sheet.name} has room for only ${describeAmount(amount, room)}.`);
  }
}

/** Why a player's gift waits for the GM because of where its two ends are. */
function claimsOfPlace(call: Call, giver?: Holder, taker?: Holder): string[] {
  if (!giver || !taker) return [];
  const [one, other] = [giver.character, taker.character];
  if (one && other) return inOnePlace(call.store, one, other) ? [] : ["a gift to someone who is somewhere else"];
  const [character, stash] = one ? [one, taker.id] : [other, giver.id];
  return character ? claimsOfDistance(call, character, stash === PURSE ? undefined : stash) : [];
}

export const gift = requestKind({
  id: "gift",
  terms,
  check(call, by, stored) {
    const { store } = call;
    const request = spelledOut(call, stored);
    const giver = request.from === undefined ? undefined : findHolder(call, request.from, "from");
    const taker = request.to === undefined ? undefined : findHolder(call, request.to, "to");
    if (giver?.character) checkControl(by, giver.character, "from");
    // The GM can move the gear of the dead and the retired, who can do nothing themselves.
    if (giver?.character && by.role !== "gm") checkActive(giver.character);
    if (taker?.character) checkActive(taker.character);
    if (request.from === request.to)
      throw malformed("invalid-value", "Say who is to get it: someone other than the giver.", "to");

    const asked = readGoods(store, request, giver?.sheet.items);
    if (!goodsInWords(asked)) throw malformed("missing-field", "Give coins, items or another amount.", "coins");
    checkSums(asked, giver, taker);
    const losses = giver ? orThrow(grant(giver.sheet, negated(asked), store.house, store.ruleset.amounts)) : [];
    // Items arrive as they were on the giver's sheet.
    const goods = giver
      ? { ...asked, items: losses.flatMap((loss) => (loss.kind === "item" ? loss.item : [])) }
      : asked;
    const ends = [
      ...(giver ? [{ holder: giver, sheet: withGrants(store, giver.sheet, losses) }] : []),
      ...(taker ? [{ holder: taker, sheet: withGoods(store, taker.sheet, goods) }] : []),
    ];
    const [source, what] = [giver?.sheet.name ?? by.name, clipped(goodsInWords(goods), LIMITS.text)];

    return {
      describe: () => ({
        kind: "gift",
        title: taker ? "Gift" : "Spending",
        summary: taker ? `${source} gives ${what} to ${taker.name}.` : `${source} spends ${what}.`,
        characters: ends.flatMap(({ holder }) => (holder.character ? refOf(holder.character) : [])),
        note: request.note,
      }),
      claims: [
        ...(giver && !giver.character ? ["taking from the stash"] : []),
        ...(by.role === "player" ? claimsOfPlace(call, giver, taker) : []),
        ...(goods.sums.some(({ amount }) => amount.harmful) ? ["a gain"] : []),
      ],
      gmReasons: !giver && by.role !== "gm" ? ["a gift from nowhere"] : [],
      harmless: giver?.character !== undefined && !taker,
      apply() {
        for (const { holder, sheet } of ends) holder.stage(sheet);
        return {};
      },
    };
  },
});

function isStash(typed: string | undefined): boolean {
  return typed !== undefined && sameName(withoutArticle(typed), STASH);
}

function idOf(call: Call, typed: string | undefined, field: string): string | undefined {
  return typed === undefined || isStash(typed) ? undefined : findHolder(call, typed, field).id;
}

/** "stash" means the stash of the character at the other end of the gift or, if there is none, the caller's own. */
function stashIdFor(call: Call, otherEnd: string | undefined): string {
  const { store } = call;
  const character = otherEnd === undefined ? null : store.state.get(characterKey(otherEnd));
  const concerned = character ? [character] : ownCharacters(call);
  return sharedPartyOf(store, concerned.length > 0 ? concerned : findGroup(call, {}))?.id ?? PURSE;
}

export const give = operation({
  who: "member",
  route: "POST /gifts",
  summary: "Give or spend coins, items or another amount that can be given away, or use a stash",
  answer: "Its entry. A player's taking from a stash, or gift to another place, waits for the GM.",
  input: terms,
  example: { from: "Mira", to: "stash", coins: "10 gp" },
  run(call, input) {
    const isOwn = input.from === undefined && call.member.role === "player";
    const from = isOwn ? onlyCharacter(call, "from").id : idOf(call, input.from, "from");
    const to = idOf(call, input.to, "to");
    const ends = {
      from: isStash(input.from) ? stashIdFor(call, to) : from,
      to: isStash(input.to) ? stashIdFor(call, from) : to,
    };
    return submit(call, gift, spelledOut(call, { ...input, ...ends }));
  },
});
