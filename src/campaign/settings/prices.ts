import * as z from "zod";
import { name, price } from "../../engine/input/fields.ts";
import { findNamed, withEntry } from "../../engine/names.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { itemsLike } from "../../engine/sheet/item-search.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { record } from "../log/ledger.ts";
import { operation } from "../operation.ts";
import type { Store } from "../storage/store.ts";
import { changeHouseRules } from "./operations.ts";

function pricesIn({ house }: Store): readonly Item[] {
  return (house.prices ?? []) as Item[];
}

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
    prices: search === undefined ? pricesIn(store) : itemsLike(search, pricesIn(store)),
  }),
});

export const setPrice = operation({
  who: "gm",
  route: "POST /prices",
  summary: "Add one item to the price list, or change its price",
  answer: "Its entry.",
  input: z.strictObject({ name: name.meta({ title: "Item" }), cost: price.meta({ title: "Cost" }) }),
  example: { name: "Rope", cost: "1 gp" },
  run(call, { name: typed, cost }) {
    const list = pricesIn(call.store);
    const item = { quantity: 1, name: typed, ...findNamed(list, typed), cost };
    changeHouseRules(call, { prices: withEntry(list, item) });
    return record(call, {
      kind: "settings",
      title: "Price",
      summary: `${item.name} now costs ${formatMoney(copper(cost))}.`,
    });
  },
});
