import { findNamed } from "../names.ts";
import { isRecord } from "../records.ts";

/**
 * Lays typed fields over a sheet's, however the sheet spells its keys: `gp=40` leaves the silver alone.
 * Lists are replaced, and null removes a key.
 */
export function overlaid(base: unknown, typed: Record<string, unknown>): Record<string, unknown>;
export function overlaid(base: unknown, typed: unknown): unknown;
export function overlaid(base: unknown, typed: unknown): unknown {
  if (!isRecord(base) || !isRecord(typed)) return typed;
  const merged = new Map(Object.entries(base));
  for (const [typedKey, value] of Object.entries(typed)) {
    const key = findNamed([...merged.keys()], typedKey) ?? typedKey;
    if (value === null) merged.delete(key);
    else merged.set(key, overlaid(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}
