import * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import { checkOptions } from "../../engine/input/fields.ts";
import { hasNamed } from "../../engine/names.ts";
import { ABILITY_NAMES } from "../../engine/sheet/character.ts";
import { gainCoins } from "../../engine/sheet/effects.ts";
import { COPPER_IN } from "../../engine/sheet/money.ts";
import { activity, type House } from "./kit.ts";
import type { Splat } from "./sheet.ts";

const JOBS = {
  labor: { ability: "con", does: "hires out as a laborer" },
  guild: { ability: "int", does: "takes piecework from a guild" },
  tips: { ability: "cha", does: "performs for tips" },
} as const;

function isProficient(who: Splat, job: keyof typeof JOBS, house: House): boolean {
  const { proficiencies } = who;
  if (job === "labor") return hasNamed(proficiencies, "Gardener's tools");
  if (job === "guild") return proficiencies.some((tool) => hasNamed(house.artisansTools, tool));
  return (
    hasNamed(proficiencies, "Sleight of Hand") ||
    proficiencies.some((instrument) => hasNamed(house.instruments, instrument) && hasNamed(who.items, instrument))
  );
}

export const freelance = activity({
  id: "freelance",
  title: "Freelance",
  summary: "Work for hire: one check pays its total in silver, or in gold if you are proficient.",
  rules: [
    "This is an enterprise. It pays the check's total in sp, or in gp if the proficiency bonus was added.",
    "`labor` is a CON check, and adds the bonus for proficiency in gardener's tools. `guild` is an INT check, and adds it for any artisan's tool†, carried or not. `tips` is a CHA check, and adds it for Sleight of Hand, or for an instrument† that is also carried.",
  ],
  outcomes: ["paid", "unpaid"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({
    job: z
      .enum(["labor", "guild", "tips"])
      .meta({ title: "Job", description: "Labor uses CON, guild INT and tips CHA." }),
    ...checkOptions,
  }),
  main: "job",
  example: { job: "guild" },

  resolve({ actor, dice, house, options: { job, bonus, advantage } }) {
    const { ability, does } = JOBS[job];
    const proficient = isProficient(actor, job, house);
    const modifier = actor.modifiers[ability] + (proficient ? actor.proficiencyBonus : 0) + bonus;
    const { total } = dice.roll(ABILITY_NAMES[ability], d20(advantage), { by: actor, modifier });
    const coin = proficient ? "gp" : "sp";
    const pay = Math.max(total, 0);
    return {
      outcome: pay > 0 ? "paid" : "unpaid",
      effects: [gainCoins(actor, pay * COPPER_IN[coin], coin)],
      tell: () => ({
        summary: `${actor.name} ${does} and earns ${pay > 0 ? `${pay} ${coin}` : "nothing"}.`,
        details: { proficient, cp: pay * COPPER_IN[coin] },
      }),
    };
  },
});
