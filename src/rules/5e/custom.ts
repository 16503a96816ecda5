import * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import type { CheckOptions } from "../../engine/input/fields.ts";
import { checkOptions, name } from "../../engine/input/fields.ts";
import { keyFor, lookUp } from "../../engine/names.ts";
import type { Ability } from "../../engine/sheet/character.ts";
import { ABILITY_NAMES, amountsIn } from "../../engine/sheet/character.ts";
import type { Definition, RollRule } from "../custom/definition.ts";
import { abilityCheck } from "../custom/definition.ts";
import { customActivities } from "../custom/index.ts";
import { ability, optional } from "../custom/schema.ts";
import { checkModifier, modifierNamed, proficiencyBonus, saveModifier } from "./checks.ts";
import { TOOLS } from "./equipment.ts";
import { type House, MAX_DAYS } from "./kit.ts";
import { DAILY_COST } from "./lifestyle.ts";
import { SKILLS } from "./proficiencies.ts";
import type { FifthEdition } from "./sheet.ts";
import { item, sheet } from "./sheet.ts";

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

interface Check {
  readonly ability?: Ability;
  readonly skill?: string;
  readonly tool?: string;
  readonly save?: boolean;
}

/** The ability that the roll names, or else its skill's. */
function abilityOf({ ability, skill }: Check): Ability | undefined {
  return ability ?? (skill === undefined ? undefined : lookUp(SKILLS, skill));
}

function modifierFor(who: FifthEdition, check: Check): number {
  const checked = abilityOf(check) as Ability;
  const applicable = [check.skill, check.tool].filter((proficiency) => proficiency !== undefined);
  return check.save ? saveModifier(who, checked) : checkModifier(who, checked, applicable);
}

function describeCheck(rule: RollRule): string | undefined {
  const check = rule as Check;
  const checked = abilityOf(check);
  if (checked === undefined) return undefined;
  if (check.save) return `${ABILITY_NAMES[checked]} save`;
  const using = [check.skill, check.tool].filter(Boolean).join(" or ");
  return `${ABILITY_NAMES[checked]}${using && ` (${using})`}`;
}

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
  check: {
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
  checked: describeCheck,
  checker: ({ actor: by, dice, options }) => ({
    make: (rule, label, dc) =>
      dice.roll(label, d20(options.advantage), { by, modifier: modifierFor(by, rule as Check) + options.bonus, dc }),
  }),
  examples: [NIGHT_WATCH],
});
