import { Buffer } from "node:buffer";
import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import { readJson } from "../engine/input/json.ts";
import { LIMITS } from "../engine/limits.ts";
import { orThrow } from "../engine/refusal.ts";
import { expandAbbreviations } from "./version-1.ts";

// A token is the format version, "z" for deflated or "p" for plain, JSON in base64url, and a checksum.
const PREFIX = "3z";
const KNOWN_PREFIXES = ["1p", "1z", "2z", PREFIX];
const CHECKSUM_LENGTH = 7;

/** workerd doubles its buffer as it inflates, and fails when the buffer would pass the maximum. */
const INFLATE_OPTIONS = { maxOutputLength: 2 * LIMITS.linkContents };

/** Letters and digits only, because chat tools leave a final "-" or "_" out of a link. */
function checksumOf(text: string): string {
  return crc32(text).toString(36).padStart(CHECKSUM_LENGTH, "0");
}

export function versionOf(token: string): number {
  return Number(token.charAt(0));
}

/** Returns undefined if the contents are too large to be opened again. */
export function seal(contents: unknown): string | undefined {
  const json = Buffer.from(JSON.stringify(contents));
  if (json.length > LIMITS.linkContents) return undefined;
  const text = PREFIX + deflateRawSync(json).toString("base64url");
  return text + checksumOf(text);
}

/** Returns undefined if the token was cut off or altered, or holds more than a link may. */
export function unseal(token: string): unknown {
  const text = token.slice(0, -CHECKSUM_LENGTH);
  const prefix = text.slice(0, PREFIX.length);
  if (token.length > LIMITS.link || !KNOWN_PREFIXES.includes(prefix) || token !== text + checksumOf(text)) {
    return undefined;
  }
  const packed = Buffer.from(text.slice(PREFIX.length), "base64url");
  try {
    const bytes = prefix.endsWith("z") ? inflateRawSync(packed, INFLATE_OPTIONS) : packed;
    if (bytes.length > LIMITS.linkContents) return undefined;
    const json = versionOf(token) === 1 ? expandAbbreviations(bytes.toString()) : bytes.toString();
    return orThrow(readJson(json, "A link", Infinity));
  } catch {
    return undefined;
  }
}

/** Drops what a sentence or Markdown left after a link, such as "." or ")". A token ends in a letter or digit. */
export function trimToken(text: string): string {
  return /^[\w-]*[a-z\d]/i.exec(text)?.[0] ?? "";
}
