import { pastLimit } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";
import { IMPORT_LIMITS } from "../importers/text.ts";

/** Every limit on a typed command. */
export const COMMAND_LIMITS = {
  /** Characters in one command. */
  text: 16_000,
  /** Words and name=value pairs in one command. */
  terms: 1_000,
  /** Tokens that one command's patterns may try, as lists can be divided in many ways. A list of 40 items takes half. */
  tries: 40_000,
  /** Bytes in one platform's request. */
  delivery: 256 * 1024,
  /** Seconds between a signed timestamp and our clock, either way. */
  clockSkew: 300,
  /** Milliseconds to download an attached file. */
  download: 10_000,
  /** Milliseconds after which a command is acknowledged and answered later. The platforms wait for three seconds. */
  acknowledgeAfter: 1_800,
} as const;

/** Refuses a character file before it is read. */
export function checkFileSize(bytes: number): void {
  if (bytes <= IMPORT_LIMITS.characterFile) return;
  throw pastLimit(`A character file is at most ${grouped(IMPORT_LIMITS.characterFile / 1024)} KB.`, "file");
}
