import { allNamed, didYouMean, fold } from "../names.ts";
import { groupedBy } from "../records.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { listed, quoted } from "../words.ts";
import type { Item } from "./character.ts";
import { sameCost, unbundled } from "./items.ts";
import { copper, formatMoney } from "./money.ts";

/** One way to count a stack: as the sheet lists it, such as 1 × "Arrows (20)", or as its pieces, 20 × "Arrows". */
interface StackForm<Held> {
  readonly stack: Held;
  readonly form: Held;
}

function formsOf<Held extends Item>(stack: Held): StackForm<Held>[] {
  return [...new Set([stack, unbundled(stack)])].map((form) => ({ stack, form }));
}

/** Tracks what the lines of one request take from a character's items, so that nothing is taken twice. */
export class Inventory<Held extends Item> {
  /** How much of each stack has been taken. It counts pieces, so that a bundle can be taken whole or in part. */
  private readonly taken = new Map<Held, number>();
  private byName?: Map<string, StackForm<Held>[]>;

  /** With `asksWhich`, a line that could mean either of two stacks of different value is refused. */
  constructor(
    private readonly owner: { readonly name: string; readonly items: readonly Held[] },
    private readonly asksWhich = false,
  ) {}

  /** How much of a stack has not been taken yet, counted as `form` counts it. */
  left(stack: Held, form: Held = stack): number {
    const pieces = unbundled(stack).quantity;
    return Math.floor(((pieces - (this.taken.get(stack) ?? 0)) * form.quantity) / pieces);
  }

  /** The stacks that a name means, each with the form in which it has that name: "Arrows" may be in "Arrows (20)". */
  private called(name: string): StackForm<Held>[] {
    this.byName ??= groupedBy(this.owner.items.flatMap(formsOf), ({ form }) => fold(form.name));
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

  /** How many items of that name have not been taken yet. */
  count(name: string): number {
    return this.called(name).reduce((sum, { stack, form }) => sum + this.left(stack, form), 0);
  }

  /** Takes the line from the stacks of that name, in order. If some stacks have the line's `cost`, only they count. */
  take(line: Pick<Item, "name" | "quantity" | "cost">, option?: string): Held[] | Refusal {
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
