import { conflict, forbidden } from "../refusals.ts";

// The refusals that chat acts on, and does not only show.
export const NOT_LINKED = "not-linked";
export const NOT_JOINED = "not-a-member";
export const NO_JOURNEY = "no-journey";

export const ALREADY_LINKED = conflict(
  "already-linked",
  'This channel already has a campaign. To start another here, its GM must first type "unlink".',
);

export const BAD_CODE = forbidden(
  "bad-code",
  "That code is cut short, used or expired. Get a new one from the campaign's board.",
);

/** Only letters and digits, in any case, so that no keyboard or chat markup changes it. */
export function codeOf(campaignId: string, secret: string): string {
  return secret + campaignId;
}

export interface Code {
  /** Absent: the caller's account must already be a member's. */
  readonly secret?: string;
  readonly campaignId: string;
}

/** Finds one in a word, whatever punctuation came with it. */
export function readCode(word: string): Code | undefined {
  const [, secret, campaignId] = /^\W*([\da-z]{16})([\da-f]{64})\W*$/.exec(word.toLowerCase()) ?? [];
  return secret && campaignId ? { secret, campaignId } : undefined;
}

/** A campaign's id alone, which is safe for a group to see. */
export function readOpenCode(word: string): Code | undefined {
  return /^[\da-f]{64}$/i.test(word) ? { campaignId: word.toLowerCase() } : undefined;
}
