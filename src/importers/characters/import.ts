import { read } from "../../engine/input/input.ts";
import { readJson } from "../../engine/input/json.ts";
import { isRecord } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { listed, plainPunctuation } from "../../engine/words.ts";
import { findRuleset } from "../../rules/index.ts";
import { checkFile, describeJson, describeMarkup, NOT_UTF8 } from "../identify.ts";
import { textAt } from "../json-paths.ts";
import type { Report } from "../report.ts";
import { IMPORT_LIMITS, UNREADABLE, unfenced } from "../text.ts";
import { beyond } from "./formats/beyond/index.ts";
import { characterBuilder, isBuilderFile } from "./formats/character-builder.ts";
import { withSystemKeys } from "./formats/foundry/actor.ts";
import { foundryDnd4e } from "./formats/foundry/dnd4e.ts";
import { foundryDnd5e } from "./formats/foundry/dnd5e.ts";
import { foundryShadowdark } from "./formats/foundry/shadowdark.ts";
import { shadowdarklings } from "./formats/shadowdarklings.ts";
import { asStated, isOwn, onlyOne, otherRuleset, type RulesetSheet, readOwn } from "./own.ts";
import { type CharacterFormat, SheetReader } from "./reader.ts";

export interface CharacterImport extends Report {
  /** The rule set's id. */
  readonly ruleset: string;
  /** The program that wrote the file. A sheet typed by hand counts as Interlude's. */
  readonly format: string;
  readonly character: Character;
}

/** The first format that matches a file reads it. */
export const FORMATS: readonly CharacterFormat[] = [
  shadowdarklings,
  beyond,
  characterBuilder,
  foundryDnd4e,
  foundryDnd5e,
  foundryShadowdark,
];

/** Interlude's other files, by their `format`, with where each belongs. */
const ELSEWHERE = [
  ["interlude-browser-backup", "This is a backup of a browser, and not one character. Restore it under Backup."],
  ["interlude-campaign", "This is an export of a whole campaign, and not one character. Import it under Campaign."],
  ["interlude-pack", "This is a pack of house rules, and not a character. Add it under House rules."],
] as const;

/** `what` describes the file, if we can tell what it is. */
function unknownFormat(what: string | undefined): Refusal {
  const sources = listed([...new Set(FORMATS.map(({ title }) => title)), "Interlude"], "or");
  const detail = `This is ${what ? `${what}, and ` : ""}not a character from ${sources}.`;
  return malformed("unknown-format", detail);
}

function parseJson(text: string): unknown {
  const parsed = readJson(text, "The file", IMPORT_LIMITS.characterValues);
  // Pasted through a phone or a word processor, its quotes and spaces are no longer JSON's.
  const plain = parsed instanceof Refusal ? plainPunctuation(text) : text;
  return plain === text ? orThrow(parsed) : parseJson(plain);
}

function parse(text: string): unknown {
  if (isBuilderFile(text)) return text;
  const isTable = /^(?:[^[{\n][^\n]*[\t|,;][^\n]*\n){2}|^!import-table/.test(text);
  const other = describeMarkup(text) ?? (isTable ? "a table" : undefined);
  if (other) throw unknownFormat(other);
  return parseJson(text);
}

function sheetOf(
  reader: SheetReader,
  parsed: unknown,
  asked: Ruleset | undefined,
): RulesetSheet & Pick<CharacterImport, "format"> {
  const file = withSystemKeys(Array.isArray(parsed) ? onlyOne(parsed) : parsed);
  const format = FORMATS.find((each) => each.matches(file));
  if (format) {
    const { ruleset } = format;
    if (asked && asked !== ruleset) throw otherRuleset(ruleset, asked);
    const fields = { ...format.read(reader, file), ...reader.gear };
    const character = asStated(ruleset, orThrow(read(ruleset.sheet, fields, "character")), fields);
    return { ruleset, format: format.id, character };
  }
  if (!isRecord(file)) throw malformed("unknown-format", "A character file holds a JSON object.");
  const elsewhere = ELSEWHERE.find(([key]) => textAt(file, "format") === key)?.[1];
  if (elsewhere) throw malformed("unknown-format", elsewhere);
  const other = describeJson(file);
  if (isOwn(file, other !== undefined)) return { ...readOwn(reader, file, asked), format: "interlude" };
  throw unknownFormat(other);
}

/** Reads a character file of Interlude's or of another tool's, telling the format by its shape. */
export function importCharacter(text: string, { ruleset }: { ruleset?: string } = {}): CharacterImport | Refusal {
  return orRefusal(() => {
    checkFile(text, IMPORT_LIMITS.characterFile);
    const asked = ruleset ? orThrow(findRuleset(ruleset)) : undefined;
    const reader = new SheetReader();
    const sheet = sheetOf(reader, parse(unfenced(text).trim()), asked);
    // Broken text in a part of the file that is not imported harms nothing.
    if (text.includes(UNREADABLE) && JSON.stringify(sheet.character).includes(UNREADABLE)) return NOT_UTF8;
    return {
      ruleset: sheet.ruleset.id,
      format: sheet.format,
      character: sheet.character,
      ...reader.report(),
    };
  });
}
