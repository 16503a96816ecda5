// What a request without a campaign is answered with. The types and the API's reference are both made from these.
import * as z from "zod";
import { rollSchema } from "../dice/roll.ts";

const text = (description: string): z.ZodString => z.string().meta({ description });
const number = (description: string): z.ZodNumber => z.number().meta({ description });
const numbersByName = z.record(z.string(), z.number());
const seed = text("It is absent if the dice were typed in.").optional();

export const reportSchema = z.object({
  ruleset: text("The rule set's id."),
  activity: text("The activity's id."),
  seed,
  outcome: text("One of the activity's outcomes. With `repeat`, it is that of the last turn."),
  summary: text("What happened, in a few sentences."),
  story: z.array(z.string()).readonly().optional().meta({ description: "A line for each member, turn or day." }),
  rolls: z.array(rollSchema).meta({ description: "Every roll, in order." }),
  changes: z
    .array(z.object({ by: text("The name on the sheet."), text: text("What changed.") }))
    .meta({ description: "The net change to each sheet, in words." }),
  details: z.looseObject({}).meta({ description: "The activity's own facts." }),
  time: numbersByName.meta({ description: "How long it took, in periods, activities, days, hours or minutes." }),
  repeats: number("How many turns were taken, if `repeat` was sent.").optional(),
});

export const freeRollSchema = z.object({
  notation: text('The tidied line without its comment, such as "6x 3d6".'),
  comment: text("The words after the dice.").optional(),
  seed,
  total: number("The result. If the roll was repeated, it is the sum of them all."),
  summary: text("The result in words."),
  rolls: z.array(rollSchema).meta({ description: "Each time that it was rolled, with every die." }),
});

export const oddsSchema = z.object({
  exact: z.boolean().meta({ description: "It is false if the odds were sampled." }),
  outcomes: numbersByName.meta({ description: "The chance of each outcome. With `repeat`, of the last turn's." }),
  expected: z.object({ cp: z.number(), xp: z.number() }).catchall(z.number()).meta({
    description: "The first character's mean change in copper and XP, and the mean of other measures, such as `days`.",
  }),
  distributions: z
    .record(z.string(), z.array(z.object({ value: z.number(), chance: z.number() })))
    .meta({ description: "For each of those, the chance of every value." }),
  cost: number("The copper that the party pays before the first roll."),
  spends: number("The allowance that the first turn takes from each who takes part.").optional(),
  dice: z
    .array(z.object({ label: z.string(), by: z.string().optional(), sides: z.number() }))
    .optional()
    .meta({ description: "The dice to roll by hand, in the order in which `faces` takes them." }),
  samples: number("How many plays were sampled.").optional(),
  margin: number("A sampled chance is within this of the true one, 19 times in 20.").optional(),
});
