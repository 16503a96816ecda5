import * as z from "zod";
import { activity } from "../kit.ts";

export const light = activity({
  id: "light",
  title: "Light left",
  summary: "See how long the light source will last: 1d6 × 10 minutes.",
  rules: ["The light source has 1d6 × 10 minutes left. Night outdoors usually leaves some light to see by."],
  outcomes: ["lit"],
  impersonal: true,
  options: z.strictObject({}),
  example: {},

  resolve({ actor, dice }) {
    const minutes = dice.roll("Light", "1d6*10", { by: actor }).total;
    return {
      outcome: "lit",
      effects: [],
      measures: { minutes },
      tell: () => ({ summary: `${actor.name}'s light has ${minutes} minutes left.`, details: { minutes } }),
    };
  },
});
