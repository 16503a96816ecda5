import * as z from "zod";
import { addAt, put } from "../../engine/sheet/effects.ts";
import { RESTED } from "./conditions.ts";
import { activity, inTown, townOptions } from "./kit.ts";

const GAINS = { current: ", regains a surge", temporary: ", gains a temporary surge", none: "" };

export const rest = activity({
  id: "rest",
  title: "Rest",
  summary: "Take it easy: a missing surge back, or a temporary one, and advantage to recover.",
  rules: [
    "One missing surge comes back. At the maximum the character gains a temporary surge instead, up to the CON modifier + 2. The condition `rested` gives advantage on Endurance to recover from disease and injury, until the next period has been spent†.",
  ],
  outcomes: ["rested"],
  place: "town",
  spends: 1,
  options: z.strictObject(townOptions),
  example: { town: "Fallow", townLevel: 3 },

  resolve({ actor, options }) {
    const room = actor.surges.temporary < actor.modifiers.con + 2;
    const surge = actor.surges.current < actor.surges.max ? "current" : room ? "temporary" : "none";
    const gained = surge === "none" ? [] : [addAt(actor, "surges", surge, 1)];
    return {
      outcome: "rested",
      effects: [...gained, put(actor, "conditions", RESTED)],
      measures: { surges: gained.length },
      tell: () => ({
        summary: `${actor.name} rests${inTown(options)}${GAINS[surge]} and has advantage on Endurance to recover from disease and injury.`,
      }),
    };
  },
});
