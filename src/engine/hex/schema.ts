import * as z from "zod";
import { integer, listOf, name } from "../input/fields.ts";
import { listed, quoted } from "../words.ts";
import { type Hex, hexName, readHex } from "./hex.ts";
import { DANGERS, type HexMap, type Layer, lettersOf, MAX_MAP_SIDE, sheetOf, TERRAINS, WORLD } from "./map.ts";

const NOT_A_HEX = 'Name a hex by its column and row, like "0305".';

export const hexField = z
  .string()
  .trim()
  .refine((typed) => readHex(typed) !== undefined, NOT_A_HEX)
  .meta({ control: "hex" });

export const terrainField = z.enum(TERRAINS);
export const dangerField = z.enum(DANGERS);

export const BEYOND_THE_WORLD = `A map lies between hexes ${listed(WORLD.corners.map((hex) => `"${hexName(hex)}"`))}.`;

function layerOf(layer: Layer, meanings: string): z.ZodType<string[] | undefined, string[] | undefined> {
  const line = z
    .string()
    .max(MAX_MAP_SIDE)
    .toLowerCase()
    .regex(new RegExp(`^[${lettersOf(layer)}]*$`), `Its letters are ${meanings}, and . for the journey's default`);
  return listOf(line, MAX_MAP_SIDE)
    .optional()
    .meta({ description: `A line for each row: ${meanings}.` });
}

function faultOf(map: HexMap): [message: string, ...path: string[]] | undefined {
  if (!map.grid && (map.columns === undefined) !== (map.rows === undefined)) return ["Give both columns and rows."];
  const sheet = sheetOf(map);
  if (!sheet.corners.every((hex) => WORLD.has(hex))) return [BEYOND_THE_WORLD];
  for (const [layer, lines] of Object.entries(map.grid ?? {})) {
    if (lines.length > sheet.rows || lines.some((line) => line.length > sheet.columns)) {
      return [`It is larger than the map's ${sheet.columns} columns and ${sheet.rows} rows.`, "grid", layer];
    }
  }
  const seen = new Set<Hex>();
  for (const typed of Object.keys(map.hexes ?? {})) {
    const hex = readHex(typed);
    if (hex === undefined) return [NOT_A_HEX, "hexes", typed];
    if (!WORLD.has(hex)) return [BEYOND_THE_WORLD, "hexes", typed];
    if (seen.has(hex)) return [`${quoted(hexName(hex))} is given twice.`, "hexes", typed];
    seen.add(hex);
  }
  return undefined;
}

const land = z.strictObject({
  terrain: terrainField.optional().meta({ title: "Terrain" }),
  danger: dangerField.optional().meta({ title: "Danger" }),
  familiar: z.boolean().optional().meta({ title: "Familiar" }),
  label: name.optional().meta({ title: "Label" }),
});

/** Its output is valid input, so a campaign can store it. */
export const mapField: z.ZodType<HexMap, HexMap> = z
  .strictObject({
    version: z.literal(1).optional().meta({ title: "Map format" }),
    columns: integer(1, MAX_MAP_SIDE).optional().meta({ title: "Columns" }),
    rows: integer(1, MAX_MAP_SIDE).optional().meta({ title: "Rows" }),
    corner: hexField.optional().meta({ title: "Top left hex", description: "Default: 0101." }),
    grid: z
      .strictObject({
        terrain: layerOf("terrain", "n normal, d difficult, a arduous, - off the map"),
        danger: layerOf("danger", "s safe, u unsafe, r risky, d deadly"),
        familiar: layerOf("familiar", "y familiar, n strange"),
      })
      .optional()
      .meta({ title: "Grid", description: "The compact form: a letter for each hex." }),
    hexes: z.record(z.string(), land).optional().meta({ title: "Hexes", description: "Hex name → its land." }),
  })
  .check(({ value, issues }) => {
    const [message, ...path] = (issues.length === 0 && faultOf(value)) || [];
    if (message) issues.push({ code: "custom", message, input: value, path, params: { code: "bad-map" } });
  })
  .meta({ control: "map" });
