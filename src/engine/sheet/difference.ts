// How one version of a sheet or a stash differs from another. A log entry stores this, and its `changes`, a waiting
// edit, undo and statements are all made from it.

import { dequal } from "dequal";
import * as z from "zod";
import { count, name } from "../input/fields.ts";
import { type Named, nameKey } from "../names.ts";
import { changedKeys, isRecord, own } from "../records.ts";
import { type Amount, amountHeld, amountsOf, fieldOf, type Holder, maxHeld, partOf, type Rules } from "./amounts.ts";
import { DEAD, type Item, itemOfAnyKind } from "./character.ts";
import { stackKey, unbundled } from "./items.ts";

const amountMoved = z.strictObject({
  kind: z.literal("amount"),
  key: z.string(),
  from: z.number(),
  to: z.number(),
  /** Of a purse: how many of each coin came or went. */
  coins: z.strictObject({ gp: z.int(), sp: z.int(), cp: z.int() }).optional(),
  /** It was outside its limits before or after, as HP can be, so those limits must not stop it from going back. */
  outOfLimits: z.literal(true).optional(),
});

/** An entry of a list, with its index, before and after. One that came has no `from`, and one that went has no `to`. */
function editOf<T extends z.ZodType>(value: T) {
  const side = z.strictObject({ at: count, value }).optional();
  // `twin` says that the list had the same thing twice, so that the two are not merged when this one is put back.
  return z.strictObject({ from: side, to: side, twin: z.literal(true).optional() });
}

const itemsEdited = z.strictObject({ kind: z.literal("items"), edits: z.array(editOf(itemOfAnyKind)) });

const namedEntry: z.ZodType<Named> = z.union([name, z.looseObject({ name })]);
const listEdited = z.strictObject({ kind: z.literal("list"), field: name, edits: z.array(editOf(namedEntry)) });

const fieldSet = z.strictObject({
  kind: z.literal("field"),
  field: name,
  /** The key that was set, if the field is a record such as `skills`. */
  part: name.optional(),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
});

/** Its steps are in the order of the sheet's fields. It is empty if nothing differs. */
export const difference = z.array(z.discriminatedUnion("kind", [amountMoved, itemsEdited, listEdited, fieldSet]));

export type Difference = z.output<typeof difference>;
export type Step = Difference[number];
export type AmountMoved = z.output<typeof amountMoved>;
export type FieldSet = z.output<typeof fieldSet>;
export type Edit<T> = z.output<ReturnType<typeof editOf<z.ZodType<T>>>>;

/** Pairs the entries of two lists that have the same key, and leaves out those that are unchanged and still in order. */
function editsBetween<T>(before: readonly T[], after: readonly T[], keyOf: (entry: T) => string): Edit<T>[] {
  // Keys are slow to work out, and an activity leaves most entries where they were.
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  const unpaired = new Map<string, { at: number; value: T }[]>();
  for (const [at, value] of after.entries()) {
    if (at >= start) unpaired.set(keyOf(value), [...(unpaired.get(keyOf(value)) ?? []), { at, value }]);
  }
  const edits: Edit<T>[] = [];
  let lastKept = -1;
  for (const [at, value] of before.entries()) {
    if (at < start) continue;
    const to = unpaired.get(keyOf(value))?.shift();
    if (to && to.at > lastKept && dequal(value, to.value)) lastKept = to.at;
    else edits.push({ from: { at, value }, ...(to && { to }) });
  }
  const added = [...unpaired.values()].flat().sort((a, b) => a.at - b.at);
  edits.push(...added.map((to) => ({ to })));

  const keys = [before, after].map((list) => list.map(keyOf));
  return edits.map((edit) => {
    const key = keyOf(entryOf(edit));
    return keys.some((list) => list.indexOf(key) !== list.lastIndexOf(key)) ? { ...edit, twin: true } : edit;
  });
}

function amountMovedBetween(amount: Amount, before: Holder, after: Holder): AmountMoved[] {
  const [from, to] = [amountHeld(before, amount), amountHeld(after, amount)];
  const [maxBefore, maxAfter] = [maxHeld(before, amount), maxHeld(after, amount)];
  const moved: AmountMoved = { kind: "amount", key: amount.key, from, to };
  if (Math.min(from, to) < amount.min || from > maxBefore || to > maxAfter) moved.outOfLimits = true;
  if (amount.form === "purse" && !dequal(before.coins, after.coins)) {
    const { gp, sp, cp } = before.coins;
    moved.coins = { gp: after.coins.gp - gp, sp: after.coins.sp - sp, cp: after.coins.cp - cp };
  }
  return from !== to || moved.coins || (moved.outOfLimits && maxBefore !== maxAfter) ? [moved] : [];
}

function fieldSetTo(field: string, part: string | undefined, from: unknown, to: unknown): FieldSet {
  return {
    kind: "field",
    field,
    ...(part !== undefined && { part }),
    ...(from !== undefined && { from }),
    ...(to !== undefined && { to }),
  };
}

