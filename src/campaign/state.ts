// What a campaign stores. An imported campaign is checked against these schemas.

import * as z from "zod";
import type { HexMap } from "../engine/hex/map.ts";
import { hexField } from "../engine/hex/schema.ts";
import { count, integer, listOf, longText, name } from "../engine/input/fields.ts";
import { fold } from "../engine/names.ts";
import { isRecord } from "../engine/records.ts";
import type { Options } from "../engine/run/activity.ts";
import type { HouseRules } from "../engine/run/ruleset.ts";
import type { Stash } from "../engine/sheet/amounts.ts";
import { type Character, isDead, measure, type Project } from "../engine/sheet/character.ts";
import { difference } from "../engine/sheet/difference.ts";
import { lastImportField } from "../importers/characters/merge.ts";
import { calendarField } from "../present/date.ts";
import { CAMPAIGN_LIMITS } from "./limits.ts";

export const ID = /^[cmpjw]_[0-9a-z]{10}$/;
export const idField = z.string().regex(ID, "It is not an id");
export const fields = z.record(z.string(), z.unknown());
export const role = z.enum(["gm", "player"]);
export const townLevel = integer(1, 100);
const dayNumber = z.int().min(0);

/** A member, a character or a party. In the log it has the name that it had at the time. */
export const ref = z.strictObject({ id: idField, name });
export type Ref = z.output<typeof ref>;

export const town = z.strictObject({
  name: name.meta({ title: "Name" }),
  level: townLevel.optional().meta({ title: "Level", control: "town-level" }),
  hex: hexField.optional(),
  standing: fields.optional(),
});

export const townState = town.extend({ id: z.string() });
export type TownState = z.output<typeof townState>;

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

/** Allowance that is banked at midnight in the campaign's time zone. It is counted in the rule set's unit. */
export type Accrual = z.output<typeof accrual>;

export const policy = z.strictObject({
  name: name.meta({ title: "Campaign name" }),
  approval: z.enum(["claims", "all", "none"]).meta({
    title: "What waits for the GM",
    description: "Whatever a player claims or gains, all that a player does, or none of it.",
  }),
  timeZone: name.refine(isTimeZone, 'Name a time zone like "Europe/Berlin".').meta({ title: "Time zone" }),
  accrual: accrual.nullable(),
  calendar: calendarField.nullable().optional(),
  showMap: z.boolean().meta({ title: "Players see the whole map" }),
});

export type Policy = z.output<typeof policy>;

export const clock = z.strictObject({
  day: dayNumber,
  /** The day on which the latest downtime began. Groups that get downtime in a row all begin theirs on it. */
  downtimeFrom: dayNumber,
});

/** Roll defaults that stay with a character until they move. */
const carried = { standing: fields.optional() };

const whereabouts = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("unset"), ...carried }),
  z.strictObject({ kind: z.literal("town"), town: townState.shape.id, ...carried }),
  z.strictObject({ kind: z.literal("hex"), hex: hexField, ...carried }),
  z.strictObject({ kind: z.literal("journey"), journey: z.string().max(64) }),
]);

export type Whereabouts = z.output<typeof whereabouts>;

/**
 * A journey that has halted. The record never changes: whoever goes on gets a new one. So those who stay behind keep
 * theirs, and undoing a leg only has to point its travellers back at the record of the halt before.
 */
export const journeyState = z.strictObject({
  id: z.string().max(64),
  /** Where it stands, as its rule wrote it. The rule checks it when the journey goes on. */
  resume: z.unknown(),
  /** The last hex that the travellers were sure of. */
  knownHex: hexField.optional(),
  /** Where they really are. */
  trueHex: hexField.optional(),
  /** The entries of the legs before the one that ended here. */
  earlierLegs: z.array(integer(1)),
});

export type JourneyState = z.output<typeof journeyState>;

const downtime = z.strictObject({
  /** The campaign's day when it was opened. `firstDay` is later for a group that was ahead. */
  openedOn: z.int(),
  firstDay: dayNumber,
  days: count,
  /** Present until the downtime ends. */
  open: z
    .strictObject({
      daysUsed: count,
      granted: count,
      left: count,
      /** The character was added while their party had this downtime. */
      joinedLate: z.literal(true).optional(),
    })
    .optional(),
});

export type Downtime = z.output<typeof downtime>;

const schedule = z.strictObject({
  /** The day that their own activities and journeys have brought them to. `dayOf` gives the day that it is for them. */
  day: dayNumber,
  /** Their latest downtime. */
  downtime: downtime.optional(),
  /** The allowance that never lapses. It counts every accrual up to the time `accruedAt`, in milliseconds. */
  banked: count,
  accruedAt: integer(0, Date.UTC(9999, 0)),
  /** What they have done on one day that can be done only once a day, and the hours that they have travelled. */
  today: z
    .strictObject({ day: dayNumber, rolls: z.record(z.string(), listOf(count)), hours: count.optional() })
    .optional(),
});

export type Schedule = z.output<typeof schedule>;

/** The copper that could not be paid when it was due. */
const owes = z.int().min(1).optional();

export const partyState = ref.extend({ owes });
export type PartyState = z.output<typeof partyState>;

export const characterState = z.strictObject({
  id: idField,
  /** A member's id. */
  owner: idField,
  /** The rule set's own schema checks it. */
  sheet: z.custom<Character>(isRecord),
  /** What their file stated when it was last imported. */
  lastImport: lastImportField.optional(),
  /** Death is not stored here, because it is the sheet's condition `dead`. */
  retired: z.boolean(),
  /** Whom the GM's roster names as their player, until a member takes them over. */
  player: name.optional(),
  owes,
  /** A party's id. */
  party: idField.optional(),
  where: whereabouts,
  schedule,
});

