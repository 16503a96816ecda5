// Applies a difference to a sheet or a stash that may have changed since the difference was made.

import { dequal } from "dequal";
import { describeValue } from "../input/describe.ts";
import { indexOfSameName, type Named, nameKey, nameOf, withEntryAt } from "../names.ts";
import { changedKeys, own, valueAt, withKey, withValueAt } from "../records.ts";
import {
  type Amount,
  amountHeld,
  amountWithKey,
  describeAmount,
  fieldHolding,
  fieldOf,
  type Holder,
  maxHeld,
  pathTo,
  type Rules,
} from "./amounts.ts";
import type { Item } from "./character.ts";
import {
  type AmountMoved,
  type Difference,
  type Edit,
  entriesChanged,
  entryOf,
  type FieldSet,
  itemsMoved,
  keyOf,
} from "./difference.ts";
import { describeItem, quantityHeld, restock, stackKey } from "./items.ts";

/** Why a part of a difference cannot be applied. */
export interface Conflict {
  /**
   * - `shortfall`: too little of an amount is left.
   * - `missing`: too few of an item are left.
   * - `changed`: a field or an entry of a list no longer has the value that the difference starts from.
   * - `no-room`: the result is more than a sheet can hold, or is something that it does not have.
   */
  readonly kind: "shortfall" | "missing" | "changed" | "no-room";
  /** What it concerns, as `keyOf` writes it. For `no-room` it is the whole field. */
  readonly key: string;
  /** The words that follow the holder's name in a sentence, such as "has 5 gp, and that takes 70 gp". */
  readonly text: string;
}

/** The list with every entry at its recorded index, or undefined if later changes have touched the same entries. */
function editedInPlace<T>(list: readonly T[], edits: readonly Edit<T>[], keyOf: (entry: T) => string): T[] | undefined {
  const keys = new Set(list.map(keyOf));
  const fits = (edit: Edit<T>): boolean =>
    edit.from ? dequal(list[edit.from.at], edit.from.value) : edit.twin || !keys.has(keyOf(entryOf(edit)));
  if (!edits.every(fits)) return undefined;
  const taken = new Set(edits.map(({ from }) => from?.at));
  const edited = list.filter((_, at) => !taken.has(at));
  const placed = edits.flatMap(({ to }) => to ?? []).sort((a, b) => a.at - b.at);
  for (const { at, value } of placed) edited.splice(at, 0, value);
  return edited;
}

/** The entry with an edit's changes. It is undefined if a part that the edit changes has been changed since. */
function withEdit(held: Named, from: Named, to: Named): Named | undefined {
  if (typeof held === "string" || typeof from === "string" || typeof to === "string") return to;
  const parts = changedKeys(from, to).filter((part) => !dequal(own(from, part), own(to, part)));
  if (parts.some((part) => !dequal(own(held, part), own(from, part)))) return undefined;
  return parts.reduce((entry, part) => withKey(entry, part, own(to, part)), held);
}

/** A sheet or a stash while the steps of a difference are applied to it. */
class Patched<T extends Holder> {
  readonly conflicts: Conflict[] = [];
  result: T;

  constructor(
    private readonly rules: Rules,
    private readonly before: T,
  ) {
    this.result = before;
  }

  private titleOf(field: string): string {
    return String(own(this.rules.ruleset.titles, field) ?? field);
  }

  noRoom(field: string): void {
    this.conflicts.push({ kind: "no-room", key: field, text: `has no room for that in ${this.titleOf(field)}` });
  }

  /** The value is checked because a difference may have come in an imported file. */
  private write(field: string, value: unknown): void {
    const { fields } = this.rules.ruleset;
    const read = Object.hasOwn(fields, field) ? fields[field]?.safeParse(value) : undefined;
    if (read?.success) this.result = withKey(this.result, field, read.data);
    else this.noRoom(field);
  }

  setField({ field, part, from, to }: FieldSet): void {
    const whole = own(this.result, field);
    const held = valueAt(whole, pathTo(part));
    if (dequal(held, from)) {
      this.write(field, withValueAt(whole, pathTo(part), to));
      return;
    }
    const title = `${this.titleOf(field)}${part === undefined ? "" : ` (${part})`}`;
    const now = field === "notes" ? "edited" : `changed to ${describeValue(undefined, held ?? "none")}`;
    this.conflicts.push({ kind: "changed", key: keyOf(field, part), text: `has had ${title} ${now} since` });
  }

