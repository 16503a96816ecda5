import { read } from "../../engine/input/input.ts";
import { readJson } from "../../engine/input/json.ts";
import { isRecord } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, Refusal, RefusalError } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { plainPunctuation } from "../../engine/words.ts";
import { findRuleset } from "../../rules/index.ts";
import { shadowdark } from "../../rules/shadowdark/index.ts";
import { briefly, fileFault, notUtf8, UNREADABLE, unfenced } from "../text.ts";
import { isFoundry, readFoundry } from "./foundry.ts";
import { onlyOne, otherRuleset, readOwn, type Sheet } from "./own.ts";
import { Reader } from "./reader.ts";
import { isShadowdarklings, readShadowdarklings } from "./shadowdarklings.ts";

export interface CharacterImport {
  /** The rule set's id. */
  readonly ruleset: string;
  /** The program that wrote the file. A sheet typed by hand counts as Interlude's. */
  readonly format: "interlude" | "foundry" | "shadowdarklings";
  readonly character: Character;
  readonly warnings: string[];
}

function parse(text: string): unknown {
  const parsed = readJson(text, "The file");
  // Pasted through a phone or a word processor, its quotes and spaces are no longer JSON's.
  const plain = parsed instanceof Refusal ? plainPunctuation(text) : text;
  return plain === text ? orThrow(parsed) : parse(plain);
}

function sheetOf(reader: Reader, parsed: unknown, asked: Ruleset | undefined): Sheet & Pick<CharacterImport, "format"> {
  const file = Array.isArray(parsed) ? onlyOne(parsed) : parsed;
  if (!isRecord(file)) throw new RefusalError(malformed("unknown-format", "A character file holds a JSON object."));
  const foreign = isFoundry(file) ? readFoundry : isShadowdarklings(file) ? readShadowdarklings : undefined;
  if (!foreign) return { ...readOwn(reader, file, asked), format: "interlude" };
  const character = orThrow(read(shadowdark.sheet, foreign(reader, file), "character"));
  if (asked && asked !== shadowdark) throw otherRuleset(shadowdark, asked);
  return { ruleset: shadowdark, format: foreign === readFoundry ? "foundry" : "shadowdarklings", character };
}

/** Reads a character from Shadowdarklings, Foundry or Interlude, telling the format by its shape. */
export function importCharacter(text: string, { ruleset }: { ruleset?: string } = {}): CharacterImport | Refusal {
  return (
    fileFault(text) ??
    orRefusal(() => {
      const asked = ruleset ? orThrow(findRuleset(ruleset)) : undefined;
      const reader = new Reader();
      const sheet = sheetOf(reader, parse(unfenced(text).trim()), asked);
      // Broken text in a part of the file that is not imported harms nothing.
      if (text.includes(UNREADABLE) && JSON.stringify(sheet.character).includes(UNREADABLE)) return notUtf8();
      return {
        ruleset: sheet.ruleset.id,
        format: sheet.format,
        character: sheet.character,
        warnings: briefly(reader.warnings),
      };
    })
  );
}
