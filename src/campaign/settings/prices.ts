import * as z from "zod";
import { integer, name, price } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { findNamed, lookUp, withEntry } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Item, itemOfAnyKind } from "../../engine/sheet/character.ts";
import { itemsLike } from "../../engine/sheet/item-search.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { type Listing, listingOf, pricesOf } from "../../engine/sheet/prices.ts";
import type { Entry } from "../contract/entries.ts";
import { writeEntry } from "../log/write.ts";
import { operation } from "../operation.ts";
import type { Store } from "../storage/store.ts";
import { changeHouseRules } from "./house-rules.ts";

export const prices = operation({
  who: "member",
  route: "GET /prices",
  summary: "Read the price list",
  answer: "`prices`, the items that can be bought without giving a cost.",
  input: z.strictObject({
    search: name.optional().meta({ title: "Item", description: "Only items with this in their name." }),
  }),
  reads: true,
  run: ({ store }, { search }) => ({
    prices: search === undefined ? pricesOf(store.house) : itemsLike(search, pricesOf(store.house)),
  }),
});

export const setPrice = operation({
  who: "gm",
  route: "POST /prices",
  summary: "Add one item to the price list, or change its price",
  answer: "Its entry.",
  input: itemOfAnyKind.omit({ quantity: true }).extend({
    cost: price.meta({ title: "Cost" }),
    bundle: integer(2)
      .optional()
      .meta({ title: "Bundle", description: "How many pieces the cost buys.", advanced: true }),
  }),
  example: { name: "Rope", cost: "1 gp" },
  run(call, { name: typed, ...terms }) {
    const list = pricesOf(call.store.house);
    const item = { quantity: 1, name: typed, ...findNamed(list, typed), ...terms };
    changeHouseRules(call, { prices: withEntry(list, item) });
    return writeEntry(call, {
      kind: "settings",
      title: "Price",
      summary: `${item.name} now costs ${formatMoney(copper(item.cost))}${item.bundle ? ` for ${item.bundle}` : ""}.`,
    });
  },
});

/** The prices that a player named in an approved purchase, and that the price list does not have. */
export function pricesToList({ ruleset, house }: Store, { status, settled, activity, options = {} }: Entry): Listing[] {
  const shop = ruleset.activities.find(({ id, shop }) => shop && id === activity);
  const lines = shop && status === "done" && settled && read(shop.options, { buy: lookUp(options, "buy") });
  if (!lines || lines instanceof Refusal) return [];
  return (lines.buy as Item[]).flatMap(({ cost, ...item }) =>
    cost === undefined || listingOf(pricesOf(house), item.name) ? [] : { ...item, cost },
  );
}
