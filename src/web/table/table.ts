import type { EntryStatus } from "../../campaign/contract.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { HouseRules, SheetInput } from "../../engine/run/ruleset.ts";
import type { Report } from "../../engine/run/run.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { Attempt } from "../activity/attempt.ts";
import type { Problem } from "../api.ts";
import type { Schema } from "../form/schema.ts";

export interface TableCharacter {
  id: string;
  sheet: Character;
}

/** Something that happened at a table: a roll with its result, or any other change. */
export interface TableEntry extends Partial<Report> {
  id: string | number;
  summary: string;
  status: EntryStatus;
  link?: string | null;
  /** Why it has no link. */
  linkReason?: string;
}

/**
 * A table of characters, kept either in this browser (local.ts) or in a campaign (campaign/table.ts).
 * The forms for activities and sheets work with both.
 */
export interface Table<Entry extends TableEntry = TableEntry> {
  /** Keeps one table's unsent forms apart from another's. */
  id: string;
  ruleset: RulesetEntry;
  houseRules: HouseRules;
  /** The rule set's activities, and those that the house rules add. */
  activities: ActivityEntry[];
  characters: TableCharacter[];
  /** Whether this user may type in dice that were rolled by hand. */
  takesDice: boolean;
  /** Whether this user may set that option of an activity. */
  takesOption(key: string, option: Schema): boolean;
  /** The fields that a request has besides the activity's options, such as `repeat`. Forms fold them away. */
  settingsFor(activity: ActivityEntry): Record<string, Schema>;
  /** Returns undefined if this user may not know the odds. */
  odds(party: readonly TableCharacter[], attempt: Attempt): Promise<Odds | Problem | undefined>;
  act(party: readonly TableCharacter[], attempt: Attempt): Promise<Entry | Problem>;
  /** Replaces a character's sheet. With no id, it adds a character. */
  saveSheet(id: string | undefined, sheet: SheetInput): Promise<Problem | undefined>;
  /** The address of the editor of a character's sheet, which opens at that field. */
  editAddress(id: string, field?: string): string;
}
