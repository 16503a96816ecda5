import type { Fields } from "../../../engine/run/activity.ts";
import type { Ruleset } from "../../../engine/run/ruleset.ts";
import type { Reader } from "../reader.ts";

/** Another tool's character file. */
export interface CharacterFormat {
  /** The `format` of an import's answer. */
  readonly id: string;
  /** What messages call it, after "from". */
  readonly title: string;
  readonly ruleset: Ruleset;
  /** For a format that is not JSON: the text as objects, or nothing if the text is of another format. */
  parse?(text: string): unknown;
  /** Tells the format by the shape of the parsed file. */
  matches(file: unknown): boolean;
  /** The fields of a sheet, which the rule set's schema then checks. */
  read(reader: Reader, file: unknown): Fields;
}
