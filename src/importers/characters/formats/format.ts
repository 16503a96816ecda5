import type { Ruleset } from "../../../engine/run/ruleset.ts";
import type { Character } from "../../../engine/sheet/character.ts";
import type { Reader } from "../reader.ts";

/** What every sheet has, and the further fields of one rule set's. */
export type SheetFields = Pick<Character, "name" | "level" | "xp" | "rations" | "items"> & Record<string, unknown>;

/** Another tool's character file. */
export interface CharacterFormat {
  /** The `format` of an import's answer. */
  readonly id: string;
  /** What messages call it, after "from". */
  readonly title: string;
  readonly ruleset: Ruleset;
  /** Tells the format by the shape of the parsed JSON or, for XML, by the text. */
  matches(file: unknown): boolean;
  /** The fields of a sheet, which the rule set's schema then checks. */
  read(reader: Reader, file: unknown): SheetFields;
}
