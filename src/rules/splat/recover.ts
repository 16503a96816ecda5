import * as z from "zod";
import { names } from "../../engine/input/fields.ts";
import { didYouMean, indexOfNamed } from "../../engine/names.ts";
import { refuse } from "../../engine/refusal.ts";
import { drop } from "../../engine/sheet/effects.ts";
import { COPPER_IN, formatMoney } from "../../engine/sheet/money.ts";
import { listed, quoted } from "../../engine/words.ts";
import { activity } from "./kit.ts";

const FEE = 10 * COPPER_IN.gp;

export const recover = activity({
  id: "recover",
  title: "Recover",
  summary: "Heal one injury free, and each further one for 10 gp.",
  rules: ["This is an enterprise. It heals the injuries named. One is free, and each further one costs 10 gp."],
  outcomes: ["recovered"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    injuries: names
      .default([])
      .meta({ title: "Injuries", description: "Default: the first on the sheet.", control: "sheet:injuries" }),
  }),
  main: "injuries",
  example: {},

  quote({ actor, options: { injuries } }) {
    if (actor.injuries.length === 0) return refuse("not-injured", `${actor.name} has no injuries.`, "injuries");
    const left = [...actor.injuries];
    const healed: string[] = [];
    for (const injury of injuries.length > 0 ? injuries : left.slice(0, 1)) {
      const place = indexOfNamed(left, injury);
      if (place < 0) {
        return refuse(
          "not-injured",
          `${actor.name} has no injury ${quoted(injury)} left to heal.${didYouMean(injury, left)}`,
          "injuries",
        );
      }
      healed.push(...left.splice(place, 1));
    }
    return { healed, cost: (healed.length - 1) * FEE };
  },

  resolve: ({ actor }, { healed, cost }) => ({
    outcome: "recovered",
    effects: healed.map((injury) => drop(actor, "injuries", injury)),
    tell: () => ({
      summary: `${actor.name} recovers from ${listed(healed)}${cost > 0 ? `, for ${formatMoney(cost)}` : ""}.`,
      details: { healed },
    }),
  }),
});
