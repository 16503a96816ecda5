import { LIMITS } from "../limits.ts";
import { hasSameName, indexOfNamed, sameName, withEntry, withEntryAt } from "../names.ts";
import { isRecord, own, withKey } from "../records.ts";
import { pastLimit, type Refusal } from "../refusal.ts";
import type { Ruleset } from "../run/ruleset.ts";
import { type Character, type Item, listIn } from "./character.ts";
import type { Effect } from "./effects.ts";
import { isStackOf, quantityHeld, restock, unbundled } from "./items.ts";
import { deposit, withdraw } from "./money.ts";
import { indexOfSameGoods, type Listing } from "./prices.ts";

/** A gain joins its own stack, or else a stack that has the same goods under another description. */
function withItemGained(
  items: readonly Item[],
  item: Item,
  prices: readonly Listing[],
  defaultKind: string,
): readonly Item[] {
  const exact = items.findIndex(isStackOf(item, defaultKind));
  const at = exact < 0 ? indexOfSameGoods(items, item, prices, defaultKind) : exact;
  const held = items[at];
  if (!held) return [...items, item];
  const [stack, gained] = exact < 0 ? [unbundled(held), unbundled(item)] : [held, item];
  return items.with(at, { ...stack, quantity: stack.quantity + gained.quantity });
}

/** If too few are held as they are described, bundles of them are opened. */
function withItemLost(items: readonly Item[], item: Item, defaultKind: string): readonly Item[] {
  // The first stack nearly always has enough, and then a long list is searched only once.
  const at = items.findIndex(isStackOf(item, defaultKind));
  const held = items[at];
  if (held && held.quantity > item.quantity)
    return items.with(at, { ...held, quantity: held.quantity - item.quantity });
  if (quantityHeld(items, item, defaultKind) >= item.quantity) return restock(items, item, -item.quantity, defaultKind);
  const pieces = unbundled(item);
  const holdsPieces = isStackOf(pieces, defaultKind);
  const opened = items.map((stack) => (holdsPieces(unbundled(stack)) ? unbundled(stack) : stack));
  return restock(opened, pieces, -pieces.quantity, defaultKind);
}

/** Changes a whole value or, if it is a record and `name` is given, the key that has that name in any spelling. */
function rewritten(held: unknown, name: string | undefined, change: (old: unknown) => unknown): unknown {
  if (name === undefined) return change(held);
  const record = isRecord(held) ? held : {};
  const key = Object.hasOwn(record, name) ? name : (Object.keys(record).find((each) => sameName(each, name)) ?? name);
  return withKey(record, key, change(own(record, key)));
}

/** The value that an effect gives to its field. */
function valueAfter(effect: Effect, sheet: Character, prices: readonly Listing[], defaultKind: string): unknown {
  switch (effect.kind) {
    case "coins":
      return effect.amount < 0
        ? withdraw(sheet.coins, -effect.amount)
        : deposit(sheet.coins, effect.amount, effect.largest);
    case "item":
      return effect.amount > 0
        ? withItemGained(sheet.items, effect.item, prices, defaultKind)
        : withItemLost(sheet.items, effect.item, defaultKind);
    case "add":
      return rewritten(
        own(sheet, effect.field),
        effect.key,
        (old) => Math.round((Number(old ?? 0) + effect.amount) * 100) / 100,
      );
    case "set":
      return rewritten(own(sheet, effect.field), effect.key, () => effect.value);
    case "put": {
      const list = listIn(sheet, effect.field);
      // A plain name that is already listed keeps its spelling.
      return typeof effect.entry === "string" && hasSameName(list, effect.entry) ? list : withEntry(list, effect.entry);
    }
    case "drop": {
      const list = listIn(sheet, effect.field);
      const at = indexOfNamed(list, effect.name);
      return at < 0 ? list : withEntryAt(list, at);
    }
  }
}

/** Whether a field's schema accepts its new value. A list may be long, so only the entry that changed is checked. */
function fits({ fields }: Ruleset, draft: Character, field: string, value: unknown): boolean {
  const accepts = (checked: unknown): boolean => fields[field]?.safeParse(checked).success === true;
  if (!Array.isArray(value)) return value === own(draft, field) || accepts(value);
  const before = listIn(draft, field);
  const changed = value.find((entry, at) => entry !== before[at]);
  return value.length <= LIMITS.list && (changed === undefined || accepts([changed]));
}

/**
 * Replaces one field of a draft. The old value is left as it was, because the original sheet shares it. An effect
 * is refused if the sheet's schema would not accept the result, so a returned character is always valid input.
 */
export function apply(
  effect: Effect,
  draft: Character,
  ruleset: Ruleset,
  prices: readonly Listing[] = [],
): Refusal | undefined {
  const value = valueAfter(effect, draft, prices, ruleset.defaultItemKind);
  if (!fits(ruleset, draft, effect.field, value)) {
    return pastLimit(`That would take ${draft.name}'s ${effect.field} past what a sheet can hold.`);
  }
  Reflect.set(draft, effect.field, value);
  return undefined;
}
