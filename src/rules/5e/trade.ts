import { integer } from "../../engine/input/fields.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { tradeOf } from "../common/trade.ts";
import { item, KINDS } from "./sheet.ts";

export const trade = tradeOf({
  item,
  defaultKind: KINDS[0],
  summary: "Buy at cost. Sell equipment at half, and trade goods and valuables at their full value.",
  rules: [
    "It takes no days. Items are bought at cost. Equipment sells at half its cost, and items of the kinds `trade-good` and `valuable` at all of it. Magic items sell at half†.",
    "The default price list is the equipment of SRD 5.2.1. The house rule `prices` replaces it.",
  ],
  example: { sell: [{ name: "Garnet" }], buy: [{ name: "Rope" }, { name: "Rations", quantity: 5 }] },
  rulings: {
    sellMagicPercent: ruling("†", "Share of its value that a magic item sells for, %", integer(0, 1_000), 50),
  },
  salePercent: (kind, house) => (kind === "magic" ? house.sellMagicPercent : kind === "equipment" ? 50 : 100),
});
