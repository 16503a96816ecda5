// An entry of the log as it is stored. An imported entry is checked against this schema.
import * as z from "zod";
import { facesFit } from "../../engine/dice/notation.ts";
import { rollSchema } from "../../engine/dice/roll.ts";
import { dangerField, hexField, mapField, shiftedField, terrainField } from "../../engine/hex/schema.ts";
import { count, integer, listOf, name } from "../../engine/input/fields.ts";
import type { Details, Time } from "../../engine/run/activity.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { fields, idField, ref } from "../state.ts";

const words = z.string();
const lines = z.array(words).readonly();
const moment = z.iso.datetime({ offset: true }).transform((at) => new Date(at).toISOString());
const flag = z.literal(true).optional();
const refs = listOf(ref, CAMPAIGN_LIMITS.characters);

export const statusField = z.enum(["done", "pending", "declined", "undone"]);

/** What one character pays for a waiting action. */
const cost = ref.extend({
  cp: z.int().min(0),
  /** The lower cost that the owner was shown before. It is present until they agree to the new one. */
  earlierCp: z.int().min(0).optional(),
});

/** What a pending entry waits for. */
const waiting = z.strictObject({
  /** Why the GM is asked, a phrase each. It is empty if the GM is not. */
  gm: lines,
  /** The characters whose owners have yet to agree. */
  consent: refs,
  /** The players among those owners. The GM cannot agree for them, and can only overrule them one by one. */
  players: refs.optional(),
  /** Others may still join, until whoever proposed it approves. */
  open: z.boolean(),
  /** Why the rules would refuse it as things stand, such as coins that have been spent since. */
  blocked: words.optional(),
  /** For an action, a cost for each of its characters. */
  costs: z.array(cost).optional(),
});

/** What a pending entry asks for. Its terms are checked when it is approved. */
const request = z.strictObject({
  /** The id of its `RequestKind`. */
  proposal: words,
  terms: fields,
  /** The characters whose owners have agreed. */
  agreed: z.array(idField),
  /** The GM has approved it, and it waits for players only. */
  approved: flag,
  /** The digest of its preview. Approval is refused if a new preview has another. */
  shown: words.optional(),
});

const night = z.strictObject({ day: count, hex: hexField });
const trail = z.strictObject({
  start: hexField,
  goal: hexField,
  path: z.array(hexField),
  wrongTurns: z.array(count),
  camps: z.array(night),
  encounters: z.array(night.extend({ hour: count })),
});
const land = z.strictObject({ terrain: terrainField, danger: dangerField, familiar: z.boolean() });
const chart = z.strictObject({ map: mapField, land: land.partial(), lower: shiftedField, trail: trail.partial() });
/** Only the chart is checked, because pages draw it. A chart that fails the check is dropped, and the import goes on. */
const details: z.ZodType<Details> = z.looseObject({ chart: chart.partial().optional().catch(undefined) });
const time: z.ZodType<Time> = z.record(name, z.number());

const narration = { summary: words, story: lines.optional(), details: details.optional() };

const anyEntry = z.strictObject({
  /** Counts up from 1 in each campaign. An approved entry keeps its id. */
  id: integer(1),
  /** It rises in the order in which things happened. An entry of the first release has none, and its id is used. */
  order: integer(1).optional(),
  status: statusField,
  /** When it was made, in ISO 8601. */
  at: moment,
  day: count,
  by: ref,
  characters: refs,
  title: words,
  ...narration,
  outcome: words.optional(),
  changes: z.array(z.strictObject({ by: words, text: words })),
  note: words.optional(),
  time: time.optional(),
  /** The reminders whose day this entry reached. */
  reminders: lines.optional(),
  /** It changed something that undo restores. A later entry may still stand in the way. */
  undoable: flag,

  rolls: z.array(rollSchema.refine(facesFit, "Its faces do not match its notation.")),
  /** "table" means that the GM typed the faces in. */
  dice: z.enum(["server", "table"]).optional(),
  seed: words.optional(),

  /** Part of it is for the GM only, until it is `revealed`. Players are told what `veiled` says. */
  secret: flag,
  revealed: flag,
  veiled: z.object({ ...narration, outcome: words }).optional(),

  waiting: waiting.optional(),
  request: request.optional(),
  /** What a request that had to wait asked for besides its `changes`, a line each. It stays after approval. */
  requested: lines.optional(),
  /** What the GM changed in the request, and whom they overruled, a line each. */
  amended: lines.optional(),
  /** Who approved, declined or undid it, and when. */
  settled: z.strictObject({ by: ref, at: moment, reason: words.optional() }).optional(),
  /** The entry that made this request lapse, and what the request had been waiting for. */
  lapsed: z.strictObject({ cause: integer(1), waiting: waiting.optional() }).optional(),
});

export const storedEntry = z.discriminatedUnion("kind", [
  anyEntry.extend({
    /** An activity. */
    kind: z.literal("action"),
    ruleset: words,
    activity: words,
    options: fields.optional(),
    /** The options that the GM typed and owns. */
    gmOptions: fields.optional(),
    repeats: count.optional(),
    /** The id of what its secret outcome will do to the sheets when it is revealed. */
    withheld: idField.optional(),
    /** What the GM has written for the players. It is present, if empty, on every action that takes findings. */
    findings: lines.optional(),
    /** For a leg of a journey: the entries of the legs before it. */
    earlierLegs: z.array(integer(1)).optional(),
  }),
  anyEntry.extend({
    /** A character was added, edited or handed to a player. */
    kind: z.literal("character"),
    /** The fields of a sheet that wait for approval. */
    proposal: fields.optional(),
  }),
  anyEntry.extend({
    kind: z.enum(["undo", "reveal", "findings"]),
    /** The entry that this one undoes, reveals or adds findings to. */
    about: integer(1),
  }),
  anyEntry.extend({
    /** "life" is a death, a retirement or a return, and "people" is a change to members, keys or chat links. */
    kind: z.enum([
      ...(["roll", "gift", "project", "downtime", "session", "place"] as const),
      ...(["life", "party", "upkeep", "note", "settings", "people"] as const),
    ]),
  }),
]);

type Variant = z.output<typeof storedEntry>;
type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/** A field of one kind of entry is absent from the other kinds, so it can be read without asking for the kind first. */
type WithAbsentFields<Each> = Each extends unknown
  ? Each & { [Key in Exclude<KeyOfAny<Variant>, keyof Each>]?: undefined }
  : never;

/** An entry in full, as it was worded at the time. */
export type StoredEntry = WithAbsentFields<Variant>;

/** Like `Omit`, but it keeps the kinds of entry apart. */
export type Without<Each, Key extends keyof StoredEntry> = Each extends unknown ? Omit<Each, Key> : never;

export type Waiting = z.output<typeof waiting>;
export type Cost = z.output<typeof cost>;
export type StoredRequest = z.output<typeof request>;
