import * as z from "zod";
import { set } from "../../engine/sheet/effects.ts";
import { counted, namesOf, verbFor } from "../../engine/words.ts";
import { activity, daysSpent } from "./kit.ts";
import { lifestyle } from "./sheet.ts";

export const live = activity({
  id: "live",
  title: "Live",
  summary: "Let days pass, and pay only for the lifestyle.",
  rules: [
    "Each member pays their own lifestyle for each day. The option `lifestyle` changes it, for these days and later ones.",
  ],
  outcomes: ["lived"],
  who: "party",
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    days: daysSpent,
    lifestyle: lifestyle.optional().meta({ title: "Lifestyle", description: "Default: the sheet's." }),
  }),
  main: "days",
  example: { days: 7 },

  quote: ({ options }) => ({ spends: options.days, lifestyle: options.lifestyle }),

  resolve: ({ party, options: { days, lifestyle } }) => ({
    outcome: "lived",
    effects: lifestyle ? party.map((who) => set(who, "lifestyle", lifestyle)) : [],
    tell: () => ({ summary: `${namesOf(party)} ${verbFor(party, "let")} ${counted(days, "day")} pass.` }),
  }),
});
