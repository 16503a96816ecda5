import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { keyFor, unusedName } from "../../engine/names.ts";
import { refuse } from "../../engine/refusal.ts";
import { add, addAt, gainXp, put } from "../../engine/sheet/effects.ts";
import { activity } from "./kit.ts";

const TOP_BONUS = 6;

export const train = activity({
  id: "train",
  title: "Train",
  summary: "Spend XP on a level or, at proficiency bonus 6, on a mastery.",
  rules: [
    "This is an enterprise. Below proficiency bonus 6, it spends XP equal to the bonus. The bonus and `level` each go up by 1, and the level is taken in any class.",
    "At bonus 6 there are no more levels. Instead, every 6 XP buys a mastery.",
  ],
  outcomes: ["level", "mastery"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    class: name
      .optional()
      .meta({ title: "Class", description: "Default: the first on the sheet.", control: "sheet:classes" }),
    mastery: name.optional().meta({ title: "Mastery", description: "Only at proficiency bonus 6." }),
  }),
  main: "class",
  example: {},

  quote({ actor: { name, xp, proficiencyBonus }, options }) {
    const atTopBonus = proficiencyBonus >= TOP_BONUS;
    if (options.mastery && !atTopBonus) {
      return refuse(
        "too-soon",
        `A mastery needs proficiency bonus ${TOP_BONUS}, and ${name} has ${proficiencyBonus}.`,
        "mastery",
      );
    }
    if (options.class && atTopBonus && !options.mastery) {
      return refuse(
        "no-more-levels",
        `At proficiency bonus ${TOP_BONUS} there are no more levels. Name a mastery.`,
        "class",
      );
    }
    const needed = Math.min(proficiencyBonus, TOP_BONUS);
    return xp < needed ? refuse("too-little-xp", `${name} needs ${needed} XP and has ${xp}.`) : { atTopBonus, needed };
  },

  resolve({ actor, options }, { atTopBonus, needed }) {
    const paid = gainXp(actor, -needed);
    if (atTopBonus) {
      const mastery = unusedName(actor.masteries, options.mastery ?? "Mastery (to be named)");
      return {
        outcome: "mastery",
        effects: [paid, put(actor, "masteries", mastery)],
        tell: () => ({ summary: `${actor.name} spends ${needed} XP and gains ${mastery}.` }),
      };
    }
    const className = options.class ?? Object.keys(actor.classes)[0];
    const effects = [paid, add(actor, "proficiencyBonus", 1), add(actor, "level", 1)];
    return {
      outcome: "level",
      effects: className ? [...effects, addAt(actor, "classes", keyFor(actor.classes, className), 1)] : effects,
      tell: () => ({
        summary: `${actor.name} spends ${needed} XP and reaches level ${actor.level + 1}${className ? `, training as ${className}` : ""}.`,
      }),
    };
  },
});
