// How one version of a sheet or a stash differs from another. A log entry stores this, and its `changes`, a waiting
// edit, undo and statements are all made from it.

import { dequal } from "dequal";
import * as z from "zod";
import { count, name } from "../input/fields.ts";
import { type Named, nameKey } from "../names.ts";
import { changedKeys, groupedBy, isRecord, own, withoutUndefined } from "../records.ts";
import {
  type Amount,
  amountHeld,
  amountsOf,
  counterAmount,
  countersOf,
  type Holder,
  maxHeld,
  partOf,
  type Rules,
} from "./amounts.ts";
import { DEAD, type Item, itemOfAnyKind } from "./character.ts";
import { stackKey, unbundled } from "./items.ts";

const amountMoved = z.strictObject({
  kind: z.literal("amount"),
  key: z.string(),
  from: z.number(),
  to: z.number(),
  /** For a purse: how many of each coin were gained or lost. */
  coins: z.strictObject({ gp: z.int(), sp: z.int(), cp: z.int() }).optional(),
  /** The amount was outside its limits before or after, as HP can be. Undo must then ignore those limits. */
  outOfLimits: z.literal(true).optional(),
});

/** An entry of a list, and its index. */
interface Placed<T> {
  at: number;
  value: T;
}

/** One entry of a list, before and after. An entry that was added has no `from`, and one that was removed has no `to`. */
export type Edit<T> = ({ from: Placed<T>; to?: Placed<T> } | { from?: undefined; to: Placed<T> }) & {
  /** The list had the same thing twice, so the two must not be merged when this one is put back. */
  twin?: true;
};

function editOf<T>(value: z.ZodType<T>): z.ZodType<Edit<T>> {
  const placed = z.strictObject({ at: count, value });
  const twin = z.literal(true).optional();
  return z.union([z.strictObject({ from: placed, to: placed.optional(), twin }), z.strictObject({ to: placed, twin })]);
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

/** Pairs the entries of two lists that have the same key, and leaves out those that are unchanged and still in order. */
function editsBetween<T>(before: readonly T[], after: readonly T[], keyOf: (entry: T) => string): Edit<T>[] {
  const [keysBefore, keysAfter] = [before.map(keyOf), after.map(keyOf)];
  const marked = (edit: Edit<T>, key = ""): Edit<T> =>
    [keysBefore, keysAfter].some((keys) => keys.indexOf(key) !== keys.lastIndexOf(key))
      ? { ...edit, twin: true }
      : edit;
  const placed = after.map((value, at) => ({ at, value }));
  const unpaired = groupedBy(placed, ({ at }) => keysAfter[at]);
  const paired = new Set<Placed<T>>();
  const edits: Edit<T>[] = [];
  let lastKept = -1;
  for (const [at, value] of before.entries()) {
    const to = unpaired.get(keysBefore[at])?.shift();
    if (to) paired.add(to);
    if (to && to.at > lastKept && dequal(value, to.value)) lastKept = to.at;
    else edits.push(marked({ from: { at, value }, ...(to && { to }) }, keysBefore[at]));
  }
  for (const to of placed) if (!paired.has(to)) edits.push(marked({ to }, keysAfter[to.at]));
  return edits;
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
  return withoutUndefined({ kind: "field", field, part, from, to });
}

function amountsInField(field: string, { ruleset, house }: Rules): Amount[] {
  return field === "counters"
    ? countersOf(house).map(counterAmount)
    : ruleset.amounts.filter(({ key }) => key === field);
}

function stepsIn(field: string, rules: Rules, before: Holder, after: Holder): Step[] {
  const [from, to] = [own(before, field), own(after, field)];
  if (field === "items") {
    const edits = editsBetween(before.items, after.items, (item) => stackKey(item, rules.ruleset.defaultItemKind));
    return edits.length > 0 ? [{ kind: "items", edits }] : [];
  }
  if (Array.isArray(from) && Array.isArray(to)) {
    const edits = editsBetween<Named>(from, to, nameKey);
    return edits.length > 0 ? [{ kind: "list", field, edits }] : [];
  }
  const amounts = amountsInField(field, rules);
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

function reversedEdit<T>({ from, to, ...rest }: Edit<T>): Edit<T> {
  if (!from) return { from: to, ...rest };
  return to ? { from: to, to: from, ...rest } : { to: from, ...rest };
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

/** The entry after the edit or, if it was removed, before it. */
export function entryOf<T>({ from, to }: Edit<T>): T {
  return from ? (to ?? from).value : to.value;
}

/** How many of each item were gained, however they were stacked. A loss has a negative quantity. */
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
  /** An entry that is added counts as raised, and one that is removed as lowered. Other edits and all fields are set. */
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

/** The things that a difference changes. Their keys are the same as those of a `Conflict`. */
export function touchesOf({ ruleset }: Rules, steps: Difference): Touch[] {
  return steps.flatMap((step) => touchesIn(step, ruleset.defaultItemKind));
}

/** An edit as the loss of the pieces that it starts from, and the gain of those that it ends with. */
function inPieces({ from, to }: Edit<Item>): Edit<Item>[] {
  const opened = ({ at, value }: Placed<Item>): Placed<Item> => ({ at, value: unbundled(value) });
  return [...(from ? [{ from: opened(from) }] : []), ...(to ? [{ to: opened(to) }] : [])];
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
    if (step.kind === "items") {
      return itemsMoved(step.edits.flatMap(inPieces), rules.ruleset.defaultItemKind).every(
        ({ quantity }) => quantity < 0,
      );
    }
    return touchesOf(rules, [step]).every(({ key, way }) => {
      // Any other condition may be a benefit.
      if (step.kind === "list") return key === keyOf("conditions", DEAD) && way === "raised";
      return way === (amounts.find((amount) => amount.key === key)?.harmful ? "raised" : "lowered");
    });
  });
}
