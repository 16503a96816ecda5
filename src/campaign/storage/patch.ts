import { changedKeys, isRecord, own } from "../../engine/records.ts";

/** What to put at each path. With no value, the key is removed. */
export type Patch = [path: string[], value?: unknown][];

/** What turns `from` into `to`. Values are never changed in place, so what is identical is unchanged. */
export function patchBetween(from: unknown, to: unknown, path: string[] = [], patch: Patch = []): Patch {
  if (isRecord(from) && isRecord(to)) {
    for (const key of changedKeys(from, to)) patchBetween(own(from, key), own(to, key), [...path, key], patch);
  } else if (from !== to) patch.push(to === undefined ? [path] : [path, to]);
  return patch;
}

function put(held: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const record = isRecord(held) ? held : {};
  const copy = { ...record, [key]: put(own(record, key), rest, value) };
  if (copy[key] === undefined) delete copy[key];
  return copy;
}

export function patched(value: unknown, patch: Patch): unknown {
  return patch.reduce((held, [path, next]) => put(held, path, next), value);
}

/** Changes a record key by key. null removes one. */
export function merged(held: Record<string, unknown>, changes: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries({ ...held, ...changes }).filter(([, value]) => value != null));
}
