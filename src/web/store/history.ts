import type { Character } from "../../engine/sheet/character.ts";
import type { RulesetEntry } from "../../http/catalogue.ts";
import { PAGE_LIMITS } from "../limits.ts";
import { alike } from "../values.ts";
import { isSample, newId, type Roster, rosterOf, sheetOf } from "./roster.ts";
import { type Stored, stored } from "./stored.ts";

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
  undone?: boolean;
}

/** Newest first. The oldest half gives way when storage is full. */
export function historyOf(ruleset: RulesetEntry): Stored<Deed[]> {
  return stored<Deed[]>(`history:${ruleset.id}`, {
    empty: [],
    sound: (deeds) => deeds.every(({ summary, steps }) => typeof summary === "string" && steps.every(({ id }) => id)),
    shrink: (deeds) => deeds.slice(0, Math.ceil(deeds.length / 2)),
  });
}

function stepped(roster: Roster, { id, after }: Step): Roster {
  const { characters, party } = roster;
  if (!after) return { ...roster, characters: characters.filter((kept) => kept.id !== id) };
  const next = { id, sheet: after };
  if (characters.some((kept) => kept.id === id)) {
    return { ...roster, characters: characters.map((kept) => (kept.id === id ? next : kept)) };
  }
  const joined = { ...roster, characters: [...characters, next] };
  if (isSample(next)) return joined;
  // A newcomer steps forward, and the samples stand down.
  return { ...joined, actor: id, party: [...party.filter((other) => other !== id && !isSample({ id: other })), id] };
}

function fits(roster: Roster, steps: readonly Step[]): boolean {
  return steps.every(({ id, before }) => alike(sheetOf(roster, id), before));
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
  history.update((deeds) => [deed, ...deeds].slice(0, PAGE_LIMITS.history));
  return deed;
}

/** Only while nothing later has changed the same sheets. */
export function canUndo(roster: Roster, deed: Deed): boolean {
  return !deed.undone && fits(roster, reversed(deed));
}

export function undo(ruleset: RulesetEntry, deed: Deed): boolean {
  if (!take(ruleset, reversed(deed))) return false;
  historyOf(ruleset).update((deeds) => deeds.map((each) => (each.id === deed.id ? { ...each, undone: true } : each)));
  return true;
}

/** Gives a character a new sheet, or with none removes them. */
export function rewrite(ruleset: RulesetEntry, summary: string, sheets: Record<string, Character | undefined>): void {
  const roster = rosterOf(ruleset).get();
  const steps = Object.entries(sheets).map(([id, after]) => ({ id, before: sheetOf(roster, id), after }));
  record(ruleset, { summary, steps });
}
