import type * as z from "zod";
import { LIMITS } from "../limits.ts";
import { hasSameName, indexOfNamed, type Named, sameName, withEntry, withEntryAt } from "../names.ts";
import { pastLimit, type Refusal } from "../refusal.ts";
import type { Fields } from "../run/activity.ts";
import type { Ruleset } from "../run/ruleset.ts";
import type { Character, Item } from "./character.ts";
import type { Effect } from "./effects.ts";
import { quantityHeld, restock, stackOf, unbundled } from "./items.ts";
import { deposit, withdraw } from "./money.ts";
import { type Listing, stackAlike } from "./prices.ts";

interface Stacking {
  readonly prices: readonly Listing[];
  readonly defaultKind: string;
}

/** Gains join a stack of the same goods, and pieces that are lost may come out of a bundle. */
function withItem(items: readonly Item[], item: Item, amount: number, stacking: Stacking): [readonly Item[], Item?] {
  const { prices, defaultKind } = stacking;
  const place = stackOf(items, item, defaultKind);
  if (amount > 0) {
    const alike = place < 0 ? stackAlike(items, item, prices, defaultKind) : -1;
    const held = items[alike];
    if (!held) return restock(items, item, amount, defaultKind, place);
    const stack = { ...unbundled(held), quantity: unbundled(held).quantity + unbundled(item).quantity };
    return [items.with(alike, stack), stack];
  }
  const isHeld = (items[place]?.quantity ?? 0) >= -amount || quantityHeld(items, item, defaultKind) >= -amount;
  if (isHeld) return restock(items, item, amount, defaultKind, place);
  const isOpened = (stack: Item): boolean => stackOf([unbundled(stack)], unbundled(item), defaultKind) === 0;
  const opened = items.map((stack) => (isOpened(stack) ? unbundled(stack) : stack));
  return restock(opened, unbundled(item), -unbundled(item).quantity, defaultKind);
}

function rewrite(held: unknown, key: string | undefined, change: (old: unknown) => unknown): unknown {
  if (key === undefined) return change(held);
  const record = (held ?? {}) as Fields;
  const own = Object.hasOwn(record, key) ? key : Object.keys(record).find((name) => sameName(name, key));
  const value = change(own === undefined ? undefined : record[own]);
  const copy = { ...record };
  if (value === undefined) delete copy[own ?? key];
  else copy[own ?? key] = value;
  return copy;
}

/** The field's new value and, for a list, the entry that is new in it. */
function changed(effect: Effect, sheet: Character, stacking: Stacking): [unknown, Named?] {
  const held = (sheet as unknown as Fields)[effect.field];
  switch (effect.kind) {
    case "coins":
      return [
        effect.amount < 0 ? withdraw(sheet.coins, -effect.amount) : deposit(sheet.coins, effect.amount, effect.largest),
      ];
    case "item":
      return withItem(sheet.items, effect.item, effect.amount, stacking);
    case "add":
      return [rewrite(held, effect.key, (old) => Math.round((((old as number) ?? 0) + effect.amount) * 100) / 100)];
    case "set":
      return [rewrite(held, effect.key, () => effect.value)];
    case "put": {
      const list = held as Named[];
      const { entry } = effect;
      return typeof entry === "string" && hasSameName(list, entry) ? [list] : [withEntry(list, entry), entry];
    }
    case "drop": {
      const place = indexOfNamed(held as Named[], effect.name);
      return [place < 0 ? held : withEntryAt(held as Named[], place)];
    }
  }
}

/**
 * Replaces one field of a draft, never changing the old value, which the sheet before shares.
 * The new value meets the sheet's schema, so a returned character is always valid input.
 */
export function apply(
  effect: Effect,
  draft: Character,
  ruleset: Ruleset,
  prices: readonly Listing[] = [],
): Refusal | undefined {
  const [value, entry] = changed(effect, draft, { prices, defaultKind: ruleset.defaultItemKind });
  const schema = ruleset.fields[effect.field] as z.ZodType;
  const fits = Array.isArray(value)
    ? value.length <= LIMITS.list && (entry === undefined || schema.safeParse([entry]).success)
    : schema.safeParse(value).success;
  if (!fits) return pastLimit(`That would take ${draft.name}'s ${effect.field} past what a sheet can hold.`);
  (draft as unknown as Fields)[effect.field] = value;
  return undefined;
}
