import type { Character, Item, Project } from "./character.ts";
import { alike, describeItem } from "./items.ts";
import { formatMoney, type Purse, worth } from "./money.ts";
import { fold, type Named, nameOf } from "./names.ts";
import { isRecord, own } from "./records.ts";
import type { House, Ruleset } from "./ruleset.ts";

export interface Change {
  by: string;
  text: string;
}

type Fields = Record<string, unknown>;

function shown(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === undefined ? "none" : String(value);
}

function step(before: unknown, after: unknown): string {
  return `${shown(before)} → ${shown(after)}`;
}

function changedKeys(before: Fields, after: Fields): [key: string, before: unknown, after: unknown][] {
  return Object.keys({ ...before, ...after })
    .filter((key) => own(before, key) !== own(after, key))
    .map((key) => [key, own(before, key), own(after, key)]);
}

function itemLines(before: readonly Item[], after: readonly Item[], usualKind: string): string[] {
  const [was, is] = [new Set(before), new Set(after)];
  const moved = new Map<string, Item[]>();
  const count = (item: Item, sign: number): void => {
    const stacks = moved.get(fold(item.name)) ?? [];
    const stack = stacks.find((other) => alike(other, item, usualKind));
    if (stack) stack.quantity += sign * item.quantity;
    else moved.set(fold(item.name), [...stacks, { ...item, quantity: sign * item.quantity }]);
  };
  for (const item of before) if (!is.has(item)) count(item, -1);
  for (const item of after) if (!was.has(item)) count(item, 1);
  return [...moved.values()]
    .flat()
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
  const [was, is] = [new Set(before), new Set(after)];
  const gone = new Map(before.filter((entry) => !is.has(entry)).map((entry) => [fold(nameOf(entry)), entry]));
  const lines: string[] = [];
  for (const entry of after) {
    if (was.has(entry)) continue;
    const old = gone.get(fold(nameOf(entry)));
    gone.delete(fold(nameOf(entry)));
    if (old === undefined) lines.push(`${title}: + ${introduced(entry)}`);
    if (!isRecord(old) || !isRecord(entry)) continue;
    for (const [key, from, to] of changedKeys(old, entry)) {
      if (typeof to === "object") continue;
      lines.push(`${entry.name}: ${key} ${step(from, to)}${key === "progress" ? ` of ${(entry as Fields).goal}` : ""}`);
    }
  }
  for (const entry of gone.values()) lines.push(`${title}: − ${nameOf(entry)}`);
  return lines;
}

function fieldLines(ruleset: Ruleset, house: House, field: string, before: unknown, after: unknown): string[] {
  const title = ruleset.titles[field] as string;
  if (field === "coins") {
    const [from, to] = [worth(before as Purse), worth(after as Purse)];
    return from === to ? [] : [`${title}: ${step(formatMoney(from), formatMoney(to))}`];
  }
  if (field === "notes") return [`${title} edited`];
  if (field === "items") return itemLines(before as Item[], after as Item[], ruleset.usualItemKind);
  if (Array.isArray(before)) return listLines(title, before, after as Named[]);
  if (!isRecord(before)) return [`${title}: ${step(before, after)}`];
  return changedKeys(before, after as Fields).map(
    ([key, from, to]) =>
      ruleset.wording?.[field]?.(key, from, to, house) ??
      `${key === "current" ? title : `${title} (${key})`}: ${step(from, to)}`,
  );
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
