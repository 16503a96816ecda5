import { Buffer } from "node:buffer";
import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import { readJson } from "../../engine/json.ts";
import { LIMITS } from "../../engine/limits.ts";
import { orThrow } from "../../engine/refusal.ts";

// A token is the format version, "p" (plain) or "z" (deflated), then base64url of a CRC-32 and JSON.
const VERSION = "1";
const CHECKSUM_BYTES = 4;
/** Deflating costs more than the rest of a roll, so it waits until a link would pass 512 characters. */
const MOST_PLAIN_BYTES = 340;

/** Nothing, if the contents are too large to be opened again. */
export function seal(contents: unknown): string | undefined {
  const bytes = Buffer.from(`    ${JSON.stringify(contents)}`);
  if (bytes.length > LIMITS.linkContents) return undefined;
  const plain = bytes.length <= MOST_PLAIN_BYTES;
  const packed = plain
    ? bytes
    : Buffer.concat([bytes.subarray(0, CHECKSUM_BYTES), deflateRawSync(bytes.subarray(CHECKSUM_BYTES))]);
  packed.writeUInt32BE(crc32(packed.subarray(CHECKSUM_BYTES)));
  return `${VERSION}${plain ? "p" : "z"}${packed.toString("base64url")}`;
}

/** Nothing, if the token was cut off or altered, or holds more than a link may. */
export function unseal(token: string): unknown {
  const [, packing, text] = (token.length <= LIMITS.link && /^1([pz])([\w-]{6,})$/.exec(token)) || [];
  if (!text) return undefined;
  const packed = Buffer.from(text, "base64url");
  const body = packed.subarray(CHECKSUM_BYTES);
  // Base64 has spare bits at its end, which the checksum never sees.
  if (packed.toString("base64url") !== text || packed.readUInt32BE() !== crc32(body)) return undefined;
  try {
    const bytes = packing === "z" ? inflateRawSync(body, { maxOutputLength: LIMITS.linkContents }) : body;
    return orThrow(readJson(bytes.toString(), "A link", Infinity));
  } catch {
    return undefined;
  }
}
