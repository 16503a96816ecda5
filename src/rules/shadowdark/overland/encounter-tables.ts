import * as z from "zod";
import type { Hex } from "../../../engine/hex/hex.ts";
import { type EncounterTable, isBuiltInLand, LAND_NAMES, TERRAINS, type Terrain } from "../../../engine/hex/lands.ts";
import type { MapReader } from "../../../engine/hex/reader.ts";
import { encounterTableField } from "../../../engine/hex/schema.ts";
import { ownDice, rowsOf } from "../../../engine/input/tables.ts";
import { capitalised } from "../../../engine/words.ts";
import type { EncounterHouse } from "./rulings.ts";

const MAX_DICE = 4;

function tableField(title: string): z.ZodType<EncounterTable | undefined> {
  return encounterTableField.optional().meta({ title, control: "table" });
}

/** The house rule that holds a table for everywhere, for each terrain and for each built-in land. */
export const encounterTables: z.ZodType<Partial<Record<string, EncounterTable>>> = z
  .strictObject({
    everywhere: tableField("Everywhere"),
    ...Object.fromEntries(TERRAINS.map((terrain) => [terrain, tableField(`${capitalised(terrain)} terrain`)])),
    ...Object.fromEntries(LAND_NAMES.map((land) => [land, tableField(capitalised(land))])),
  })
  .meta({
    description: "A hex uses the table of its land, or else that of its terrain, or else the one for everywhere.",
  });

/** The table's own dice, or those that its numbers imply: 1–20 is d20, 2–12 is 2d6, and any other span is rolled flat. */
export function diceFor(table: EncounterTable): [notation: string, modifier: number] {
  const stated = ownDice(table);
  if (stated) return [stated, 0];
  const lowest = Math.min(...rowsOf(table).map(({ min }) => min));
  const highest = Math.max(...rowsOf(table).map(({ min, max = min }) => max));
  if (lowest >= 1 && lowest <= MAX_DICE && highest % lowest === 0) return [`${lowest}d${highest / lowest}`, 0];
  return [`1d${highest - lowest + 1}`, lowest - 1];
}

/** The house rules' table for a land or, if there is none, for its terrain, or else the one for everywhere. */
export function houseTable(
  { encounterTables: tables }: EncounterHouse,
  { land, terrain }: { land?: string; terrain: Terrain },
): EncounterTable | undefined {
  return (land !== undefined && isBuiltInLand(land) ? tables[land] : undefined) ?? tables[terrain] ?? tables.everywhere;
}

/** The first table that exists of the hex's own, its land's and its terrain's. */
export function tableAt(reader: MapReader, hex: Hex, house: EncounterHouse): EncounterTable | undefined {
  const ground = reader.groundAt(hex);
  return reader.listed.get(hex)?.encounters ?? reader.land(ground.land).encounters ?? houseTable(house, ground);
}

/** A copy for a link, which anyone can read. It keeps the words of only the rows that came up. */
export function withoutUnmetRows(table: EncounterTable, met: ReadonlySet<string | undefined>): EncounterTable {
  const rows = rowsOf(table).map(({ min, max, text }) => ({ min, max, text: met.has(text) ? text : "?" }));
  return Array.isArray(table) ? rows : { ...table, rows };
}
