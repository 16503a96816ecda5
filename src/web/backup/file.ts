import { isRecord } from "../../engine/records.ts";
import { Problem } from "../api.ts";
import { isSameMembership, type Membership, savedMemberships } from "../campaign/memberships.ts";
import { RULESET_SUMMARIES } from "../rulesets.build.ts";
import { loadRuleset } from "../rulesets.ts";
import { historyOf } from "../store/history.ts";
import { legsOf } from "../store/journey.ts";
import { rosterOf } from "../store/roster.ts";
import { chosenRuleset, houseRulesOf } from "../store/settings.ts";
import { readAll, STORAGE_VERSION, writeAll } from "../store/stored.ts";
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

/** Checks all of the file before anything is restored, so that a damaged backup can't replace good data. */
export async function readBackup(file: File): Promise<Backup | Problem> {
  const backup = await new Response(file).json().catch(() => undefined);
  if (backup?.format !== FORMAT || !isRecord(backup.values)) {
    return new Problem(
      "That file is not a whole backup. Import a character under Characters, and a campaign's export under Campaign.",
    );
  }
  if (backup.version !== STORAGE_VERSION) return new Problem("That backup is from another version of Interlude.");
  const rulesets = await Promise.all(RULESET_SUMMARIES.map(({ id }) => loadRuleset(id)));
  const failure = rulesets.find((ruleset) => ruleset instanceof Problem);
  if (failure) return failure;
  const perRuleset = rulesets.flatMap((ruleset) =>
    ruleset instanceof Problem
      ? []
      : [rosterOf(ruleset), historyOf(ruleset), houseRulesOf(ruleset.id), legsOf(ruleset.id)],
  );
  const damaged = [chosenRuleset, plan, savedMemberships, ...perRuleset].find(
    (cell) => cell.name in backup.values && !cell.accepts(backup.values[cell.name]),
  );
  return damaged ? new Problem(`That backup is damaged at "${damaged.name}", so nothing was restored.`) : backup;
}

export function restoreBackup({ values }: Backup): Problem | undefined {
  // A key in this browser may be newer than the backup, and may be the only way into its campaign.
  const current = savedMemberships.get();
  const restored = (values[savedMemberships.name] ?? []) as Membership[];
  const memberships = [...current, ...restored.filter((one) => !current.some((other) => isSameMembership(one, other)))];
  return writeAll({ ...values, [savedMemberships.name]: memberships })
    ? undefined
    : new Problem("This browser's storage is full or turned off, so nothing was restored.");
}
