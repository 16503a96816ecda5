import { conflict, forbidden } from "../refusals.ts";

// Chat does more with these refusals than show them.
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

/** A code has only letters and digits, and its case is ignored, so that no keyboard or chat markup can spoil it. */
export function codeOf(campaignId: string, secret: string): string {
  return secret + campaignId;
}

export interface Code {
  /** Without it, the caller's account must already belong to a member. */
  readonly secret?: string;
  readonly campaignId: string;
}

/** Reads a word as a link code, ignoring any punctuation around it. */
export function readCode(word: string): Code | undefined {
  const [, secret, campaignId] = /^\W*([\da-z]{16})([\da-f]{64})\W*$/.exec(word.toLowerCase()) ?? [];
  return secret && campaignId ? { secret, campaignId } : undefined;
}

/** Reads a code that is only a campaign's id. It has no secret, so a group may see it. */
export function readOpenCode(word: string): Code | undefined {
  return /^[\da-f]{64}$/i.test(word) ? { campaignId: word.toLowerCase() } : undefined;
}
