import * as z from "zod";
import { tidy } from "../engine/input/tidy.ts";
import { LIMITS } from "../engine/limits.ts";
import { malformed, pastLimit, type Refusal } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";

/** Limits on an imported file, beside the body's size and the lengths of lists and tables. */
export const IMPORT_LIMITS = {
  /** Of a table or a price list, not counting empty rows at its end. */
  characters: 300_000,
  lines: 5_000,
  lineLength: 10_000,
  columns: 50,
  /** Up to the last one of each row that holds anything. */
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

export function notUtf8(where = "The file"): Refusal {
  return malformed(
    "not-utf8",
    `${where} is not UTF-8 text. Save the file as UTF-8 (in a spreadsheet, as "CSV UTF-8"), or paste its text.`,
  );
}

/** Why this cannot be a file of any kind that we read. */
export function fileFault(text: string, maxSize: number = LIMITS.body): Refusal | undefined {
  if (text.length > maxSize) return pastLimit(`A file is at most ${grouped(maxSize / 1024)} KB.`);
  if (text.trim() === "") return malformed("empty-file", "There is nothing to import: the text is empty.");
  if (text.startsWith("%PDF-")) return malformed("unknown-format", "This is a PDF file. Copy its text and paste that.");
  if (text.startsWith("PK\x03\x04")) {
    return malformed("unknown-format", "This is a workbook or an archive. Save the sheet as CSV, or paste its cells.");
  }
  if (/^\ufffd{2}.\u0871/s.test(text)) {
    const detail = 'This is an .xls file, or a workbook with a password. Save it as a plain .xlsx or as "CSV UTF-8".';
    return malformed("unknown-format", detail);
  }
  if (/^(?:.PNG\r?\n|GIF8[79]a|RIFF.{4}WEBP|.{6}(?:JFIF|Exif)\0)/s.test(text)) {
    return malformed("unknown-format", "This is a picture. Only text can be imported.");
  }
  return text.includes("\0") ? notUtf8() : undefined;
}

/** What `read` gives for a number, a flag or a choice, without the cost of a refusal: a file may hold thousands. */
export function fitting<T>(schema: z.ZodType<T>, typed: unknown): T | undefined {
  const value = tidy(schema, typed);
  return z.validate(schema, value) ? (value as T) : undefined;
}

/** Measures a text without building anything from it. */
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
