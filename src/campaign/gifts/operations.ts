import * as z from "zod";
import { integer, listOf, name, price, text } from "../../engine/input/fields.ts";
import { sameName } from "../../engine/names.ts";
import { malformed, orThrow, refuse } from "../../engine/refusal.ts";
import { readSheet } from "../../engine/run/request.ts";
import { cannotAfford } from "../../engine/run/turn.ts";
import { apply } from "../../engine/sheet/apply.ts";
import { amount, type Character } from "../../engine/sheet/character.ts";
import { type Effect, gainCoins, gainItem, gainRations, loseItem, payCoins } from "../../engine/sheet/effects.ts";
import { describeItem, isRations, Pack } from "../../engine/sheet/items.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { counted, listed } from "../../engine/words.ts";
import { proposal, submit } from "../approvals/proposals.ts";
import { differencesBetween } from "../characters/differences.ts";
import { checkControl, findActive, onlyCharacter, save } from "../characters/find.ts";
import { type Call, operation } from "../operation.ts";
import { stop } from "../refusals.ts";
import { type CharacterState, refOf } from "../state.ts";

const PURSE = "purse";

const giftItem = z.strictObject({
  name: name.meta({ title: "Item", control: "sheet:items" }),
  quantity: integer(1).default(1).meta({ title: "Quantity" }),
  cost: price.optional().meta({ title: "Cost", description: "It tells apart items of one name.", advanced: true }),
});

const terms = z.strictObject({
  from: name.optional().meta({
    title: "From",
    description: 'A character or "purse". Default: your only character or, for the GM, nowhere.',
  }),
  to: name
    .optional()
    .meta({ title: "To", description: 'A character or "purse". If you leave it out, the gift is spent.' }),
  coins: price.optional().meta({ title: "Coins" }),
  items: listOf(giftItem).default([]).meta({ title: "Items" }),
  rations: amount.multipleOf(0.5).default(0).meta({ title: "Rations" }),
  note: text.optional().meta({ title: "Note", description: "It is kept in the log." }),
});

/** The giver or the receiver. The party purse is treated as a sheet, so that the same effects apply to it. */
interface Holder {
  readonly sheet: Character;
  readonly character?: CharacterState;
}

function holderOf(call: Call, id: string | undefined, field: string): Holder | undefined {
  if (id === undefined) return undefined;
  const { ruleset, house, state } = call.store;
  if (id === PURSE)
    return { sheet: orThrow(readSheet(ruleset, house, { name: "The party purse", coins: state.get("purse") })) };
  const character = findActive(call, id, field);
  return { sheet: character.sheet, character };
}

export const gift = proposal({
  id: "gift",
  terms,
  check(call, by, { from, to, items, note, ...given }) {
    const { ruleset, state } = call.store;
    const [giver, taker] = [holderOf(call, from, "from"), holderOf(call, to, "to")];
    if (giver?.character) checkControl(by, giver.character, "from");
    if (from === to) stop(malformed("invalid-value", "Say who is to get it: someone other than the giver.", "to"));
    const coins = copper(given.coins ?? 0);
    const goods = items.filter((line) => !isRations(line.name));
    const rations = items.reduce((sum, line) => sum + (isRations(line.name) ? line.quantity : 0), given.rations);
    const words = [coins && formatMoney(coins), ...goods.map(describeItem), rations && counted(rations, "ration")];
    const what = listed(words.filter((word) => word !== 0));
    if (!what) stop(malformed("missing-field", "Give coins, items or rations.", "coins"));
    if ((from === PURSE || to === PURSE) && (goods.length > 0 || rations > 0)) {
      stop(refuse("coins-only", "The party purse holds only coins."));
    }

    const pack = giver && new Pack(giver.sheet);
    const pieces = goods.flatMap((line) => (pack ? orThrow(pack.take(line, "items")) : line));
    if (giver) orThrow(cannotAfford(giver.sheet, coins));
    if (giver && giver.sheet.rations < rations) {
      stop(
        refuse(
          "not-held",
          `That takes ${counted(rations, "ration")}, and ${giver.sheet.name} has ${giver.sheet.rations}.`,
        ),
      );
    }
    const after = (
      holder: Holder | undefined,
      effects: (who: Character) => Effect[],
    ): (Holder & { was: Character })[] => {
      if (!holder) return [];
      const sheet = { ...holder.sheet };
      for (const effect of effects(sheet)) orThrow(apply(effect, sheet, ruleset));
      return [{ ...holder, sheet, was: holder.sheet }];
    };
    const ends = [
      ...after(giver, (who) => [
        payCoins(who, coins),
        gainRations(who, -rations),
        ...pieces.map((piece) => loseItem(who, piece)),
      ]),
      ...after(taker, (who) => [
        gainCoins(who, coins),
        gainRations(who, rations),
        ...pieces.map((piece) => gainItem(who, piece)),
      ]),
    ];
    const source = giver?.sheet.name ?? by.name;
    const target = to === PURSE ? "the party purse" : taker?.sheet.name;
    return {
      describe: () => ({
        kind: "gift",
        title: target ? "Gift" : "Spending",
        summary: target ? `${source} gives ${what} to ${target}.` : `${source} spends ${what}.`,
        characters: ends.flatMap(({ character }) => (character ? refOf(character) : [])),
        changes: ends.flatMap(({ was, sheet }) => differencesBetween(call.store, was, sheet)),
        note,
      }),
      claims: from === PURSE ? ["coins from the party purse"] : [],
      gmReasons: !giver && by.role !== "gm" ? ["a gift from nowhere"] : [],
      apply() {
        for (const { character, sheet } of ends) {
          if (character) save(call, { ...character, sheet });
          else state.set("purse", sheet.coins);
        }
        return {};
      },
    };
  },
});

function idOf(call: Call, typed: string | undefined, field: string): string | undefined {
  if (typed === undefined) return undefined;
  return sameName(typed, PURSE) ? PURSE : findActive(call, typed, field).id;
}

export const give = operation({
  who: "member",
  route: "POST /gifts",
  summary: "Give or spend coins, items or rations, or use the party purse",
  answer: "Its entry. Taking from the party purse waits for the GM.",
  input: terms,
  example: { from: "Mira", to: "purse", coins: "10 gp" },
  run(call, input) {
    const from =
      idOf(call, input.from, "from") ?? (call.member.role === "gm" ? undefined : onlyCharacter(call, "from").id);
    return submit(call, gift, { ...input, from, to: idOf(call, input.to, "to") });
  },
});
