import { isRecord, own } from "../../engine/records.ts";

/** A copy that has this value at a path. Without a value, the last key of the path is removed. */
export function withValueAt(held: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const record = isRecord(held) ? held : {};
  const copy = { ...record, [key]: withValueAt(own(record, key), rest, value) };
  if (copy[key] === undefined) delete copy[key];
  return copy;
}

/** Changes a record key by key. null removes one. */
export function merged(held: Record<string, unknown>, changes: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries({ ...held, ...changes }).filter(([, value]) => value != null));
}
