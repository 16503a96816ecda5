import * as z from "zod";
import { ignoredEffects, rowFields, tableOf } from "../../../engine/input/tables.ts";
import type { Fields, LinkedInput } from "../../../engine/run/activity.ts";

const HIGHEST = 1_000;
const MOST_DICE = 4;

// An encounter is the GM's to run.
const row = z.strictObject({ ...rowFields, ...ignoredEffects });
export type EncounterTable = readonly z.output<typeof row>[];

const table = tableOf(row)
  .refine(
    (rows) => rows.every(({ min, max = min }) => min >= 0 && max <= HIGHEST),
    `An encounter table is numbered within 0–${HIGHEST}.`,
  )
  .optional();

export const encounterTables = z.strictObject({
  normal: table.meta({ title: "Normal terrain", control: "table" }),
  difficult: table.meta({ title: "Difficult terrain", control: "table" }),
  arduous: table.meta({ title: "Arduous terrain", control: "table" }),
});

/** The dice that a table's numbers imply: 1–20 is d20, 2–12 is 2d6, and any other span is rolled flat. */
export function diceFor(rows: EncounterTable): [notation: string, modifier: number] {
  const least = Math.min(...rows.map(({ min }) => min));
  const most = Math.max(...rows.map(({ min, max = min }) => max));
  if (least >= 1 && least <= MOST_DICE && most % least === 0) return [`${least}d${most / least}`, 0];
  return [`1d${most - least + 1}`, least - 1];
}

/** A link needs each table's span, and the words of the rows that came up. */
export function slimTables({ options, houseRules }: LinkedInput, details: Fields): LinkedInput {
  if (!houseRules.encounterTables) return { options, houseRules };
  const met = new Set((details.encounters as { text?: string }[]).map(({ text }) => text));
  const tables = Object.entries(houseRules.encounterTables as Record<string, EncounterTable>).map(([terrain, rows]) => [
    terrain,
    rows?.map(({ min, max, text }) => ({ min, max, text: met.has(text) ? text : "?" })),
  ]);
  return { options, houseRules: { ...houseRules, encounterTables: Object.fromEntries(tables) } };
}
