// The campaign's day, which is the world's one clock.

import { accrueCounters } from "../characters/counters.ts";
import { chargeUpkeep } from "../ledger/upkeep.ts";
import type { Reader } from "../operation.ts";
import { advanceProjects } from "../projects/progress.ts";
import type { Store } from "../storage/store.ts";

/** What happens as days pass. Each of these stages its changes, and returns the sentences that tell of them. */
const AS_DAYS_PASS: readonly ((reader: Reader, from: number, to: number) => string[])[] = [
  advanceProjects,
  chargeUpkeep,
  accrueCounters,
];

/**
 * Runs just before an entry is written. It moves the campaign's day on if every active character is past it, and
 * stages what happens on the days that the entry passes. Returns the sentences that tell of that.
 */
export function passDays(reader: Reader): string[] {
  const { state } = reader.store;
  const earliest = state.earliestDay() ?? 0;
  if (earliest > state.get("clock").day) state.set("clock", { day: earliest, downtimeFrom: earliest });
  const [from, to] = [state.written("clock").day, state.get("clock").day];
  return to > from ? AS_DAYS_PASS.flatMap((follow) => follow(reader, from, to)) : [];
}

/** The texts of the reminders that fall on the days that the entry being written passes. */
export function remindersReached({ state }: Store): string[] {
  const [from, to] = [state.written("clock").day, state.get("clock").day];
  const reached = to > from ? state.all("note").filter(({ day }) => day !== undefined && day > from && day <= to) : [];
  return reached.map(({ text }) => text);
}
