import * as operations from "../../../campaign/operations.ts";
import { copper, formatMoney } from "../../../engine/sheet/money.ts";
import { quoted } from "../../../engine/words.ts";
import { takeAmounts } from "../../command/amounts.ts";
import { posted } from "../posting.ts";
import { verb } from "../verb.ts";

export const prices = verb({
  id: "prices",
  synonyms: ["price", "cost", "how much is", "shop", "market", "price list"],
  summary: "Look something up in the price list.",
  example: "prices rope",
  options: operations.prices.input,
  main: "search",
  phrase(words) {
    for (const filler of [
      ["of", "for"],
      ["a", "an"],
    ])
      words.takeFirst(...filler);
    return { search: words.takeText()?.replace(/\?$/, "") };
  },
  async run(chat, options) {
    const found = (await chat.call("prices", options)).prices;
    const lines = found.map(({ name, cost = 0 }) => `${name}: ${formatMoney(copper(cost))}`);
    const nothing = `The price list has ${options.search ? `no ${quoted(options.search)}` : "nothing yet"}. Give a price when you buy, as in: buy rope for 1gp`;
    return {
      title: "Prices",
      text: lines.length === 0 ? nothing : undefined,
      sections: [{ heading: "For one", lines }],
      aside: true,
    };
  },
});

const TO_THE_LIST = ["to the price list", "to price list", "to the shop", "to shop", "to prices"];

export const price = verb({
  id: "price",
  synonyms: ["set price", "add"],
  summary: "Put an item on the price list, or change its price.",
  example: "price Rope 1gp",
  options: operations.setPrice.input,
  main: "name",
  gm: true,
  fits(words, _chat, word) {
    if (word === "add" && !words.take(...TO_THE_LIST)) return false;
    return words.isEmpty || takeAmounts(words, ["coins"], { onlyAtEnd: true }).coins !== undefined;
  },
  phrase(words) {
    words.take(...TO_THE_LIST);
    const { coins } = takeAmounts(words, ["coins"], { onlyAtEnd: true });
    words.takeFirst("of", "for");
    words.takeLast("to", "is");
    return { cost: coins, name: words.takeText() };
  },
  run: async (chat, options) => posted(chat, await chat.call("setPrice", options)),
});
