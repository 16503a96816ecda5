import * as z from "zod";
import type { DailyRecord } from "../engine/dice/dice.ts";
import type { HexMap } from "../engine/hex/map.ts";
import { hexField } from "../engine/hex/schema.ts";
import { count, integer, listOf, name } from "../engine/input/fields.ts";
import { fold } from "../engine/names.ts";
import type { Fields } from "../engine/run/activity.ts";
import type { Character, Project } from "../engine/sheet/character.ts";
import { isDead } from "../engine/sheet/character.ts";
import type { Purse } from "../engine/sheet/money.ts";
import type { LastImport } from "../importers/characters/gains.ts";
import type { Ref } from "./contract/entries.ts";
import type { Life, Place, Stash, Town } from "./contract/views.ts";

// What a campaign stores. A field that is optional here may be missing from campaigns that an earlier release stored.

export const ID = /^[cmpj]_[0-9a-z]{10}$/;
export const idField = z.string().regex(ID, "It is not an id");
export const ref = z.strictObject({ id: idField, name });
export const fields = z.record(z.string(), z.unknown());
export const role = z.enum(["gm", "player"]);
export const townLevel = integer(1, 100);

export const town = z.strictObject({
  name: name.meta({ title: "Name" }),
  level: townLevel.optional().meta({ title: "Level", control: "town-level" }),
  hex: hexField.optional(),
  standing: fields.optional(),
});

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en-US", { timeZone }));
  } catch {
    return false;
  }
}

const accrual = z
  .strictObject({
    every: z.enum(["day", "week"]).meta({ title: "Every" }),
    amount: integer(1, 10_000).default(1).meta({ title: "Gain" }),
    cap: integer(1, 100_000).meta({ title: "Up to", description: "The most that a character can save." }),
    weekday: z.enum(WEEKDAYS).default("monday").meta({ title: "If weekly, on" }),
  })
  .refine(({ amount, cap }) => amount <= cap, "The cap is less than the amount.");

const month = z.strictObject({ name: name.meta({ title: "Month" }), days: integer(1, 1_000).meta({ title: "Days" }) });

const worldCalendar = z
  .strictObject({
    months: listOf(month, 100).min(1).meta({ title: "Months" }),
    start: z
      .strictObject({
        day: integer(1, 1_000).default(1).meta({ title: "Day" }),
        month: integer(1, 100).default(1).meta({ title: "Month number" }),
        year: integer(-1_000_000, 1_000_000).optional().meta({ title: "Year" }),
      })
      .prefault({})
      .meta({ title: "The date of day 1" }),
  })
  .refine(
    ({ months, start }) => start.day <= (months[start.month - 1]?.days ?? 0),
    "Those months have no such start date.",
  );

export const policy = z.strictObject({
  name: name.meta({ title: "Campaign name" }),
  approval: z.enum(["claims", "all", "none"]).meta({
    title: "What waits for the GM",
    description: "Whatever a player claims or gains, all that a player does, or none of it.",
  }),
  timeZone: name.refine(isTimeZone, 'Name a time zone like "Europe/Berlin".').meta({ title: "Time zone" }),
  accrual: accrual.nullable(),
  calendar: worldCalendar.nullable().optional(),
  showMap: z.boolean().meta({ title: "Players see the whole map" }),
});

export type Policy = z.output<typeof policy>;

/** `start` is the first day of the latest stretch of downtime, which several groups may pass side by side. */
export const calendar = z.strictObject({ day: count, start: count });

export const lastImportField: z.ZodType<LastImport> = z.strictObject({
  level: count,
  xp: count,
  items: listOf(z.looseObject({ name, quantity: count })),
});

export interface CharacterState {
  readonly id: string;
  readonly owner: string;
  readonly sheet: Character;
  /** What their file stated when it was last imported. */
  readonly lastImport?: LastImport;
  /** Death is not stored here, because it is the sheet's condition `dead`. */
  readonly retired: boolean;
  /** A party's id. */
  readonly party?: string;

  /** A town, a hex or neither. On a journey it is the last place that the travellers were sure of. */
  readonly place: Place;
  /** Where an unfinished journey stands, as its rule wrote it. Everyone on it has the same `journeyId`. */
  readonly journey?: unknown;
  readonly journeyId?: string;
  /** Where that journey has really brought them. */
  readonly trueHex?: string;

  /** The day that they have reached. If the campaign's day is later, that is their day. */
  readonly day?: number;
  /** Days of their downtime that nothing has taken yet. */
  readonly spareDays?: number;
  /** What they have done on one day that can be done only once a day, and the hours that they have travelled. */
  readonly today?: { readonly day: number; readonly rolls: DailyRecord; readonly hours?: number };

  /** The GM has opened downtime for them. `left` and `granted` are their allowance. */
  readonly downtime: boolean;
  readonly left: number;
  readonly granted: number;
  /** The campaign day on which their last downtime ends. */
  readonly until: number;
  /** `left` counts every refill up to this time, in milliseconds. */
  readonly accruedAt: number;
}

export interface PartyRecord extends Ref {
  readonly stash: Stash;
}

export interface ProjectState {
  readonly project: Project;
  readonly contributors: (Ref & { amount: number })[];
  readonly finished: boolean;
  readonly hidden?: boolean;
  /** The progress that it makes by itself each day. */
  readonly perDay?: number;
}

/** What a campaign has exactly one of. Those that may be null are null until they are first set. */
export interface Singletons {
  policy: Policy;
  calendar: z.output<typeof calendar>;
  towns: Town[];
  houseRules: Fields;
  standing: Fields;
  map: HexMap | null;
  /** These two are the stash of the characters who are in no party. */
  purse: Purse;
  goods: Omit<Stash, "coins"> | null;
  /** Hex name → the standing values there. */
  hexValues: Record<string, Fields> | null;
  /** Column → the rows in it that players can see. */
  revealed: Record<string, number[]> | null;
}

/** All that undo can restore, by key. An entry depends on every earlier one that changed the same key. */
export type State = Singletons & {
  [key: `character:${string}`]: CharacterState | null;
  [key: `party:${string}`]: PartyRecord | null;
  [key: `project:${string}`]: ProjectState | null;
};

export type StateKey = keyof State;

export const REQUIRED_KEYS = ["policy", "calendar", "towns", "houseRules", "standing", "map", "purse"] as const;
export const SETTINGS_KEYS = ["policy", "calendar", "towns", "houseRules", "standing", "map", "revealed"] as const;

export function characterKey(id: string): `character:${string}` {
  return `character:${id}`;
}

export function partyKey(id: string): `party:${string}` {
  return `party:${id}`;
}

/** SQLite cannot store half of a surrogate pair, so encoding the name replaces any. */
export function projectKey(project: string): `project:${string}` {
  return `project:${Buffer.from(fold(project)).toString()}`;
}

export function refOf({ id, sheet }: CharacterState): Ref {
  return { id, name: sheet.name };
}

export function lifeOf({ sheet, retired }: CharacterState): Life {
  if (isDead(sheet)) return "dead";
  return retired ? "retired" : "active";
}

export function isActive(character: CharacterState): boolean {
  return lifeOf(character) === "active";
}
