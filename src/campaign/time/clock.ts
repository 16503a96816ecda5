// The campaign's day, which is the world's one clock.

import { accrueCounters } from "../characters/counters.ts";
import { settleUpkeep } from "../ledger/upkeep.ts";
import type { Reader } from "../operation.ts";
import { advanceProjects } from "../projects/progress.ts";
import type { Store } from "../storage/store.ts";

/** What follows from days passing, each with a sentence for every thing that it did. */
const AS_DAYS_PASS: readonly ((reader: Reader, from: number, to: number) => string[])[] = [
  advanceProjects,
  settleUpkeep,
  accrueCounters,
];

/**
 * Completes an entry before it is written. The campaign's day moves on if every active character is past it. Then
 * whatever the days that this entry passes bring about is staged. Returns the sentences that tell of that.
 */
export function settleDays(reader: Reader): string[] {
  const { state } = reader.store;
  const earliest = state.earliestDay() ?? 0;
  if (earliest > state.get("clock").day) state.set("clock", { day: earliest, downtimeFrom: earliest });
  const [from, to] = [state.written("clock").day, state.get("clock").day];
  return to > from ? AS_DAYS_PASS.flatMap((follow) => follow(reader, from, to)) : [];
}

/** The texts of the reminders whose day the staged move of the campaign's day reaches. */
export function remindersReached({ state }: Store): string[] {
  const [from, to] = [state.written("clock").day, state.get("clock").day];
  const reached = to > from ? state.all("note").filter(({ day }) => day !== undefined && day > from && day <= to) : [];
  return reached.map(({ text }) => text);
}
