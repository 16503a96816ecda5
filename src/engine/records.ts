export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A record's own value: users' names include "constructor". */
export function own(record: object, key: string): unknown {
  return Object.hasOwn(record, key) ? Reflect.get(record, key) : undefined;
}

/** The keys whose values are not identical. An undefined value counts as none. */
export function changedKeys(before: object, after: object): string[] {
  const keys = Object.keys(before).filter((key) => own(before, key) !== own(after, key));
  for (const key of Object.keys(after))
    if (!Object.hasOwn(before, key) && own(after, key) !== undefined) keys.push(key);
  return keys;
}
