import * as z from "zod";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { gainCoins, gainItem, loseItem } from "../../engine/sheet/effects.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import { type Copper, copper, formatMoney, worth } from "../../engine/sheet/money.ts";
import { sellOption } from "../common/sales.ts";
import { buy, buyOption, describeLot, nothingToTrade, sell } from "../common/trade.ts";
import { activity } from "./kit.ts";
import { item, KINDS, type Splat, type SplatItem } from "./sheet.ts";

/** The trade goods that cover a shortfall, cheapest first, or all of them. */
function payment(who: Splat, inventory: Inventory<SplatItem>, short: Copper): { items: SplatItem[]; price: Copper } {
  const goods = who.items.filter(({ kind, cost = 0 }) => kind === "trade-good" && copper(cost) > 0);
  const pieces: SplatItem[] = [];
  let price = 0;
  for (const stack of goods.sort((a, b) => copper(a.cost ?? 0) - copper(b.cost ?? 0))) {
    if (price >= short) break;
    const wanted = Math.ceil((short - price) / copper(stack.cost ?? 0));
    const piece = { ...stack, quantity: Math.min(inventory.left(stack), wanted) };
    if (piece.quantity > 0) pieces.push(piece);
    price += copper(stack.cost ?? 0) * piece.quantity;
  }
  return { items: pieces, price };
}

/** Refuses the first item that is of none of these kinds. */
function checkKinds(
  items: readonly SplatItem[],
  kinds: readonly string[],
  rule: string,
  option: string,
): Refusal | undefined {
  const barred = items.find(({ kind = "common" }) => !kinds.includes(kind));
  return barred && refuse("not-for-trade", `${rule}, and ${barred.name} is of the kind ${barred.kind}.`, option);
}

export const trade = activity({
  id: "trade",
  title: "Trade",
  summary: "Sell trade goods at full cost and common items at half, and buy common items.",
  rules: [
    "This is not an enterprise. Sales are made first. Trade goods sell for the full cost on the sheet, and common items for half. Common items are bought at cost. Other kinds can't be traded, and if any line is refused, nothing is traded.",
    "If an item has no cost on the sheet, the price list is used, and failing that the cost in the request. In a campaign, the GM must approve a cost that only the player has stated.",
    "Trade goods, such as gems, also serve as payment at full value: when coins fall short, the cheapest are handed over first, and change is given.",
  ],
  shop: true,
  outcomes: ["traded"],
  place: "downtime",
  options: z.strictObject({ sell: sellOption(item), buy: buyOption(item) }),
  main: "buy",
  example: { sell: [{ name: "Shortsword" }], buy: [{ name: "Rope", quantity: 2, cost: "1 gp" }] },

  quote({ actor, house, options }) {
    if (options.sell.length + options.buy.length === 0) return nothingToTrade();
    const inventory = new Inventory(actor, house.checkSales);
    const sold = sell(inventory, options.sell, house, KINDS[0], ({ kind }) => (kind === "trade-good" ? 100 : 50));
    if (sold instanceof Refusal) return sold;
    const bought = buy(options.buy, house.prices, KINDS[0]);
    if (bought instanceof Refusal) return bought;
    const barred =
      checkKinds(sold.items, ["common", "trade-good"], "Only common items and trade goods can be sold", "sell") ??
      checkKinds(bought.items, ["common"], "Only common items can be bought", "buy");
    if (barred) return barred;

    const purse = worth(actor.coins) + sold.price;
    const paid = payment(actor, inventory, bought.price - purse);
    const claims = [...sold.claims, ...bought.claims];
    if (purse + paid.price >= bought.price) return { sold, bought, paid, claims, notes: sold.notes };
    const held = `${formatMoney(purse + paid.price)}${sold.price + paid.price > 0 ? ", counting sales and trade goods" : ""}`;
    return refuse("cannot-afford", `${actor.name} needs ${formatMoney(bought.price)} and has ${held}.`, "buy");
  },

  resolve: ({ actor }, { sold, bought, paid }) => ({
    outcome: "traded",
    effects: [
      ...[...sold.items, ...paid.items].map((piece) => loseItem(actor, piece)),
      gainCoins(actor, sold.price + paid.price - bought.price),
      ...bought.items.map((piece) => gainItem(actor, piece)),
    ],
    tell: () => ({
      summary: `${actor.name} ${[...describeLot("sells", sold), ...describeLot("hands over", paid), ...describeLot("buys", bought)].join(", then ")}.`,
      details: { soldCp: sold.price, goodsCp: paid.price, boughtCp: bought.price },
    }),
  }),
});
