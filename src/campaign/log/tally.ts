import type { Roll } from "../../engine/dice/dice.ts";
import { diceOf } from "../../engine/dice/notation.ts";
import type { Tally } from "../contract.ts";
import type { FaceCount, Store } from "../storage/store.ts";
import type { StoredEntry } from "./entry.ts";

export const TALLIED_SIDES: readonly number[] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

/** Storing the count costs a billed row, so it may fall this far behind the log. */
const MAX_BEHIND = { entries: 16, rollsOfOne: 50 };
const NONE: FaceCount = { dice: {}, through: 0 };

function addFaces(dice: Tally["dice"], rolls: readonly Roll[]): void {
  for (const { notation, faces, secret, standing: isReused } of rolls) {
    if (secret || isReused) continue;
    for (const { sides, face } of diceOf({ notation, faces })) {
      if (!TALLIED_SIDES.includes(sides)) continue;
      dice[sides] ??= new Array<number>(sides).fill(0);
      const counts = dice[sides];
      counts[face - 1] = (counts[face - 1] ?? 0) + 1;
    }
  }
}

/** The faces that the server has rolled for all to see. Those of an undone entry still count. */
export function tallyOf({ meta, db }: Store, except = 0): Tally["dice"] {
  const { dice: stored, through } = meta.get("faces") ?? NONE;
  const dice = structuredClone(stored);
  const query = "SELECT body -> 'rolls' AS rolls FROM entries WHERE id > ? AND id <> ? AND body ->> 'dice' = 'server'";
  for (const { rolls } of db.all<{ rolls: string }>(query, through, except)) addFaces(dice, JSON.parse(rolls));
  return dice;
}

/** Call it once an entry is written, and again when one that waited has been rolled. */
export function countFaces(store: Store, entry: Pick<StoredEntry, "id" | "dice" | "rolls">): void {
  const { through } = store.meta.get("faces") ?? NONE;
  const { head } = store.entries;
  // An entry that waited keeps its id, so the stored count may already have passed it.
  const passed = entry.id <= through && entry.dice === "server";
  if (!passed && head - through < MAX_BEHIND.entries && entry.rolls.length <= MAX_BEHIND.rollsOfOne) return;
  const dice = tallyOf(store, entry.id);
  if (entry.dice === "server") addFaces(dice, entry.rolls);
  store.meta.set("faces", { dice, through: head });
}
