import { indexOfSameName, type Named, nameOf, withEntryAt } from "../names.ts";
import { changedKeys, isRecord, own } from "../records.ts";
import type { Fields } from "../run/activity.ts";
import type { House, Ruleset } from "../run/ruleset.ts";
import type { Character, Item, Project } from "./character.ts";
import { describeItem, stackOf } from "./items.ts";
import { formatMoney, type Purse, worth } from "./money.ts";

export interface Change {
  by: string;
  text: string;
}

function shown(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === undefined ? "none" : String(value);
}

function step(before: unknown, after: unknown): string {
  return `${shown(before)} → ${shown(after)}`;
}

/** What is in the one list and not in the other. An effect leaves most entries in their places. */
function onlyIn<T>(list: readonly T[], other: readonly T[]): T[] {
  let first = 0;
  while (first < list.length && list[first] === other[first]) first++;
  if (first === list.length || first === other.length) return list.slice(first);
  const shared = new Set(other);
  return list.filter((entry) => !shared.has(entry));
}

function itemLines(before: readonly Item[], after: readonly Item[], defaultKind: string): string[] {
  let moved: readonly Item[] = [];
  const count = (item: Item, sign: number): void => {
    const place = stackOf(moved, item, defaultKind);
    if (place < 0) moved = withEntryAt(moved, place, { ...item, quantity: sign * item.quantity });
    else (moved[place] as Item).quantity += sign * item.quantity;
  };
  for (const item of onlyIn(before, after)) count(item, -1);
  for (const item of onlyIn(after, before)) count(item, 1);
  return moved
    .filter(({ quantity }) => quantity !== 0)
    .map(
      ({ name, quantity }) =>
        `Items: ${quantity > 0 ? "+" : "−"} ${describeItem({ name, quantity: Math.abs(quantity) })}`,
    );
}

function introduced(entry: Named): string {
  if (typeof entry === "string") return entry;
  const { name, progress, goal, attitude, type } = entry as Partial<Project> & Fields;
  const gloss = goal === undefined ? (attitude ?? type) : `${progress} of ${goal}`;
  return gloss === undefined ? `${name}` : `${name} (${gloss})`;
}

function listLines(title: string, before: readonly Named[], after: readonly Named[]): string[] {
  let gone: readonly Named[] = onlyIn(before, after);
  const lines: string[] = [];
  for (const entry of onlyIn(after, before)) {
    const place = indexOfSameName(gone, entry);
    const old = gone[place];
    if (old === undefined) lines.push(`${title}: + ${introduced(entry)}`);
    else gone = withEntryAt(gone, place);
    if (!isRecord(old) || !isRecord(entry)) continue;
    for (const key of changedKeys(old, entry)) {
      const to = own(entry, key);
      if (typeof to === "object") continue;
      const goal = key === "progress" ? ` of ${own(entry, "goal")}` : "";
      lines.push(`${entry.name}: ${key} ${step(own(old, key), to)}${goal}`);
    }
  }
  for (const entry of gone) lines.push(`${title}: − ${nameOf(entry)}`);
  return lines;
}

function fieldLines(ruleset: Ruleset, house: House, field: string, before: unknown, after: unknown): string[] {
  const title = ruleset.titles[field] as string;
  if (field === "coins") {
    const [from, to] = [worth(before as Purse), worth(after as Purse)];
    return from === to ? [] : [`${title}: ${step(formatMoney(from), formatMoney(to))}`];
  }
  if (field === "notes") return [`${title} edited`];
  if (field === "items") return itemLines(before as Item[], after as Item[], ruleset.defaultItemKind);
  if (Array.isArray(before)) return listLines(title, before, after as Named[]);
  if (!isRecord(before)) return [`${title}: ${step(before, after)}`];
  return changedKeys(before, after as Fields).map((key) => {
    const [from, to] = [own(before, key), own(after as Fields, key)];
    return (
      ruleset.wording?.[field]?.(key, from, to, house) ??
      `${key === "current" ? title : `${title} (${key})`}: ${step(from, to)}`
    );
  });
}

/** Words the net difference between two versions of a sheet, however many effects or edits lie between. */
export function changesBetween(ruleset: Ruleset, house: House, before: Character, after: Character): Change[] {
  const changes: Change[] = [];
  for (const field in after) {
    const from = before[field as keyof Character];
    const to = after[field as keyof Character];
    if (from === to) continue;
    for (const text of fieldLines(ruleset, house, field, from, to)) changes.push({ by: after.name, text });
  }
  return changes;
}
