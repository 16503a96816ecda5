import * as z from "zod";
import { addAt, put } from "../../engine/sheet/effects.ts";
import { HUNKERED } from "./conditions.ts";
import { activity } from "./kit.ts";

export const hunkerDown = activity({
  id: "hunker-down",
  title: "Hunker down",
  summary: "Shelter and recover: a missing surge back, and advantage against disease, poison and weather.",
  rules: [
    "One missing surge comes back. The condition `hunkered down` gives advantage on Endurance against disease, poison and weather, until the next period has been spent†.",
  ],
  outcomes: ["sheltered"],
  place: "road",
  spends: 1,
  options: z.strictObject({}),
  example: {},

  resolve({ actor }) {
    const surge = actor.surges.current < actor.surges.max ? [addAt(actor, "surges", "current", 1)] : [];
    return {
      outcome: "sheltered",
      effects: [...surge, put(actor, "conditions", HUNKERED)],
      measures: { surges: surge.length },
      tell: () => ({
        summary: `${actor.name} hunkers down${surge.length > 0 ? ", regains a surge" : ""} and has advantage on Endurance against disease, poison and weather.`,
      }),
    };
  },
});
