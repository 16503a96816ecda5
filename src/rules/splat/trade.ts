import * as z from "zod";
import { listOf } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { gainCoins, gainItem, loseItem } from "../../engine/sheet/effects.ts";
import { appraise, describeItem, Pack } from "../../engine/sheet/items.ts";
import { type Copper, copper, formatMoney, worth } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import { activity } from "./kit.ts";
import { item, KINDS, type Splat, type SplatItem } from "./sheet.ts";

interface Lot {
  readonly pieces: SplatItem[];
  readonly price: Copper;
}

function costOf({ cost = 0, quantity }: SplatItem): Copper {
  return copper(cost) * quantity;
}

function sale(pack: Pack<SplatItem>, line: SplatItem): Lot | Refusal {
  const pieces = pack.take(line, "sell");
  if (pieces instanceof Refusal) return pieces;
  let price = 0;
  for (const piece of pieces) {
    const { name, cost, kind = "common" } = piece;
    if (kind !== "common" && kind !== "trade-good") {
      return refuse(
        "not-for-trade",
        `Only common items and trade goods can be sold, and ${name} is of the kind ${kind}.`,
        "sell",
      );
    }
    if (cost === undefined) return refuse("no-price", `${name} has no cost on the sheet, so it has no price.`, "sell");
    price += kind === "common" ? costOf(piece) / 2 : costOf(piece);
  }
  return { pieces, price: Math.floor(price) };
}

/** The trade goods that cover a shortfall, cheapest first, or all of them. */
function payment(who: Splat, pack: Pack<SplatItem>, short: Copper): Lot {
  const goods = who.items.filter(({ kind, cost = 0 }) => kind === "trade-good" && copper(cost) > 0);
  const pieces: SplatItem[] = [];
  let price = 0;
  for (const stack of goods.sort((a, b) => copper(a.cost ?? 0) - copper(b.cost ?? 0))) {
    if (price >= short) break;
    const wanted = Math.ceil((short - price) / copper(stack.cost ?? 0));
    const piece = { ...stack, quantity: Math.min(pack.left(stack), wanted) };
    if (piece.quantity > 0) pieces.push(piece);
    price += costOf(piece);
  }
  return { pieces, price };
}

function describe(verb: string, { pieces, price }: Lot): string[] {
  return pieces.length > 0 ? [`${verb} ${listed(pieces.map(describeItem))} for ${formatMoney(price)}`] : [];
}

export const trade = activity({
  id: "trade",
  title: "Trade",
  summary: "Sell trade goods at full cost and common items at half, and buy common items.",
  rules: [
    "Only during downtime, but not an enterprise. Sales come first, at the cost on the sheet: trade goods fetch all of it and common items half. Common items are bought at cost. Other kinds are refused, and one refused line refuses the whole trade.",
    "Trade goods, such as gems, also serve as payment at full value: when coins fall short, the cheapest are handed over first, and change is given.",
  ],
  outcomes: ["traded"],
  place: "downtime",
  options: z.strictObject({
    sell: listOf(item, LIMITS.lines)
      .default([])
      .meta({ title: "Sell", description: "Items on the sheet. A name is enough.", control: "sheet:items" }),
    buy: listOf(item, LIMITS.lines)
      .default([])
      .meta({ title: "Buy", description: "Items with their cost, unless the price list has them." }),
  }),
  main: "buy",
  example: { sell: [{ name: "Shortsword" }], buy: [{ name: "Rope", quantity: 2, cost: "1 gp" }] },

  quote({ actor, house, options: { sell, buy } }) {
    if (sell.length + buy.length === 0) return refuse("nothing-to-trade", "Name something to buy or to sell.", "buy");
    const pack = new Pack(actor);
    const sold = { pieces: [] as SplatItem[], price: 0 };
    for (const line of sell) {
      const lot = sale(pack, line);
      if (lot instanceof Refusal) return lot;
      sold.pieces.push(...lot.pieces);
      sold.price += lot.price;
    }

    const bought = { pieces: [] as SplatItem[], price: 0 };
    const claims: string[] = [];
    for (const line of buy) {
      const priced = appraise(house.prices, line, "buy", KINDS[0]);
      if (priced instanceof Refusal) return priced;
      const { name, kind = "common" } = priced.item;
      if (kind !== "common") {
        return refuse("not-for-trade", `Only common items can be bought, and ${name} is of the kind ${kind}.`, "buy");
      }
      bought.pieces.push(priced.item);
      bought.price += costOf(priced.item);
      claims.push(...priced.claims);
    }

    const purse = worth(actor.coins) + sold.price;
    const paid = purse < bought.price ? payment(actor, pack, bought.price - purse) : { pieces: [], price: 0 };
    if (purse + paid.price >= bought.price) return { sold, bought, paid, claims };
    const held = `${formatMoney(purse + paid.price)}${sold.price + paid.price > 0 ? ", counting sales and trade goods" : ""}`;
    return refuse("cannot-afford", `${actor.name} needs ${formatMoney(bought.price)} and has ${held}.`, "buy");
  },

  resolve: ({ actor }, { sold, bought, paid }) => ({
    outcome: "traded",
    effects: [
      ...[...sold.pieces, ...paid.pieces].map((piece) => loseItem(actor, piece)),
      gainCoins(actor, sold.price + paid.price - bought.price),
      ...bought.pieces.map((piece) => gainItem(actor, piece)),
    ],
    tell: () => ({
      summary: `${actor.name} ${[...describe("sells", sold), ...describe("hands over", paid), ...describe("buys", bought)].join(", then ")}.`,
      details: { soldCp: sold.price, goodsCp: paid.price, boughtCp: bought.price },
    }),
  }),
});
