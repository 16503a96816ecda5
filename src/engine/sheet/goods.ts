// Goods are amounts and items that come or go. An award, an adjustment, a session and a gift all read them from a
// request with `goodsIn`, and turn them into effects with `grant`.

import * as z from "zod";
import { byName, checkedPrice, integer } from "../input/fields.ts";
import { LIMITS } from "../limits.ts";
import { findNamed, hasNamed } from "../names.ts";
import { isRecord, own } from "../records.ts";
import { malformed, Refusal, refuse } from "../refusal.ts";
import type { House } from "../run/ruleset.ts";
import { listed } from "../words.ts";
import {
  type Amount,
  amountHeld,
  amountNamed,
  amountsOf,
  amountToLose,
  describeAmount,
  fieldOf,
  type Holder,
  isMoney,
  partAllowed,
  type Rules,
} from "./amounts.ts";
import type { Character, Item } from "./character.ts";
import { noSuchCounter } from "./counters.ts";
import { type Effect, gainAmount, gainItem, loseItem } from "./effects.ts";
import { Inventory } from "./inventory.ts";
import { moneyNamed } from "./item-text.ts";
import { contentsOf, describeItem } from "./items.ts";
import { COPPER_IN, formatMoney, type Price, type Purse, readMoney } from "./money.ts";

export interface Sum {
  readonly amount: Amount;
  readonly by: number;
}

/** A negative sum or quantity is a loss. */
export interface Goods {
  readonly sums: readonly Sum[];
  readonly items: readonly Item[];
}

const change = integer(-LIMITS.amount);

function fieldFor({ form, step, otherCoins }: Amount): z.ZodType {
  if (form === "token") return z.boolean();
  if (form === "worth") return checkedPrice(true);
  if (form !== "purse") return step === 1 ? change : z.number().min(-LIMITS.amount).max(LIMITS.amount).multipleOf(step);
  const coins = Object.keys({ ...otherCoins, ...COPPER_IN }).map((coin) => [coin, change.optional()]);
  return z.union([checkedPrice(true, otherCoins), z.strictObject(Object.fromEntries(coins))]);
}

/** The type lists only the amounts that every rule set has. `goodsIn` reads the others too. */
type AmountFields = Record<"xp" | "hp" | "rations", z.ZodOptional<z.ZodNumber>> & {
  coins: z.ZodOptional<z.ZodType<Price | Partial<Purse>, Price | Partial<Purse>>>;
  counters: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodInt>>;
};

/** The fields in which a request names these amounts, and `counters`. `metaFor` adds what a form says about each. */
export function amountFields(
  amounts: readonly Amount[],
  metaFor: (amount: Amount) => z.GlobalMeta = () => ({}),
): AmountFields {
  const fields = amounts.map((amount) => {
    const control = isMoney(amount) ? ({ control: "money" } as const) : {};
    return [
      amount.key,
      fieldFor(amount)
        .optional()
        .meta({ title: amount.title, ...control, ...metaFor(amount) }),
    ];
  });
  const counters = byName(change)
    .optional()
    .meta({ title: "Counters", description: "How much of each counter, by its name.", advanced: true });
  return { ...Object.fromEntries(fields), counters };
}

/** The fields of a request that names these sums. */
export function fieldsOfSums(sums: readonly Sum[]): Record<string, unknown> {
  const counters = sums.filter(({ amount }) => amount.form === "counter");
  const others = sums.filter((sum) => !counters.includes(sum));
  const written = ({ amount, by }: Sum): unknown =>
    amount.form === "token" ? by > 0 : isMoney(amount) ? formatMoney(by) : by;
  return {
    ...Object.fromEntries(others.map((sum) => [sum.amount.key, written(sum)])),
    ...(counters.length > 0 && { counters: Object.fromEntries(counters.map(({ amount, by }) => [amount.title, by])) }),
  };
}

