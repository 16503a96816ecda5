// An amount is something that a sheet counts, such as coins, XP or rations. A rule set declares one by giving a field
// of its sheet an `amount` in its metadata. Everything else reads `amountsOf`. The page loads this file, so it imports
// no schemas.

import { LIMITS } from "../limits.ts";
import { hasNamed, sameName } from "../names.ts";
import { own, valueAt, withValueAt } from "../records.ts";
import type { House, Ruleset } from "../run/ruleset.ts";
import { counted } from "../words.ts";
import type { Character } from "./character.ts";
import type { Counter } from "./counters.ts";
import { COPPER_IN, deposit, formatMoney, type OtherCoins, type Purse, wholeCopper, withdraw, worth } from "./money.ts";

/** Plain data, so that the catalogue can list it. Money is counted in copper, and a token as 0 or 1. */
export interface Amount {
  /** Its field's name, such as "xp". A counter's is like "counters.Renown". */
  readonly key: string;
  readonly title: string;
  /** What one and several of it are called in a sentence. */
  readonly one: string;
  readonly many: string;
  /**
   * How a sheet holds it.
   * - `number`: as a number.
   * - `purse`: as gold, silver and copper coins.
   * - `worth`: as a number of gp.
   * - `pool`: as `current` and `max`, and perhaps `temporary`.
   * - `token`: as true or false.
   * - `counter`: as a number in `counters`, under its title.
   */
  readonly form: "number" | "purse" | "worth" | "pool" | "token" | "counter";
  readonly min: number;
  /** A pool also stops at the `max` on its sheet. */
  readonly max: number;
  /** The smallest part in which it comes. */
  readonly step: number;
  /** Whether a character can hand it to another, or put it in a stash. */
  readonly givable: boolean;
  /** Whether having less of it is the gain, as with stress. */
  readonly harmful: boolean;
  /** For a purse: the other coins in which a sum may be typed, such as platinum. */
  readonly otherCoins?: OtherCoins;
}

declare module "zod" {
  interface GlobalMeta {
    /** Makes a field of a sheet an amount. By default it is a whole number from 0 up, which cannot be given away. */
    amount?: Partial<Omit<Amount, "key" | "title">>;
  }
}

/** A rule set, with the house rules of one campaign or request. */
export interface Rules {
  readonly ruleset: Ruleset;
  readonly house: House;
}

/** What a party keeps in common: items, and the amounts that can be given away. Its fields are named like a sheet's. */
export type Stash = Pick<Character, "coins" | "items" | "rations" | "counters">;

/** A sheet or a stash. Every sheet has the fields of a stash. */
export type Holder = Stash;

export const EMPTY_STASH: Stash = { coins: { gp: 0, sp: 0, cp: 0 }, items: [], rations: 0 };

const MAX_BY_FORM: Partial<Record<Amount["form"], number>> = {
  token: 1,
  purse: LIMITS.amount * worth({ gp: 1, sp: 1, cp: 1 }),
  worth: LIMITS.amount * COPPER_IN.gp,
};

export function amountWith(key: string, title: string, declared: Partial<Amount>): Amount {
  const { form = "number", many = title, one = many } = declared;
  const defaults = { min: 0, max: MAX_BY_FORM[form] ?? LIMITS.amount, step: 1, givable: false, harmful: false };
  return { key, title, one, many, form, ...defaults, ...declared };
}

export function countersOf(house: House): readonly Counter[] {
  return (house.counters ?? []) as Counter[];
}

const COUNTER_PREFIX = "counters.";

export function counterAmount(counter: Counter): Amount {
  const { name, min = 0, max = LIMITS.amount, givable = false, harmful = false } = counter;
  return amountWith(COUNTER_PREFIX + name, name, { form: "counter", min, max, givable, harmful });
}

/** Every amount that a table counts: those of its rule set, and then the GM's counters. */
export function amountsOf({ amounts }: Pick<Ruleset, "amounts">, house: House): readonly Amount[] {
  return [...amounts, ...countersOf(house).map(counterAmount)];
}

/** The amount that has this key. A counter that the GM has since removed is still on the sheets, and has no limits. */
export function amountWithKey({ ruleset, house }: Rules, key: string): Amount | undefined {
  if (!key.startsWith(COUNTER_PREFIX)) return ruleset.amounts.find((amount) => amount.key === key);
  const name = key.slice(COUNTER_PREFIX.length);
  return counterAmount(countersOf(house).find((counter) => sameName(counter, name)) ?? { name, min: -LIMITS.amount });
}

