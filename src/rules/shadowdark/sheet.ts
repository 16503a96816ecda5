import * as z from "zod";
import { byName, count, integer, name } from "../../engine/input/fields.ts";
import { abilities, characterFields, itemOf, sheetList } from "../../engine/sheet/character.ts";
import { listed } from "../../engine/words.ts";

export const KINDS = ["gear", "treasure", "magic"] as const;
export const item = itemOf(KINDS);
export const dc = integer(1, 100);

const HIT_DICE = ["d4", "d6", "d8", "d10", "d12"];
const HIT_DIE = /^(?:1?d)?(4|6|8|10|12)$/i;

/** "d8", "1d8" or 8. */
export const hitDie = z
  .string()
  .trim()
  .regex(HIT_DIE, `Give ${listed(HIT_DICE, "or")}`)
  .meta({ suggestions: HIT_DICE });

/** A hit die in the spelling "d8". */
export function dieNamed(typed: string): string {
  return typed.replace(HIT_DIE, "d$1");
}

export const sheet = z.strictObject({
  ...characterFields,
  items: sheetList("Items", item),
  stats: abilities(integer(0, 100), 10).meta({ title: "Stats" }),
  conDamage: integer(0, 100)
    .default(0)
    .meta({ title: "CON damage", description: "It lowers the score, and so the modifier." }),
  hitDie: hitDie.overwrite(dieNamed).optional().meta({ title: "Hit die", suggestions: HIT_DICE, advanced: true }),
  daysWithoutFood: count.default(0).meta({ title: "Days without food" }),
  luck: z
    .boolean()
    .default(false)
    .meta({ title: "Luck token", amount: { form: "token", one: "luck token", many: "luck tokens" } }),
  skills: sheetList("Skills", name),
  learning: byName(dc)
    .default(() => ({}))
    .meta({ title: "Learning", description: "Skill → the DC of the next try." }),
});

export type Shadowdark = z.output<typeof sheet>;
