import type { SheetInput } from "../../engine/run/ruleset.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { LastImport } from "../../importers/characters/gains.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import { withDefaults } from "../form/schema.ts";
import { type Stored, stored } from "./stored.ts";

export interface SavedCharacter {
  id: string;
  sheet: Character;
  /** What their file said when it was last imported. */
  lastImport?: LastImport;
}

/** The characters of one rule set in this browser. */
export interface Roster {
  characters: SavedCharacter[];
  /** The character who does activities for one. They also lead the party, if they are in it. */
  actor?: string;
  party: string[];
}

export function newId(): string {
  // `randomUUID` is missing on plain HTTP, as when a laptop serves the table.
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function isSample({ id }: { id: string }): boolean {
  return id.startsWith("sample-");
}

/** Fills in the defaults of a sheet that the API has accepted. */
export function wholeSheet(ruleset: RulesetEntry, sheet: SheetInput): Character {
  return withDefaults(ruleset.character, sheet) as Character;
}

export function samplesOf(ruleset: RulesetEntry): SavedCharacter[] {
  return ruleset.sample.map((sheet, index) => ({ id: `sample-${index}`, sheet: wholeSheet(ruleset, sheet) }));
}

export function rosterOf(ruleset: RulesetEntry): Stored<Roster> {
  const characters = samplesOf(ruleset);
  return stored<Roster>(`characters:${ruleset.id}`, {
    empty: { characters, party: characters.map(({ id }) => id) },
    isOwnWork: ({ characters }) => !characters.every(isSample),
    isValid: ({ characters, party }) =>
      Array.isArray(party) &&
      characters.every(({ id, sheet }) => id && sheet.name && sheet.hp && sheet.coins && Array.isArray(sheet.projects)),
  });
}

/** The roster without the samples, once the user has a character of their own. A sample that was renamed stays. */
export function shownRoster(ruleset: RulesetEntry, { hideSamples = false } = {}): Roster {
  const roster = rosterOf(ruleset).get();
  if (!hideSamples && roster.characters.every(isSample)) return roster;
  const isStock = (saved: SavedCharacter): boolean =>
    isSample(saved) && ruleset.sample.some(({ name }) => name === saved.sheet.name);
  return { ...roster, characters: roster.characters.filter((saved) => !isStock(saved)) };
}

export function sheetOf({ characters }: Roster, id: string): Character | undefined {
  return characters.find((kept) => kept.id === id)?.sheet;
}

export function actorOf({ characters, actor }: Roster): SavedCharacter | undefined {
  return characters.find(({ id }) => id === actor) ?? characters[0];
}

/** The characters who take part in an activity, with the leader first. */
export function membersFor(roster: Roster, who: ActivityEntry["who"]): SavedCharacter[] {
  const actor = actorOf(roster);
  if (!actor) return [];
  const others = roster.characters.filter((kept) => kept !== actor && roster.party.includes(kept.id));
  if (who === "actor") return [actor];
  return who === "party" && !roster.party.includes(actor.id) ? others : [actor, ...others];
}

export function withPartyToggled(roster: Roster, id: string): Roster {
  const { party } = roster;
  return { ...roster, party: party.includes(id) ? party.filter((other) => other !== id) : [...party, id] };
}
