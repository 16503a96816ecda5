import * as z from "zod";
import { text } from "../../engine/input/fields.ts";
import { COPPER_IN, formatMoney } from "../../engine/sheet/money.ts";
import { counted, sentence } from "../../engine/words.ts";
import { activity, daysSpent } from "./kit.ts";

export const research = activity({
  id: "research",
  title: "Research",
  summary: "Look into a mystery, for 1 gp a day on top of the lifestyle.",
  rules: [
    "Each day costs 1 gp besides the lifestyle. The GM decides whether the information can be found, how many days it takes, and whether it needs any checks. In a campaign the GM writes the findings into the entry.",
  ],
  outcomes: ["researched"],
  place: "downtime",
  spends: 1,
  findings: true,
  options: z.strictObject({ topic: text.meta({ title: "Topic" }), days: daysSpent }),
  main: "topic",
  example: { topic: "the drowned bell", days: 5 },

  quote: ({ options: { days } }) => ({ spends: days, cost: days * COPPER_IN.gp }),

  resolve: ({ actor, options: { topic, days } }) => ({
    outcome: "researched",
    effects: [],
    tell: () => ({
      summary: `${actor.name} spends ${counted(days, "day")} and ${formatMoney(days * COPPER_IN.gp)} researching ${sentence(topic)} The GM says what is found.`,
    }),
  }),
});
