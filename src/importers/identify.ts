import { isRecord } from "../engine/records.ts";
import { quoted } from "../engine/words.ts";
import { at, textAt } from "./json-paths.ts";

/** The id of the game system that a Foundry file was exported from, or "" if it does not say. */
export function foundrySystemOf(file: unknown): string {
  return textAt(file, "_stats", "systemId") || textAt(file, "flags", "exportSource", "system");
}

/** Whether a text starts as a JSON object does, or a list of them. No table or list starts so. */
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

/** Other JSON files that people try to import, each with keys that together give it away. */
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
