import * as z from "zod";
import { d20 } from "../../engine/dice/dice.ts";
import { name } from "../../engine/input/fields.ts";
import { amountsIn } from "../../engine/sheet/character.ts";
import { COPPER_IN } from "../../engine/sheet/money.ts";
import type { Definition } from "../custom/definition.ts";
import { customActivities } from "../custom/index.ts";
import { optional } from "../custom/schema.ts";
import { dcsFor, modifierNamed, type SkillPlay, skillBonus, skillOptions } from "./checks.ts";
import { newContact } from "./contacts.ts";
import { type House, townOptions } from "./kit.ts";
import { localLevel, localWealth } from "./levels.ts";
import { item, sheet, type TownRoad } from "./sheet.ts";

const UNDERCROFT: Definition = {
  title: "Chart the undercroft",
  summary: "Map the tunnels beneath the town, a level at a time.",
  place: "town",
  cost: "5 sp",
  rolls: [{ skill: "Research" }, { skill: "Athletics" }],
  outcomes: [
    { min: 0, outcome: "lost", text: "Your chalk marks lead in a circle.", surges: -1 },
    { min: 1, outcome: "headway", text: "Another passage goes on the map.", progress: 1 },
    { min: 2, outcome: "breakthrough", text: "Two dead ends turn out to be one door.", progress: "1d2+1" },
  ],
  stages: [
    { name: "The cellars", goal: 3, dc: 10 },
    { name: "The drains", goal: 4, dc: 14, reward: { coins: "3d6 gp" } },
    {
      name: "The old vaults",
      goal: 5,
      dc: 18,
      reward: { items: [{ name: "Undercroft map" }], access: ["Undercroft"] },
    },
  ],
};

export const { custom, customRulings } = customActivities<TownRoad, SkillPlay["options"], House>({
  item,
  amounts: amountsIn(sheet),
  places: ["downtime", "town", "road", "anywhere"],
  unit: ["period", "periods"],
  maxSpent: 100,
  lists: { competencies: "Competencies", rituals: "Rituals", temples: "Temples", access: "Access" },
  checkFields: {
    skill: optional(name, "Skill"),
    tier: optional(z.enum(["easy", "moderate", "hard"]), "DC by level", {
      description: "Instead of a fixed DC.",
      advanced: true,
    }),
  },
  options: townOptions,
  checkOptions: skillOptions,
  checkNamed: (skill) => ({ skill }),
  names: ["town", "wealth"],
  valueNamed(scene, name) {
    if (name === "town") return localLevel(scene);
    if (name === "wealth") return localWealth(scene, 1) / COPPER_IN.gp;
    return modifierNamed(scene.actor, name);
  },
  checkIn({ skill, tier }) {
    if (skill === undefined) return undefined;
    return {
      title: skill,
      roll(play, { label, dc = tier && dcsFor(play)[tier] }) {
        const { actor: by, dice, options } = play;
        return dice.roll(label, d20(options.advantage), {
          by,
          dc,
          modifier: skillBonus(play, by, skill) + options.bonus,
        });
      },
    };
  },
  meet: (play, contact) => ({ ...newContact(contact.name, undefined, localLevel(play), play.house), ...contact }),
  examples: [UNDERCROFT],
});
