import type { Roll } from "../engine/dice.ts";
import { diceOf } from "../engine/notation.ts";
import type { Store } from "./storage/store.ts";

export const TALLIED_SIDES: readonly number[] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/** Counts the faces that the server has just rolled for all to see. Undoing an entry does not unroll them. */
export function countFaces({ meta }: Store, rolls: readonly Roll[]): void {
  const dice = rolls
    .filter(({ secret, standing }) => !secret && !standing)
    .flatMap(diceOf)
    .filter(({ sides }) => TALLIED_SIDES.includes(sides));
  if (dice.length === 0) return;
  const tally = meta.get("tally") ?? {};
  for (const { sides, face } of dice) {
    const counts = tally[sides] ?? new Array<number>(sides).fill(0);
    counts[face - 1] = (counts[face - 1] ?? 0) + 1;
    tally[sides] = counts;
  }
  meta.set("tally", tally);
}
