// The campaign's day, which is the world's one clock.
import { accrueCounters } from "../characters/counters.ts";
import type { Reader } from "../operation.ts";
import { advanceProjects } from "../projects/progress.ts";

/** What follows from days passing, each with a sentence for every thing that it did. */
const AS_DAYS_PASS: readonly ((reader: Reader, from: number, to: number) => string[])[] = [
  advanceProjects,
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
