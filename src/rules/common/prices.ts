import * as z from "zod";
import { integer, listOf, price } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { type Ruling, ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import type { ItemSchema } from "../../engine/sheet/character.ts";
import type { Listing } from "../../engine/sheet/prices.ts";

type PriceRulings = { readonly prices: Ruling<Listing[]>; readonly checkSales: Ruling<boolean> };

export type PriceRules = ValuesOf<PriceRulings>;

/** The house rules of every rule set that has trade. */
export function priceRulings(item: ItemSchema, defaults: Listing[] = []): PriceRulings {
  const bundle = integer(2, 1_000_000)
    .optional()
    .meta({ title: "Bundle", description: "How many pieces the cost buys.", advanced: true });
  const listing = item.extend({ cost: price.meta({ title: "Cost" }), bundle });
  return {
    prices: ruling(
      "",
      "Price list, for goods bought or made without a cost",
      listOf(listing, LIMITS.prices).meta({ control: "prices" }),
      defaults,
    ),
    checkSales: ruling(
      "†",
      "Ask which of two items with one name is meant, and never sell for more than the listed price",
      z.boolean(),
      true,
    ),
  };
}
