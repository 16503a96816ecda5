import { allNamed, didYouMean, findNamed, fold, nameKey, withEntryAt } from "../names.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { quoted } from "../words.ts";
import type { Item } from "./character.ts";
import { copper, formatMoney, type Price } from "./money.ts";

/** What gear lists write around "rations". Any other word makes it another item, such as "Ration book". */
const RATIONS =
  /^(?:(\d{1,3})(?:x|×|days?(?:of)?)?)?(?:trail|iron|standard)?rations?[,:(]*(?:trail|iron|standard|perday)?[,)(]*(?:[x×]?(\d{1,3})(?:days?)?)?\)?$/;

/** How many rations one item of this name is: 3 for "Rations (3)", 1 for "Rations, trail", and 0 for other items. */
export function rationsIn(name: string): number {
  const match = RATIONS.exec(fold(name));
  return match ? Number(match[1] ?? 1) * Number(match[2] ?? 1) : 0;
}

export function isRations(name: string): boolean {
  return rationsIn(name) > 0;
}

function sameCost(a: Pick<Item, "cost">, b: Pick<Item, "cost">): boolean {
  return a.cost === undefined || b.cost === undefined ? a.cost === b.cost : copper(a.cost) === copper(b.cost);
}

function sameTraits(a: Item, b: Item, defaultKind: string | undefined): boolean {
  return a.level === b.level && (a.kind ?? defaultKind) === (b.kind ?? defaultKind) && sameCost(a, b);
}

/** The index of the stack that an item belongs in, or -1. */
export function stackOf(items: readonly Item[], item: Item, defaultKind: string): number {
  const key = nameKey(item);
  return items.findIndex((stack) => nameKey(stack) === key && sameTraits(stack, item, defaultKind));
}

/** The same for two items exactly when they belong in one stack. */
export function stackKey({ name, kind, level, cost }: Item, defaultKind: string): string {
  return [nameKey(name), kind ?? defaultKind, level, cost === undefined ? "" : copper(cost)].join("|");
}

/** How many of an item a list has, in all of its stacks. */
export function quantityHeld(items: readonly Item[], item: Item, defaultKind: string): number {
  return items.reduce((sum, stack) => sum + (stackOf([stack], item, defaultKind) === 0 ? stack.quantity : 0), 0);
}

/** The list with more or fewer of an item, and the stack that holds them if any are left. */
export function restock(
  items: readonly Item[],
  item: Item,
  amount: number,
  defaultKind: string,
): [readonly Item[], Item?] {
  const place = stackOf(items, item, defaultKind);
  const held = items[place];
  if (!held) return amount > 0 ? [withEntryAt(items, place, item), item] : [items];
  const stack = { ...held, quantity: held.quantity + amount };
  if (stack.quantity > 0) return [withEntryAt(items, place, stack), stack];
  // A sheet may list the same thing twice.
  const rest = withEntryAt(items, place);
  return stack.quantity === 0 ? [rest] : restock(rest, item, stack.quantity, defaultKind);
}

export function describeItem({ name, quantity }: Pick<Item, "name" | "quantity">): string {
  return quantity === 1 ? name : `${quantity} × ${name}`;
}

/** Tracks what the lines of one request take from a character's items, so that nothing is taken twice. */
export class Pack<Held extends Item> {
  private readonly taken = new Map<Held, number>();

  constructor(private readonly owner: { readonly name: string; readonly items: readonly Held[] }) {}

  /** How many of one of the sheet's stacks no line has taken. */
  left(stack: Held): number {
    return stack.quantity - (this.taken.get(stack) ?? 0);
  }

  /** Takes the line from the stacks of that name, in order. If some stacks have the line's `cost`, only they count. */
  take(line: Pick<Item, "name" | "quantity" | "cost">, option: string): Held[] | Refusal {
    const { items, name } = this.owner;
    const named = allNamed(items, line);
    if (named.length === 0) {
      return refuse("not-held", `${name} has no ${quoted(line.name)}.${didYouMean(line.name, items)}`, option);
    }
    const priced = line.cost === undefined ? [] : named.filter((item) => sameCost(item, line));
    const stacks = priced.length > 0 ? priced : named;
    const held = stacks.reduce((sum, stack) => sum + this.left(stack), 0);
    if (held < line.quantity) {
      return refuse("not-held", `That needs ${line.quantity} × ${line.name}, and ${name} has ${held}.`, option);
    }
    const pieces: Held[] = [];
    let wanted = line.quantity;
    for (const stack of stacks) {
      const quantity = Math.min(wanted, this.left(stack));
      if (quantity === 0) continue;
      this.taken.set(stack, (this.taken.get(stack) ?? 0) + quantity);
      pieces.push({ ...stack, quantity });
      wanted -= quantity;
    }
    return pieces;
  }
}

export interface Appraisal<T> {
  /** With whatever the price list adds. */
  readonly item: T & Required<Pick<Item, "cost">>;
  /** What the player asserts that the price list does not back, for a plan's `claims`. */
  readonly claims: string[];
}

/** Kind and level decide what an item sells for and where, so the GM approves them with its price. */
function claimOf({ name, kind, level }: Item, cost: Price, defaultKind: string | undefined): string {
  const traits = [kind !== defaultKind && kind, level !== undefined && `level ${level}`].filter(Boolean);
  return `${name}${traits.length > 0 ? ` (${traits.join(", ")})` : ""} at ${formatMoney(copper(cost))}`;
}

/** The price list's entry for an item. Rations under any name are priced from a listed single ration. */
export function listingOf<T extends Item>(prices: readonly T[], name: string): T | undefined {
  const listed = findNamed(prices, name);
  if (listed || !isRations(name)) return listed;
  const single = prices.find((entry) => rationsIn(entry.name) === 1);
  if (single?.cost === undefined) return undefined;
  return { ...single, name, cost: formatMoney(copper(single.cost) * rationsIn(name)) };
}

/** Prices something to be bought or made, from the line itself or else from the GM's price list. */
export function appraise<T extends Item>(
  prices: readonly Item[],
  line: T,
  option: string,
  defaultKind?: string,
): Appraisal<T> | Refusal {
  const listed = listingOf(prices, line.name);
  const cost = line.cost ?? listed?.cost;
  if (cost === undefined) {
    return refuse("no-price", `Give a cost for ${quoted(line.name)}.${didYouMean(line.name, prices)}`, option);
  }
  const item = { ...line, cost };
  if (listed?.kind !== undefined) item.kind ??= listed.kind;
  if (listed?.level !== undefined) item.level ??= listed.level;
  const backed = listed && sameTraits(item, listed, defaultKind);
  return { item, claims: backed ? [] : [claimOf(item, cost, defaultKind)] };
}
