// Puts a difference into words.

import { describeValue } from "../input/describe.ts";
import { type Named, nameOf } from "../names.ts";
import { changedKeys, own } from "../records.ts";
import type { Ruleset } from "../run/ruleset.ts";
import { amountWithKey, type Rules } from "./amounts.ts";
import type { Item } from "./character.ts";
import {
  type AmountMoved,
  type Difference,
  type Edit,
  entriesChanged,
  entryOf,
  type FieldSet,
  itemsMoved,
  type Step,
} from "./difference.ts";
import { describeItem } from "./items.ts";
import { COPPER_IN, formatMoney } from "./money.ts";

export interface Change {
  by: string;
  text: string;
}

function fromTo(before: unknown, after: unknown): string {
  return [before, after].map((value) => describeValue(undefined, value ?? "none")).join(" → ");
}

function amountLines(rules: Rules, { key, from, to }: AmountMoved): string[] {
  if (from === to) return [];
  const amount = amountWithKey(rules, key);
  const shown = (value: number): unknown => {
    if (amount?.form === "purse") return formatMoney(value);
    if (amount?.form === "token") return value > 0;
    return amount?.form === "worth" ? value / COPPER_IN.gp : value;
  };
  return [`${amount?.title ?? key}: ${fromTo(shown(from), shown(to))}`];
}

function notesLine(before: string, after: string): string {
  if (after === "") return "Notes cleared";
  return after.startsWith(before) ? `Notes: + ${after.slice(before.length).trim()}` : `Notes now say: ${after}`;
}

function fieldLine({ ruleset, house }: Rules, { field, part, from, to }: FieldSet, inFull: boolean): string {
  const title = ruleset.titles[field];
  if (field === "notes") return inFull ? notesLine(String(from), String(to)) : `${title} edited`;
  if (part === undefined) return `${title}: ${fromTo(from, to)}`;
  return ruleset.wording?.[field]?.(part, from, to, house) ?? `${title} (${part}): ${fromTo(from, to)}`;
}

function itemLine({ fields }: Ruleset, { quantity, ...item }: Item, inFull: boolean): string {
  const name = inFull ? describeValue(fields.items, [item]) : item.name;
  return `Items: ${quantity > 0 ? "+" : "−"} ${describeItem({ name, quantity: Math.abs(quantity) })}`;
}

/** A new entry of a list, such as "Longsword (3 of 15)" or "Oda (friend)". */
function describeEntry(entry: Named): string {
  if (typeof entry === "string") return entry;
  const [progress, goal, attitude, type] = ["progress", "goal", "attitude", "type"].map((key) => own(entry, key));
  const detail = goal === undefined ? (attitude ?? type) : `${progress} of ${goal}`;
  return detail === undefined ? entry.name : `${entry.name} (${detail})`;
}

function entryLines(title: string | undefined, edit: Edit<Named>): string[] {
  if (!edit.from) return [`${title}: + ${describeEntry(entryOf(edit))}`];
  if (!edit.to) return [`${title}: − ${nameOf(entryOf(edit))}`];
  const [before, after] = [edit.from.value, edit.to.value];
  if (typeof before === "string" || typeof after === "string") return [];
  return changedKeys(before, after)
    .filter((key) => typeof own(after, key) !== "object")
    .map((key) => {
      const goal = key === "progress" ? ` of ${own(after, "goal")}` : "";
      return `${after.name}: ${key} ${fromTo(own(before, key), own(after, key))}${goal}`;
    });
}

function listLines({ titles, fields }: Ruleset, field: string, edits: Edit<Named>[], inFull: boolean): string[] {
  if (!inFull) {
    const place = ({ to }: Edit<Named>): number => to?.at ?? Number.MAX_SAFE_INTEGER;
    return edits.toSorted((a, b) => place(a) - place(b)).flatMap((edit) => entryLines(titles[field], edit));
  }
  const line = (sign: string, side: Edit<Named>["to"]): string[] =>
    side ? [`${titles[field]}: ${sign} ${describeValue(fields[field], [side.value])}`] : [];
  return [...edits.flatMap(({ from }) => line("−", from)), ...edits.flatMap(({ to }) => line("+", to))];
}

function linesOf(rules: Rules, step: Step, inFull: boolean): string[] {
  const { ruleset } = rules;
  switch (step.kind) {
    case "amount":
      return amountLines(rules, step);
    case "items":
      return itemsMoved(step.edits, ruleset.defaultItemKind).map((item) => itemLine(ruleset, item, inFull));
    case "list":
      return listLines(ruleset, step.field, entriesChanged(step.edits), inFull);
    case "field":
      return [fieldLine(rules, step, inFull)];
  }
}

/**
 * A line for each thing that a difference changes on the sheet or stash called `by`. An item or a contact is only
 * named. Whoever approves a change needs more, so `inFull` writes out all of its fields, and the text of notes.
 */
export function changesOf(rules: Rules, by: string, steps: Difference, { inFull = false } = {}): Change[] {
  return steps.flatMap((step) => linesOf(rules, step, inFull)).map((text) => ({ by, text }));
}
