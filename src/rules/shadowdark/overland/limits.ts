import { MAX_MAP_SIDE } from "../../../engine/hex/map.ts";

export const OVERLAND_LIMITS = {
  /** Columns of a map, and rows. */
  mapSide: MAX_MAP_SIDE,
  /** The option `hexes`. */
  hexes: 1_000,
  /** Hours of `push` in a day. */
  push: 16,
  /** The most days that a house rule can let one call of `journey` run. */
  journeyDays: 120,
  /** Of `time-passes`, and as hours of `encounters`. */
  days: 366,
  /** Steps and camps in a `resume`, and encounters. */
  resumeEvents: 6_000,
  /** The furthest column or row that a journey resumes from. */
  resumeReach: 2_000,
} as const;
