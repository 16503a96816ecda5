/** Every limit on a campaign. docs/limits.md states them. */
export const CAMPAIGN_LIMITS = {
  members: 2_000,
  characters: 2_000,
  /** Characters of JSON: one sheet as it is sent, and all of a campaign's state. */
  sheet: 128 * 1024,
  state: 12 * 1024 * 1024,
  houseRules: 512 * 1024,
  entries: 1_000_000,
  entry: 600 * 1024,
  pendingPerMember: 25,
  towns: 500,
  projects: 200,
  findings: 10,
  downtimeDays: 3_650,
  logPage: 500,
  catchUp: 200,
  listenersPerMember: 10,
  idempotencyKey: 255,
  idempotencyDays: 7,
  importBody: 24 * 1024 * 1024,
  importValues: 500_000,
} as const;
