// Counters are the amounts that a GM adds in the house rules, such as Renown or Stress.

import * as z from "zod";
import { integer, listOf, name } from "../input/fields.ts";
import { LIMITS } from "../limits.ts";
import { didYouMean, fold, lookUp, sameName } from "../names.ts";
import type { House } from "../run/ruleset.ts";
import { quoted } from "../words.ts";
import { countersOf } from "./amounts.ts";
import type { Character } from "./character.ts";

const value = integer(-LIMITS.amount);
const ADVANCED = { advanced: true };

const counter = z
  .strictObject({
    name: name
      .max(40)
      .regex(/^\p{L}/u, "Begin it with a letter")
      .meta({ title: "Name" }),
    start: value.optional().meta({ title: "Starts at", description: "Default: 0." }),
    min: value.optional().meta({ title: "At least", description: "Default: 0.", ...ADVANCED }),
    max: value.optional().meta({ title: "At most", ...ADVANCED }),
    givable: z
      .boolean()
      .optional()
      .meta({ title: "Can be given away", ...ADVANCED }),
    harmful: z
      .boolean()
      .optional()
      .meta({ title: "Less is better", description: "A player then needs approval to lower it.", ...ADVANCED }),
    accrual: z
      .strictObject({
        amount: value.meta({ title: "Gain", description: "A loss, if it is negative." }),
        days: integer(1, 100_000).meta({ title: "Every, in days" }),
      })
      .optional()
      .meta({ title: "Accrual", description: "What everyone gains as the campaign's days pass.", ...ADVANCED }),
  })
  .refine(({ givable, min = 0 }) => !givable || min === 0, {
    message: "A counter that can be given away stops at 0.",
    path: ["min"],
  })
  .refine((limits) => (limits.min ?? 0) <= startOf(limits) && startOf(limits) <= (limits.max ?? Infinity), {
    message: "Its starting value must be within its limits.",
    path: ["start"],
  });

export type Counter = z.output<typeof counter>;

export function startOf({ min = 0, start = Math.max(min, 0) }: { min?: number; start?: number }): number {
  return start;
}

/** The schema of the house rule `counters`. `taken` has the names that already mean something in the rule set. */
export function countersField(taken: readonly string[]): z.ZodType<Counter[]> {
  return listOf(counter, LIMITS.counters).check(({ value: counters, issues }) => {
    const names = new Set(taken.map(fold));
    for (const [at, { name: called }] of counters.entries()) {
      const message = `${quoted(called)} already means something. Choose another name.`;
      if (names.has(fold(called))) issues.push({ code: "custom", message, input: called, path: [at, "name"] });
      names.add(fold(called));
    }
  });
}

/** Gives a sheet every counter of the house rules, in their spelling. A counter that it lacks gets its starting value. */
export function withCounters<S extends Character>(sheet: S, house: House): S {
  const counters = countersOf(house);
  const held = sheet.counters ?? {};
  if (counters.every(({ name: called }) => Object.hasOwn(held, called))) return sheet;
  const others = Object.entries(held).filter(([called]) => !counters.some((each) => sameName(each, called)));
  const values = counters.map((each) => [each.name, lookUp(held, each.name) ?? startOf(each)]);
  return { ...sheet, counters: Object.fromEntries([...values, ...others]) };
}

export function noSuchCounter(typed: string, counters: readonly Counter[]): string {
  return `There is no counter ${quoted(typed)}.${didYouMean(typed, counters) || " The GM can add it in the house rules."}`;
}
