/** Every limit on custom activities. They bound the work of one attempt, which `repeat` and odds multiply. */
export const CUSTOM_LIMITS = {
  activities: 50,
  /** In all the activities together: how many rows of outcomes, and how many different expressions written as text. */
  rows: 1_000,
  amountTexts: 1_000,
  title: 60,
  summary: 100,
  rolls: 10,
  stages: 20,
  inputs: 8,
  lookups: 4,
  /** Values in one lookup. */
  cells: 600,
  /** Characters who take part in one attempt. */
  members: 8,
  /** Dice in a pool whose size is a formula, such as `(days)d6`. */
  pool: 20,
  /** Entries in a list of requirements or effects. */
  list: 10,
  dicePerAttempt: 50,
  effectsPerAttempt: 30,
  amount: 1_000_000,
} as const;
