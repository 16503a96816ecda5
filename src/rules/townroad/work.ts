import * as z from "zod";
import { ruling } from "../../engine/run/rulings.ts";
import { gainCoins } from "../../engine/sheet/effects.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { competencyIn, tradeRulings } from "./competencies.ts";
import { activity, inTown, timesWealth, townOptions } from "./kit.ts";
import { localWealth } from "./levels.ts";
import { storyFor } from "./stories.ts";

export const work = activity({
  id: "work",
  title: "Work",
  summary: "Earn the town's wealth value, or twice that with a trade or an art.",
  rules: [
    "Work pays the town's W†. A character with a competency in artisan's tools or in a kind of performance earns twice that. A competency counts if its name contains a word from a list†, such as Smith, Perform or Lute.",
  ],
  outcomes: ["paid"],
  place: "town",
  spends: 1,
  options: z.strictObject(townOptions),
  example: { town: "Fallow", townLevel: 3 },
  rulings: {
    workPay: ruling("†", "Pay for a period of work, in W", timesWealth, 1),
    ...tradeRulings,
  },

  resolve(play) {
    const { actor, house } = play;
    const trade = competencyIn(actor, house.workTrades);
    const pay = localWealth(play, house.workPay * (trade ? 2 : 1));
    return {
      outcome: "paid",
      effects: [gainCoins(actor, pay)],
      tell: () => ({
        summary: `${storyFor(actor, trade ? "skilled work" : "work")} ${actor.name} works${inTown(play.options)} and earns ${formatMoney(pay)}${trade ? `, doubled for ${trade}` : ""}.`,
        details: { cp: pay, skilled: trade !== undefined },
      }),
    };
  },
});
