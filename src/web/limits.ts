export const PAGE_LIMITS = {
  /** Rolls and edits remembered for each rule set. */
  history: 100,
  /** Legs of journeys remembered. */
  legs: 30,
  /** Columns or rows of a painted map. */
  mapSide: 60,
} as const;