function stepsIn(field: string, { ruleset, house }: Rules, before: Holder, after: Holder): Step[] {
  const [from, to] = [own(before, field), own(after, field)];
  if (field === "items") {
    const edits = editsBetween(before.items, after.items, (item) => stackKey(item, ruleset.defaultItemKind));
    return edits.length > 0 ? [{ kind: "items", edits }] : [];
  }
  if (Array.isArray(from) && Array.isArray(to)) {
    const edits = editsBetween<Named>(from, to, nameKey);
    return edits.length > 0 ? [{ kind: "list", field, edits }] : [];
  }
  const amounts = amountsOf(ruleset, house).filter((amount) => fieldOf(amount) === field);
  const moves = amounts.flatMap((amount) => amountMovedBetween(amount, before, after));
  const partsCounted = amounts.map(partOf);
  if (partsCounted.includes(undefined)) return moves;
  if (!isRecord(from) && !isRecord(to)) return [fieldSetTo(field, undefined, from, to)];
  const [was, now] = [isRecord(from) ? from : {}, isRecord(to) ? to : {}];
  const parts = changedKeys(was, now).filter((part) => !partsCounted.includes(part));
  return [...moves, ...parts.map((part) => fieldSetTo(field, part, own(was, part), own(now, part)))];
}

export function differenceBetween<T extends Holder>(rules: Rules, before: T, after: T): Difference {
  return changedKeys(before, after).flatMap((field) => stepsIn(field, rules, before, after));
}

function reversedEdit<T>({ from, to, twin }: Edit<T>): Edit<T> {
  return { ...(to && { from: to }), ...(from && { to: from }), ...(twin && { twin }) };
}

function reversedStep(step: Step): Step {
  switch (step.kind) {
    case "amount": {
      const { from, to, coins } = step;
      const back = coins && { coins: { gp: 0 - coins.gp, sp: 0 - coins.sp, cp: 0 - coins.cp } };
      return { ...step, from: to, to: from, ...back };
    }
    case "items":
      return { ...step, edits: step.edits.map(reversedEdit) };
    case "list":
      return { ...step, edits: step.edits.map(reversedEdit) };
    case "field":
      return fieldSetTo(step.field, step.part, step.to, step.from);
  }
}

/** The difference that undoes this one. */
export function reversed(steps: Difference): Difference {
  return steps.map(reversedStep);
}

/** The entry as it ends up, or as it was if it went. */
export function entryOf<T>({ from, to }: Edit<T>): T {
  return (to ?? from)?.value as T;
}

/** How many of each thing came or, with a negative quantity, went, however they were stacked. */
export function itemsMoved(edits: readonly Edit<Item>[], defaultKind: string): Item[] {
  const moved = new Map<string, Item>();
  for (const edit of edits) {
    const key = stackKey(entryOf(edit), defaultKind);
    const item = moved.get(key) ?? { ...entryOf(edit), quantity: 0 };
    item.quantity += (edit.to?.value.quantity ?? 0) - (edit.from?.value.quantity ?? 0);
    moved.set(key, item);
  }
  return [...moved.values()].filter(({ quantity }) => quantity !== 0);
}

/** The edits that did more than move an entry within its list. */
export function entriesChanged(edits: readonly Edit<Named>[]): Edit<Named>[] {
  return edits.filter(({ from, to }) => !dequal(from?.value, to?.value));
}

/** Keys name the things that a difference can touch: "coins", "level", "hp.max", "conditions.dead" or "items.rope|…". */
export function keyOf(field: string, part?: string): string {
  return part === undefined ? field : `${field}.${part}`;
}

export interface Touch {
  readonly key: string;
  /** An entry that came is raised, and one that went is lowered. Other edits and all fields are set. */
  readonly way: "raised" | "lowered" | "set";
}

function touchesIn(step: Step, defaultKind: string): Touch[] {
  const moved = (key: string, by: number): Touch[] => (by === 0 ? [] : [{ key, way: by > 0 ? "raised" : "lowered" }]);
  switch (step.kind) {
    case "amount":
      return moved(step.key, step.to - step.from);
    case "items":
      return itemsMoved(step.edits, defaultKind).flatMap((item) =>
        moved(keyOf("items", stackKey(item, defaultKind)), item.quantity),
      );
    case "list":
      return entriesChanged(step.edits).map((edit) => ({
        key: keyOf(step.field, nameKey(entryOf(edit))),
        way: edit.from && edit.to ? "set" : edit.to ? "raised" : "lowered",
      }));
    case "field":
      return [{ key: keyOf(step.field, step.part), way: "set" }];
  }
}

/** What a difference changes, under the keys that conflicts have. */
export function touchesOf({ ruleset }: Rules, steps: Difference): Touch[] {
  return steps.flatMap((step) => touchesIn(step, ruleset.defaultItemKind));
}

function inPieces({ from, to }: Edit<Item>): Edit<Item> {
  return { from: from && { ...from, value: unbundled(from.value) }, to: to && { ...to, value: unbundled(to.value) } };
}

/** Whether a difference gains its character nothing, so that a player may make it without the GM. */
export function gainsNothing(rules: Rules, steps: Difference): boolean {
  const amounts = amountsOf(rules.ruleset, rules.house);
  return steps.every((step) => {
    if (step.kind === "field") {
      const isLimit = amounts.some(({ key, form }) => key === step.field && form === "pool");
      return step.field === "notes" || (isLimit && Number(step.to) < Number(step.from));
    }
    // Opening a bundle to use a few of its pieces is no gain.
    if (step.kind === "items")
      return itemsMoved(step.edits.map(inPieces), rules.ruleset.defaultItemKind).every(({ quantity }) => quantity < 0);
    return touchesOf(rules, [step]).every(({ key, way }) => {
      // Any other condition may be a benefit.
      if (step.kind === "list") return key === keyOf("conditions", DEAD) && way === "raised";
      return way === (amounts.find((amount) => amount.key === key)?.harmful ? "raised" : "lowered");
    });
  });
}
