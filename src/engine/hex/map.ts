import { Box, columnOf, type Hex, hexAt, hexName, hexOf, type Lower, rowOf } from "./hex.ts";

export const TERRAINS = ["normal", "difficult", "arduous"] as const;
export const DANGERS = ["safe", "unsafe", "risky", "deadly"] as const;
export type Terrain = (typeof TERRAINS)[number];
export type Danger = (typeof DANGERS)[number];

export interface Land {
  terrain: Terrain;
  danger: Danger;
  familiar: boolean;
}

export const DEFAULT_LAND: Land = { terrain: "normal", danger: "unsafe", familiar: false };

/** The most columns, and the most rows, that a map may have. */
export const MAX_MAP_SIDE = 200;
const WORLD_MARGIN = 30;

/** Every map lies inside this box, which also bounds the search for a route. */
export const WORLD = new Box(
  -WORLD_MARGIN,
  -WORLD_MARGIN,
  MAX_MAP_SIDE + 2 * WORLD_MARGIN,
  MAX_MAP_SIDE + 2 * WORLD_MARGIN,
);

/** In a `grid`, the letter of a hex that takes the journey's default. */
const UNSET = ".";
/** In a `grid`, the terrain letter of a hex that is not on the map. */
const OFF_THE_MAP = "-";

/** For each layer of a `grid`, what its other letters mean. */
const LEGEND: { readonly [L in Layer]: Readonly<Record<string, Land[L]>> } = {
  terrain: { n: "normal", d: "difficult", a: "arduous" },
  danger: { s: "safe", u: "unsafe", r: "risky", d: "deadly" },
  familiar: { n: false, y: true },
};
export type Layer = keyof Land;
const LAYERS = Object.keys(LEGEND) as Layer[];

/** Every letter that a layer of a `grid` may hold. */
export function lettersOf(layer: Layer): string {
  return UNSET + Object.keys(LEGEND[layer]).join("") + (layer === "terrain" ? OFF_THE_MAP : "");
}

type ListedHex = Partial<Land> & { label?: string };

/** With neither a size nor a `grid`, a map has no edge. */
export interface HexMap {
  version?: 1;
  columns?: number;
  rows?: number;
  /** The top left hex. Default: 0101. */
  corner?: string;
  /** A line for each row and a letter for each hex. */
  grid?: Partial<Record<Layer, string[]>>;
  /** These overrule the grid. */
  hexes?: Record<string, ListedHex>;
}

/** The path that a party really took. */
export interface Trail {
  start?: string;
  goal?: string;
  path?: readonly string[];
  /** Indexes into `path` of the hexes entered by mistake. */
  wrongTurns?: readonly number[];
  camps?: readonly { day: number; hex: string }[];
  encounters?: readonly { day: number; hour: number; hex: string }[];
}

/** Everything needed to draw a journey. A result holds it in `details.chart`. */
export interface Chart {
  map?: HexMap;
  /** The land of hexes that the map does not describe. */
  land?: Partial<Land>;
  lower?: Lower;
  trail?: Trail;
}

/** The box that a map's size or grid covers. It is empty for a map with no edge. */
export function sheetOf({ columns, rows, corner = "0101", grid = {} }: HexMap): Box {
  const layers = Object.values(grid);
  const width = columns ?? Math.max(0, ...layers.flat().map((line) => line.length));
  const height = rows ?? Math.max(0, ...layers.map((lines) => lines.length));
  return new Box(columnOf(hexOf(corner)), rowOf(hexOf(corner)), width, height);
}

/** Looks up the hexes of a map, whether its `grid` or its `hexes` describe them. */
export class MapReader {
  /** The smallest box that holds every hex which the map describes. */
  readonly box: Box;
  readonly endless: boolean;
  readonly labels = new Map<Hex, string>();
  private readonly sheet: Box;
  private readonly listed = new Map<Hex, ListedHex>();

  constructor(
    private readonly map: HexMap,
    private readonly defaultLand: Land,
  ) {
    for (const [name, entry] of Object.entries(map.hexes ?? {})) {
      const hex = hexOf(name);
      this.listed.set(hex, entry);
      if (entry.label) this.labels.set(hex, entry.label);
    }
    this.sheet = sheetOf(map);
    this.endless = this.sheet.size === 0;
    this.box = Box.around([...this.listed.keys(), ...this.sheet.corners]);
  }

  covers(hex: Hex): boolean {
    if (this.endless || this.listed.has(hex)) return true;
    return this.sheet.has(hex) && this.gridLetter("terrain", hex) !== OFF_THE_MAP;
  }

  landAt(hex: Hex): Land {
    if (!this.covers(hex)) return this.defaultLand;
    return {
      terrain: this.stated("terrain", hex) ?? this.defaultLand.terrain,
      danger: this.stated("danger", hex) ?? this.defaultLand.danger,
      familiar: this.stated("familiar", hex) ?? this.defaultLand.familiar,
    };
  }

  /** A compact map that holds only these hexes. */
  excerpt(hexes: Iterable<Hex>): HexMap {
    // Sorted hexes run column by column, so each row's line is written from left to right.
    const kept = [...hexes].filter((hex) => WORLD.has(hex) && this.covers(hex)).sort((a, b) => a - b);
    const box = Box.around(kept);
    const grid: HexMap["grid"] = {};
    for (const layer of LAYERS) {
      const filler = layer === "terrain" ? OFF_THE_MAP : UNSET;
      const lines: string[] = Array(box.rows).fill("");
      for (const hex of kept) {
        const letter = letterFor(layer, this.stated(layer, hex));
        const row = rowOf(hex) - box.top;
        if (letter !== filler) lines[row] = lines[row]?.padEnd(columnOf(hex) - box.left, filler) + letter;
      }
      if (layer === "terrain") grid.terrain = lines.map((line) => line.padEnd(box.columns, filler));
      else if (lines.some(Boolean)) grid[layer] = lines;
    }
    const map: HexMap = { corner: hexName(hexAt(box.left, box.top)), grid };
    const labelled = kept.filter((hex) => this.labels.has(hex));
    const entries = labelled.map((hex) => [hexName(hex), { label: this.labels.get(hex) }]);
    if (entries.length > 0) map.hexes = Object.fromEntries(entries);
    return map;
  }

  /** What the map itself says about one layer of a hex. */
  private stated<L extends Layer>(layer: L, hex: Hex): Land[L] | undefined {
    const listed: Partial<Land> | undefined = this.listed.get(hex);
    return listed?.[layer] ?? LEGEND[layer][this.gridLetter(layer, hex)];
  }

  private gridLetter(layer: Layer, hex: Hex): string {
    const line = this.map.grid?.[layer]?.[rowOf(hex) - this.sheet.top];
    return line?.[columnOf(hex) - this.sheet.left] ?? UNSET;
  }
}

function letterFor(layer: Layer, value: Land[Layer] | undefined): string {
  const legend = LEGEND[layer];
  return Object.keys(legend).find((letter) => legend[letter] === value) ?? UNSET;
}
