import { dequal } from "dequal/lite";
import { isRecord } from "../../engine/records.ts";

/** An object's fields, or a list's entries by name if no two share one. */
function partsOf(value: unknown): Map<unknown, unknown> | undefined {
  if (!Array.isArray(value)) return isRecord(value) ? new Map(Object.entries(value)) : undefined;
  const parts = new Map(value.map((entry) => [entry.name ?? entry, entry]));
  return parts.size === value.length ? parts : undefined;
}

/** Applies to `latest` the edits that turned `opened` into `edited`, so that a roll or gift made meanwhile is kept. */
export function withEdits(opened: unknown, edited: unknown, latest: unknown): unknown {
  if (dequal(opened, edited)) return latest;
  const [before, after, now] = [opened, edited, latest].map(partsOf);
  if (!before || !after || !now || dequal(opened, latest)) return edited;
  const kept = [...new Set([...after.keys(), ...now.keys()])]
    .map((key) => [key, withEdits(before.get(key), after.get(key), now.get(key))])
    .filter(([, part]) => part !== undefined);
  return Array.isArray(edited) ? kept.map(([, part]) => part) : Object.fromEntries(kept);
}
