import { isRecord } from "../../engine/records.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { typedValue } from "./terms.ts";

function isFlat(value: unknown): boolean {
  return typeof value !== "object";
}

function entryText(entry: unknown): string | undefined {
  if (!isRecord(entry)) return isFlat(entry) ? textOf(entry) : undefined;
  const { name, quantity, cost, ...more } = entry;
  if (name === undefined || !Object.values(entry).every(isFlat)) return undefined;
  const details = Object.entries(more).map(([key, value]) => `${key} ${textOf(value)}`);
  const count = quantity === undefined ? "" : `${quantity} `;
  return `${count}${name}${details.length > 0 ? ` (${details.join(", ")})` : ""}${cost === undefined ? "" : ` at ${cost}`}`;
}

/** Writes a value as it would be typed. This is the reverse of `valueFor`. */
export function textOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object" || value === null) return String(value);
  const entries = Array.isArray(value)
    ? value.map(entryText)
    : Object.entries(value).map(([key, entry]) => (isFlat(entry) ? `${key}: ${textOf(entry)}` : undefined));
  if (entries.includes(undefined)) return JSON.stringify(value);
  return entries.join(entries.some((entry) => entry?.replace(/\(.*\)/, "").includes(",")) ? "; " : ", ");
}

/** An activity's own example, as a command. */
export function exampleOf({ id, main, example }: Activity): string {
  const { [main ?? ""]: first, ...rest } = example;
  const pairs = Object.entries(rest).map(([key, value]) => `${key}=${typedValue(textOf(value))}`);
  return [id, ...(first === undefined ? [] : [typedValue(textOf(first))]), ...pairs].join(" ");
}
