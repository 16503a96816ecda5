import * as z from "zod";
import { listOf } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { mapOrRefusal, Refusal, refuse } from "../../engine/refusal.ts";
import { type Activity, declareFor } from "../../engine/run/activity.ts";
import type { Rulings, ValuesOf } from "../../engine/run/rulings.ts";
import type { Character, Item, ItemSchema } from "../../engine/sheet/character.ts";
import { gainCoins, gainItem, loseItem } from "../../engine/sheet/effects.ts";
import { Inventory } from "../../engine/sheet/inventory.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { type Copper, formatMoney, type Price, worth } from "../../engine/sheet/money.ts";
import { type Appraisal, appraise, type Listing } from "../../engine/sheet/prices.ts";
import { listed } from "../../engine/words.ts";
import type { PriceRules } from "./prices.ts";
import { capNotes, proceedsOf, sellOption, takeForSale } from "./sales.ts";

/** Items that change hands, and what is paid for them all. */
export interface Lot<T extends Item> {
  readonly items: readonly T[];
  readonly price: Copper;
  readonly claims: readonly string[];
  readonly notes: readonly string[];
}

export function buyOption<Kind extends string>(item: ItemSchema<Kind>): z.ZodDefault<z.ZodArray<ItemSchema<Kind>>> {
  return listOf(item, LIMITS.lines)
    .default([])
    .meta({ title: "Buy", description: "Give each item's cost, unless the price list has it.", control: "for-sale" });
}

export function sell<T extends Item>(
  inventory: Inventory<T>,
  lines: readonly Item[],
  house: PriceRules,
  defaultKind: string,
  percentFor: (item: T) => number,
): Lot<T> | Refusal {
  const sales = mapOrRefusal(lines, (line) => takeForSale(inventory, line, house, defaultKind));
  if (sales instanceof Refusal) return sales;
  return {
    items: sales.flatMap(({ pieces }) => pieces.map(({ item }) => item)),
    price: sales.reduce((sum, { pieces }) => sum + proceedsOf(pieces, percentFor), 0),
    claims: sales.flatMap(({ claims }) => claims),
    notes: sales.flatMap(({ notes, pieces }) => [...notes, ...capNotes(pieces, percentFor)]),
  };
}

/** Prices each line of the option `buy`. If a line must be rounded up to whole bundles, the suggestion keeps the others. */
export function appraiseAll<T extends Item>(
  lines: readonly T[],
  appraiseOne: (line: T) => Appraisal<T> | Refusal,
): Appraisal<T>[] | Refusal {
  return mapOrRefusal(lines, (line, at) => {
    const appraisal = appraiseOne(line);
    if (!(appraisal instanceof Refusal && appraisal.suggestion)) return appraisal;
    const { label, options } = appraisal.suggestion;
    const offer = { label: `Buy ${label}`, options: { buy: lines.with(at, { ...line, ...options }) } };
    return refuse(appraisal.code, appraisal.detail, "buy", offer);
  });
}

export function buy<T extends Item>(
  lines: readonly T[],
  prices: readonly Listing[],
  defaultKind: string,
): Lot<T> | Refusal {
  const priced = appraiseAll(lines, (line) => appraise(prices, line, "buy", defaultKind));
  if (priced instanceof Refusal) return priced;
  return {
    items: priced.map(({ goods }) => goods),
    price: priced.reduce((sum, { price }) => sum + price, 0),
    claims: priced.flatMap(({ claims }) => claims),
    notes: [],
  };
}

/** "sells Rope for 5 sp", or nothing for an empty lot. */
export function describeLot(verb: string, { items, price }: Pick<Lot<Item>, "items" | "price">): string[] {
  return items.length > 0 ? [`${verb} ${listed(items.map(describeItem))} for ${formatMoney(price)}`] : [];
}

export function nothingToTrade(): Refusal {
  return refuse("nothing-to-trade", "Name something to buy or to sell.", "buy");
}

/** What differs between the rule sets that share this `trade`. */
interface Market<R extends Rulings> {
  readonly item: ItemSchema;
  readonly defaultKind: string;
  readonly summary: string;
  /** What sales pay, and where prices come from. */
  readonly rules: readonly string[];
  readonly example: { sell: { name: string }[]; buy: { name: string; quantity?: number; cost?: Price }[] };
  readonly rulings: R;
  /** The percentage of its cost that an item of this kind sells for. */
  salePercent(kind: string, house: ValuesOf<R>): number;
}

/** Buying at cost, and selling at a share of it. The rule set must have the house rules of `priceRulings`. */
export function tradeOf<R extends Rulings>(market: Market<R>): Activity {
  const { item, defaultKind } = market;
  return declareFor<Character, PriceRules>()({
    id: "trade",
    title: "Trade",
    summary: market.summary,
    rules: [
      ...market.rules,
      "Sales are made first. If any line is refused, nothing is traded. An item is sold at the cost on the sheet. If it has none, the price list is used, and failing that the cost in the request. In a campaign, the GM must approve a cost that only the player has stated.",
    ],
    outcomes: ["traded"],
    replaceable: true,
    shop: true,
    options: z.strictObject({ sell: sellOption(item), buy: buyOption(item) }),
    main: "buy",
    example: market.example,
    rulings: market.rulings,

    quote({ actor, house, options }) {
      if (options.sell.length + options.buy.length === 0) return nothingToTrade();
      const percentFor = ({ kind = defaultKind }: Item): number => market.salePercent(kind, house);
      const sold = sell(new Inventory(actor, house.checkSales), options.sell, house, defaultKind, percentFor);
      if (sold instanceof Refusal) return sold;
      const bought = buy(options.buy, house.prices, defaultKind);
      if (bought instanceof Refusal) return bought;
      const held = worth(actor.coins) + sold.price;
      if (held >= bought.price) return { sold, bought, claims: [...sold.claims, ...bought.claims], notes: sold.notes };
      const has = `${formatMoney(held)}${sold.price > 0 ? " after selling" : ""}`;
      return refuse("cannot-afford", `${actor.name} needs ${formatMoney(bought.price)} and has ${has}.`, "buy");
    },

    resolve: ({ actor }, { sold, bought }) => ({
      outcome: "traded",
      effects: [
        ...sold.items.map((piece) => loseItem(actor, piece)),
        gainCoins(actor, sold.price - bought.price),
        ...bought.items.map((piece) => gainItem(actor, piece)),
      ],
      tell: () => ({
        summary: `${actor.name} ${[...describeLot("sells", sold), ...describeLot("buys", bought)].join(", then ")}.`,
        details: { soldCp: sold.price, boughtCp: bought.price },
      }),
    }),
  });
}
