import { Box, columnOf, hexOf, type Layout, type Naming, type Orientation, rowOf, type Shifted } from "./hex.ts";
import { type Danger, type EncounterTable, LAND_NAMES, LANDS, type Land, type Terrain } from "./lands.ts";

/** What travel through a hex is like where the map does not say. */
export interface Conditions {
  terrain: Terrain;
  danger: Danger;
  familiar: boolean;
}

export const DEFAULT_CONDITIONS: Conditions = { terrain: "normal", danger: "unsafe", familiar: false };

/** What a map can say about a hex with one letter of its `grid`. */
export interface Layers extends Conditions {
  land: string;
  road: boolean;
  river: boolean;
}

export type Layer = keyof Layers;

/** What a map says about one hex. */
export interface HexEntry extends Partial<Layers> {
  label?: string;
  /** For the GM only, as are `stop` and `encounters`. */
  notes?: string;
  /** A journey with `halt` stops on first entering it. */
  stop?: boolean;
  encounters?: EncounterTable;
}

/** With neither a size nor a `grid`, a map has no edge. */
export interface HexMap {
  version?: 1;
  columns?: number;
  rows?: number;
  /** The top left hex. Default: 0101. */
  corner?: string;
  orientation?: Orientation;
  /** Default: what the house rules say. */
  shifted?: Shifted;
  names?: Naming;
  lands?: Record<string, Land>;
  /** Set on an excerpt whose whole map has water, so that the same rule for sailing holds on both. */
  hasWater?: boolean;
  /** A line for each row and a letter for each hex. */
  grid?: Partial<Record<Layer, string[]>>;
  /** These overrule the grid. */
  hexes?: Record<string, HexEntry>;
}

/** The most columns, and the most rows, that a map may have. */
export const MAX_MAP_SIDE = 200;
export const MAX_HEX_NOTES = 10_000;
export const MAX_LANDS = 60;
const WORLD_MARGIN = 30;

/** Every map lies inside this box, which also bounds the search for a route. */
export const WORLD = new Box(
  -WORLD_MARGIN,
  -WORLD_MARGIN,
  MAX_MAP_SIDE + 2 * WORLD_MARGIN,
  MAX_MAP_SIDE + 2 * WORLD_MARGIN,
);

/** In a `grid`, the letter of a hex about which a layer says nothing. */
export const UNSET = ".";
/** In a `grid`, the terrain letter of a hex that is not on the map. */
export const OFF_THE_MAP = "-";

const YES_OR_NO = { n: false, y: true };

/** For each layer of a `grid`, what its other letters mean. */
export const LEGEND: { readonly [L in Layer]: Readonly<Record<string, Layers[L]>> } = {
  terrain: { n: "normal", d: "difficult", a: "arduous" },
  danger: { s: "safe", u: "unsafe", r: "risky", d: "deadly" },
  familiar: YES_OR_NO,
  land: Object.fromEntries(LAND_NAMES.map((name) => [LANDS[name].letter, name])),
  road: YES_OR_NO,
  river: YES_OR_NO,
};

export const LAYERS = Object.keys(LEGEND) as Layer[];

/** `LEGEND` in reverse. */
const LETTERS = new Map(
  LAYERS.map((layer) => [
    layer,
    new Map<unknown, string>(Object.entries(LEGEND[layer]).map(([letter, value]) => [value, letter])),
  ]),
);

/** Returns undefined for a value that has no letter, such as a land of the GM's own. */
export function letterFor(layer: Layer, value: unknown): string | undefined {
  return value === undefined ? UNSET : LETTERS.get(layer)?.get(value);
}

/** The box that a map's size or grid covers. It is empty for a map with no edge. */
export function extentOf({ columns, rows, corner = "0101", grid = {} }: HexMap): Box {
  const layers = Object.values(grid);
  const width = columns ?? Math.max(0, ...layers.flat().map((line) => line.length));
  const height = rows ?? Math.max(0, ...layers.map((lines) => lines.length));
  return new Box(columnOf(hexOf(corner)), rowOf(hexOf(corner)), width, height);
}

export function layoutOf(map: HexMap | undefined, shifted: Shifted = "even"): Layout {
  return { orientation: map?.orientation ?? "flat", shifted: map?.shifted ?? shifted };
}
