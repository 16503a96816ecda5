import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Limits on an imported file, beside the body's size and the lengths of lists and tables. */
export const IMPORT_LIMITS = {
  /** Of a table or a price list, not counting empty rows at its end. */
  characters: 300_000,
  lines: 5_000,
  lineLength: 10_000,
  columns: 50,
  /** Empty cells at the end of a row don't count. */
  cells: 25_000,
  /** In one file or paste. */
  tables: 200,
  /** A character file, and its JSON values. Those of fifth edition hold the full text of every spell and feature. */
  characterFile: 2 * 1024 * 1024,
  characterValues: 100_000,
  /** Items or effects in a character file, of any type. */
  records: 5_000,
  /** In an XML file. */
  tags: 100_000,
  attributes: 300_000,
  warnings: 20,
  questions: 60,
} as const;

/** What a decoder leaves in place of bytes that are not UTF-8. */
export const UNREADABLE = "\ufffd";

/** Reads UTF-8, or UTF-16 with its byte-order mark, as Excel's "Unicode Text" has. */
export function textOf(file: Uint8Array): string {
  return legacyHookDecode(file);
}

/** How often `part` occurs. It allocates nothing, so it can measure a text that is too large to parse. */
export function countOf(text: string, part: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

/** Blanks the code fence around a paste from chat, and keeps the lines' numbers. */
export function unfenced(text: string): string {
  return text.replace(/^```\w{0,20}$/gm, "");
}

export function singleSpaced(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}
