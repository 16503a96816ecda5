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

/** Every map lies within this, which bounds the search for a route. */
export const WORLD = new Box(-30, -30, 200, 200);

/** The letters of each layer of a `grid`. "." leaves a hex as the journey has it; terrain "-" is off the map. */
export const LETTERS = { terrain: ".nda-", danger: ".surd", familiar: ".ny" } as const;
export type Layer = keyof typeof LETTERS;
const LAYERS = Object.keys(LETTERS) as Layer[];
const OFF = LETTERS.terrain.indexOf("-");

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
  hexes?: Record<string, Partial<Land> & { label?: string }>;
}

/** The way that a party really went. */
export interface Trail {
  start?: string;
  goal?: string;
  path?: readonly string[];
  /** Indexes into `path` of the hexes entered by mistake. */
  wrongTurns?: readonly number[];
  camps?: readonly { day: number; hex: string }[];
  encounters?: readonly { day: number; hour: number; hex: string }[];
}

/** All that drawing needs. A result that has one holds it in `details.chart`. */
export interface Chart {
  map?: HexMap;
  /** What hexes are where the map doesn't say. */
  land?: Partial<Land>;
  lower?: Lower;
  trail?: Trail;
}

/** What a map's size or grid covers. */
export function sheetOf({ columns, rows, corner = "0101", grid = {} }: HexMap): Box {
  const layers = Object.values(grid);
  const width = columns ?? Math.max(0, ...layers.flat().map((line) => line.length));
  const height = rows ?? Math.max(0, ...layers.map((lines) => lines.length));
  return new Box(columnOf(hexOf(corner)), rowOf(hexOf(corner)), width, height);
}

/** A map, read for looking hexes up. */
export class Atlas {
  readonly box: Box;
  readonly endless: boolean;
  readonly labels = new Map<Hex, string>();
  /** For each hex of the box, an index into the layer's letters. */
  private readonly layers: Record<Layer, Uint8Array>;
  private readonly usualGoing: number;

  constructor(
    map: HexMap,
    readonly usual: Land,
  ) {
    const sheet = sheetOf(map);
    const { hexes = {} } = map;
    const names = Object.keys(hexes);
    const listed = names.map(hexOf);
    this.usualGoing = TERRAINS.indexOf(usual.terrain);
    this.endless = sheet.size === 0;
    this.box = Box.around(listed.concat(sheet.corners));
    const blank = (): Uint8Array => new Uint8Array(this.box.size);
    this.layers = { terrain: blank().fill(this.endless ? 0 : OFF), danger: blank(), familiar: blank() };
    for (const layer of LAYERS) this.readLayer(layer, sheet, map.grid?.[layer] ?? []);

    const { terrain, danger, familiar } = this.layers;
    names.forEach((name, place) => {
      const land = hexes[name] ?? {};
      const hex = listed[place] as Hex;
      const index = this.box.indexOf(hex);
      if (land.terrain) terrain[index] = TERRAINS.indexOf(land.terrain) + 1;
      else if (terrain[index] === OFF) terrain[index] = 0;
      if (land.danger) danger[index] = DANGERS.indexOf(land.danger) + 1;
      if (land.familiar !== undefined) familiar[index] = land.familiar ? 2 : 1;
      if (land.label) this.labels.set(hex, land.label);
    });
  }

  /** An index into `TERRAINS`, or one past them off the map. */
  goingAt(hex: Hex): number {
    const index = this.box.indexOf(hex);
    const letter = index >= 0 ? (this.layers.terrain[index] as number) : this.endless ? 0 : OFF;
    return letter === 0 ? this.usualGoing : letter - 1;
  }

  covers(hex: Hex): boolean {
    return this.goingAt(hex) < TERRAINS.length;
  }

  landAt(hex: Hex): Land {
    if (!this.covers(hex)) return this.usual;
    const danger = this.letterAt("danger", hex);
    const familiar = this.letterAt("familiar", hex);
    return {
      terrain: this.terrainAt(hex),
      danger: danger ? (DANGERS[danger - 1] as Danger) : this.usual.danger,
      familiar: familiar ? familiar === 2 : this.usual.familiar,
    };
  }

  terrainAt(hex: Hex): Terrain {
    return TERRAINS[this.goingAt(hex)] ?? this.usual.terrain;
  }

  /** A compact map of these hexes alone. */
  excerpt(hexes: Iterable<Hex>): HexMap {
    // In this order, the hexes of each row come from left to right.
    const kept = [...hexes].filter((hex) => WORLD.has(hex) && this.covers(hex)).sort((a, b) => a - b);
    const box = Box.around(kept);
    const grid: HexMap["grid"] = {};
    for (const layer of LAYERS) {
      const filler = layer === "terrain" ? "-" : ".";
      const lines: string[] = Array(box.rows).fill("");
      for (const hex of kept) {
        const letter = LETTERS[layer].charAt(this.letterAt(layer, hex));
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

  private letterAt(layer: Layer, hex: Hex): number {
    const index = this.box.indexOf(hex);
    return index < 0 ? 0 : (this.layers[layer][index] as number);
  }

  private readLayer(layer: Layer, sheet: Box, lines: readonly string[]): void {
    const cells = this.layers[layer];
    for (let row = 0; row < sheet.rows; row++) {
      const first = this.box.indexOf(hexAt(sheet.left, sheet.top + row));
      const line = lines[row] ?? "";
      cells.fill(0, first, first + sheet.columns);
      for (let column = 0; column < line.length; column++) {
        cells[first + column] = LETTERS[layer].indexOf(line.charAt(column));
      }
    }
  }
}
