import { didYouMean, findNamed, fold, indexed, indexOfNamed, sameName } from "../names.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { quoted } from "../words.ts";
import type { Item } from "./character.ts";
import { copper, formatMoney, type Price } from "./money.ts";

export function isRations(name: string): boolean {
  return /^(?:trail|iron)?rations?(?:\(1day\))?$/.test(fold(name));
}

function sameCost(a: Pick<Item, "cost">, b: Pick<Item, "cost">): boolean {
  return a.cost === undefined || b.cost === undefined ? a.cost === b.cost : copper(a.cost) === copper(b.cost);
}

/** Whether two items belong in one stack. */
function alike(a: Item, b: Item, defaultKind?: string): boolean {
  return sameName(a, b) && sameCost(a, b) && a.level === b.level && (a.kind ?? defaultKind) === (b.kind ?? defaultKind);
}

/** The place of the stack that an item belongs in, or -1. */
export function stackOf(items: readonly Item[], item: Item, defaultKind: string): number {
  let place = indexOfNamed(items, item);
  while (place >= 0 && !alike(items[place] as Item, item, defaultKind)) place = indexOfNamed(items, item, place + 1);
  return place;
}

export function describeItem({ name, quantity }: Pick<Item, "name" | "quantity">): string {
  return quantity === 1 ? name : `${quantity} × ${name}`;
}

/** Picks what several lines of one request take out of a pack, so that nothing is taken twice. */
export class Pack<Held extends Item> {
  private readonly taken = new Map<Held, number>();

  constructor(private readonly owner: { readonly name: string; readonly items: readonly Held[] }) {}

  /** How many of one of the sheet's stacks no line has taken. */
  left(stack: Held): number {
    return stack.quantity - (this.taken.get(stack) ?? 0);
  }

  /** The sheet's own stacks that make up the line: of its `cost` if there are such, else in order. */
  take(line: Pick<Item, "name" | "quantity" | "cost">, option: string): Held[] | Refusal {
    const { items, name } = this.owner;
    const named: Held[] = [];
    for (let at = indexOfNamed(indexed(items), line); at >= 0; at = indexOfNamed(items, line, at + 1)) {
      named.push(items[at] as Held);
    }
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

/** Prices something to be bought or made, from the line itself or else from the GM's price list. */
export function appraise<T extends Item>(
  prices: readonly Item[],
  line: T,
  option: string,
  defaultKind?: string,
): Appraisal<T> | Refusal {
  const listed = findNamed(indexed(prices), line);
  const cost = line.cost ?? listed?.cost;
  if (cost === undefined) {
    return refuse("no-price", `Give a cost for ${quoted(line.name)}.${didYouMean(line.name, prices)}`, option);
  }
  const item = { ...line, cost };
  if (listed?.kind !== undefined) item.kind ??= listed.kind;
  if (listed?.level !== undefined) item.level ??= listed.level;
  const backed = listed && alike(item, listed, defaultKind);
  return { item, claims: backed ? [] : [claimOf(item, cost, defaultKind)] };
}
