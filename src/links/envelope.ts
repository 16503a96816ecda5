import { Buffer } from "node:buffer";
import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import { readJson } from "../engine/input/json.ts";
import { LIMITS } from "../engine/limits.ts";
import { orThrow } from "../engine/refusal.ts";
import { abbreviate, spellOut } from "./shorthand.ts";

// A token is the format version, "p" (plain) or "z" (deflated), abbreviated JSON in base64url, and a checksum.
const VERSION = "1";
const CHECKSUM_LENGTH = 7;
/** Deflating costs more than the rest of a roll, so it waits until a link would pass 512 characters. */
const MOST_PLAIN_BYTES = 340;

/** workerd doubles its buffer, and gives up as soon as the buffer, not the contents, would pass the maximum. */
const INFLATING = { maxOutputLength: 2 * LIMITS.linkContents };

const encoder = new TextEncoder();
/** Used again for every link, as making a buffer costs more than filling it. */
const room = Buffer.alloc(LIMITS.linkContents);

function checksumOf(text: string): string {
  return crc32(text).toString(36).padStart(CHECKSUM_LENGTH, "0");
}

/** Nothing, if the contents are too large to be opened again. */
export function seal(contents: unknown): string | undefined {
  const json = JSON.stringify(contents);
  const { read, written: whole } = encoder.encodeInto(json, room);
  if (read < json.length) return undefined;
  const written = abbreviate(room, whole);
  const text =
    written <= MOST_PLAIN_BYTES
      ? `${VERSION}p${room.toString("base64url", 0, written)}`
      : `${VERSION}z${deflateRawSync(room.subarray(0, written)).toString("base64url")}`;
  // It ends in a letter or digit, as chat tools leave a last "-" or "_" out of a link.
  return text + checksumOf(text);
}

/** Nothing, if the token was cut off or altered, or holds more than a link may. */
export function unseal(token: string): unknown {
  const text = token.slice(0, -CHECKSUM_LENGTH);
  if (token.length > LIMITS.link || !/^1[pz]/.test(text) || token !== text + checksumOf(text)) return undefined;
  const packed = Buffer.from(text.slice(2), "base64url");
  try {
    const bytes = text[1] === "z" ? inflateRawSync(packed, INFLATING) : packed;
    if (bytes.length > LIMITS.linkContents) return undefined;
    return orThrow(readJson(spellOut(bytes.toString()), "A link", Infinity));
  } catch {
    return undefined;
  }
}