/** How much of an amount a request's field stands for. */
function sizeOf(amount: Amount, written: unknown): number | Refusal {
  const { form, otherCoins } = amount;
  if (form === "token") return written ? 1 : -1;
  if (!isMoney(amount)) return Number(written);
  if (!isRecord(written)) return readMoney(typeof written === "number" ? written : String(written), otherCoins);
  const coins = Object.entries({ ...otherCoins, ...COPPER_IN });
  const other = Object.keys(written).find((typed) => !coins.some(([coin]) => coin === typed));
  if (other) return malformed("bad-money", `These rules have no ${other}.`);
  return coins.reduce((sum, [coin, value]) => sum + Number(written[coin] ?? 0) * value, 0);
}

/** The sum that a line of items really is, such as "200 gp", "50 XP" or 3 × "Renown". */
export function sumNamed(amounts: readonly Amount[], { name, quantity }: Item): Sum | undefined {
  const purse = amounts.find(({ form }) => form === "purse");
  const money = moneyNamed(name, purse?.otherCoins) ?? moneyNamed(`1 ${name}`, purse?.otherCoins);
  const [, count = 1, unit = name] = /^(\d{1,7}) (.+)$/.exec(name) ?? [];
  const amount = amountNamed(amounts, unit);
  if (amount?.form === "counter" || amount?.key === "xp") return { amount, by: Number(count) * quantity };
  // "Gold" or "Silver" may be a trade good, so only a sum or a coin's short name counts.
  return purse && money !== undefined && /\d|^\wp$/i.test(name) ? { amount: purse, by: money * quantity } : undefined;
}

/**
 * A supply is an amount that can be given away and is counted in pieces, such as rations. An item that has its name
 * always counts as that amount. Returns the sum that a line comes to, if it names a supply or a bundle of one.
 */
export function supplyIn(
  amounts: readonly Amount[],
  { name, quantity }: Pick<Item, "name" | "quantity">,
): Sum | undefined {
  const supplies = amounts.filter(({ givable, form }) => givable && (form === "number" || form === "counter"));
  const contents = contentsOf(name);
  const amount = amountNamed(supplies, contents.name);
  return amount && { amount, by: quantity * contents.size };
}

/** Turns the gain of an item that is a supply into the gain of that amount. `held` is the sheet as it is now. */
export function asSupply(effect: Effect, held: Holder, { ruleset, house }: Rules): Effect {
  const sum = effect.kind === "item" && effect.amount > 0 && supplyIn(amountsOf(ruleset, house), effect.item);
  if (!sum) return effect;
  return gainAmount(effect.who, sum.amount, partAllowed(held, sum.amount, sum.by))[0] ?? effect;
}

/** Reads the goods in a request that has the fields of `amountFields`, and `items`. */
export function goodsIn(
  declared: readonly Amount[],
  house: House,
  request: { readonly items?: readonly Item[] },
): Goods | Refusal {
  const amounts = amountsOf({ amounts: declared }, house);
  const totals = new Map(amounts.map((amount) => [amount, 0]));
  const add = ({ amount, by }: Sum): unknown => totals.set(amount, (totals.get(amount) ?? 0) + by);
  for (const amount of declared) {
    const written = own(request, amount.key);
    const by = written === undefined ? 0 : sizeOf(amount, written);
    if (by instanceof Refusal) return malformed(by.code, by.detail, amount.key);
    add({ amount, by });
  }
  const counters = amounts.filter(({ form }) => form === "counter").map((amount) => ({ name: amount.title, amount }));
  for (const [name, by] of Object.entries(own(request, "counters") ?? {})) {
    const counter = findNamed(counters, name);
    if (!counter) return malformed("unknown-counter", noSuchCounter(name, counters), "counters");
    add({ amount: counter.amount, by: Number(by) });
  }
  const items: Item[] = [];
  for (const line of request.items ?? []) {
    const sum = sumNamed(amounts, line);
    if (sum) add(sum);
    else items.push(line);
  }
  return { sums: [...totals].filter(([, by]) => by !== 0).map(([amount, by]) => ({ amount, by })), items };
}

