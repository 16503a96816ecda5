import type { RulesetEntry } from "../../api/catalogue.ts";
import type { Character } from "../../engine/character.ts";
import { isSample, newId, type Roster, rosterOf } from "./roster.ts";
import { type Stored, stored } from "./stored.ts";

export const HISTORY_LENGTH = 100;

/** One sheet's change. A new character has no `before`, and a removed one no `after`. */
export interface Step {
  id: string;
  before?: Character;
  after?: Character;
}

export interface Deed {
  id: string;
  at: number;
  summary: string;
  link?: string | null;
  steps: Step[];
}

/** Newest first. The oldest half gives way when storage is full. */
export function historyOf(ruleset: RulesetEntry): Stored<Deed[]> {
  return stored<Deed[]>(`history:${ruleset.id}`, {
    empty: [],
    sound: (deeds) => deeds.every(({ summary, steps }) => typeof summary === "string" && steps.every(({ id }) => id)),
    shrink: (deeds) => deeds.slice(0, deeds.length >> 1),
  });
}

function stepped(roster: Roster, { id, after }: Step): Roster {
  const { characters, party } = roster;
  if (!after) return { ...roster, characters: characters.filter((kept) => kept.id !== id) };
  const next = { id, sheet: after };
  if (characters.some((kept) => kept.id === id)) {
    return { ...roster, characters: characters.map((kept) => (kept.id === id ? next : kept)) };
  }
  // A newcomer steps forward, and the samples stand down for a real one.
  const company = party.filter((other) => other !== id && (isSample(next) || !isSample({ id: other })));
  return { characters: [...characters, next], actor: id, party: [...company, id] };
}

function fits({ characters }: Roster, steps: readonly Step[]): boolean {
  const sheetOf = (id: string): unknown => characters.find((kept) => kept.id === id)?.sheet;
  return steps.every(({ id, before }) => JSON.stringify(sheetOf(id)) === JSON.stringify(before));
}

function take(ruleset: RulesetEntry, steps: readonly Step[]): boolean {
  const roster = rosterOf(ruleset);
  if (!fits(roster.get(), steps)) return false;
  roster.update((now) => steps.reduce(stepped, now));
  return true;
}

function reversed({ steps }: Deed): Step[] {
  return steps.map(({ id, before, after }) => ({ id, before: after, after: before }));
}

/** Changes sheets and notes it. Does nothing if one of them is no longer its `before`, as when another tab got there first. */
export function record(ruleset: RulesetEntry, what: Omit<Deed, "id" | "at">): Deed | undefined {
  const history = historyOf(ruleset);
  if (!take(ruleset, what.steps)) return undefined;
  const deed = { ...what, id: newId(), at: Date.now() };
  history.update((deeds) => [deed, ...deeds].slice(0, HISTORY_LENGTH));
  return deed;
}

/** Only while nothing later has changed the same sheets. */
export function canUndo(roster: Roster, deed: Deed): boolean {
  return fits(roster, reversed(deed));
}

export function undo(ruleset: RulesetEntry, deed: Deed): boolean {
  if (!take(ruleset, reversed(deed))) return false;
  historyOf(ruleset).update((deeds) => deeds.filter(({ id }) => id !== deed.id));
  return true;
}
