import * as z from "zod";
import { byName, count, integer, name } from "../../engine/input/fields.ts";
import { abilities, characterFields, itemOf, sheetList } from "../../engine/sheet/character.ts";
import { hitDie } from "../common/levels.ts";

export const KINDS = ["gear", "treasure", "magic"] as const;
export const item = itemOf(KINDS);
export const dc = integer(1, 100);

export const sheet = z.strictObject({
  ...characterFields,
  items: sheetList("Items", item),
  stats: abilities(integer(0, 100), 10).meta({ title: "Stats" }),
  conDamage: integer(0, 100)
    .default(0)
    .meta({ title: "CON damage", ailment: true, description: "It lowers the CON score, and so its modifier." }),
  hitDie: hitDie.meta({ ...hitDie.meta(), advanced: true }),
  daysWithoutFood: count.default(0).meta({ title: "Days without food", ailment: true }),
  luck: z
    .boolean()
    .default(false)
    .meta({ title: "Luck token", amount: { form: "token", one: "luck token", many: "luck tokens" } }),
  skills: sheetList("Skills", name),
  learning: byName(dc)
    .default(() => ({}))
    .meta({ title: "Learning", description: "The DC of the next try at each skill that is being learned." }),
});

export type Shadowdark = z.output<typeof sheet>;