export type CharacterState = Readonly<z.output<typeof characterState>>;

export const projectState = z.strictObject({
  /** The rule set's own schema checks it. */
  project: z.custom<Project>(isRecord),
  /** The first of them started it. */
  contributors: listOf(ref.extend({ amount: z.number() }), CAMPAIGN_LIMITS.characters),
  finished: z.boolean(),
  /** Players are not sent it. */
  hidden: z.boolean().optional(),
  /** The progress that it makes by itself each day. */
  perDay: measure.optional(),
});

export type ProjectState = z.output<typeof projectState>;

/** What the outcome of a secret activity will do when the GM reveals it. */
export const withheldState = z.strictObject({
  id: idField,
  /** In the order in which they apply. */
  sheets: z.array(z.strictObject({ character: idField, difference })),
  /** The project that was worked on. It has no `after` if that finished it. */
  work: z
    .strictObject({ name, character: idField, shared: z.boolean(), after: z.custom<Project>(isRecord).optional() })
    .optional(),
});

export type Withheld = z.output<typeof withheldState>;

/** A cost or an income that is due every so many days. */
export const upkeepState = z.strictObject({
  /** The id of a character or a party. */
  payer: idField,
  name,
  cp: z.int().min(1),
  isIncome: z.boolean(),
  every: integer(1),
  /** The day from which it is counted. */
  since: dayNumber,
});

export type Upkeep = z.output<typeof upkeepState>;

/** A note of the GM's. It is secret unless it is `shared`, and with a `day` it is a reminder. */
export const noteState = z.strictObject({
  /** The entry that made it. A note from the roster has its character's id, so the next import replaces it. */
  id: z.union([integer(1), idField]),
  text: longText,
  character: idField.optional(),
  day: dayNumber.optional(),
  shared: z.boolean(),
});

export type Note = z.output<typeof noteState>;

/** What a campaign has exactly one of. Those that may be null are null until they are first set. */
export interface Singletons {
  policy: Policy;
  clock: z.output<typeof clock>;
  towns: TownState[];
  houseRules: HouseRules;
  standing: Options;
  map: HexMap | null;
  /** Hex name → the roll defaults there. */
  hexValues: Record<string, Options> | null;
  /** Column → the rows in it that players can see. A row is listed once for each time that it was revealed. */
  revealed: Record<string, number[]> | null;
}

/** What a campaign has many of, by the word with which their keys begin. */
export interface Collections {
  character: CharacterState;
  party: PartyState;
  stash: Stash;
  journey: JourneyState;
  project: ProjectState;
  withheld: Withheld;
  upkeep: Upkeep;
  note: Note;
}

/** All that undo can restore, by key. */
export type State = Singletons & { [Kind in keyof Collections as `${Kind}:${string}`]: Collections[Kind] | null };
export type StateKey = keyof State;

export const REQUIRED_KEYS = ["policy", "clock", "towns", "houseRules", "standing", "map"] as const;
export const SETTINGS_KEYS = [...REQUIRED_KEYS, "revealed"] as const;

/** The id of the stash of those who are in no party. Every other stash has its party's id. */
export const PURSE = "purse";

export function isKeyOf<Kind extends keyof Collections>(kind: Kind, key: string): key is `${Kind}:${string}` {
  return key.startsWith(`${kind}:`);
}

export function idIn(key: `${keyof Collections}:${string}`): string {
  return key.slice(key.indexOf(":") + 1);
}

export function characterKey(id: string): `character:${string}` {
  return `character:${id}`;
}

export function partyKey(id: string): `party:${string}` {
  return `party:${id}`;
}

export function stashKey(party: string | undefined): `stash:${string}` {
  return `stash:${party ?? PURSE}`;
}

export function journeyKey(id: string): `journey:${string}` {
  return `journey:${id}`;
}

export function withheldKey(id: string): `withheld:${string}` {
  return `withheld:${id}`;
}

export function noteKey(id: Note["id"]): `note:${string}` {
  return `note:${id}`;
}

/** A name as it is matched against what someone typed. SQLite cannot store half of a surrogate pair, so any is replaced. */
export function foldedName(name: string): string {
  return fold(name).toWellFormed();
}

export function upkeepKey(payer: string, called: string): `upkeep:${string}` {
  return `upkeep:${payer}:${foldedName(called)}`;
}

export function projectKey(project: string): `project:${string}` {
  return `project:${foldedName(project)}`;
}

export function refOf({ id, sheet }: CharacterState): Ref {
  return { id, name: sheet.name };
}

export type Life = "active" | "dead" | "retired";

export function lifeOf({ sheet, retired }: CharacterState): Life {
  if (isDead(sheet)) return "dead";
  return retired ? "retired" : "active";
}

export function isActive(character: CharacterState): boolean {
  return lifeOf(character) === "active";
}

export function journeyIdOf({ where }: CharacterState): string | undefined {
  return where.kind === "journey" ? where.journey : undefined;
}

/** The day that a character has reached, whatever the campaign's day is. A journey keeps its own dates. */
export function ownDayOf({ where, schedule: { day, downtime } }: CharacterState): number {
  return where.kind === "journey" || !downtime ? day : Math.max(day, downtime.firstDay + downtime.days);
}
