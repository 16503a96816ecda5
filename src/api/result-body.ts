import type { Result } from "../engine/run/run.ts";

const encoder = new TextEncoder();
/** Used again for every answer that fits. */
const room = new Uint8Array(256 * 1024);

/**
 * A result as JSON, in half the time. V8 takes its fast path only if every string is whole, as in rolls and sheets but
 * not in sentences, and slows again at the first arrow in `changes`. So the three are written apart. It spends the result.
 */
export function bodyOf(result: Partial<Result>): Uint8Array {
  const { rolls, changes, character, party } = result;
  result.rolls = result.changes = result[party ? "party" : "character"] = undefined;
  const plain = `${JSON.stringify(result).slice(0, -1)},${JSON.stringify({ rolls, character, party }).slice(1, -1)}`;
  const arrowed = `,"changes":${JSON.stringify(changes)}}`;
  const most = 3 * (plain.length + arrowed.length);
  const bytes = most > room.length ? new Uint8Array(most) : room;
  const { written } = encoder.encodeInto(plain, bytes);
  return bytes.slice(0, written + encoder.encodeInto(arrowed, bytes.subarray(written)).written);
}
