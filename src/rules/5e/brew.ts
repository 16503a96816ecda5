import * as z from "zod";
import { gainItem } from "../../engine/sheet/effects.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { type Copper, formatMoney } from "../../engine/sheet/money.ts";
import { counted } from "../../engine/words.ts";
import { POTION_OF_HEALING } from "./equipment.ts";
import { activity, daysSpent } from "./kit.ts";
import { requireProficiency } from "./proficiencies.ts";

const MATERIALS: Copper = 2_500;

export const brew = activity({
  id: "brew",
  title: "Brew",
  summary: "Brew a Potion of Healing each day, from 25 gp of materials.",
  rules: [
    "It needs proficiency with the Herbalism Kit. Each day makes one Potion of Healing from 25 gp of raw materials.",
  ],
  outcomes: ["brewed"],
  place: "downtime",
  spends: 1,
  options: z.strictObject({ days: daysSpent.meta({ title: "Days", description: "One for each potion." }) }),
  main: "days",
  example: { days: 1 },

  quote: ({ actor, options: { days } }) =>
    requireProficiency([actor], "Herbalism Kit") ?? { spends: days, cost: days * MATERIALS },

  resolve({ actor, options: { days } }) {
    const potions = { ...POTION_OF_HEALING, quantity: days };
    return {
      outcome: "brewed",
      effects: [gainItem(actor, potions)],
      tell: () => ({
        summary: `${actor.name} spends ${counted(days, "day")} and brews ${describeItem(potions)}. Materials cost ${formatMoney(days * MATERIALS)}.`,
      }),
    };
  },
});
