export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads a key without inheriting, because users' names include "constructor". */
export function own(record: object, key: string): unknown {
  return Object.hasOwn(record, key) ? Reflect.get(record, key) : undefined;
}

/** The value at a path, if the records along it exist. */
export function valueAt(held: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) ? own(value, key) : undefined), held);
}

/** A copy that has this value under a key. Without a value, the key is removed. */
export function withKey<T extends object>(record: T, key: string, value: unknown): T {
  const copy = { ...record, [key]: value };
  if (value === undefined) Reflect.deleteProperty(copy, key);
  return copy;
}

/** A copy that has this value at a path. Without a value, the last key of the path is removed. */
export function withValueAt(held: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const record = isRecord(held) ? held : {};
  return withKey(record, key, withValueAt(own(record, key), rest, value));
}

/** Changes a record key by key. A null removes its key. */
export function merged(held: Record<string, unknown>, changes: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries({ ...held, ...changes }).filter(([, value]) => value != null));
}

/** A copy without the keys whose value is undefined. Reading such a key still gives undefined, so its type stays. */
export function withoutUndefined<T extends object>(record: T): T {
  const kept: Partial<T> = {};
  for (const key in record) if (record[key] !== undefined) kept[key] = record[key];
  return kept as T;
}

/** The keys whose values are not identical. An undefined value counts as none. */
export function changedKeys(before: object, after: object): string[] {
  const keys = Object.keys(before).filter((key) => own(before, key) !== own(after, key));
  for (const key of Object.keys(after))
    if (!Object.hasOwn(before, key) && own(after, key) !== undefined) keys.push(key);
  return keys;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupedBy<T, K>(list: readonly T[], keyOf: (entry: T, index: number) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  list.forEach((entry, index) => {
    const key = keyOf(entry, index);
    const group = groups.get(key);
    if (group) group.push(entry);
    else groups.set(key, [entry]);
  });
  return groups;
}
