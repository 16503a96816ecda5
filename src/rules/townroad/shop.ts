import * as z from "zod";
import { integer, listOf, names } from "../../engine/input/fields.ts";
import { LIMITS } from "../../engine/limits.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { gainCoins, gainItem, loseItem, payCoins } from "../../engine/sheet/effects.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { type Copper, formatMoney, worth } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import { sellOption } from "../common/sales.ts";
import { availability, contactOption, findContact, isAvailable, recordHelp } from "./contacts.ts";
import { activity, inTown, townOptions } from "./kit.ts";
import { localLevel } from "./levels.ts";
import { offersOf, saleOf, stockOf, wantsOf } from "./market.ts";
import { item } from "./sheet.ts";

interface Line {
  readonly name: string;
  readonly quantity: number;
  readonly result: "sold" | "no-buyer" | "bought" | "not-found";
  readonly cp: Copper;
}

function describeLine(line: Line): string {
  const goods = describeItem(line);
  if (line.result === "no-buyer") return `finds no buyer for ${goods}`;
  if (line.result === "not-found") return `cannot find ${goods}`;
  return `${line.result === "sold" ? "sells" : "buys"} ${goods} for ${formatMoney(line.cp)}`;
}

function sum<T>(list: readonly T[], amount: (entry: T) => number): number {
  return list.reduce((total, entry) => total + amount(entry), 0);
}

export const shop = activity({
  id: "shop",
  title: "Shop",
  summary: "Sell and buy any amount; whether magic items are found depends on the town's level.",
  rules: [
    "It takes one period, however much is bought or sold. Sales are made first. An item sells for 50%† of the cost on the sheet, a magic item for 20%†, and `treasure` for all of it†. A magic item 5 or more levels above the town cannot be sold.",
    "An item with a level is magic, unless its `kind` says otherwise. A magic item whose cost is not given or listed is worth 70 W† of its level. For any other item with no cost on the sheet, the price list is used, and failing that the cost in the request.",
    "Goods that are not magic are always in stock, and so is a magic item at least 2 levels below the town. One from 1 level below to 2 levels above is found on a d20 roll of 10 or more. A higher one is never found. The GM can overrule all of this with `inStock`, for example when a contact knows of an item.",
    "With an available contact, the town's level counts as higher by half their connection†, rounded up. The character's coins and sales must be enough for everything that could be found. The result says what happened to each line.",
  ],
  shop: true,
  outcomes: ["traded", "partial", "nothing"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    sell: sellOption(item),
    buy: listOf(item, LIMITS.lines).default([]).meta({
      title: "Buy",
      control: "for-sale",
      description: "Each with its cost, or a level if it is magic, unless the price list has it.",
    }),
    contact: contactOption("Who knows the better dealers.").optional(),
    inStock: z.union([z.boolean(), names]).optional().meta({
      title: "In stock",
      description: "True if everything is in stock, false if nothing is, or the names of the items that certainly are.",
      gm: true,
      advanced: true,
    }),
    availability,
    ...townOptions,
  }),
  main: "buy",
  example: { sell: [{ name: "Silver locket" }], buy: [{ name: "Rope", cost: "1 gp" }], town: "Fallow", townLevel: 3 },
  rulings: {
    shopPercent: ruling("†", "Share of its cost that a sale pays, %", integer(0, 1_000), 50),
    shopMagicPercent: ruling("†", "Share of its cost that a magic item's sale pays, %", integer(0, 1_000), 20),
    shopTreasurePercent: ruling("†", "Share of its value that treasure sells for, %", integer(0, 1_000), 100),
    shopContactPercent: ruling(
      "†",
      "Share of a contact's connection added to the town's level, %",
      integer(0, 1_000),
      50,
    ),
  },

  quote(scene) {
    const { actor, house, options } = scene;
    const { sell, buy, inStock } = options;
    if (sell.length + buy.length === 0) return refuse("nothing-to-do", "Name something to sell or to buy.", "buy");
    const contact = options.contact === undefined ? undefined : findContact(actor, options.contact);
    if (contact instanceof Refusal) return contact;
    const offers = offersOf(actor, sell, house);
    if (offers instanceof Refusal) return offers;
    const wants = wantsOf(buy, house, inStock);
    if (wants instanceof Refusal) return wants;

    const plain = localLevel(scene);
    const raised = plain + (contact ? Math.ceil((contact.connection * house.shopContactPercent) / 100) : 0);
    for (const market of { roll: [plain, raised], yes: [raised], no: [plain] }[options.availability]) {
      const held = worth(actor.coins) + sum(offers, (offer) => saleOf(offer, market, house).proceeds);
      const needed = sum(wants, (want) => (stockOf(want, market) === "absent" ? 0 : want.price));
      if (needed <= held) continue;
      const has = `${formatMoney(held)}${sell.length > 0 ? " after selling" : ""}`;
      return refuse("cannot-afford", `${actor.name} needs ${formatMoney(needed)} and has ${has}.`, "buy");
    }
    const claims = [...offers, ...wants].flatMap((line) => line.claims);
    return { contact, offers, wants, plain, raised, claims, notes: offers.flatMap(({ notes }) => notes) };
  },

  resolve(play, { contact, offers, wants, plain, raised }) {
    const { actor, dice, house, options } = play;
    const helped = contact && isAvailable(play, contact);
    const market = helped ? raised : plain;
    const effects = helped ? recordHelp(actor, contact) : [];
    const lines: Line[] = [];
    for (const offer of offers) {
      const { name } = offer.pieces[0]?.item ?? offer.line;
      const { sold, proceeds } = saleOf(offer, market, house);
      const quantity = sum(sold, (piece) => piece.quantity);
      const left = offer.line.quantity - quantity;
      effects.push(...sold.map((piece) => loseItem(actor, piece)), gainCoins(actor, proceeds));
      if (quantity > 0) lines.push({ name, quantity, result: "sold", cp: proceeds });
      if (left > 0) lines.push({ name, quantity: left, result: "no-buyer", cp: 0 });
    }
    for (const want of wants) {
      const { name, quantity } = want.item;
      const stock = stockOf(want, market);
      const found =
        stock === "maybe" ? dice.roll(`Finding ${name}`, "1d20", { by: actor, dc: 10 }).success : stock === "there";
      if (found) effects.push(payCoins(actor, want.price), gainItem(actor, want.item));
      lines.push({ name, quantity, result: found ? "bought" : "not-found", cp: found ? want.price : 0 });
    }
    const done = lines.filter(({ result }) => result === "sold" || result === "bought").length;
    return {
      outcome: done === lines.length ? "traded" : done > 0 ? "partial" : "nothing",
      effects,
      tell() {
        const company = contact ? ` ${helped ? "with" : "without"} ${contact.name}` : "";
        return {
          summary: `Shopping${inTown(options)}${company}, ${actor.name} ${listed(lines.map(describeLine))}.`,
          details: { marketLevel: market, lines },
        };
      },
    };
  },
});
