export const TOWNROAD_LIMITS = {
  /** Rituals named in one `transcribe`. */
  rituals: 50,
  /** Contacts asked along to one `carouse`. */
  invited: 50,
} as const;
