import * as z from "zod";
import { facesFit } from "../../engine/dice/notation.ts";
import { rollSchema } from "../../engine/dice/roll.ts";
import { dangerField, hexField, mapField, shiftedField, terrainField } from "../../engine/hex/schema.ts";
import { count, integer, listOf, name } from "../../engine/input/fields.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { rowDifference } from "../log/difference.ts";
import { statusField } from "../log/ledger.ts";
import { fields, idField, ref } from "../state.ts";
import type { StoredEntry } from "../storage/entries.ts";
import { oldUndoSteps } from "../storage/upgrade.ts";

const words = z.string();
const lines = z.array(words);
const moment = z.iso.datetime({ offset: true }).transform((at) => new Date(at).toISOString());
const flag = z.literal(true);
const refs = listOf(ref, CAMPAIGN_LIMITS.characters);

const cost = ref.extend({ cp: z.int().min(0), earlierCp: z.int().min(0).optional() });

const roll = rollSchema.refine(facesFit, "Its faces do not match its notation.");

const waiting = z.strictObject({
  gm: lines,
  consent: refs,
  players: refs.optional(),
  open: z.boolean(),
  costs: z.array(cost).optional(),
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
const chart = z.strictObject({
  map: mapField,
  land: land.partial(),
  lower: shiftedField,
  trail: trail.partial(),
});
/** Pages draw a chart, and show the rest as it is. One that cannot be drawn is not worth losing the campaign for. */
const details = z.looseObject({ chart: chart.partial().optional().catch(undefined) });

const telling = { summary: words, story: lines.optional(), details: details.optional() };

const sometimes = z
  .object({
    order: integer(1),
    note: words,
    ruleset: words,
    activity: words,
    options: fields,
    gmOptions: fields,
    outcome: words,
    time: z.record(name, z.number()),
    repeats: count,
    dice: z.enum(["server", "table"]),
    seed: words,
    secret: flag,
    revealed: flag,
    withheld: idField,
    findings: lines,
    waiting,
    reminders: lines,
    earlierLegs: z.array(integer(1)),
    lapsed: z.strictObject({ cause: integer(1), waiting: waiting.optional() }),
    requested: lines,
    amended: lines,
    proposal: fields,
    settled: z.strictObject({ by: ref, at: moment, reason: words.optional() }),
    about: integer(1),
    undoable: flag,
    veiled: z.object({ ...telling, outcome: words }),
    // Its terms are checked if it is approved.
    request: z.strictObject({
      proposal: words,
      terms: fields,
      agreed: z.array(idField),
      approved: flag.optional(),
      shown: words.optional(),
    }),
  })
  .partial();

const entry: z.ZodType<StoredEntry> = z.strictObject({
  id: integer(1),
  kind: z.enum([
    "action",
    "roll",
    "character",
    "gift",
    "project",
    "downtime",
    "place",
    "settings",
    "people",
    "undo",
    "reveal",
    "findings",
    "life",
    "party",
    "session",
    "upkeep",
    "note",
  ]),
  status: statusField,
  at: moment,
  day: count,
  by: ref,
  characters: refs,
  title: words,
  ...telling,
  rolls: z.array(roll),
  changes: z.array(z.strictObject({ by: words, text: words })),
  ...sometimes.shape,
});

/** An entry in an export. What its difference leads back to is checked if it is undone. */
export const exportedEntry = z.strictObject({
  entry,
  difference: z.array(rowDifference).default([]),
  undo: oldUndoSteps.optional(),
});
