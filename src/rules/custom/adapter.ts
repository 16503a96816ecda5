import type * as z from "zod";
import type { Roll } from "../../engine/dice/dice.ts";
import type { Activity, Options, Play, Scene } from "../../engine/run/activity.ts";
import type { House } from "../../engine/run/ruleset.ts";
import type { Amount } from "../../engine/sheet/amounts.ts";
import {
  abilityNamed,
  type Character,
  type Contact,
  type Item,
  type ItemSchema,
} from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import type { CheckFields, Definition } from "./definition.ts";

type Place = NonNullable<Activity["place"]>;

interface CheckRequest {
  readonly label: string;
  readonly dc: number | undefined;
  readonly secret: boolean | undefined;
  /** What the character's checks have used up in this attempt, such as a luck token. A check adds its own effects. */
  readonly usedUp: Effect[];
}

interface Check<S extends Character, O, H> {
  /** Such as "Strength" or "Dexterity (Stealth)". */
  readonly title: string;
  roll(play: Play<S, O, H>, request: CheckRequest): Roll;
}

/** What custom activities need to know about a rule set. */
export interface Adapter<S extends Character = Character, O = Options, H = House> {
  readonly item: ItemSchema;
  readonly amounts: readonly Amount[];
  /** Where an activity can be done. The first is the default. */
  readonly places: readonly [Place, ...Place[]];
  /** What `spends` counts. */
  readonly unit: readonly [one: string, many: string];
  readonly maxSpent: number;
  /** The sheet's lists of names that an activity can require or add to, each with its title. */
  readonly lists: Readonly<Record<string, string>>;
  /** The options of every activity. */
  readonly options?: z.ZodRawShape;

  /** The schemas of the `CheckFields` that this rule set accepts. The first is the one that a check needs. */
  readonly checkFields: z.ZodRawShape;
  /** The options of an activity that has a check. */
  readonly checkOptions: z.ZodRawShape;
  /** The fields for a check of the ability or skill with this name, if the rule set has such a check. */
  checkNamed(name: string): CheckFields | undefined;
  /** The check that a roll's fields describe, if they describe one. */
  checkIn(fields: CheckFields): Check<S, O, H> | undefined;

  /** The names that this rule set adds to formulas. `valueNamed` gives their values, and those of the abilities. */
  readonly names: readonly string[];
  valueNamed(scene: Scene<S, O, H>, name: string): number | undefined;

  /** The item that the consequence `magicItem` gives. Without it, the rule set has no such consequence. */
  magicItems?(quantity: number): Item;
  /** Completes a new contact, in a rule set where one needs more than a name and an attitude. */
  meet?(play: Play<S, O, H>, contact: Contact): Contact;
  /** For a rule set whose `spends` counts days, so that `time.days` is charged in the same way. */
  readonly days?: {
    /** Whether the house rules charge for `time.days`. */
    areSpent(house: H): boolean;
    costOfLiving(who: S, days: number): Copper;
  };
  /** For a rule set in which spending allowance restores HP and rations: what they are restored to. */
  rested?(who: S): Pick<Character, "hp" | "rations">;
  readonly examples: readonly Definition[];
}

/** The `checkNamed` of a rule set that checks abilities. */
export function abilityCheck(name: string): CheckFields | undefined {
  const ability = abilityNamed(name);
  return ability && { ability };
}
