import type { Range } from "../../engine/input/tables.ts";
import { lookUp } from "../../engine/names.ts";
import { own } from "../../engine/records.ts";
import type { Activity } from "../../engine/run/activity.ts";
import type { Amount } from "../../engine/sheet/amounts.ts";
import type { Ability, Contact, Item } from "../../engine/sheet/character.ts";
import type { Written } from "./expression.ts";
import type { Input, Lookup } from "./schema.ts";

/** What happens to the character. A negative amount is a loss. */
export interface Consequences {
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
  magicItem?: boolean;
  progress?: Written;
  /** The rule set's own amounts and lists, such as `surges` or `injuries`. */
  [field: string]: unknown;
}

export interface Row extends Consequences, Range {
  outcome?: string;
  text?: string;
}

/** The fields that describe a check. Each rule set accepts some of them. */
export interface CheckFields {
  ability?: Ability;
  skill?: string;
  tool?: string;
  proficiency?: string;
  save?: boolean;
  /** Instead of `dc`, in a rule set that works its DCs out from the level. */
  tier?: "easy" | "moderate" | "hard";
}

/** A roll is either a check or plain `dice`. */
export interface RollRule extends CheckFields {
  label?: string;
  dice?: Written;
  /** Instead of a check or dice: the input in which the player picks the check. */
  using?: string;
  /** Added to the roll. */
  plus?: Written;
  dc?: Written;
  times?: number;
}

export interface Stage {
  name?: string;
  goal: Written;
  dc?: number;
  reward?: Consequences;
}

export interface Requirements {
  level?: number;
  /** The least that each counter must be. */
  counters?: Record<string, number>;
  items?: string[];
  contacts?: string[];
  conditions?: string[];
  /** The conditions that bar the activity. */
  without?: string[];
  /** The rule set's own lists, such as `proficiencies`. */
  [field: string]: unknown;
}

/** What each attempt uses up. */
export interface Uses {
  xp?: number;
  rations?: number;
  counters?: Record<string, number>;
  items?: { name: string; quantity?: number }[];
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
  cost?: Written;
  uses?: Uses;
  rolls?: RollRule[];
  /** The outcome is one of the four `DEGREES` of success. */
  degrees?: boolean;
  outcomes?: Row[];
  complication?: Complication;
  always?: Consequences;
  stages?: Stage[];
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

export function rollCount({ rolls = [] }: Definition): number {
  return rolls.reduce((sum, { times = 1 }) => sum + times, 0);
}

/** The size of the die that picks a complication. */
export function sidesOf({ rows }: Complication): number {
  return Math.max(...rows.map(({ min, max = min }) => max));
}

export function hasDc({ dc, tier }: RollRule): boolean {
  return dc !== undefined || tier !== undefined;
}

/** If the rolls have DCs, the number of successes decides the outcome. Otherwise their total does. */
export function countsSuccesses({ rolls = [], stages = [] }: Definition): boolean {
  return rolls.some(hasDc) || stages.some(({ dc }) => dc !== undefined);
}

/** The amounts that some consequences, `uses` or `requires` mention, each with what is written for it. */
export function amountsNamed(
  given: Pick<Consequences, "counters">,
  amounts: readonly Amount[],
): [Amount, Written | boolean][] {
  return amounts.flatMap((amount): [Amount, Written | boolean][] => {
    const value = amount.form === "counter" ? lookUp(given.counters ?? {}, amount.title) : own(given, amount.key);
    return typeof value === "number" || typeof value === "string" || typeof value === "boolean"
      ? [[amount, value]]
      : [];
  });
}

/** The names that some consequences or requirements give for one of the sheet's lists. */
export function namesUnder(given: Consequences | Requirements, field: string): readonly string[] {
  const names = given[field];
  return Array.isArray(names) ? names : [];
}

/** A copy for a roll link, which does not need the GM's prose. */
export function withoutProse(definition: Definition): Definition {
  return { ...definition, summary: undefined, description: undefined };
}
