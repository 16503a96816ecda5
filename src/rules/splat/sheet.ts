import * as z from "zod";
import { byName, integer, modifier, name, price } from "../../engine/input/fields.ts";
import { abilities, characterFields, itemOf, project, sheetList } from "../../engine/sheet/character.ts";

export const KINDS = ["common", "trade-good", "trinket", "mystic", "relic", "artifact"] as const;
export const item = itemOf(KINDS);

export const proficiencyBonus = integer(0, 20);
export const bagCapacity = integer(0, 100_000);
export const enterprise = z.enum(["earned", "open", "none"]);
export const SHEET_DEFAULTS = { proficiencyBonus: 2, bagCapacity: 10, enterprise: "earned" } as const;

const craftwork = project.extend({
  cost: price.optional().meta({ title: "Cost", advanced: true }),
  kind: z.enum(KINDS).optional().meta({ title: "Kind", advanced: true }),
});

// Splat keeps a level for each class, in `classes`.
const { class: _, ...sharedFields } = characterFields;

export const sheet = z.strictObject({
  ...sharedFields,
  items: sheetList("Items", item),
  projects: sheetList("Projects", craftwork),
  modifiers: abilities(modifier, 0).meta({ title: "Modifiers" }),
  proficiencyBonus: proficiencyBonus.default(SHEET_DEFAULTS.proficiencyBonus).meta({ title: "Proficiency bonus" }),
  proficiencies: sheetList("Proficiencies", name),
  classes: byName(integer(0, 100))
    .default(() => ({}))
    .meta({ title: "Classes", description: "The level in each class, by its name." }),
  masteries: sheetList("Masteries", name),
  injuries: sheetList("Injuries", name),
  recipes: sheetList("Recipes", name),
  bagCapacity: bagCapacity
    .default(SHEET_DEFAULTS.bagCapacity)
    .meta({ title: "Bag capacity", description: "How many rations the bag holds." }),
  enterprise: enterprise.default(SHEET_DEFAULTS.enterprise).meta({
    title: "Enterprise",
    description:
      "It is `earned` after gaining XP, `open` in the next downtime, and `none` once it is used or has lapsed.",
  }),
});

export type Splat = z.output<typeof sheet>;
export type SplatItem = z.output<typeof item>;
