import { dequal } from "dequal/lite";
import type { Report } from "../../engine/run/run.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { LastImport } from "../../importers/characters/gains.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { PAGE_LIMITS } from "./limits.ts";
import { isSample, newId, type Roster, rosterOf, sheetOf } from "./roster.ts";
import { type Stored, stored } from "./stored.ts";

/** One sheet's change. A new character has no `before`, and a removed one no `after`. */
interface SheetChange {
  id: string;
  before?: Character;
  after?: Character;
  /** For an import, so that undoing it also forgets what the file said. */
  imports?: { before?: LastImport; after?: LastImport };
}

export interface HistoryEntry {
  id: string;
  at: number;
  summary: string;
  link?: string | null;
  steps: SheetChange[];
  undone?: boolean;
  /** Only the latest roll keeps its whole result, to be shown again after a reload. */
  result?: Report;
}

/** Newest first. The older half is dropped when storage is full. */
export function historyOf(ruleset: RulesetEntry): Stored<HistoryEntry[]> {
  return stored<HistoryEntry[]>(`history:${ruleset.id}`, {
    empty: [],
    isValid: (entries) =>
      entries.every(({ summary, steps }) => typeof summary === "string" && steps.every(({ id }) => id)),
    shrink: (entries) => entries.slice(0, Math.ceil(entries.length / 2)),
  });
}

function withChange(roster: Roster, { id, after, imports }: SheetChange): Roster {
  const { characters, party } = roster;
  if (!after) return { ...roster, characters: characters.filter((kept) => kept.id !== id) };
  const lastImport = imports ? imports.after : characters.find((kept) => kept.id === id)?.lastImport;
  const next = { id, sheet: after, ...(lastImport && { lastImport }) };
  if (characters.some((kept) => kept.id === id)) {
    return { ...roster, characters: characters.map((kept) => (kept.id === id ? next : kept)) };
  }
  const joined = { ...roster, characters: [...characters, next] };
  if (isSample(next)) return joined;
  // A new character becomes the actor, and replaces the samples in the party.
  return { ...joined, actor: id, party: [...party.filter((other) => other !== id && !isSample({ id: other })), id] };
}

function fits(roster: Roster, steps: readonly SheetChange[]): boolean {
  return steps.every(({ id, before }) => dequal(sheetOf(roster, id), before));
}

function applyChanges(ruleset: RulesetEntry, steps: readonly SheetChange[]): boolean {
  const roster = rosterOf(ruleset);
  if (!fits(roster.get(), steps)) return false;
  roster.update((now) => steps.reduce(withChange, now));
  return true;
}

function reversed({ steps }: HistoryEntry): SheetChange[] {
  return steps.map(({ id, before, after, imports }) => ({
    id,
    before: after,
    after: before,
    imports: imports && { before: imports.after, after: imports.before },
  }));
}

/** Changes sheets and adds an entry to the history. It does nothing if one of those sheets has changed meanwhile. */
export function changeSheets(ruleset: RulesetEntry, what: Omit<HistoryEntry, "id" | "at">): HistoryEntry | undefined {
  const history = historyOf(ruleset);
  if (!applyChanges(ruleset, what.steps)) return undefined;
  const entry = { ...what, id: newId(), at: Date.now() };
  history.update((entries) => {
    const older = entry.result ? entries.map(({ result: _, ...rest }) => rest) : entries;
    return [entry, ...older].slice(0, PAGE_LIMITS.history);
  });
  return entry;
}

/** An entry can be undone only while nothing later has changed the same sheets. */
export function canUndo(roster: Roster, entry: HistoryEntry): boolean {
  return !entry.undone && fits(roster, reversed(entry));
}

export function undo(ruleset: RulesetEntry, entry: HistoryEntry): boolean {
  if (!applyChanges(ruleset, reversed(entry))) return false;
  historyOf(ruleset).update((entries) =>
    entries.map((each) => (each.id === entry.id ? { ...each, undone: true } : each)),
  );
  return true;
}

/** Gives each character a new sheet, by id. `undefined` removes that character. */
export function replaceSheets(
  ruleset: RulesetEntry,
  summary: string,
  sheets: Record<string, Character | undefined>,
): void {
  const roster = rosterOf(ruleset).get();
  const steps = Object.entries(sheets).map(([id, after]) => ({ id, before: sheetOf(roster, id), after }));
  changeSheets(ruleset, { summary, steps });
}
