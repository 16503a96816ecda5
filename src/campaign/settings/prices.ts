import * as z from "zod";
import { integer, name, price } from "../../engine/input/fields.ts";
import { findNamed, withEntry } from "../../engine/names.ts";
import { itemOfAnyKind } from "../../engine/sheet/character.ts";
import { itemsLike } from "../../engine/sheet/item-search.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { pricesOf } from "../../engine/sheet/prices.ts";
import { record } from "../log/ledger.ts";
import { operation } from "../operation.ts";
import { changeHouseRules } from "./operations.ts";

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
    return record(call, {
      kind: "settings",
      title: "Price",
      summary: `${item.name} now costs ${formatMoney(copper(item.cost))}${item.bundle ? ` for ${item.bundle}` : ""}.`,
    });
  },
});
