import * as z from "zod";
import type { DailyRecord } from "../engine/dice/dice.ts";
import { count, integer, listOf, name } from "../engine/input/fields.ts";
import { fold } from "../engine/names.ts";
import type { Fields } from "../engine/run/activity.ts";
import type { Character, Project } from "../engine/sheet/character.ts";
import type { Purse } from "../engine/sheet/money.ts";
import type { Place, Ref, Town } from "./contract.ts";
import { CAMPAIGN_LIMITS } from "./limits.ts";
import { isTimeZone, WEEKDAYS } from "./time/accrual.ts";

export const ID = /^[cm]_[0-9a-z]{10}$/;
export const idField = z.string().regex(ID, "It is not an id");
export const ref = z.strictObject({ id: idField, name });
export const fields = z.record(z.string(), z.unknown());
export const role = z.enum(["gm", "player"]);
export const townLevel = integer(1, 100);
export const towns = listOf(z.strictObject({ name, level: townLevel }), CAMPAIGN_LIMITS.towns);

export const policy = z.strictObject({
  name,
  approval: z.enum(["claims", "all", "none"]).meta({
    description: "What waits for the GM: whatever a player asserts, all that a player does, or nothing.",
  }),
  timeZone: name.refine(isTimeZone, 'Name a time zone like "Europe/Berlin".'),
  accrual: z
    .strictObject({
      every: z.enum(["day", "week"]),
      amount: integer(1, 10_000).default(1),
      cap: integer(1, 100_000),
      weekday: z.enum(WEEKDAYS).default("monday"),
    })
    .refine(({ amount, cap }) => amount <= cap, "The cap is less than the amount.")
    .nullable(),
  showMap: z.boolean(),
});

export type Policy = z.output<typeof policy>;

/** `start` is the first day of the latest stretch of downtime, which several groups may pass side by side. */
export const calendar = z.strictObject({ day: count, start: count });

export interface CharacterState {
  readonly id: string;
  readonly owner: string;
  readonly sheet: Character;
  readonly place: Place;
  /** The GM has opened downtime for them. */
  readonly downtime: boolean;
  readonly left: number;
  readonly granted: number;
  /** The campaign day on which their last downtime ends. */
  readonly until: number;
  /** `left` counts every refill up to this time, in milliseconds. */
  readonly accruedAt: number;
  readonly today?: { readonly day: number; readonly rolls: DailyRecord };
  readonly journey?: unknown;
  readonly retired: boolean;
}

export interface ProjectState {
  readonly project: Project;
  readonly contributors: (Ref & { amount: number })[];
  readonly finished: boolean;
}

/** What a campaign has exactly one of. */
export interface Singles {
  policy: Policy;
  calendar: z.output<typeof calendar>;
  towns: Town[];
  houseRules: Fields;
  standing: Fields;
  map: unknown;
  purse: Purse;
}

/** All that undo can restore, by key. An entry depends on every earlier one that changed the same key. */
export type State = Singles & {
  [key: `character:${string}`]: CharacterState | null;
  [key: `project:${string}`]: ProjectState | null;
};

export type StateKey = keyof State;

export const SETTINGS_KEYS = ["policy", "calendar", "towns", "houseRules", "standing", "map"] as const;

export function characterKey(id: string): `character:${string}` {
  return `character:${id}`;
}

export function projectKey(project: string): `project:${string}` {
  return `project:${fold(project)}`;
}

export function refOf({ id, sheet }: CharacterState): Ref {
  return { id, name: sheet.name };
}
