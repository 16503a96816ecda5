import * as z from "zod";
import * as operations from "../../../campaign/operations.ts";
import { name, price as priceField } from "../../../engine/input/fields.ts";
import { copper, formatMoney } from "../../../engine/sheet/money.ts";
import { quoted } from "../../../engine/words.ts";
import { packsOf } from "../../../rules/packs.ts";
import { badCommand, typedValue } from "../../command/terms.ts";
import { activityIn, activityRequest } from "../activities.ts";
import { intent, perform } from "../chat.ts";
import { characterOption, listing, verb } from "../verb.ts";
import { adjustment, adjustmentOptions, asLoss } from "./adjustments.ts";

// A line that says what to buy, or what to sell at the rules' price, is read as the rule set's own activity.

export const buy = verb({
  id: "buy",
  summary: "Choose something from the price list to buy.",
  patterns: ["buy [for <character>]"],
  example: "buy 3 torches",
  options: characterOption,
  run: (_, { character }) => ({ offer: "do-buy", character }),
});

export const sell = verb({
  id: "sell",
  summary: "Choose something to sell, or sell for a price that the GM approves.",
  patterns: ["sell <items> for <money:coins> [total]", "sell <items> for <money:each> each"],
  example: "sell Silver idol for 100gp",
  options: adjustmentOptions
    .pick({ items: true, coins: true, character: true })
    .extend({ each: priceField.optional().meta({ title: "Price of each" }) }),
  run(chat, { coins, each, items, character }) {
    if (!items) return { offer: "do-sell", character };
    const count = items.reduce((all, { quantity }) => all + quantity, 0);
    const sum = each === undefined ? coins : formatMoney(count * copper(each));
    if (sum !== undefined)
      return adjustment(chat, { ...asLoss({ items, character }), coins: sum, note: "Sold for an agreed price." });
    return activityRequest(
      chat,
      activityIn(chat.call, "trade", ({ shop }) => shop),
      {
        options: { sell: items },
        request: { character },
      },
    );
  },
});

export const prices = verb({
  id: "prices",
  summary: "Look something up in the price list.",
  patterns: ["prices [of|for] <name:search>"],
  example: "prices rope",
  options: operations.prices.input,
  run({ call }, options) {
    const lines = perform(call, "prices", options).prices.map(
      ({ name, cost, bundle }) => `${name}${bundle ? ` (${bundle})` : ""}: ${formatMoney(copper(cost))}`,
    );
    const nothing = `The price list has ${options.search ? `no ${quoted(options.search)}` : "nothing yet"}. Give a price when you buy, as in: buy rope for 1gp`;
    return { title: "Prices", ...listing("For one", lines, nothing) };
  },
});

export const price = verb({
  id: "price",
  summary: "Put an item on the price list, or change its price.",
  patterns: ["price <name> [at] <money:cost>"],
  example: "price Lantern 5gp",
  options: operations.setPrice.input.partial({ name: true, cost: true }),
  gm: true,
  run: (_, { name, cost, ...details }) =>
    name === undefined || cost === undefined
      ? { offer: "set-price", answers: { name, cost } }
      : intent("setPrice", { name, cost, ...details }),
});

export const pack = verb({
  id: "pack",
  summary: "See the packs of activities that come with the rules, or add one.",
  patterns: [["pack add [<name:pack>]", { add: true }], "pack <name:pack>"],
  options: z.strictObject({
    pack: name.optional().meta({ title: "Pack", description: "Its title." }),
    add: z.boolean().optional().meta({ title: "Add it", description: "Default: only show what it would change." }),
  }),
  gm: true,
  run({ call }, { pack: title = packsOf(call.store.ruleset)[0]?.title, add }) {
    if (title === undefined) {
      throw badCommand(
        `${call.store.ruleset.title} comes with no pack. Add a pack's file on the board, under House rules.`,
      );
    }
    if (add) return intent("addPack", { pack: title });
    const preview = perform(call, "previewPack", { pack: title });
    return {
      title: preview.title,
      text: preview.description,
      sections: [
        { heading: "Adds", lines: preview.adds },
        { heading: "Replaces", lines: preview.replaces },
      ],
      buttons: [{ label: "Add it", command: `pack add ${typedValue(preview.title)}` }],
      aside: true,
    };
  },
});
