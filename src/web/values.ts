import { dequal } from "dequal/lite";
import { isRecord } from "../engine/records.ts";
import type { Fields } from "../engine/run/activity.ts";

/** With that key set, or without it for `undefined`. */
export function withKey(record: Fields, key: string, value: unknown): Fields {
  const { [key]: _, ...rest } = record;
  return value === undefined ? rest : { ...record, [key]: value };
}

/** Without the rows that were added and left blank. A draft that was stored has them as null. */
export function withoutBlanks<T>(value: T): T {
  if (Array.isArray(value)) {
    return value
      .map(withoutBlanks)
      .filter((entry) => entry !== undefined && entry !== null && JSON.stringify(entry) !== "{}") as T;
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutBlanks(inner)])) as T;
}

/** What differs, with null for what is gone. Sending only that keeps whatever others changed meanwhile. */
export function changedFields(before: Fields, after: Fields): Fields {
  const keys = Object.keys({ ...before, ...after });
  const changed = keys.filter((key) => !dequal(before[key], after[key]));
  return Object.fromEntries(changed.map((key) => [key, after[key] ?? null]));
}
