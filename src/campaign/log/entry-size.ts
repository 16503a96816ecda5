import { Buffer } from "node:buffer";
import { pastLimit } from "../../engine/refusal.ts";
import { clipped } from "../../engine/words.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { StoredEntry } from "./entry.ts";

type Result = Pick<StoredEntry, "summary" | "rolls"> & Partial<StoredEntry>;

/** The bytes of an entry that are kept free for a result, and for what is added later, such as findings. */
const RESULT_BYTES = 64 * 1024;
const LATER_BYTES = 48 * 1024;
const FEW_CHANGES = 16;
const MAX_SUMMARY = 4_000;
const ABRIDGED = "The log has room for only part of this result. The sheets have all of it.";

export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** Returns the bytes that an entry has left for its result. Call it before rolling, because it may refuse. */
export function roomForResult(request: unknown): number {
  const room = CAMPAIGN_LIMITS.entry - LATER_BYTES - bytesOf(request);
  if (room < RESULT_BYTES) throw pastLimit("These options are too much for one entry of the log.", "options");
  return room;
}

function abridged(result: Result, maxLines: number): Result {
  const shorten = <Told extends Pick<Result, "summary" | "story" | "details">>(told: Told): Told => ({
    ...told,
    summary: `${clipped(told.summary, MAX_SUMMARY)} ${ABRIDGED}`,
    story: told.story?.slice(0, maxLines),
    details: {},
  });
  const { rolls, veiled } = result;
  return {
    ...shorten(result),
    rolls: rolls.slice(0, maxLines),
    veiled: veiled && shorten(veiled),
  };
}

/** Shortens a result that is too large for its entry. Refusing it would let a player roll again. */
export function fitResult(result: Result, room: number): Result {
  let fitted = result;
  for (let maxLines = 2_048; bytesOf(fitted) > room && maxLines >= 1; ) {
    maxLines = Math.floor(maxLines / 2);
    fitted = abridged(result, maxLines);
  }
  return fitted;
}

/** Drops lines of `changes` until an entry fits. Nothing is lost, because its difference holds all that it changed. */
export function withRoomForChanges(entry: StoredEntry): StoredEntry {
  let { changes } = entry;
  while (changes.length > FEW_CHANGES && bytesOf({ ...entry, changes }) > CAMPAIGN_LIMITS.entry - LATER_BYTES / 2) {
    changes = changes.slice(0, changes.length / 2);
  }
  // Nobody may be asked to approve what they can't be shown.
  if (changes === entry.changes || entry.status === "pending") return entry;
  return {
    ...entry,
    changes,
    summary: entry.summary.endsWith(ABRIDGED) ? entry.summary : `${entry.summary} ${ABRIDGED}`,
  };
}
