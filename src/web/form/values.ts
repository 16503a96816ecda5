import { dequal } from "dequal/lite";
import { isRecord } from "../../engine/records.ts";

/** What has been typed into a form that is built from a schema, by field. Only the API checks that it fits the schema. */
export type FormValues = Record<string, unknown>;

/** Returns a copy with that key set, or without that key if `value` is undefined. */
export function withKey(record: FormValues, key: string, value: unknown): FormValues {
  const { [key]: _, ...rest } = record;
  return value === undefined ? rest : { ...record, [key]: value };
}

/** Drops the rows that were added to a list and left blank. In a stored draft, such rows are null. */
export function withoutBlanks<T>(value: T): T {
  if (Array.isArray(value)) {
    return value
      .map(withoutBlanks)
      .filter((entry) => entry !== undefined && entry !== null && JSON.stringify(entry) !== "{}") as T;
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withoutBlanks(inner)])) as T;
}

/** The fields that differ, with null for each that was removed. Sending only these keeps whatever others changed meanwhile. */
export function changedFields(before: FormValues, after: FormValues): FormValues {
  const keys = Object.keys({ ...before, ...after });
  const changed = keys.filter((key) => !dequal(before[key], after[key]));
  return Object.fromEntries(changed.map((key) => [key, after[key] ?? null]));
}
