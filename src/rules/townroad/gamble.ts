import * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import { money } from "../../engine/input/fields.ts";
import { refuse, type Suggestion } from "../../engine/refusal.ts";
import { cannotAfford } from "../../engine/run/quote.ts";
import { gainCoins } from "../../engine/sheet/effects.ts";
import { type Copper, formatMoney } from "../../engine/sheet/money.ts";
import { competencyIn, STEMS } from "./competencies.ts";
import { activity, townOptions } from "./kit.ts";
import { localWealth } from "./levels.ts";
import { storyFor } from "./stories.ts";

function wagerOf(sum: Copper): Suggestion {
  return { label: `Wager ${formatMoney(sum)}`, options: { wager: formatMoney(sum) } };
}

export const gamble = activity({
  id: "gamble",
  title: "Gamble",
  summary: "Stake a wager on a d20, and get back a tenth of it for each pip.",
  rules: [
    "The wager is from a fifth of the town's W to 4 W. The character pays it, rolls a d20, and gets back a tenth of the wager for each point rolled. With the Gambling competency, roll two and keep the higher.",
  ],
  outcomes: ["lost", "even", "won"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    wager: money.meta({ title: "Wager", description: "From a fifth of the town's wealth value to four times it." }),
    ...townOptions,
  }),
  main: "wager",
  example: { wager: "2 gp 5 sp", town: "Fallow", townLevel: 3 },

  quote(scene) {
    const { wager } = scene.options;
    const [min, max] = [localWealth(scene, 1 / 5), localWealth(scene, 4)];
    if (wager >= min && wager <= max) {
      const short = cannotAfford(scene.actor, wager);
      return short && !cannotAfford(scene.actor, min)
        ? refuse(short.code, short.detail, undefined, wagerOf(min))
        : { cost: wager };
    }
    const limits = `from ${formatMoney(min)} to ${formatMoney(max)}`;
    return refuse(
      "bad-wager",
      `A wager here is ${limits}, not ${formatMoney(wager)}.`,
      "wager",
      wagerOf(wager < min ? min : max),
    );
  },

  resolve({ actor, dice, options: { wager } }) {
    const edge = competencyIn(actor, STEMS.gambling) ? "advantage" : "normal";
    const { total } = dice.roll("Gambling", d20(edge), { by: actor });
    const payout = Math.floor((wager * total) / 10);
    const net = payout - wager;
    const outcome = net > 0 ? "won" : net < 0 ? "lost" : "even";
    return {
      outcome,
      effects: [gainCoins(actor, payout)],
      tell() {
        const end = net === 0 ? "breaks even" : `${net > 0 ? "wins" : "loses"} ${formatMoney(Math.abs(net))}`;
        return {
          summary: `${storyFor(actor, `gamble ${outcome}`)} ${actor.name} wagers ${formatMoney(wager)}, rolls ${total} and ${end}.`,
          details: { payoutCp: payout, netCp: net },
        };
      },
    };
  },
});