  /** Without a move, it only lowers the amount to a maximum that has dropped below it. */
  moveAmount(amount: Amount, move?: AmountMoved): void {
    const held = amountHeld(this.before, amount);
    const { from = held, to = held, coins, outOfLimits } = move ?? {};
    const wanted = held + to - from;
    if (wanted < held && wanted < (outOfLimits ? Math.min(amount.min, to) : amount.min)) {
      const text = `has ${describeAmount(amount, held)}, and that takes ${describeAmount(amount, from - to)}`;
      this.conflicts.push({ kind: "shortfall", key: amount.key, text });
      return;
    }
    const alreadyAbove = held > maxHeld(this.before, amount);
    const limit = Math.max(maxHeld(this.result, amount), outOfLimits ? to : -Infinity, alreadyAbove ? held : -Infinity);
    const total = Math.min(wanted, limit);
    const { gp, sp, cp } = this.result.coins;
    const sameCoins = coins && { gp: gp + coins.gp, sp: sp + coins.sp, cp: cp + coins.cp };
    if (sameCoins && Object.values(sameCoins).every((count) => count >= 0)) this.write("coins", sameCoins);
    else if (total !== amountHeld(this.result, amount)) {
      this.write(fieldOf(amount), fieldHolding(this.result, amount, total));
    }
  }

  editItems(edits: readonly Edit<Item>[]): void {
    const { defaultItemKind } = this.rules.ruleset;
    const inPlace = editedInPlace(this.result.items, edits, (item) => stackKey(item, defaultItemKind));
    if (inPlace) {
      this.write("items", inPlace);
      return;
    }
    let items: readonly Item[] = this.result.items;
    for (const item of itemsMoved(edits, defaultItemKind)) {
      const held = quantityHeld(items, item, defaultItemKind);
      if (held + item.quantity >= 0) items = restock(items, item, item.quantity, defaultItemKind);
      else {
        const taken = describeItem({ name: item.name, quantity: -item.quantity });
        const text = held === 0 ? `no longer has ${taken}` : `has ${held} × ${item.name}, and that takes ${taken}`;
        this.conflicts.push({ kind: "missing", key: keyOf("items", stackKey(item, defaultItemKind)), text });
      }
    }
    this.write("items", items);
  }

  editList(field: string, edits: readonly Edit<Named>[]): void {
    const held = own(this.result, field);
    if (!Array.isArray(held)) {
      this.noRoom(field);
      return;
    }
    const inPlace = editedInPlace<Named>(held, edits, nameKey);
    if (inPlace) {
      this.write(field, inPlace);
      return;
    }
    let list: readonly Named[] = held;
    for (const edit of entriesChanged(edits)) {
      const { from, to } = edit;
      const at = indexOfSameName(list, entryOf(edit));
      const entry = list[at];
      const edited = from && to && entry && withEdit(entry, from.value, to.value);
      if (edited) list = list.with(at, edited);
      else if (!(from && to) && dequal(entry, from?.value)) list = withEntryAt(list, at, to?.value);
      else {
        const [name, title] = [nameOf(entryOf(edit)), this.titleOf(field)];
        const text = entry
          ? `has had ${name} ${from ? "changed in" : "added to"} ${title} since`
          : `no longer has ${name} in ${title}`;
        this.conflicts.push({ kind: "changed", key: keyOf(field, nameKey(name)), text });
      }
    }
    this.write(field, list);
  }
}

/**
 * Amounts and items move by as much as they did, and an amount stops at its upper limit. Anything else changes only if
 * it still has the value that the difference starts from. `result` leaves out the parts that are in `conflicts`.
 */
export function applyDifference<T extends Holder>(
  rules: Rules,
  holder: T,
  steps: Difference,
): { result: T; conflicts: Conflict[] } {
  const patched = new Patched(rules, holder);
  for (const step of steps) {
    if (step.kind === "items") patched.editItems(step.edits);
    else if (step.kind === "list") patched.editList(step.field, step.edits);
    else if (step.kind === "field") patched.setField(step);
  }
  // Amounts go last, because a field may be their limit.
  const moves = steps.filter((step) => step.kind === "amount");
  for (const move of moves) {
    const amount = amountWithKey(rules, move.key);
    if (amount) patched.moveAmount(amount, move);
    else patched.noRoom(move.key);
  }
  for (const amount of rules.ruleset.amounts) {
    if (amount.form === "pool" && !moves.some(({ key }) => key === amount.key)) patched.moveAmount(amount);
  }
  return { result: patched.result, conflicts: patched.conflicts };
}
