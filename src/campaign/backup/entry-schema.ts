import * as z from "zod";
import { facesFit } from "../../engine/dice/notation.ts";
import { dangerField, hexField, mapField, shiftedField, terrainField } from "../../engine/hex/schema.ts";
import { count, integer, listOf, name } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { statusField } from "../log/ledger.ts";
import { fields, idField, ref } from "../state.ts";
import type { StoredEntry } from "../storage/entries.ts";

const words = z.string();
const lines = z.array(words);
const moment = z.iso.datetime({ offset: true }).transform((at) => new Date(at).toISOString());
const flag = z.literal(true);
const refs = listOf(ref, CAMPAIGN_LIMITS.characters);

const cost = ref.extend({ cp: z.int().min(0), earlierCp: z.int().min(0).optional() });

const roll = z
  .strictObject({
    label: words,
    by: words.optional(),
    notation: words,
    faces: z.array(count),
    modifier: z.number(),
    total: z.number(),
    dc: z.number().optional(),
    success: z.boolean().optional(),
    verdict: words.optional(),
    secret: flag.optional(),
    standing: flag.optional(),
  })
  .refine(facesFit, "Its faces do not match its notation.");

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
    findings: lines,
    waiting: z.strictObject({ gm: lines, consent: refs, open: z.boolean(), costs: z.array(cost).optional() }),
    requested: lines,
    amended: lines,
    proposal: fields,
    settled: z.strictObject({ by: ref, at: moment, reason: words.optional() }),
    about: integer(1),
    undoable: flag,
    veiled: z.object({ ...telling, outcome: words }),
    // Its terms are checked if it is approved.
    request: z.strictObject({ proposal: words, terms: fields, agreed: z.array(idField) }),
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

const patch = z.array(z.tuple([listOf(words, LIMITS.nesting), z.unknown().optional()]));

/** An entry in an export, with its way back. What that leads to is checked if it is undone. */
export const exportedEntry = z.strictObject({ entry, undo: z.array(z.tuple([words, count, patch])).optional() });
