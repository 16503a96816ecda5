import type * as z from "zod";
import type { Roll } from "../../engine/dice/dice.ts";
import type { Range } from "../../engine/input/tables.ts";
import { lookUp } from "../../engine/names.ts";
import type { Activity, Fields, Play, Scene } from "../../engine/run/activity.ts";
import type { Amount } from "../../engine/sheet/amounts.ts";
import type { Character, Contact, Item, ItemSchema } from "../../engine/sheet/character.ts";
import { abilityNamed } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import type { Copper, Price } from "../../engine/sheet/money.ts";
import type { Written } from "./amounts.ts";
import type { Input } from "./inputs.ts";
import type { Lookup } from "./lookups.ts";

// Each of these also has the fields that its rule set's `Kit` adds.

/** What happens to the character. A negative amount is a loss. */
export interface Consequences extends Fields {
  xp?: Written;
  coins?: Written;
  losePercent?: number;
  hp?: Written;
  rations?: Written;
  counters?: Record<string, Written>;
  items?: (Omit<Item, "quantity"> & { quantity?: Written })[];
  conditions?: string[];
  lift?: string[];
  contact?: Contact["attitude"];
  progress?: Written;
}

export interface Row extends Consequences, Range {
  outcome?: string;
  text?: string;
}

/** Either `dice`, or a check in the rule set's own terms. */
export interface RollRule extends Fields {
  label?: string;
  dice?: string;
  /** Instead of a check or dice: the input in which the player picks the check. */
  using?: string;
  /** Added to the roll. */
  plus?: Written;
  dc?: Written;
  /** A DC by name, in a rule set that works its DCs out. */
  tier?: string;
  times?: number;
}

export interface Stage {
  name?: string;
  goal: Written;
  dc?: number;
  reward?: Consequences;
}

export interface Requirements extends Fields {
  level?: number;
  /** The least of each. */
  counters?: Record<string, number>;
  items?: string[];
  contacts?: string[];
  conditions?: string[];
  without?: string[];
}

/** Something that may happen after the outcome, and is rolled on its own table. */
export interface Complication {
  /** In percent. */
  chance: Written;
  rows: Row[];
}

/** A custom activity, as a GM writes it. */
export interface Definition {
  title: string;
  id?: string;
  summary?: string;
  description?: string;
  place?: Activity["place"];
  spends?: Written;
  /** Several characters can take part: `each` with an outcome of their own, or `together` with one for all. */
  group?: "each" | "together";
  /** In a campaign only the GM sees the rolls and the outcome. */
  secret?: boolean;
  inputs?: Input[];
  lookups?: Lookup[];
  time?: { days?: Written; hours?: Written; minutes?: Written };
  requires?: Requirements;
  cost?: Price;
  uses?: Fields & { counters?: Record<string, number>; items?: { name: string; quantity?: number }[] };
  rolls?: RollRule[];
  /** The outcome goes by four degrees of success. */
  degrees?: boolean;
  outcomes?: Row[];
  complication?: Complication;
  always?: Consequences;
  stages?: Stage[];
}

/** Makes one attempt's checks. */
interface Checker {
  make(rule: RollRule, label: string, dc: number | undefined): Roll;
  /** What making them used up. */
  effects?(): Effect[];
}

/** What custom activities need to know of a rule set. */
export interface Kit<S extends Character = Character, O = Fields, H = Fields> {
  readonly item: ItemSchema<string>;
  readonly amounts: readonly Amount[];
  /** Where an activity can be done. The first is the default. */
  readonly places: readonly [NonNullable<Activity["place"]>, ...NonNullable<Activity["place"]>[]];
  /** What `spends` counts: one, and several. */
  readonly unit: readonly [string, string];
  readonly maxSpent: number;
  /** The sheet's lists of names, which an activity can require or add to: field → title. */
  readonly lists: Readonly<Record<string, string>>;
  /** The fields that make a roll a check. */
  readonly check: z.ZodRawShape;
  /** The options of every activity. */
  readonly options?: z.ZodRawShape;
  /** The options of an activity that has a check. */
  readonly checkOptions: z.ZodRawShape;
  /** The fields of a check of the ability or skill with this name, if there can be one. */
  checkNamed(name: string): RollRule | undefined;
  /** The names that its formulas can use besides the abilities and those of every rule set. */
  readonly names: readonly string[];
  valueNamed(scene: Scene<S, O, H>, name: string): number | undefined;
  /** What is checked, such as "Strength", or nothing if the fields don't say. */
  checked(rule: RollRule): string | undefined;
  checker(play: Play<S, O, H>): Checker;
  /** Consequences that only this rule set has, and that are not amounts. */
  readonly more?: {
    readonly fields: z.ZodRawShape;
    /** Gets each field's sum over the attempt, `true` being 1. Gives the effects, and words for them. */
    apply(who: S, sums: Readonly<Record<string, number>>): { effects: Effect[]; words: string[] } | undefined;
  };
  /** A new contact, where one needs more than a name and an attitude. */
  meet?(play: Play<S, O, H>, contact: Contact): Contact;
  /** Where `spends` counts days, this makes `time.days` mean the same. */
  readonly days?: {
    /** Whether the house rules charge for `time.days`. */
    areSpent(house: H): boolean;
    costOfLiving(who: S, days: number): Copper;
  };
  /** HP and rations once the rule set has done what spending allowance does. */
  rested?(who: S): Pick<Character, "hp" | "rations">;
  readonly examples: readonly Definition[];
}

/** "Pit fighting!" runs as `pit-fighting`. */
export function idOf({ id, title }: Definition): string {
  const words = (id ?? title)
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  return words?.join("-") ?? "";
}

export const DEGREES = ["critical failure", "failure", "success", "critical success"];

/** For a rule set whose checks are of an ability. */
export function abilityCheck(name: string): RollRule | undefined {
  const ability = abilityNamed(name);
  return ability && { ability };
}

export function rollCount({ rolls = [] }: Definition): number {
  return rolls.reduce((sum, { times = 1 }) => sum + times, 0);
}

export function hasDc({ dc, tier }: RollRule): boolean {
  return dc !== undefined || tier !== undefined;
}

/** With DCs, the outcome goes by the count of successes; without, by the total. */
export function countsSuccesses({ rolls = [], stages = [] }: Definition): boolean {
  return rolls.some(hasDc) || stages.some(({ dc }) => dc !== undefined);
}

/** What consequences, `uses` or `requires` say about each of the amounts that they name. */
export function amountsNamed<T = Written>(given: Fields, amounts: readonly Amount[]): [Amount, T][] {
  const counters = (given.counters ?? {}) as Fields;
  return amounts.flatMap((amount) => {
    const value = amount.form === "counter" ? lookUp(counters, amount.title) : given[amount.key];
    return value === undefined ? [] : [[amount, value as T]];
  });
}
