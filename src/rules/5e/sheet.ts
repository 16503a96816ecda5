import * as z from "zod";
import { integer, name, price } from "../../engine/input/fields.ts";
import { abilities, characterFields, coinsField, itemOf, project, sheetList } from "../../engine/sheet/character.ts";
import { PROFICIENCIES } from "./proficiencies.ts";

export const KINDS = ["equipment", "trade-good", "valuable", "magic"] as const;
export const item = itemOf(KINDS);

export const lifestyle = z.enum(["wretched", "squalid", "poor", "modest", "comfortable", "wealthy", "aristocratic"]);
export const DEFAULT_LIFESTYLE = "modest";

const detailedProject = project.extend({
  kind: z
    .enum([...KINDS, "language", "tool"])
    .optional()
    .meta({ title: "Kind", advanced: true }),
  quantity: integer(1).optional().meta({ title: "Quantity", advanced: true }),
  cost: price.optional().meta({ title: "Cost", description: "What one is worth when finished.", advanced: true }),
  level: integer(0, 100).optional().meta({ title: "Spell level", advanced: true }),
  tool: name.optional().meta({ title: "Tool", advanced: true }),
});

export const sheet = z.strictObject({
  ...characterFields,
  coins: coinsField({ pp: 1_000, ep: 50 }),
  items: sheetList("Items", item),
  projects: sheetList("Projects", detailedProject),
  stats: abilities(integer(0, 100), 10).meta({ title: "Stats" }),
  proficiencies: sheetList("Proficiencies", name.meta({ suggestions: PROFICIENCIES })).meta({
    description: 'Skills, tools and saves, such as "Arcana", "Smith\'s Tools" and "Constitution saves".',
  }),
  expertise: sheetList("Expertise", name).meta({
    description: "Skills and tools that add the proficiency bonus twice.",
    advanced: true,
  }),
  languages: sheetList("Languages", name),
  lifestyle: lifestyle
    .default(DEFAULT_LIFESTYLE)
    .meta({ title: "Lifestyle", description: "Paid for each day of downtime." }),
});

export type FifthEdition = z.output<typeof sheet>;
export type FifthEditionItem = z.output<typeof item>;
export type Work = z.output<typeof detailedProject>;
export type Lifestyle = z.output<typeof lifestyle>;
