import type { Odds } from "../../engine/run/odds.ts";
import type { HouseRules, SheetInput } from "../../engine/run/ruleset.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { Attempt } from "../activity/attempt.ts";
import type { Schema } from "../form/schema.ts";

export interface TableCharacter {
  id: string;
  sheet: Character;
}

/**
 * A table of characters, kept either in this browser (local.ts) or in a campaign (campaign/table.ts).
 * The forms for activities and sheets work with both.
 */
export interface Table {
  /** Keeps one table's unsent forms apart from another's. */
  id: string;
  ruleset: RulesetEntry;
  houseRules: HouseRules;
  characters: TableCharacter[];
  /** Whether this user may type in dice that were rolled by hand. */
  takesDice: boolean;
  /** Whether this user may set that option of an activity. */
  takesOption(key: string, option: Schema): boolean;
  /** The fields that a request has besides the activity's options, such as `repeat`. Forms fold them away. */
  settingsFor(activity: ActivityEntry): Record<string, Schema>;
  /** Returns undefined if this user may not know the odds. */
  odds(party: readonly TableCharacter[], attempt: Attempt): Promise<Odds | undefined>;
  /** Replaces a character's sheet. With no id, it adds a character. */
  saveSheet(id: string | undefined, sheet: SheetInput): Promise<void>;
  /** The address of the editor of a character's sheet, which opens at that field. */
  editAddress(id: string, field?: string): string;
}
