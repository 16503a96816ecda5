import { allNamed, didYouMean, fold, nameKey, withEntryAt } from "../names.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { listed, quoted } from "../words.ts";
import type { Item } from "./character.ts";
import { copper, formatMoney } from "./money.ts";

/** What gear lists write around "rations". Any other word makes it another item, such as "Ration book". */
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

/** What one of something with this name holds: 20 Arrows for "Arrows (20)", and 7 Rations for "Rations (7 days)". */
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

function sameCost(a: Pick<Item, "cost">, b: Pick<Item, "cost">): boolean {
  return a.cost === undefined || b.cost === undefined ? a.cost === b.cost : copper(a.cost) === copper(b.cost);
}

export function sameTraits(a: Item, b: Item, defaultKind: string | undefined): boolean {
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
  const key = nameKey(item);
  const stacks = items.filter((stack) => nameKey(stack) === key && sameTraits(stack, item, defaultKind));
  return stacks.reduce((sum, stack) => sum + stack.quantity, 0);
}

/** The list with more or fewer of an item, and the stack that holds them if any are left. */
export function restock(
  items: readonly Item[],
  item: Item,
  amount: number,
  defaultKind: string,
  place = stackOf(items, item, defaultKind),
): [readonly Item[], Item?] {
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

/** A stack as it is listed, or as the pieces in it. */
interface StackForm<Held> {
  readonly stack: Held;
  readonly form: Held;
}

function formsByName<Held extends Item>(items: readonly Held[]): Map<string, StackForm<Held>[]> {
  const byName = new Map<string, StackForm<Held>[]>();
  for (const stack of items) {
    const pieces = unbundled(stack);
    for (const form of pieces === stack ? [stack] : [stack, pieces]) {
      const alike = byName.get(fold(form.name));
      if (alike) alike.push({ stack, form });
      else byName.set(fold(form.name), [{ stack, form }]);
    }
  }
  return byName;
}

/** Tracks what the lines of one request take from a character's items, so that nothing is taken twice. */
export class Pack<Held extends Item> {
  /** In pieces, so that a bundle can be taken whole or in part. */
  private readonly taken = new Map<Held, number>();
  private byName?: Map<string, StackForm<Held>[]>;

  /** With `asksWhich`, a line that could mean either of two stacks of different value is refused. */
  constructor(
    private readonly owner: { readonly name: string; readonly items: readonly Held[] },
    private readonly asksWhich = false,
  ) {}

  /** How many of one of the sheet's stacks no line has taken, counted as `form` counts them. */
  left(stack: Held, form: Held = stack): number {
    const pieces = unbundled(stack).quantity;
    return Math.floor(((pieces - (this.taken.get(stack) ?? 0)) * form.quantity) / pieces);
  }

  /** The stacks that a name means, each with the form in which it has that name: "Arrows" may be in "Arrows (20)". */
  private called(name: string): StackForm<Held>[] {
    this.byName ??= formsByName(this.owner.items);
    const alike = this.byName.get(fold(name)) ?? [];
    const whole = alike.filter(({ stack, form }) => form === stack);
    const meant = allNamed(
      whole.map(({ stack }) => stack),
      name,
    );
    return [
      ...whole.filter(({ stack }) => meant.includes(stack)),
      ...alike.filter(({ stack, form }) => form !== stack),
    ];
  }

  /** How many of that name no line has taken. */
  count(name: string): number {
    return this.called(name).reduce((sum, { stack, form }) => sum + this.left(stack, form), 0);
  }

  /** Takes the line from the stacks of that name, in order. If some stacks have the line's `cost`, only they count. */
  take(line: Pick<Item, "name" | "quantity" | "cost">, option: string): Held[] | Refusal {
    const { items, name } = this.owner;
    const named = this.called(line.name);
    if (named.length === 0) {
      return refuse("not-held", `${name} has no ${quoted(line.name)}.${didYouMean(line.name, items)}`, option);
    }
    const priced = line.cost === undefined ? [] : named.filter(({ form }) => sameCost(form, line));
    const stacks = (priced.length > 0 ? priced : named).filter(({ stack, form }) => this.left(stack, form) > 0);
    const held = stacks.reduce((sum, { stack, form }) => sum + this.left(stack, form), 0);
    if (held < line.quantity) {
      return refuse("not-held", `That needs ${line.quantity} × ${line.name}, and ${name} has ${held}.`, option);
    }
    const costs = new Set(
      stacks.flatMap(({ form: { cost } }) => (cost === undefined ? [] : formatMoney(copper(cost)))),
    );
    if (this.asksWhich && costs.size > 1 && line.quantity < held) {
      const choices = listed([...costs].map((cost) => `at ${cost}`));
      return refuse("ambiguous-item", `${name} has ${line.name} ${choices}. Which one? Give its cost.`, option);
    }
    const pieces: Held[] = [];
    let wanted = line.quantity;
    for (const { stack, form } of stacks) {
      const quantity = Math.min(wanted, this.left(stack, form));
      if (quantity === 0) break;
      this.taken.set(stack, (this.taken.get(stack) ?? 0) + (quantity * unbundled(stack).quantity) / form.quantity);
      // Whole bundles stay whole if their pieces would be worth less.
      const bundles = (quantity * stack.quantity) / form.quantity;
      const losesWorth = copper(form.cost ?? 0) * form.quantity < copper(stack.cost ?? 0) * stack.quantity;
      pieces.push(losesWorth && Number.isInteger(bundles) ? { ...stack, quantity: bundles } : { ...form, quantity });
      wanted -= quantity;
    }
    return pieces;
  }
}
