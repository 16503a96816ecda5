import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { gainCoins } from "../../engine/sheet/effects.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { counted } from "../../engine/words.ts";
import { activity, daysSpent } from "./kit.ts";
import { DAILY_COST } from "./lifestyle.ts";
import { isProficient } from "./proficiencies.ts";
import type { Lifestyle } from "./sheet.ts";

export const profession = activity({
  id: "profession",
  title: "Practise a profession",
  summary: "Work for your keep: a modest lifestyle, or better with an organization or Performance.",
  rules: [
    "The work pays for a modest lifestyle. A member of an `organization` that gives employment, such as a temple or a guild, earns a comfortable one. Someone proficient in Performance earns a wealthy one.",
    "Whoever lives better than the work pays for makes up the difference. Whoever lives more cheaply does not keep the rest†.",
  ],
  outcomes: ["modest", "comfortable", "wealthy"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    days: daysSpent,
    organization: z
      .union([z.boolean(), name])
      .optional()
      .meta({ title: "Organization", description: "The temple or guild that employs its member.", gm: true }),
  }),
  main: "days",
  example: { days: 7 },
  rulings: {
    professionKeepsRest: ruling(
      "†",
      "A worker keeps the earnings that their lifestyle does not use",
      z.boolean(),
      false,
    ),
  },

  quote({ actor, options: { days, organization } }) {
    const earned: Lifestyle = isProficient(actor, "Performance") ? "wealthy" : organization ? "comfortable" : "modest";
    return { spends: days, earned, covers: () => DAILY_COST[earned] };
  },

  resolve({ actor, house, options: { days, organization } }, { earned }) {
    const saved = house.professionKeepsRest ? (DAILY_COST[earned] - DAILY_COST[actor.lifestyle]) * days : 0;
    return {
      outcome: earned,
      effects: saved > 0 ? [gainCoins(actor, saved)] : [],
      tell() {
        const employer = typeof organization === "string" ? ` for ${organization}` : "";
        const work = earned === "wealthy" ? "performs" : `works${employer}`;
        const savings = saved > 0 ? `, and saves ${formatMoney(saved)}` : "";
        return {
          summary: `${actor.name} ${work} for ${counted(days, "day")}, which pays for a ${earned} lifestyle${savings}.`,
        };
      },
    };
  },
});
