import { d20 } from "../../engine/dice/dice.ts";
import { type CheckOptions, checkOptions, name } from "../../engine/input/fields.ts";
import { hasNamed } from "../../engine/names.ts";
import { ABILITY_NAMES, amountsIn } from "../../engine/sheet/character.ts";
import { abilityCheck } from "../custom/adapter.ts";
import type { Definition } from "../custom/definition.ts";
import { customActivities } from "../custom/index.ts";
import { ability, optional } from "../custom/schema.ts";
import { type House, modifierNamed } from "./kit.ts";
import { item, type Splat, sheet } from "./sheet.ts";

const WRECKS: Definition = {
  title: "Comb the wrecks",
  summary: "Hire a skiff at low tide and see what the sandbanks give up.",
  cost: "2 gp",
  time: { hours: "1d4+4" },
  rolls: [{ ability: "wis", proficiency: "Navigator's tools" }],
  outcomes: [
    { min: 1, max: 5, outcome: "stranded", text: "The tide comes back before you do.", injuries: ["Marsh cough"] },
    { min: 6, max: 13, outcome: "scrap", text: "Nails, rope and half a bell.", coins: "total sp" },
    {
      min: 14,
      max: 19,
      outcome: "cargo",
      text: "One hold stayed dry.",
      items: [{ name: "Jar of pepper", quantity: "1d3", cost: "4 gp", kind: "trade-good" }],
    },
    { min: 20, outcome: "strongbox", text: "The purser went down with the wages.", coins: "1d6x10 gp" },
  ],
};

export const { custom, customRulings } = customActivities<Splat, CheckOptions, House>({
  item,
  amounts: amountsIn(sheet),
  places: ["downtime", "anywhere"],
  unit: ["enterprise", "enterprises"],
  maxSpent: 1,
  lists: { proficiencies: "Proficiencies", masteries: "Masteries", recipes: "Recipes", injuries: "Injuries" },
  checkFields: {
    ability,
    proficiency: optional(name, "Proficiency", { description: "Having it adds the proficiency bonus." }),
  },
  checkOptions,
  checkNamed: abilityCheck,
  names: ["proficiency"],
  valueNamed: ({ actor }, name) => (name === "proficiency" ? actor.proficiencyBonus : modifierNamed(actor, name)),
  checkIn: ({ ability, proficiency }) =>
    ability && {
      title: ABILITY_NAMES[ability] + (proficiency ? ` (${proficiency})` : ""),
      roll({ actor: by, dice, options }, { label, dc }) {
        const proficient = proficiency !== undefined && hasNamed(by.proficiencies, proficiency);
        const modifier = by.modifiers[ability] + (proficient ? by.proficiencyBonus : 0) + options.bonus;
        return dice.roll(label, d20(options.advantage), { by, modifier, dc });
      },
    },
  // An enterprise gives everything that downtime gives, before its own effects.
  rested: ({ hp, rations, bagCapacity }) => ({
    hp: { current: Math.max(hp.current, hp.max), max: hp.max },
    rations: Math.max(rations, bagCapacity),
  }),
  examples: [WRECKS],
});
