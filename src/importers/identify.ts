import { readJson } from "../engine/input/json.ts";
import { LIMITS } from "../engine/limits.ts";
import { isRecord } from "../engine/records.ts";
import { malformed, pastLimit } from "../engine/refusal.ts";
import { grouped, quoted } from "../engine/words.ts";
import { at, textAt } from "./json-paths.ts";

/** The id of the game system that a Foundry file was exported from, or "" if it does not say. */
export function foundrySystemOf(file: unknown): string {
  return textAt(file, "_stats", "systemId") || textAt(file, "flags", "exportSource", "system");
}

/** Whether a text starts like a JSON object, or like a list of objects. */
export function isJson(text: string): boolean {
  return /^\s*(?:\[\s*)?\{\s*["}]/.test(text);
}

export function isFoundryTable(file: unknown): boolean {
  return Array.isArray(at(file, "results")) && ["formula", "name"].some((key) => at(file, key) !== undefined);
}

function describeFoundryDocument(file: unknown): string {
  const [system, type] = [foundrySystemOf(file), textAt(file, "type")];
  const traits = [type && ` of the type ${quoted(type)}`, system && ` for the game system ${quoted(system)}`];
  const stats = isRecord(at(file, "system", "abilities")) ? "" : ", without stats";
  return `a Foundry file${traits.join("")}${stats}`;
}

/** Other JSON files that people try to import, each with the keys that identify it. */
const JSON_KINDS: readonly (readonly [description: string, ...paths: string[]])[] = [
  ["a Foundry journal", "pages", "name"],
  ["a Foundry scene", "walls", "tokens"],
  ["a Foundry macro", "command", "scope"],
  ["a D&D Beyond character", "baseHitPoints", "stats"],
  ["a D&D Beyond character", "data.baseHitPoints", "data.stats"],
  ["a refusal from D&D Beyond, as for a character that is not public", "success", "message", "data.serverMessage"],
  ["a Pathbuilder character", "build.abilities"],
  ["a Roll20 character", "schema_version", "character.attribs"],
  ["a Roll20 character", "schema_version", "attribs"],
  ["a Shadowdarklings character", "stats", "maxHitPoints"],
  ["an export of a whole campaign", "members", "characters"],
  ["a hex map", "hexes"],
  ["a hex map", "map.hexes"],
  ["a table", "rows"],
  ["a program's package.json", "name", "scripts"],
  ["a program's package.json", "name", "dependencies"],
];

/** What a parsed JSON file is, as in "a Foundry roll table", if it is of a kind that we know. */
export function describeJson(file: unknown): string | undefined {
  if (isFoundryTable(file)) return "a Foundry roll table";
  if (isRecord(at(file, "system"))) return describeFoundryDocument(file);
  if (/^\d+\.\d+\.\d+/.test(textAt(file, "version"))) return "a program's package.json or manifest";
  return JSON_KINDS.find(([, ...paths]) => paths.every((path) => at(file, ...path.split(".")) !== undefined))?.[0];
}

const MARKUP_KINDS: readonly (readonly [description: string, start: RegExp])[] = [
  ["a 4e Character Builder file", /^(?:<\?xml[^>]*>\s*)?<D20Character\b/i],
  ["a web page", /^<(?:!doctype html|html)\b/i],
  ["an SVG picture", /^(?:<\?xml[^>]*>\s*)?<svg\b/i],
  ["an XML file", /^<\?xml\b/i],
  ["a rich text (RTF) document", /^\{\\rtf/],
];

/** What a text is, if it is markup of a kind that we know. */
export function describeMarkup(text: string): string | undefined {
  const start = text.trimStart().slice(0, 300);
  return MARKUP_KINDS.find(([, pattern]) => pattern.test(start))?.[0];
}

/** What a text is, if it is JSON or markup and so can't be read line by line. */
export function describeCode(text: string): string | undefined {
  return isJson(text) ? (describeJson(readJson(text)) ?? "JSON") : describeMarkup(text);
}

/** Files that are not text, by how they start once they are decoded as text. */
const BINARY_KINDS: readonly (readonly [start: RegExp, advice: string])[] = [
  [/^%PDF-/, "This is a PDF file. Copy its text and paste that."],
  [/^PK[^\P{Cc}\s]{2}/u, "This is a workbook or an archive. Save the sheet as CSV, or paste its cells."],
  [
    /^\ufffd{2}.\u0871/s,
    'This is an .xls file, or a workbook with a password. Save it as a plain .xlsx or as "CSV UTF-8".',
  ],
  [/^(?:.PNG\r?\n|GIF8[79]a|RIFF.{4}WEBP|.{6}(?:JFIF|Exif)\0)/s, "This is a picture. Only text can be imported."],
];

export const NOT_UTF8 = malformed(
  "not-utf8",
  'The file is not UTF-8 text. Save the file as UTF-8 (in a spreadsheet, as "CSV UTF-8"), or paste its text.',
);

/** Refuses a file that is too large, empty or not text. */
export function checkFile(text: string, maxSize: number = LIMITS.body): void {
  if (text.length > maxSize) throw pastLimit(`A file is at most ${grouped(maxSize / 1024)} KB.`);
  if (text.trim() === "") throw malformed("empty-file", "There is nothing to import: the text is empty.");
  const advice = BINARY_KINDS.find(([start]) => start.test(text))?.[1];
  if (advice) throw malformed("unknown-format", advice);
  if (text.includes("\0")) throw NOT_UTF8;
}
