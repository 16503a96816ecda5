import * as z from "zod";
import { integer, listOf, name } from "../input/fields.ts";
import { ignoredEffects, rollTable, rowFields, tableOf } from "../input/tables.ts";
import { didYouMean } from "../names.ts";
import { listed, quoted } from "../words.ts";
import { type Hex, hexName, readHex } from "./hex.ts";
import { DANGERS, type EncounterTable, LAND_NAMES, TERRAINS } from "./lands.ts";
import type { HexMap, Layer } from "./map.ts";
import { extentOf, LAYERS, LEGEND, MAX_HEX_NOTES, MAX_LANDS, MAX_MAP_SIDE, OFF_THE_MAP, UNSET, WORLD } from "./map.ts";

const NOT_A_HEX = 'Name a hex by its column and row, like "0305" or "C05".';
const HIGHEST_ENCOUNTER = 1_000;

export const hexField = z
  .string()
  .trim()
  .refine((typed) => readHex(typed) !== undefined, NOT_A_HEX)
  .meta({ control: "hex" });

/** A hex, or the name of a place. `findHex` reads it. */
export const placeNameField = name.meta({ control: "hex" });

export const terrainField = z.enum(TERRAINS);
export const dangerField = z.enum(DANGERS);
export const shiftedField = z.enum(["even", "odd"]);
export const orientationField = z.enum(["flat", "pointy"]);

// An encounter is the GM's to run, so its row has no effects.
export const encounterTableField: z.ZodType<EncounterTable> = rollTable(
  tableOf(z.strictObject({ ...rowFields, ...ignoredEffects })).refine(
    (rows) => rows.every(({ min, max = min }) => min >= 0 && max <= HIGHEST_ENCOUNTER),
    `An encounter table is numbered within 0–${HIGHEST_ENCOUNTER}.`,
  ),
);

export const BEYOND_THE_WORLD = `A map lies between hexes ${listed(WORLD.corners.map((hex) => `"${hexName(hex)}"`))}.`;

function layerOf(layer: Layer): z.ZodType<string[] | undefined, string[] | undefined> {
  const legend = Object.entries(LEGEND[layer]).map(([letter, value]) => [
    letter,
    value === true ? "yes" : value || "no",
  ]);
  if (layer === "terrain") legend.push([OFF_THE_MAP, "off the map"]);
  const meanings = legend.map((pair) => pair.join(" ")).join(", ");
  const letters = new RegExp(`^[${UNSET}${legend.map(([letter]) => letter).join("")}]*$`);
  const line = z
    .string()
    .max(MAX_MAP_SIDE)
    .toLowerCase()
    .regex(letters, `Its letters are ${meanings}, and . for nothing`);
  return listOf(line, MAX_MAP_SIDE)
    .optional()
    .meta({ description: `A line for each row: ${meanings}.` });
}

function faultOf(map: HexMap): [message: string, ...path: string[]] | undefined {
  if (!map.grid && (map.columns === undefined) !== (map.rows === undefined)) return ["Give both columns and rows."];
  const extent = extentOf(map);
  if (!extent.corners.every((hex) => WORLD.has(hex))) return [BEYOND_THE_WORLD];
  for (const [layer, lines] of Object.entries(map.grid ?? {})) {
    if (lines.length > extent.rows || lines.some((line) => line.length > extent.columns)) {
      return [`It is larger than the map's ${extent.columns} columns and ${extent.rows} rows.`, "grid", layer];
    }
  }
  const lands = [...LAND_NAMES, ...Object.keys(map.lands ?? {})];
  if (lands.length > LAND_NAMES.length + MAX_LANDS) return [`A map defines at most ${MAX_LANDS} lands.`, "lands"];

  const seen = new Set<Hex>();
  for (const [typed, { land }] of Object.entries(map.hexes ?? {})) {
    const hex = readHex(typed);
    if (hex === undefined) return [NOT_A_HEX, "hexes", typed];
    if (!WORLD.has(hex)) return [BEYOND_THE_WORLD, "hexes", typed];
    if (seen.has(hex)) return [`${quoted(hexName(hex))} is given twice.`, "hexes", typed];
    if (land !== undefined && !lands.includes(land)) {
      return [
        `There is no land ${quoted(land)}.${didYouMean(land, lands)} The map's lands can add one.`,
        "hexes",
        typed,
      ];
    }
    seen.add(hex);
  }
  return undefined;
}

const landName = name.toLowerCase();

const land = z.strictObject({
  terrain: terrainField.optional().meta({ title: "Terrain" }),
  water: z.boolean().optional().meta({ title: "Water", description: "It can only be sailed." }),
  color: z
    .string()
    .regex(/^#[\da-f]{6}$/i, "Write a colour like #a0522d")
    .optional()
    .meta({ title: "Colour" }),
  symbol: z.string().max(4).optional().meta({ title: "Symbol" }),
  encounters: encounterTableField.optional().meta({ title: "Encounters" }),
});

const hexEntry = z.strictObject({
  land: landName.optional().meta({ title: "Land", suggestions: LAND_NAMES }),
  terrain: terrainField.optional().meta({ title: "Terrain", description: "Default: its land's." }),
  danger: dangerField.optional().meta({ title: "Danger" }),
  familiar: z.boolean().optional().meta({ title: "Familiar" }),
  road: z.boolean().optional().meta({ title: "Road" }),
  river: z.boolean().optional().meta({ title: "River" }),
  label: name.optional().meta({ title: "Label" }),
  notes: z.string().max(MAX_HEX_NOTES).optional().meta({ title: "Notes", description: "For the GM only." }),
  stop: z.boolean().optional().meta({ title: "Stop here" }),
  encounters: encounterTableField.optional().meta({ title: "Encounters" }),
});

/** Its output is valid input, so a campaign can store it. */
export const mapField: z.ZodType<HexMap> = z
  .strictObject({
    version: z.literal(1).optional().meta({ title: "Map format" }),
    columns: integer(1, MAX_MAP_SIDE).optional().meta({ title: "Columns" }),
    rows: integer(1, MAX_MAP_SIDE).optional().meta({ title: "Rows" }),
    corner: hexField.optional().meta({ title: "Top left hex", description: "Default: 0101." }),
    orientation: orientationField.optional().meta({ title: "Orientation", description: "Default: flat." }),
    shifted: shiftedField.optional().meta({ title: "Shifted columns or rows" }),
    names: z.enum(["numbers", "letters"]).optional().meta({ title: "Hex names", description: "0305 or C05." }),
    lands: z.record(landName, land).optional().meta({ title: "Lands", description: "Added or changed, by name." }),
    hasWater: z.boolean().optional().meta({ title: "It is part of a map that has water" }),
    grid: z
      .strictObject(Object.fromEntries(LAYERS.map((layer) => [layer, layerOf(layer)])))
      .optional()
      .meta({ title: "Grid", description: "The compact form: a letter for each hex." }),
    hexes: z.record(z.string(), hexEntry).optional().meta({ title: "Hexes", description: "Hex name → what is there." }),
  })
  .check(({ value, issues }) => {
    const [message, ...path] = (issues.length === 0 && faultOf(value)) || [];
    if (message) issues.push({ code: "custom", message, input: value, path, params: { code: "bad-map" } });
  })
  .meta({ control: "map" });
