import { integer } from "../../engine/input/fields.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { priceRulings } from "../common/prices.ts";
import { tradeOf } from "../common/trade.ts";
import { item, KINDS } from "./sheet.ts";

const rulings = {
  ...priceRulings(item),
  sellPercent: ruling("†", "Share of its cost that an item sells for, %", integer(0, 1_000), 50),
  sellTreasurePercent: ruling("†", "Share of its value that treasure sells for, %", integer(0, 1_000), 100),
};

export const trade = tradeOf({
  item,
  defaultKind: KINDS[0],
  summary: "Buy at cost. Sell treasure at its full value, and other items at half.",
  rules: [
    "It is not a downtime activity. Items are bought at cost. Those of the kind `treasure` sell at their full value†, and others at half†.",
    "No book's prices come with Interlude. The GM pastes a list into the house rule `prices`, or the buyer gives a cost.",
  ],
  example: { sell: [{ name: "Shortbow" }], buy: [{ name: "Torch", quantity: 2, cost: "5 sp" }] },
  rulings,
  salePercent: (kind, house) => (kind === "treasure" ? house.sellTreasurePercent : house.sellPercent),
});
