// Awards, adjustments, sessions and gifts all hand out goods through this file.

import type * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { LIMITS } from "../../engine/limits.ts";
import { hasNamed } from "../../engine/names.ts";
import { own } from "../../engine/records.ts";
import { malformed, orThrow, pastLimit, refuse } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { type Amount, amountsOf, type Rules } from "../../engine/sheet/amounts.ts";
import { apply } from "../../engine/sheet/apply.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { asSupply, type Goods, goodsIn, grant, supplyIn } from "../../engine/sheet/goods.ts";
import type { OtherCoins } from "../../engine/sheet/money.ts";
import { pricesOf } from "../../engine/sheet/prices.ts";
import { counted } from "../../engine/words.ts";
import { RULESETS } from "../../rules/index.ts";
import type { CharacterState } from "../state.ts";
import { withSchedule } from "../time/schedule.ts";

export const ALL_COINS: OtherCoins = Object.assign({}, ...RULESETS.map(({ otherCoins }) => otherCoins));

/** An operation has one schema for all campaigns, so it takes the amounts and the coins of every rule set. */
export const ALL_AMOUNTS: readonly Amount[] = [
  ...new Map(RULESETS.flatMap(({ amounts }) => amounts).map((amount) => [amount.key, amount])).values(),
].map((amount) => (amount.form === "purse" ? { ...amount, otherCoins: ALL_COINS } : amount));

export const allowanceField = integer(-LIMITS.amount).optional().meta({
  title: "Banked time",
  description: "Downtime that is kept until it is used, in the rule set's unit.",
  advanced: true,
});

/** Checks the kinds of some items against the campaign's rule set. */
function checkItems({ ruleset }: Rules, lines: readonly Item[]): Item[] {
  const singles = lines.map((line) => ({ ...line, quantity: 1 }));
  const checked = orThrow(read(ruleset.fields.items as z.ZodType<Item[]>, singles, "items"));
  return checked.map((item, at) => ({ ...item, quantity: lines[at]?.quantity ?? 1 }));
}

/**
 * Reads the goods in a request. An item whose name is a sum of money, a supply or a counter becomes that amount,
 * unless `takenFrom` holds an item of that name.
 */
export function readGoods(
  rules: Rules,
  request: { readonly items?: readonly Item[] },
  takenFrom: readonly Item[] = [],
): Goods {
  const { amounts, title } = rules.ruleset;
  const foreign = ALL_AMOUNTS.find(
    ({ key }) => own(request, key) !== undefined && !amounts.some((each) => each.key === key),
  );
  if (foreign) throw malformed("unknown-key", `${title} has no ${foreign.many}.`, foreign.key);
  const lines = checkItems(rules, request.items ?? []);
  const held = lines.filter((line) => hasNamed(takenFrom, line));
  const others = lines.filter((line) => !held.includes(line));
  const all = amountsOf(rules.ruleset, rules.house);
  const supplies = others.flatMap((line) => supplyIn(all, line) ?? []);
  const { sums, items } = orThrow(
    goodsIn(amounts, rules.house, { ...request, items: others.filter((line) => !supplyIn(all, line)) }),
  );
  const totalOf = ({ key }: Amount): number =>
    [...sums, ...supplies].reduce((total, sum) => total + (sum.amount.key === key ? sum.by : 0), 0);
  return {
    sums: all.map((amount) => ({ amount, by: totalOf(amount) })).filter(({ by }) => by !== 0),
    items: [...held, ...items],
  };
}

/** A copy of the sheet with these effects applied. Throws if the result would not fit on a sheet. */
export function withEffects(ruleset: Ruleset, sheet: Character, effects: readonly Effect[]): Character {
  const draft = { ...sheet };
  for (const effect of effects) orThrow(apply(effect, draft, ruleset));
  return draft;
}

/** Like `withEffects`, but it adds the effects that always follow from these, and counts a supply such as rations as an amount. */
export function withGrants(rules: Rules, sheet: Character, effects: readonly Effect[]): Character {
  const { ruleset, house } = rules;
  const draft = { ...sheet };
  for (const effect of effects.flatMap((each) => [each, ruleset.follow?.(each) ?? []].flat())) {
    orThrow(apply(asSupply(effect, draft, rules), draft, ruleset, pricesOf(house)));
  }
  return draft;
}

/** A copy of the sheet with these gains and losses. Throws if it has too little of something. */
export function withGoods(rules: Rules, sheet: Character, goods: Goods): Character {
  return withGrants(rules, sheet, orThrow(grant(sheet, goods, rules.house, rules.ruleset.amounts)));
}

export function describeBanked({ ruleset: { allowance } }: Rules, count: number): string {
  return counted(count, `banked ${allowance.unitSingular}`, `banked ${allowance.unit}`);
}

/** "+5 banked days". */
export function signedBanked(rules: Rules, by: number): string {
  return `${by < 0 ? "-" : "+"}${describeBanked(rules, Math.abs(by))}`;
}

/** The character with more or less banked allowance. */
export function withBanked(rules: Rules, character: CharacterState, by = 0): CharacterState {
  const { sheet } = character;
  const { banked } = character.schedule;
  if (banked + by < 0) {
    throw refuse("not-held", `That takes ${describeBanked(rules, -by)}, and ${sheet.name} has ${banked}.`);
  }
  if (banked + by > LIMITS.amount) throw pastLimit(`That is more than ${sheet.name} can bank.`, "allowance");
  return by === 0 ? character : withSchedule(character, { banked: banked + by });
}