/** The amount that someone means by a word such as "xp", "ration" or "renown". */
export function amountNamed(amounts: readonly Amount[], typed: string): Amount | undefined {
  return amounts.find(({ key, title, one, many }) => hasNamed([key, title, one, many], typed));
}

/** Whether it is counted in copper. */
export function isMoney({ form }: Amount): boolean {
  return form === "purse" || form === "worth";
}

/** The field of a sheet that holds the amount. */
export function fieldOf({ form, key }: Amount): string {
  return form === "counter" ? "counters" : key;
}

/** The key under which that field holds it, if the field is a record. */
export function partOf({ form, title }: Amount): string | undefined {
  if (form === "counter") return title;
  return form === "pool" ? "current" : undefined;
}

/** The path to a part of a field, or to the whole field. */
export function pathTo(part: string | undefined): string[] {
  return part === undefined ? [] : [part];
}

function numberIn(holder: Holder, amount: Amount, part = partOf(amount)): number {
  return Number(valueAt(own(holder, fieldOf(amount)), pathTo(part)) ?? 0);
}

/** The fields of a sheet that a stash has too. */
export function stashFields({ amounts }: Pick<Ruleset, "amounts">): string[] {
  return [...amounts.filter(({ givable }) => givable).map(({ key }) => key), "items", "counters"];
}

export function stashIn(ruleset: Pick<Ruleset, "amounts">, sheet: Holder): Stash {
  const fields = stashFields(ruleset).filter((field) => own(sheet, field) !== undefined);
  return { ...EMPTY_STASH, ...Object.fromEntries(fields.map((field) => [field, own(sheet, field)])) };
}

/** How much of it a sheet or a stash has. */
export function amountHeld(holder: Holder, amount: Amount): number {
  if (amount.form === "purse") return worth(holder.coins);
  const value = numberIn(holder, amount);
  return amount.form === "worth" ? wholeCopper(value * COPPER_IN.gp) : value;
}

/** How much of it can be lost or spent, which for a pool includes what is `temporary`. */
export function amountToLose(holder: Holder, amount: Amount, added = 0): number {
  const temporary = amount.form === "pool" ? numberIn(holder, amount, "temporary") : 0;
  return Math.max(amountHeld(holder, amount) + added - amount.min, 0) + temporary;
}

/** How much of a gain or a loss fits within the amount's limits. `added` is a change that is not on the sheet yet. */
export function partAllowed(holder: Holder, amount: Amount, by: number, added = 0): number {
  if (by < 0) return 0 - Math.min(-by, amountToLose(holder, amount, added));
  // `LIMITS.amount` is not a rule of the game, so a gain that passes it is not cut short here. `apply` refuses it.
  const limit = amount.form !== "pool" && amount.max >= LIMITS.amount ? Infinity : maxHeld(holder, amount);
  return Math.min(by, Math.max(limit - amountHeld(holder, amount) - added, 0));
}

/** The most of it that this sheet or stash can have. */
export function maxHeld(holder: Holder, amount: Amount): number {
  return amount.form === "pool" ? numberIn(holder, amount, "max") : amount.max;
}

function purseWorth(purse: Purse, total: number): Purse {
  const more = total - worth(purse);
  return more < 0 ? withdraw(purse, -more) : deposit(purse, more);
}

/** The value of the amount's field once the holder has this much of it. */
export function fieldHolding(holder: Holder, amount: Amount, total: number): unknown {
  if (amount.form === "purse") return purseWorth(holder.coins, total);
  if (amount.form === "worth") return total / COPPER_IN.gp;
  if (amount.form === "token") return total > 0;
  return withValueAt(own(holder, fieldOf(amount)), pathTo(partOf(amount)), total);
}

/** "3 XP", "1 ration", "2 gp 5 sp" or "5 gp of residuum". */
export function describeAmount({ form, one, many }: Amount, count: number): string {
  if (form === "purse") return formatMoney(count);
  if (form === "worth") return `${formatMoney(count)} of ${many}`;
  return count < 0 ? `-${counted(-count, one, many)}` : counted(count, one, many);
}
