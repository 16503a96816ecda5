import { newerVersion, read } from "../../engine/input/input.ts";
import { hasNamed } from "../../engine/names.ts";
import { isRecord, withKey } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import { leftToHouse } from "../../engine/run/request.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { listed } from "../../engine/words.ts";
import { findRuleset, RULESETS } from "../../rules/index.ts";
import { at, isBlank, spelling, textAt } from "../json-paths.ts";
import { NO_NAME, type SheetReader, UNNAMED } from "./reader.ts";

const VERSION = 1;

export interface RulesetSheet {
  readonly ruleset: Ruleset;
  readonly character: Character;
}

export function otherRuleset(found: Ruleset, asked: Ruleset): Refusal {
  const detail = `This is a ${found.title} character, and a ${asked.title} one is needed.`;
  return malformed("wrong-ruleset", detail, "ruleset");
}

function checkVersion(holder: unknown): void {
  const version = Number(textAt(holder, "version"));
  if (version > VERSION) throw newerVersion(version, VERSION);
}

/** The only entry of a list of characters. */
export function onlyOne(list: readonly unknown[]): unknown {
  if (list.length === 1) return list[0];
  throw malformed("not-one-character", `The file holds ${list.length} characters. Import one at a time.`);
}

function without(record: Record<string, unknown>, key: string): Record<string, unknown> {
  const { [spelling(record, key)]: _, ...rest } = record;
  return rest;
}

function withName(reader: SheetReader, sheet: Record<string, unknown>): Record<string, unknown> {
  if (!isBlank(at(sheet, "name"))) return sheet;
  reader.warn(NO_NAME);
  return { ...without(sheet, "name"), name: UNNAMED };
}

/** The keys that say something about a sheet. Many other files have a name and a version too. */
function sheetKeys(sheet: Record<string, unknown>): string[] {
  return Object.keys(sheet)
    .slice(0, 100)
    .map((key) => key.slice(0, 60))
    .filter((key) => !hasNamed(["name", "version", "ruleset"], key));
}

/** The rule sets that know the most of these keys, and how many they know. */
function likeliest(keys: readonly string[]): { rulesets: Ruleset[]; known: number } {
  const counts = RULESETS.map(({ fields }) => keys.filter((key) => hasNamed(Object.keys(fields), key)).length);
  const known = Math.max(...counts);
  return { rulesets: RULESETS.filter((_, index) => counts[index] === known), known };
}

/** A sheet with a mistyped key still counts as ours, so that the refusal can name the key. */
export function isOwn(file: Record<string, unknown>, resemblesOther: boolean): boolean {
  const holdsSheet = ["character", "party"].some((key) => at(file, key) !== undefined);
  if (holdsSheet) return !resemblesOther || at(file, "ruleset") !== undefined;
  const keys = sheetKeys(file);
  const { known } = likeliest(keys);
  const unknown = keys.length - known;
  if (resemblesOther) return known > unknown;
  return known > 0 ? unknown <= known * 3 : at(file, "name") !== undefined && unknown <= 1;
}

/** The sheet without the defaults of fields that were not `typed`, where a house rule or the kept character supplies the value. */
export function asStated(ruleset: Ruleset, character: Character, typed: Record<string, unknown>): Character {
  const open = leftToHouse(ruleset, ruleset.defaultHouse, typed);
  return Object.keys(open).reduce((sheet, field) => withKey(sheet, field, undefined), character);
}

/** A bare sheet, or one inside an answer or a download. */
export function readOwn(reader: SheetReader, file: Record<string, unknown>, asked: Ruleset | undefined): RulesetSheet {
  const party = at(file, "party");
  const inner = at(file, "character") ?? (Array.isArray(party) ? onlyOne(party) : undefined);
  const said = textAt(file, "ruleset");
  const declared = said ? orThrow(findRuleset(said)) : undefined;
  if (declared && asked && declared !== asked) throw otherRuleset(declared, asked);
  const typed = inner ?? (said ? without(file, "ruleset") : file);
  if (!isRecord(typed)) throw malformed("invalid-value", "character must be an object.", "character");
  checkVersion(file);
  checkVersion(typed);

  const keys = sheetKeys(typed);
  const settled = declared ?? asked;
  const sheet = withName(reader, typed);
  const tries = (settled ? [settled] : likeliest(keys).rulesets).map((ruleset) =>
    orRefusal((): RulesetSheet => ({ ruleset, character: orThrow(read(ruleset.sheet, sheet, "character")) })),
  );
  const fits = tries.flatMap((attempt) => (attempt instanceof Refusal ? [] : attempt));
  const [first, ...others] = fits;
  if (!first) throw tries[0];
  if (keys.length === 0 && !declared) {
    reader.warn("The file holds only a name, so it may not be a character. Every other field has its default.");
  }
  if (others.length > 0) {
    const titles = listed(fits.map(({ ruleset }) => ruleset.title));
    reader.warn(`The sheet fits ${titles}, and was read as ${first.ruleset.title}. Name the rule set to get another.`);
  }
  return { ruleset: first.ruleset, character: asStated(first.ruleset, first.character, sheet) };
}
