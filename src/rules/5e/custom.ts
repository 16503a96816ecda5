import * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import { type CheckOptions, checkOptions, name } from "../../engine/input/fields.ts";
import { keyFor, lookUp } from "../../engine/names.ts";
import { ABILITY_NAMES, amountsIn } from "../../engine/sheet/character.ts";
import { abilityCheck } from "../custom/adapter.ts";
import type { Definition } from "../custom/definition.ts";
import { customActivities } from "../custom/index.ts";
import { ability, optional } from "../custom/schema.ts";
import { checkModifier, modifierNamed, proficiencyBonus, saveModifier } from "./checks.ts";
import { TOOLS } from "./equipment.ts";
import { type House, MAX_DAYS } from "./kit.ts";
import { DAILY_COST } from "./lifestyle.ts";
import { SKILLS } from "./proficiencies.ts";
import { type FifthEdition, item, sheet } from "./sheet.ts";

const NIGHT_WATCH: Definition = {
  title: "Stand the night watch",
  summary: "Five nights on the granary wall, paid by what you stop.",
  spends: 5,
  rolls: [{ skill: "Perception" }],
  outcomes: [
    { min: 1, max: 7, outcome: "robbed", text: "Forty sacks leave under your nose.", contact: "foe" },
    { min: 8, max: 17, outcome: "quiet", text: "Nothing stirs but the rats.", coins: "7 gp" },
    { min: 18, outcome: "caught", text: "You collar the miller's nephew, and the reward.", coins: "4d6+7 gp" },
  ],
};

export const { custom, customRulings } = customActivities<FifthEdition, CheckOptions, House>({
  item,
  amounts: amountsIn(sheet),
  places: ["downtime", "anywhere"],
  unit: ["day", "days"],
  maxSpent: MAX_DAYS,
  days: {
    areSpent: (house) => house.timeIsDowntime,
    costOfLiving: (who, days) => DAILY_COST[who.lifestyle] * days,
  },
  lists: { proficiencies: "Proficiencies", languages: "Languages" },
  checkFields: {
    skill: optional(name, "Skill", { description: "It also gives the ability.", suggestions: Object.keys(SKILLS) }),
    ability,
    tool: optional(name, "Tool", {
      description: "Proficiency with it adds the bonus.",
      suggestions: TOOLS,
      advanced: true,
    }),
    save: optional(z.boolean(), "Saving throw", { advanced: true }),
  },
  checkOptions,
  checkNamed: (name) => (lookUp(SKILLS, name) ? { skill: keyFor(SKILLS, name) } : abilityCheck(name)),
  names: ["proficiency", ...Object.keys(SKILLS)],
  valueNamed: ({ actor }, name) => (name === "proficiency" ? proficiencyBonus(actor) : modifierNamed(actor, name)),
  checkIn({ skill, tool, save, ability = lookUp(SKILLS, skill ?? "") }) {
    if (!ability) return undefined;
    const proficiencies = [skill, tool].filter((each) => each !== undefined);
    const using = proficiencies.length > 0 ? ` (${proficiencies.join(" or ")})` : "";
    return {
      title: ABILITY_NAMES[ability] + (save ? " save" : using),
      roll({ actor: by, dice, options }, { label, dc }) {
        const modifier = save ? saveModifier(by, ability) : checkModifier(by, ability, proficiencies);
        return dice.roll(label, d20(options.advantage), { by, modifier: modifier + options.bonus, dc });
      },
    };
  },
  examples: [NIGHT_WATCH],
});
