import type { Shifted } from "./hex.ts";
import type { Conditions, HexMap } from "./map.ts";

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
  /** The conditions in hexes that the map does not describe. */
  land?: Partial<Conditions>;
  /** Which columns or rows are shifted, if the map does not say. */
  lower?: Shifted;
  trail?: Trail;
}
