import type * as z from "zod";
import { listOf } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Item, ItemSchema } from "../../engine/sheet/character.ts";
import type { Inventory } from "../../engine/sheet/inventory.ts";
import { isRations } from "../../engine/sheet/items.ts";
import { type Copper, copper, formatMoney, type Price, wholeCopper } from "../../engine/sheet/money.ts";
import { costOfOne, isListedByTheBag, listingOf } from "../../engine/sheet/prices.ts";
import type { PriceRules } from "./prices.ts";

/** The part of one stack on the sheet that is sold. */
export interface Piece<T extends Item> {
  readonly item: T;
  /** The cost of one, in copper. It may be a fraction. */
  readonly each: number;
  /** What it would cost to buy one, if the price list has these very goods. */
  readonly listed?: number;
}

/** What one line of a sale takes from the sheet. It may span stacks of different cost. */
export interface Sale<T extends Item> {
  readonly pieces: readonly Piece<T>[];
  /** A cost that only the seller has stated. */
  readonly claims: readonly string[];
  readonly notes: readonly string[];
}

/** The option `sell`. A line may be a whole item from the sheet, but the sheet decides its kind and level. */
export function sellOption(item: ItemSchema): z.ZodDefault<z.ZodArray<ItemSchema>> {
  const { cost, kind, level } = item.shape;
  const line = item.extend({
    cost: cost.meta({ title: "Cost, if the sheet has none", description: "The full cost of one.", advanced: true }),
    kind: kind.meta({ ignored: true }),
    level: level.meta({ ignored: true }),
  });
  return listOf(line, LIMITS.lines)
    .default([])
    .meta({ title: "Sell", description: "Items on the sheet. A name is enough.", control: "sheet:items" });
}

/** Takes a line from the inventory. Its cost is the first there is of the sheet's, the list's, `usualCost` and its own. */
export function takeForSale<T extends Item>(
  inventory: Inventory<T>,
  line: Item,
  { prices, checkSales }: PriceRules,
  defaultKind: string,
  usualCost?: (item: T) => Price | undefined,
): Sale<T> | Refusal {
  const mayBePieces = isListedByTheBag(prices, line.name) && inventory.count(line.name) > 1;
  const items = inventory.take(line, "sell");
  if (items instanceof Refusal) {
    return isRations(line.name) ? refuse("no-price", "Rations have no cost on the sheet to sell at.", "sell") : items;
  }
  const pieces: Piece<T>[] = [];
  const claims: string[] = [];
  const notes: string[] = [];
  for (const item of items) {
    const listing = mayBePieces && item.cost === undefined ? undefined : listingOf(prices, item.name);
    const stated = item.cost ?? (listing ? undefined : usualCost?.(item));
    const known = stated === undefined ? listing && costOfOne(listing) : copper(stated);
    const each = known ?? (line.cost === undefined ? undefined : copper(line.cost));
    if (each === undefined) {
      const advice = mayBePieces ? "They may be bags or pieces, so give the cost of one." : "Give its cost to sell it.";
      return refuse("no-price", `${item.name} has no cost on the sheet. ${advice}`, "sell");
    }
    const isListed =
      listing &&
      (item.kind ?? listing.kind ?? defaultKind) === (listing.kind ?? defaultKind) &&
      (item.level ?? listing.level) === listing.level;
    pieces.push({ item, each, listed: checkSales && isListed ? costOfOne(listing) : undefined });
    if (known === undefined) claims.push(`selling ${item.name} as worth ${formatMoney(each)}`);
    else if (line.cost !== undefined && copper(line.cost) !== each) {
      const source = item.cost === undefined ? "the price list" : "the sheet";
      notes.push(`${item.name} is valued at the ${formatMoney(Math.floor(each))} on ${source}, not at the cost given.`);
    }
  }
  return { pieces, claims, notes };
}

/** What one fetches, in hundredths of a copper. Only a GM's rate of over 100% pays more than the listed price. */
function fetchedBy({ each, listed = Infinity }: Piece<Item>, percent: number): number {
  return Math.min(each * percent, listed * Math.max(percent, 100));
}

/** What the pieces fetch when each is paid at a percentage of its cost. It rounds down once. */
export function proceedsOf<T extends Item>(pieces: readonly Piece<T>[], percentFor: (item: T) => number): Copper {
  const hundredths = pieces.map((piece) => fetchedBy(piece, percentFor(piece.item)) * piece.item.quantity);
  return wholeCopper(hundredths.reduce((sum, part) => sum + part, 0) / 100);
}

/** A sentence for each piece whose proceeds are capped by the price list. */
export function capNotes<T extends Item>(pieces: readonly Piece<T>[], percentFor: (item: T) => number): string[] {
  return pieces
    .filter((piece) => fetchedBy(piece, percentFor(piece.item)) < piece.each * percentFor(piece.item))
    .map(({ item }) => `${item.name} sells for no more than its price on the price list.`);
}
