/** Every limit on a campaign's chat links. */
export const CHAT_LIMITS = {
  channels: 100,
  /** Chat accounts, including those of removed members. */
  people: 4_000,
  codeMinutes: 10,
  /** Announcements that wait. Past this the oldest are dropped, and stay in the log. */
  announcements: 200,
  /** Tries at one announcement. */
  attempts: 12,
} as const;
