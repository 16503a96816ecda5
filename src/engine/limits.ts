/** Every limit on a stateless request. docs/limits.md states them. */
export const LIMITS = {
  /** Bytes in a request. The largest map fits, even if it is given hex by hex. */
  body: 3 * 1024 * 1024,
  /** In any JSON: how deep lists and objects nest, how many values it has, and how many keys one object has. */
  nesting: 32,
  values: 250_000,
  keys: 50_000,
  party: 24,
  list: 500,
  prices: 3_000,
  counters: 30,
  /** The once-a-day rolls and requests that a campaign remembers for one character. */
  dailyRecord: 300,
  /** Lines in a list of items to buy, sell or award. */
  lines: 200,
  name: 120,
  text: 1_000,
  notes: 20_000,
  seed: 500,
  amount: 1_000_000_000,
  repeat: 400,
  /** `repeat` stops after this many rolls, or this many effects. */
  rolls: 1_600,
  effects: 2_000,
  faces: 5_000,
  notation: 200,
  dice: 1_000,
  /** In one roll, exploding and rerolling stop after adding this many dice. */
  extraDice: 4_000,
  /** As in "6x 3d6". */
  repeatedRolls: 100,
  sides: 1_000_000,
  total: 1_000_000_000_000,
  tableRows: 200,
  link: 8_000,
  /** Bytes of JSON in a link, before it is deflated. */
  linkContents: 64 * 1024,
} as const;
