export const PAGE_LIMITS = {
  /** Rolls and edits remembered for each rule set. */
  history: 100,
  /** Legs of journeys remembered. */
  legs: 30,
} as const;
