import { type Hex, hexName, hexOf } from "../../engine/hex/hex.ts";
import type { Land } from "../../engine/hex/lands.ts";
import { DANGERS, TERRAINS } from "../../engine/hex/lands.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import { sheetOf } from "../store/roster.ts";
import { deepEqual } from "../values.ts";

export type Paint = Partial<Land> & { label?: string };

/** The brushes, by what they paint and then by name. */
export const BRUSHES: Record<string, Record<string, Paint>> = {
  Terrain: Object.fromEntries(TERRAINS.map((terrain) => [terrain, { terrain }])),
  Danger: Object.fromEntries(DANGERS.map((danger) => [danger, { danger }])),
  Known: { familiar: { familiar: true }, strange: { familiar: false } },
};

export function paintOf(tool: string): Paint | undefined {
  return Object.values(BRUSHES).find((brushes) => tool in brushes)?.[tool];
}

/** The same map if the hex is like that already. */
export function painted(map: HexMap, hex: Hex, paint: Paint): HexMap {
  const { hexes = {} } = map;
  // A map from elsewhere may spell the hex another way.
  const name = Object.keys(hexes).find((typed) => hexOf(typed) === hex) ?? hexName(hex);
  const land = { ...hexes[name], ...paint };
  return deepEqual(land, hexes[name]) ? map : { ...map, hexes: { ...hexes, [name]: land } };
}

/** Whatever lies outside the new size is cut off. */
export function resized(map: HexMap, columns: number, rows: number): HexMap {
  const sheet = sheetOf({ ...map, columns, rows });
  const hexes = Object.entries(map.hexes ?? {}).filter(([name]) => sheet.has(hexOf(name)));
  const layers = Object.entries(map.grid ?? {}).map(([layer, lines]) => [
    layer,
    lines.slice(0, rows).map((line) => line.slice(0, columns)),
  ]);
  return { ...map, columns, rows, hexes: Object.fromEntries(hexes), grid: map.grid && Object.fromEntries(layers) };
}
