import type * as z from "zod";
import type { Character, Item } from "./character.ts";
import { fastest } from "./compiled.ts";
import type { Effect } from "./effects.ts";
import { alike } from "./items.ts";
import { LIMITS } from "./limits.ts";
import { deposit, withdraw } from "./money.ts";
import { findNamed, hasNamed, indexOfNamed, type Named, withEntry } from "./names.ts";
import { pastLimit, type Refusal } from "./refusal.ts";
import type { Ruleset } from "./ruleset.ts";

type Fields = Record<string, unknown>;

function restock(items: readonly Item[], item: Item, amount: number, usualKind: string): [Item[], Item?] {
  if (amount > 0) {
    const place = items.findIndex((stack) => alike(stack, item, usualKind));
    const held = items[place];
    const stack = held ? { ...held, quantity: held.quantity + amount } : item;
    return [held ? items.with(place, stack) : [...items, stack], stack];
  }
  let wanted = -amount;
  const left = items.flatMap((stack) => {
    if (wanted === 0 || !alike(stack, item, usualKind)) return stack;
    const taken = Math.min(wanted, stack.quantity);
    wanted -= taken;
    return taken === stack.quantity ? [] : { ...stack, quantity: stack.quantity - taken };
  });
  return [left];
}

function rewrite(held: unknown, key: string | undefined, change: (old: unknown) => unknown): unknown {
  if (key === undefined) return change(held);
  const record = held as Fields;
  const own = Object.hasOwn(record, key) ? key : findNamed(Object.keys(record), key);
  const value = change(own === undefined ? undefined : record[own]);
  const copy = { ...record, [own ?? key]: value };
  if (value === undefined) delete copy[own ?? key];
  return copy;
}

/** The field's new value and, for a list, the entry that is new in it. */
function changed(effect: Effect, sheet: Character, usualKind: string): [unknown, Named?] {
  const held = (sheet as unknown as Fields)[effect.field];
  switch (effect.kind) {
    case "coins":
      return [
        effect.amount < 0 ? withdraw(sheet.coins, -effect.amount) : deposit(sheet.coins, effect.amount, effect.largest),
      ];
    case "item":
      return restock(sheet.items, effect.item, effect.amount, usualKind);
    case "add":
      return [rewrite(held, effect.key, (old) => Math.round((((old as number) ?? 0) + effect.amount) * 100) / 100)];
    case "set":
      return [rewrite(held, effect.key, () => effect.value)];
    case "put": {
      const list = held as Named[];
      const { entry } = effect;
      return typeof entry === "string" && hasNamed(list, entry) ? [list] : [withEntry(list, entry), entry];
    }
    case "drop": {
      const place = indexOfNamed(held as Named[], effect.name);
      return [place < 0 ? held : (held as Named[]).toSpliced(place, 1)];
    }
  }
}

/**
 * Replaces one field of a draft, never changing the old value, which the sheet before shares.
 * The new value meets the sheet's schema, so a returned character is always valid input.
 */
export function apply(effect: Effect, draft: Character, ruleset: Ruleset): Refusal | undefined {
  const [value, entry] = changed(effect, draft, ruleset.usualItemKind);
  const schema = fastest(ruleset.fields[effect.field] as z.ZodType);
  const fits = Array.isArray(value)
    ? value.length <= LIMITS.list && (entry === undefined || schema.safeParse([entry]).success)
    : schema.safeParse(value).success;
  if (!fits) return pastLimit(`That would take ${draft.name}'s ${effect.field} past what a sheet can hold.`);
  (draft as unknown as Fields)[effect.field] = value;
  return undefined;
}
