import * as z from "zod";
import { tidy } from "../../engine/input/tidy.ts";
import { LIMITS } from "../../engine/limits.ts";
import { isRecord } from "../../engine/records.ts";
import { remembering } from "../../engine/remembering.ts";
import { singleSpaced } from "../text.ts";

const truth = z.boolean();
const loose = remembering((key) => key.trim().toLowerCase());
/** Loose key → key, for records that are too wide to search each time. */
const spellings = new WeakMap<object, Map<string, string>>();
const WIDE = 8;

/** A key as this record writes it. */
export function spelling(record: object, key: string): string {
  if (Object.hasOwn(record, key)) return key;
  const wanted = loose(key);
  const keys = spellings.has(record) ? undefined : Object.keys(record);
  if (keys && keys.length < WIDE) return keys.findLast((own) => loose(own) === wanted) ?? key;
  if (keys) spellings.set(record, new Map(keys.slice(0, LIMITS.list).map((own) => [loose(own), own])));
  return spellings.get(record)?.get(wanted) ?? key;
}

/** What lies at a path in a file of unknown shape, whatever the keys' letter case. */
export function at(value: unknown, ...path: readonly string[]): unknown {
  let found = value;
  for (const key of path) {
    if (!isRecord(found)) return undefined;
    found = found[spelling(found, key)];
  }
  return found ?? undefined;
}

export function textAt(value: unknown, ...path: readonly string[]): string {
  const found = at(value, ...path);
  return typeof found === "string" || typeof found === "number" ? singleSpaced(String(found)) : "";
}

export function flagAt(value: unknown, ...path: readonly string[]): boolean | undefined {
  const flag = tidy(truth, at(value, ...path));
  return typeof flag === "boolean" ? flag : undefined;
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}
