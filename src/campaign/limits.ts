/** Every limit on a campaign. docs/limits.md states them. */
export const CAMPAIGN_LIMITS = {
  members: 2_000,
  characters: 2_000,
  /** Bytes of JSON: one sheet as it is sent, and all of a campaign's state. */
  sheet: 128 * 1024,
  state: 12 * 1024 * 1024,
  houseRules: 512 * 1024,
  entries: 1_000_000,
  /** Bytes of JSON: one entry, its difference, and one row of the state. A row of SQLite holds 2 MB. */
  entry: 600 * 1024,
  difference: 1_300 * 1024,
  stateRow: 1_900 * 1024,
  /** Bytes of pending entries that one view of the campaign lists. */
  pendingShown: 8 * 1024 * 1024,
  /** A request that names nobody stands for at most this many characters. */
  unnamed: 8,
  /** A new character's place and downtime are taken from this many of their party. */
  companions: 50,
  pendingPerMember: 25,
  towns: 500,
  projects: 200,
  upkeep: 5_000,
  notes: 1_000,
  lastDay: 10_000_000,
  findings: 10,
  /** Later entries that can be undone together with the one that they are in the way of. */
  undoneAtOnce: 200,
  downtimeDays: 3_650,
  logPage: 500,
  /** The entries that one search of the log reads. */
  searched: 10_000,
  catchUp: 200,
  listenersPerMember: 10,
  idempotencyKey: 255,
  idempotencyDays: 7,
  importBody: 24 * 1024 * 1024,
  /** Rows of the state in one import. */
  stateRows: 50_000,
  parties: 200,
  /** Bytes of JSON. */
  map: 1024 * 1024,
} as const;
