import { findNamed, hasNamed } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { appraise, isRations, Pack } from "../../engine/sheet/items.ts";
import { type Copper, copper } from "../../engine/sheet/money.ts";
import { KINDS, type TownItem, type TownRoad } from "./sheet.ts";

/** A stack from the pack, with what one of it costs. */
interface Piece {
  readonly item: TownItem;
  readonly each: Copper;
}

/** One line to sell. It may span stacks of different cost. */
export interface Offer {
  readonly line: TownItem;
  readonly pieces: readonly Piece[];
}

export interface Want {
  readonly item: TownItem;
  readonly price: Copper;
  readonly claims: readonly string[];
  /** The GM's word on whether it is there. */
  readonly inStock: boolean | undefined;
}

export interface Rates {
  readonly shopPercent: number;
  readonly shopMagicPercent: number;
}

export function offersOf(seller: TownRoad, lines: readonly TownItem[], prices: readonly Item[]): Offer[] | Refusal {
  const pack = new Pack(seller);
  const offers: Offer[] = [];
  for (const line of lines) {
    const stacks = pack.take(line, "sell");
    if (stacks instanceof Refusal) {
      return isRations(line.name)
        ? refuse("no-price", "Rations have no cost on the sheet to sell at.", "sell")
        : stacks;
    }
    const pieces: Piece[] = [];
    for (const item of stacks) {
      const cost = item.cost ?? findNamed(prices, item)?.cost;
      if (cost === undefined) return refuse("no-price", `${item.name} has no cost on the sheet to sell at.`, "sell");
      pieces.push({ item, each: copper(cost) });
    }
    offers.push({ line, pieces });
  }
  return offers;
}

export function wantsOf(
  lines: readonly TownItem[],
  prices: readonly Item[],
  ruled?: boolean | readonly string[],
): Want[] | Refusal {
  const wants: Want[] = [];
  for (const line of lines) {
    const priced = appraise(prices, line, "buy", KINDS[0]);
    if (priced instanceof Refusal) return priced;
    const { item, claims } = priced;
    const inStock = typeof ruled === "object" ? hasNamed(ruled, item) || undefined : ruled;
    if (item.kind === "magic" && item.level === undefined && inStock === undefined) {
      return refuse("no-level", `Give the level of ${item.name}, which decides whether it is found.`, "buy");
    }
    wants.push({ item, price: copper(item.cost) * item.quantity, claims, inStock });
  }
  return wants;
}

function levelsAbove({ kind, level }: TownItem, market: number): number {
  return kind === "magic" && level !== undefined ? level - market : Number.NEGATIVE_INFINITY;
}

/** What a market of that level takes of an offer, and pays for it. */
export function saleOf({ pieces }: Offer, market: number, rates: Rates): { sold: TownItem[]; proceeds: Copper } {
  const sold: TownItem[] = [];
  let hundredths = 0;
  for (const { item, each } of pieces) {
    if (levelsAbove(item, market) >= 5) continue;
    sold.push(item);
    hundredths += each * item.quantity * (item.kind === "magic" ? rates.shopMagicPercent : rates.shopPercent);
  }
  return { sold, proceeds: Math.floor(hundredths / 100) };
}

export function stockOf({ item, inStock }: Want, market: number): "there" | "maybe" | "absent" {
  if (inStock !== undefined) return inStock ? "there" : "absent";
  const above = levelsAbove(item, market);
  return above <= -2 ? "there" : above <= 2 ? "maybe" : "absent";
}
