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
  /** The days that `time-passes` and `encounters` can cover. */
  days: 366,
  /** In a `resume`: how many steps and camps, and how many encounters. */
  resumeEvents: 6_000,
  /** The furthest column or row that a journey resumes from. */
  resumeReach: 2_000,
} as const;
