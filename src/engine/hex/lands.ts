import type { RollTable } from "../input/tables.ts";

export const TERRAINS = ["normal", "difficult", "arduous"] as const;
export const DANGERS = ["safe", "unsafe", "risky", "deadly"] as const;
export type Terrain = (typeof TERRAINS)[number];
export type Danger = (typeof DANGERS)[number];

/** The GM's table of what is met. */
export type EncounterTable = RollTable<{ min: number; max?: number; text: string }>;

/** A kind of country, such as forest. A map can add lands, and change the built-in ones. */
export interface Land {
  terrain?: Terrain;
  /** It can only be sailed. */
  water?: boolean;
  /** As #rrggbb. */
  color?: string;
  /** A character or two, drawn in each of its hexes. */
  symbol?: string;
  encounters?: EncounterTable;
}

/** The built-in lands, each with its letter in a map's `grid`. */
export const LANDS = {
  plains: { letter: "p", terrain: "normal" },
  farmland: { letter: "a", terrain: "normal" },
  coast: { letter: "c", terrain: "normal" },
  forest: { letter: "f", terrain: "difficult" },
  jungle: { letter: "j", terrain: "difficult" },
  hills: { letter: "h", terrain: "difficult" },
  swamp: { letter: "w", terrain: "difficult" },
  desert: { letter: "d", terrain: "difficult" },
  tundra: { letter: "t", terrain: "difficult" },
  mountains: { letter: "m", terrain: "arduous" },
  lake: { letter: "l", terrain: "normal", water: true },
  sea: { letter: "s", terrain: "normal", water: true },
} as const satisfies Record<string, Land & { letter: string }>;

export type BuiltInLand = keyof typeof LANDS;
export const LAND_NAMES = Object.keys(LANDS) as BuiltInLand[];

export function isBuiltInLand(name: string): name is BuiltInLand {
  return Object.hasOwn(LANDS, name);
}
