import { isRecord } from "../../engine/records.ts";
import type { Details, Options } from "../../engine/run/activity.ts";
import type { ActivityEntry } from "../../present/catalogue.ts";
import type { DisplayedResult } from "../result/card.tsx";
import type { HistoryEntry } from "./history.ts";
import { PAGE_LIMITS } from "./limits.ts";
import { type Stored, stored } from "./stored.ts";

/** One roll of a journey, from setting out or going on to the next halt. */
export interface Leg {
  /** The id of its history entry. Saved data uses this name. */
  deed: string;
  /** It continues the journey of the leg before. */
  goesOn: boolean;
  result: DisplayedResult & { details: Details };
  /** The user has moved on from this journey. */
  closed?: boolean;
}

export function legsOf(ruleset: string): Stored<Leg[]> {
  return stored<Leg[]>(`journeys:${ruleset}`, {
    empty: [],
    isValid: (legs) => legs.every(({ result }) => isRecord(result.details)),
    // Only the last leg is needed to know where the party stands.
    shrink: (legs) => legs.slice(-1),
  });
}

/** Remembers a result of an activity that can be resumed. */
export function saveLeg(activity: ActivityEntry, options: Options, result: Leg["result"], entry: HistoryEntry): void {
  const resume = activity.journey?.resume;
  if (!resume) return;
  const leg = { deed: entry.id, goesOn: options[resume] !== undefined, result: { ...result, party: undefined } };
  legsOf(result.ruleset ?? "").update((legs) => [...legs, leg].slice(-PAGE_LIMITS.legs));
}

/** Forgets the leg of an entry that was undone. */
export function dropLeg(ruleset: string, { id }: HistoryEntry): void {
  const cell = legsOf(ruleset);
  if (cell.get().some(({ deed }) => deed === id)) cell.update((legs) => legs.filter(({ deed }) => deed !== id));
}

/** The legs of the latest journey, unless the user has moved on from it. */
export function currentLegs(ruleset: string): Leg[] {
  const legs = legsOf(ruleset).get();
  const first = legs.findLastIndex(({ goesOn }) => !goesOn);
  return legs.at(-1)?.closed ? [] : legs.slice(Math.max(first, 0));
}
