import { fold, nameKey } from "../names.ts";
import type { Item } from "./character.ts";
import { copper, formatMoney } from "./money.ts";

/** The ways in which gear lists write "rations". With any other word, as in "Ration book", it is another item. */
const RATIONS =
  /^(?:(\d{1,3})(?:x|×|days?(?:of)?)?)?(?:trail|iron|standard)?rations?[,:(]*(?:trail|iron|standard|perday)?[,)(]*(?:[x×]?(\d{1,3})(?:days?|d|uses?)?)?\)?$/;

/** How many rations one item of this name is: 3 for "Rations (3)", 1 for "Rations, trail", and 0 for other items. */
export function rationsIn(name: string): number {
  const match = RATIONS.exec(fold(name));
  return match ? Number(match[1] ?? 1) * Number(match[2] ?? 1) : 0;
}

export function isRations(name: string): boolean {
  return rationsIn(name) > 0;
}

const COUNT = String.raw`([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,5})`;
const PACKED = String.raw`(?:\p{L}+ of |[x×] ?)?${COUNT}(?: ?(?:[x×]|pcs?\.?|pieces))?`;
const BUNDLE = new RegExp(String.raw`^(.*?\S)(?: ?[(\[]${PACKED}[)\]]|, ${PACKED}| [x×] ?${COUNT})$`, "iu");

/** Reads a name that counts its pieces, such as "Arrows (20)", "Iron spikes, 10" or "Torches x6". */
export function bundleIn(name: string): { name: string; size: number } | undefined {
  const [, pieces, ...counts] = BUNDLE.exec(name) ?? [];
  const size = Number(counts.find(Boolean)?.replaceAll(",", ""));
  return pieces && size > 1 && !isRations(name) ? { name: pieces, size } : undefined;
}

/** What one item of this name contains: 20 Arrows for "Arrows (20)", and 7 Rations for "Rations (7 days)". */
export function contentsOf(name: string): { name: string; size: number } {
  return isRations(name) ? { name: "Rations", size: rationsIn(name) } : (bundleIn(name) ?? { name, size: 1 });
}

/** A stack of bundles as its pieces, each with its share of the cost, rounded down. */
export function unbundled<T extends Item>(item: T): T {
  const bundle = bundleIn(item.name);
  // "Rope (50)" may be a length, and with no cost to share out it would sell as fifty ropes.
  if (!bundle || (item.cost === undefined && !bundle.name.endsWith("s"))) return item;
  const pieces = { ...item, name: bundle.name, quantity: item.quantity * bundle.size };
  // Without a cost of their own, the pieces would be priced by a list whose "Ball Bearings" are a whole bag.
  if (item.cost !== undefined) pieces.cost = formatMoney(Math.floor(copper(item.cost) / bundle.size));
  return pieces;
}

export function sameCost(a: Pick<Item, "cost">, b: Pick<Item, "cost">): boolean {
  return a.cost === undefined || b.cost === undefined ? a.cost === b.cost : copper(a.cost) === copper(b.cost);
}

export function sameTraits(a: Item, b: Item, defaultKind: string | undefined): boolean {
  return a.level === b.level && (a.kind ?? defaultKind) === (b.kind ?? defaultKind) && sameCost(a, b);
}

/** Gives a test of whether a stack is one that this item belongs in. */
export function isStackOf(item: Item, defaultKind: string): (stack: Item) => boolean {
  const key = nameKey(item);
  return (stack) => nameKey(stack) === key && sameTraits(stack, item, defaultKind);
}

/** Two items have the same key exactly when they belong in one stack. */
export function stackKey({ name, kind, level, cost }: Item, defaultKind: string): string {
  return [nameKey(name), kind ?? defaultKind, level, cost === undefined ? "" : copper(cost)].join("|");
}

/** How many of an item a list has, in all of its stacks. */
export function quantityHeld(items: readonly Item[], item: Item, defaultKind: string): number {
  return items.filter(isStackOf(item, defaultKind)).reduce((sum, { quantity }) => sum + quantity, 0);
}

/** The list with more of an item or, if `by` is negative, with fewer. */
export function restock(items: readonly Item[], item: Item, by: number, defaultKind: string): readonly Item[] {
  const at = items.findIndex(isStackOf(item, defaultKind));
  const held = items[at];
  if (!held) return by > 0 ? [...items, item] : items;
  const quantity = held.quantity + by;
  if (quantity > 0) return items.with(at, { ...held, quantity });
  // A sheet may list the same thing twice.
  const rest = items.toSpliced(at, 1);
  return quantity === 0 ? rest : restock(rest, item, quantity, defaultKind);
}

export function describeItem({ name, quantity }: Pick<Item, "name" | "quantity">): string {
  return quantity === 1 ? name : `${quantity} × ${name}`;
}
