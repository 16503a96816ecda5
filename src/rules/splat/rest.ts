import * as z from "zod";
import { refuse } from "../../engine/refusal.ts";
import { gainRations, heal } from "../../engine/sheet/effects.ts";
import { namesOf, verbFor } from "../../engine/words.ts";
import { activity } from "./kit.ts";

export const rest = activity({
  id: "rest",
  title: "Rest",
  summary: "Ten quiet minutes and a meal restore all HP.",
  rules: [
    "Ten minutes or more without exertion bring HP to the maximum. Each character eats one ration, unless another meal is at hand. Nobody can rest without food.",
  ],
  outcomes: ["rested"],
  who: "party",
  options: z.strictObject({
    otherMeal: z
      .boolean()
      .default(false)
      .meta({ title: "Another meal is at hand", description: "No ration is eaten.", gm: true }),
  }),
  example: {},

  quote({ party, options: { otherMeal } }) {
    const hungry = otherMeal ? undefined : party.find((who) => who.rations < 1);
    return hungry
      ? refuse("no-food", `A rest needs 1 ration or another meal, and ${hungry.name} has ${hungry.rations}.`)
      : {};
  },

  resolve: ({ party, options: { otherMeal } }) => ({
    outcome: "rested",
    effects: party.flatMap((who) => (otherMeal ? [heal(who)] : [heal(who), gainRations(who, -1)])),
    time: { minutes: 10 },
    tell: () => ({
      summary: `${namesOf(party)} ${verbFor(party, "rest")} over ${otherMeal ? "a meal" : "a ration"}, back to full HP.`,
    }),
  }),
});
