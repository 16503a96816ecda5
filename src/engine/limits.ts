/** Every limit on a stateless request. docs/limits.md states them. */
export const LIMITS = {
  /** It has room for the largest map, given hex by hex. */
  body: 3 * 1024 * 1024,
  /** Of any JSON: levels of lists and objects, values in all, and keys of one object. */
  nesting: 32,
  values: 250_000,
  keys: 50_000,
  party: 24,
  list: 500,
  prices: 3_000,
  counters: 30,
  /** The once-a-day rolls and requests that a campaign remembers for one character. */
  dailyRecord: 300,
  /** Of items to buy, sell or award. */
  lines: 200,
  name: 120,
  text: 1_000,
  notes: 20_000,
  seed: 500,
  amount: 1_000_000_000,
  repeat: 400,
  /** Rolls, and effects, after which `repeat` stops. */
  rolls: 1_600,
  effects: 2_000,
  faces: 5_000,
  notation: 200,
  dice: 1_000,
  /** Dice after which exploding and rerolling stop, in one roll. */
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
