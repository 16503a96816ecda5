import type * as z from "zod";
import { listOf } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Item, ItemSchema } from "../../engine/sheet/character.ts";
import type { Pack } from "../../engine/sheet/items.ts";
import { isRations } from "../../engine/sheet/items.ts";
import type { Copper, Price } from "../../engine/sheet/money.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";

/** Part of one stack on the sheet, with the cost of one. */
export interface Piece<T extends Item> {
  readonly item: T;
  readonly each: Copper;
}

/** What one line of a sale takes from the sheet. It may span stacks of different cost. */
export interface Sale<T extends Item> {
  readonly pieces: readonly Piece<T>[];
  /** A cost that only the seller has stated. */
  readonly claims: readonly string[];
  readonly notes: readonly string[];
}

/** The option `sell`. A line may be a whole item from the sheet, but the sheet decides its kind and level. */
export function sellOption<Kind extends string>(item: ItemSchema<Kind>): z.ZodDefault<z.ZodArray<ItemSchema<Kind>>> {
  const { cost, kind, level } = item.shape;
  const line = item.extend({
    cost: cost.meta({ title: "Cost, if the sheet has none", description: "The full cost of one.", advanced: true }),
    kind: kind.meta({ ignored: true }),
    level: level.meta({ ignored: true }),
  }) as ItemSchema<Kind>;
  return listOf(line, LIMITS.lines)
    .default([])
    .meta({ title: "Sell", description: "Items on the sheet. A name is enough.", control: "sheet:items" });
}

/** Takes a line from the pack, and prices it by the sheet, else by `listedCost`, else by the line itself. */
export function takeForSale<T extends Item>(
  pack: Pack<T>,
  line: Item,
  listedCost: (item: T) => Price | undefined,
): Sale<T> | Refusal {
  const items = pack.take(line, "sell");
  if (items instanceof Refusal) {
    return isRations(line.name) ? refuse("no-price", "Rations have no cost on the sheet to sell at.", "sell") : items;
  }
  const pieces: Piece<T>[] = [];
  const claims: string[] = [];
  const notes: string[] = [];
  for (const item of items) {
    const known = item.cost ?? listedCost(item);
    const cost = known ?? line.cost;
    if (cost === undefined) {
      return refuse("no-price", `${item.name} has no cost on the sheet. Give its cost to sell it.`, "sell");
    }
    const each = copper(cost);
    pieces.push({ item, each });
    if (known === undefined) claims.push(`selling ${item.name} as worth ${formatMoney(each)}`);
    else if (line.cost !== undefined && copper(line.cost) !== each) {
      const source = item.cost === undefined ? "the price list" : "the sheet";
      notes.push(`${item.name} is valued at the ${formatMoney(each)} on ${source}, not at the cost given.`);
    }
  }
  return { pieces, claims, notes };
}

/** What the pieces fetch when each is paid at a percentage of its cost. It rounds down once. */
export function proceedsOf<T extends Item>(pieces: readonly Piece<T>[], percentFor: (item: T) => number): Copper {
  return Math.floor(pieces.reduce((sum, { item, each }) => sum + each * item.quantity * percentFor(item), 0) / 100);
}
