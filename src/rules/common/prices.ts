import { listOf, price } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { type Ruling, ruling } from "../../engine/run/rulings.ts";
import type { Item, ItemSchema } from "../../engine/sheet/character.ts";

/** The house rule `prices`, which `appraise` reads. */
export function priceList<Kind extends string>(
  item: ItemSchema<Kind>,
  defaults: Item<Kind>[] = [],
): Ruling<Item<Kind>[]> {
  const listing = item.extend({ cost: price.meta({ title: "Cost" }) });
  return ruling(
    "",
    "Price list, for goods bought or made without a cost",
    listOf(listing, LIMITS.prices).meta({ control: "prices" }),
    defaults as never[],
  ) as Ruling<Item<Kind>[]>;
}
