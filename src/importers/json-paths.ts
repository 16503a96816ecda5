import * as z from "zod";
import { tidy } from "../engine/input/tidy.ts";
import { isRecord } from "../engine/records.ts";
import { singleSpaced } from "./text.ts";

const truth = z.boolean();

/** A number, flag or choice as people type it, or nothing if it doesn't fit. Unlike `read`, it builds no refusal, which is slow. */
export function fitting<S extends z.ZodType>(schema: S, typed: unknown): z.input<S> | undefined {
  const value = tidy(schema, typed);
  return z.validate(schema, value) ? value : undefined;
}

/** A key as this record writes it, whatever its letter case or padding. */
export function spelling(record: object, key: string): string {
  if (Object.hasOwn(record, key)) return key;
  const wanted = key.trim().toLowerCase();
  return (
    Object.keys(record).findLast((own) => own.length >= wanted.length && own.trim().toLowerCase() === wanted) ?? key
  );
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