/** Everything that a sheet or a stash could give away. */
export function goodsHeld(amounts: readonly Amount[], holder: Holder): Goods {
  const sums = amounts.filter(({ givable }) => givable).map((amount) => ({ amount, by: amountToLose(holder, amount) }));
  return { sums: sums.filter(({ by }) => by > 0), items: holder.items };
}

export function negated({ sums, items }: Goods): Goods {
  return {
    sums: sums.map(({ amount, by }) => ({ amount, by: -by })),
    items: items.map((item) => ({ ...item, quantity: -item.quantity })),
  };
}

/** Refuses the loss of more than is held. A pool, a token or a worth is never refused, and stops at 0 instead. */
function shortfall(who: Character, { amount, by }: Sum): Refusal | undefined {
  if (["pool", "token", "worth"].includes(amount.form) || -by <= amountToLose(who, amount)) return undefined;
  const held = amountHeld(who, amount);
  return amount.form === "purse"
    ? refuse("cannot-afford", `${who.name} needs ${formatMoney(-by)} and has ${formatMoney(held)}.`, "coins")
    : refuse("not-held", sayTooFew(who, amount, -by, held), fieldOf(amount));
}

export function sayTooFew({ name }: Character, amount: Amount, needed: number, held: number): string {
  const floor = amount.min === 0 ? "" : ` ${amount.title} can't go below ${amount.min}.`;
  return `That takes ${describeAmount(amount, needed)}, and ${name} has ${held}.${floor}`;
}

/** The part of a sum that a holder's limits allow. A token is set or cleared, whatever it was. */
function allowed(holder: Holder, { amount, by }: Sum): Sum {
  return { amount, by: amount.form === "token" ? by : partAllowed(holder, amount, by) };
}

/** The effects that add goods to a sheet, and take away those that are negative. An amount stops at its upper limit. */
export function grant(
  who: Character,
  { sums, items }: Goods,
  house: House,
  declared: readonly Amount[],
): Effect[] | Refusal {
  const effects: Effect[] = [];
  for (const sum of sums) {
    const short = shortfall(who, sum);
    if (short) return short;
    effects.push(...gainAmount(who, sum.amount, allowed(who, sum).by));
  }
  const inventory = new Inventory(who, house.checkSales === true);
  const totals = new Map(sums.map(({ amount, by }) => [amount.key, by]));
  for (const line of items) {
    // A lost supply comes out of its amount, unless the sheet lists it among its items.
    const lost =
      line.quantity < 0 && !hasNamed(who.items, line) && supplyIn(amountsOf({ amounts: declared }, house), line);
    if (lost) {
      const by = (totals.get(lost.amount.key) ?? 0) + lost.by;
      totals.set(lost.amount.key, by);
      const short = shortfall(who, { ...lost, by });
      if (short) return short;
      effects.push(...gainAmount(who, lost.amount, lost.by));
    } else if (line.quantity > 0) effects.push(gainItem(who, line));
    else {
      const pieces = inventory.take({ ...line, quantity: -line.quantity }, "items");
      if (pieces instanceof Refusal) return pieces;
      effects.push(...pieces.map((piece) => loseItem(who, piece)));
    }
  }
  return effects;
}

/** "+3 XP", "-2 gp" or "a luck token". */
export function signedSum({ amount, by }: Sum): string {
  if (amount.form === "token") return `${by > 0 ? "a" : "no"} ${amount.one}`;
  return `${by < 0 ? "" : "+"}${describeAmount(amount, by)}`;
}

/** What a holder really gets from these goods, given its limits: "+1 HP, -2 gp, Rope". */
export function goodsGranted(holder: Holder, { sums, items }: Goods): string {
  return [...sums.map((sum) => signedSum(allowed(holder, sum))), ...items.map(describeItem)].join(", ");
}

/** "5 gp, 2 rations and Rope". It is empty if there are none. */
export function goodsInWords({ sums, items }: Goods): string {
  return listed([...sums.map(({ amount, by }) => describeAmount(amount, by)), ...items.map(describeItem)]);
}
