import type { Item, ItemSchema } from "../../engine/character.ts";
import { listOf, price } from "../../engine/fields.ts";
import { type Ruling, ruling } from "../../engine/rulings.ts";

/** The house rule `prices`, which `appraise` reads. */
export function priceList<Kind extends string>(item: ItemSchema<Kind>): Ruling<Item<Kind>[]> {
  const listing = item.extend({ cost: price.meta({ title: "Cost" }) });
  return ruling("", "Price list, for goods bought or made without a cost", listOf(listing), []) as Ruling<Item<Kind>[]>;
}
