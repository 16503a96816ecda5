import { LIMITS } from "../../engine/limits.ts";
import type { Refusal } from "../../engine/refusal.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { copper, formatMoney, type Price } from "../../engine/sheet/money.ts";
import { type Appraisal, appraise, appraiseBy, listingOf } from "../../engine/sheet/prices.ts";
import type { House } from "./kit.ts";
import { wealth } from "./levels.ts";
import { KINDS, type TownItem } from "./sheet.ts";

/** An item with a level is magic, unless it says otherwise. */
export function withKind<T extends Pick<Item, "kind" | "level">>(item: T): T {
  return item.kind === undefined && item.level ? { ...item, kind: "magic" } : item;
}

/** What a magic item of that level costs when neither the sheet nor the price list says. */
export function priceByLevel(item: TownItem, house: House): Price | undefined {
  const { kind, level } = withKind(item);
  if (kind !== "magic" || level === undefined) return undefined;
  return formatMoney(Math.min(wealth(level, house, house.magicPrice), copper(LIMITS.amount)));
}

/** Prices something to be bought or made, from the line itself, the price list or its level. */
export function appraiseGoods(house: House, line: TownItem, option: string): Appraisal<TownItem> | Refusal {
  const listed = listingOf(house.prices, line.name);
  // The list's kind stands, unless the line states another.
  if (listed) return appraiseBy(withKind(listed), listed.kind ? line : withKind(line), option, KINDS[0]);
  return appraise(house.prices, { ...withKind(line), cost: line.cost ?? priceByLevel(line, house) }, option, KINDS[0]);
}
