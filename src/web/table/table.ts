import type { Options } from "../../engine/run/activity.ts";
import type { Odds } from "../../engine/run/odds.ts";
import type { HouseRules, SheetInput } from "../../engine/run/ruleset.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { RequestFor } from "../campaign/connection/client.ts";
import type { Schema } from "../form/schema.ts";

/** What a filled-in activity form asks for. */
export interface Attempt extends Pick<RequestFor<"POST /actions">, "note" | "open" | "ask" | "free"> {
  activity: string;
  options: Options;
  repeat?: number;
  seed?: string;
  faces?: number[];
}

export const REPEAT: Schema = {
  type: "integer",
  minimum: 1,
  default: 1,
  title: "Times",
  description: "It stops early when the work is done.",
};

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
