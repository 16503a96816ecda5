import * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import { checkOptions, name } from "../../engine/input/fields.ts";
import { didYouMean, findNamed } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { drop } from "../../engine/sheet/effects.ts";
import { quoted } from "../../engine/words.ts";
import { openProject } from "../common/projects.ts";
import { saveModifier } from "./checks.ts";
import { activity, daysAtMost } from "./kit.ts";
import type { Work } from "./sheet.ts";
import { resolveShift, shiftOn } from "./work.ts";

const REST: Work = { name: "Recuperation", progress: 0, goal: 3, activity: "recuperate" };
const DC = 15;

export const recuperate = activity({
  id: "recuperate",
  title: "Recuperate",
  summary: "Rest for three days, then make a DC 15 Constitution save against an injury, disease or poison.",
  rules: [
    "After three days, which need not be in a row, the character makes a Constitution saving throw at DC 15. A success gives one `benefit`: `end` ends an effect that prevents regaining hit points, and `resist` gives advantage on saves against one disease or poison for 24 hours.",
    "A `condition` that ends is taken off the sheet. The GM decides whether it can end this way.",
  ],
  outcomes: ["success", "failure", "progress"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    condition: name
      .optional()
      .meta({ title: "Condition", description: "The injury, disease or poison.", control: "sheet:conditions" }),
    benefit: z
      .enum(["end", "resist"])
      .default("end")
      .meta({ title: "Benefit", description: "End it, or gain advantage on saves against it." }),
    days: daysAtMost,
    ...checkOptions,
  }),
  main: "condition",
  example: { condition: "Festering wound" },

  quote(scene) {
    const { actor } = scene;
    const { condition, benefit } = scene.options;
    const held = condition === undefined ? undefined : findNamed(actor.conditions, condition);
    if (condition !== undefined && held === undefined) {
      const detail = `${actor.name} has no condition ${quoted(condition)}.${didYouMean(condition, actor.conditions)}`;
      return refuse("not-held", detail, "condition");
    }
    const open = openProject(actor, REST.name, "recuperate", "condition");
    if (open instanceof Refusal) return open;
    const shift = shiftOn(scene, open ?? REST);
    const ends = benefit === "end" ? held : undefined;
    return { ...shift, held, ends, claims: ends ? [`that recuperating can end ${ends}`] : [] };
  },

  resolve({ actor, dice, options: { benefit, bonus, advantage } }, plan) {
    if (!plan.finished) return resolveShift({ actor }, plan, { effects: [], result: "" });
    const modifier = saveModifier(actor, "con") + bonus;
    const { success, total } = dice.roll("Constitution save", d20(advantage), { by: actor, modifier, dc: DC });
    const gain =
      benefit === "end"
        ? `is rid of ${plan.held ?? "one effect that prevents regaining hit points"}`
        : `has advantage on saves against ${plan.held ?? "one disease or poison"} for 24 hours`;
    const rested = resolveShift({ actor }, plan, {
      effects: success && plan.ends ? [drop(actor, "conditions", plan.ends)] : [],
      result: `${success ? gain : "is no better"} (${total} against DC ${DC})`,
    });
    return { ...rested, outcome: success ? "success" : "failure", finished: success };
  },
});
