import { hasNamed } from "../../engine/names.ts";
import { mapOrRefusal, Refusal, refuse } from "../../engine/refusal.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import { proceedsOf, type Sale, takeForSale } from "../common/sales.ts";
import { appraiseAll } from "../common/trade.ts";
import type { House } from "./kit.ts";
import { appraiseGoods, priceByLevel, withKind } from "./pricing.ts";
import { KINDS, type TownItem, type TownRoad } from "./sheet.ts";

/** One line to sell. */
export interface Offer extends Sale<TownItem> {
  readonly line: Item;
}

/** One line to buy. */
export interface Want {
  readonly item: TownItem;
  readonly price: Copper;
  readonly claims: readonly string[];
  /** Whether it is in stock, if the GM has said so. */
  readonly inStock: boolean | undefined;
}

export interface Rates {
  readonly shopPercent: number;
  readonly shopMagicPercent: number;
  readonly shopTreasurePercent: number;
}

export function offersOf(seller: TownRoad, lines: readonly Item[], house: House): Offer[] | Refusal {
  const inventory = new Inventory(seller, house.checkSales);
  return mapOrRefusal(lines, (line) => {
    const sale = takeForSale(inventory, line, house, KINDS[0], (item) => priceByLevel(item, house));
    return sale instanceof Refusal ? sale : { ...sale, line };
  });
}

export function wantsOf(
  lines: readonly TownItem[],
  house: House,
  ruled?: boolean | readonly string[],
): Want[] | Refusal {
  const priced = appraiseAll(lines, (line) => appraiseGoods(house, line, "buy"));
  if (priced instanceof Refusal) return priced;
  return mapOrRefusal(priced, ({ goods: item, price, claims }) => {
    const inStock = typeof ruled === "object" ? hasNamed(ruled, item) || undefined : ruled;
    if (item.kind === "magic" && item.level === undefined && inStock === undefined) {
      return refuse("no-level", `Give the level of ${item.name}, which decides whether it is found.`, "buy");
    }
    return { item, price, claims, inStock };
  });
}

function levelsAbove(item: TownItem, market: number): number {
  const { kind, level } = withKind(item);
  return kind === "magic" && level !== undefined ? level - market : Number.NEGATIVE_INFINITY;
}

/** What a market of that level takes of an offer, and pays for it. */
export function saleOf({ pieces }: Offer, market: number, rates: Rates): { sold: TownItem[]; proceeds: Copper } {
  const taken = pieces.filter(({ item }) => levelsAbove(item, market) < 5);
  const percentFor = (item: TownItem): number =>
    item.kind === "treasure"
      ? rates.shopTreasurePercent
      : withKind(item).kind === "magic"
        ? rates.shopMagicPercent
        : rates.shopPercent;
  return { sold: taken.map(({ item }) => item), proceeds: proceedsOf(taken, percentFor) };
}

export function stockOf({ item, inStock }: Want, market: number): "there" | "maybe" | "absent" {
  if (inStock !== undefined) return inStock ? "there" : "absent";
  const above = levelsAbove(item, market);
  return above <= -2 ? "there" : above <= 2 ? "maybe" : "absent";
}
