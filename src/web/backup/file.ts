import { dequal } from "dequal/lite";
import { isRecord } from "../../engine/records.ts";
import { listed } from "../../engine/words.ts";
import type { RulesetEntry } from "../../present/catalogue.ts";
import { Problem } from "../api.ts";
import { unfinished } from "../campaign/lobby/imports.ts";
import { isSameMembership, savedMemberships } from "../campaign/memberships.ts";
import { RULESET_SUMMARIES } from "../rulesets.build.ts";
import { loadRuleset } from "../rulesets.ts";
import { historyOf } from "../store/history.ts";
import { legsOf } from "../store/journey.ts";
import { isSample, rosterOf, type SavedCharacter } from "../store/roster.ts";
import { chosenRuleset, houseRulesOf } from "../store/settings.ts";
import { readAll, STORAGE_VERSION, unlessThrown, writeAll } from "../store/stored.ts";
import { plan } from "../travel/plan.ts";

const FORMAT = "interlude-browser-backup";

export interface Backup {
  format: typeof FORMAT;
  /** The version of browser storage that the values are in. */
  version: number;
  values: Record<string, unknown>;
}

export function createBackup(): Backup {
  return { format: FORMAT, version: STORAGE_VERSION, values: readAll() };
}

export interface ReadBackup extends Backup {
  /** What restoring it would change, a sentence each. */
  changes: string[];
}

function changesIn(ruleset: RulesetEntry, values: Backup["values"]): string[] {
  const [roster, houseRules] = [rosterOf(ruleset), houseRulesOf(ruleset.id)];
  const own = (saved: unknown): SavedCharacter[] =>
    roster.accepts(saved) ? saved.characters.filter((character) => !isSample(character)) : [];
  const [here, there] = [own(roster.get()), own(values[roster.name])];
  const twinIn = (others: SavedCharacter[], { id }: SavedCharacter): SavedCharacter | undefined =>
    others.find((other) => other.id === id);
  const groups = {
    removes: here.filter((saved) => !twinIn(there, saved)),
    replaces: here.filter((saved) => !dequal(twinIn(there, saved)?.sheet ?? saved.sheet, saved.sheet)),
    adds: there.filter((saved) => !twinIn(here, saved)),
  };
  const phrases = Object.entries(groups).flatMap(([verb, group]) =>
    group.length > 0 ? `${verb} ${listed(group.map(({ sheet }) => sheet.name))}` : [],
  );
  if (!dequal(houseRules.get(), values[houseRules.name] ?? {})) phrases.push("replaces the house rules");
  return phrases.map((phrase) => `In ${ruleset.title}, it ${phrase}.`);
}

/** Checks all of the file before anything is restored, so that a damaged backup can't replace good data. */
export async function readBackup(file: File): Promise<ReadBackup> {
  const backup = await new Response(file).json().catch(() => undefined);
  if (backup?.format !== FORMAT || !isRecord(backup.values)) {
    throw new Problem(
      "That file is not a whole backup. Import a character under Characters, and a campaign's export under Campaign.",
    );
  }
  if (backup.version !== STORAGE_VERSION) throw new Problem("That backup is from another version of Interlude.");
  const rulesets = await Promise.all(RULESET_SUMMARIES.map(({ id }) => loadRuleset(id)));
  const perRuleset = rulesets.flatMap((ruleset) => [
    rosterOf(ruleset),
    historyOf(ruleset),
    houseRulesOf(ruleset.id),
    legsOf(ruleset.id),
  ]);
  const damaged = [chosenRuleset, plan, savedMemberships, ...perRuleset].find(
    (cell) => cell.name in backup.values && !cell.accepts(backup.values[cell.name]),
  );
  if (damaged) throw new Problem(`That backup is damaged at "${damaged.name}", so nothing was restored.`);
  const changes = rulesets.flatMap((ruleset) => changesIn(ruleset, backup.values));
  if (!dequal(readAll()[plan.name], backup.values[plan.name])) changes.push("It replaces the map under Travel.");
  return { ...backup, changes };
}

/** Replaces all that this browser holds, except what belongs to its campaigns. */
function replaceAll(values: Backup["values"]): void {
  // A key in this browser may be newer than the backup, and may be the only way into its campaign.
  const current = savedMemberships.get();
  const backedUp = values[savedMemberships.name];
  const restored = savedMemberships.accepts(backedUp) ? backedUp : [];
  const memberships = [...current, ...restored.filter((one) => !current.some((other) => isSameMembership(one, other)))];
  const kept = Object.entries(readAll()).filter(
    ([name]) => name === unfinished.name || current.some(({ campaign }) => name.endsWith(`:${campaign}`)),
  );
  const fits = writeAll({ ...values, ...Object.fromEntries(kept), [savedMemberships.name]: memberships });
  if (!fits) throw new Problem("This browser's storage is full or turned off, so nothing was restored.");
}

// The tab's own storage has a quota apart from the browser's, so there is room for what a restore replaces.
const BEFORE_RESTORE = "interlude-before-restore";

export function restoreBackup({ values }: Backup): void {
  const before = JSON.stringify(readAll());
  replaceAll(values);
  sessionStorage.setItem(BEFORE_RESTORE, before);
}

export function canUndoRestore(): boolean {
  return !!unlessThrown(() => sessionStorage.getItem(BEFORE_RESTORE));
}

export function undoRestore(): void {
  replaceAll(JSON.parse(sessionStorage.getItem(BEFORE_RESTORE) ?? ""));
  sessionStorage.removeItem(BEFORE_RESTORE);
}
