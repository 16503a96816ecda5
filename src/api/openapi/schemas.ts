import { rollSchema } from "../../engine/dice/roll.ts";
import { type JsonSchema, jsonSchemaOf } from "../../present/catalogue.ts";

export function ref(name: string): JsonSchema {
  return { $ref: `#/components/schemas/${name}` };
}

export function object(properties: Record<string, JsonSchema>, required: string[] = []): JsonSchema {
  return { type: "object", properties, required };
}

export function array(items: JsonSchema, description?: string): JsonSchema {
  return { type: "array", items, description };
}

const text = (description: string): JsonSchema => ({ type: "string", description });
const number = (description: string): JsonSchema => ({ type: "number", description });
const flag = (description: string): JsonSchema => ({ type: "boolean", description });
const byName = (values: JsonSchema, description: string): JsonSchema => ({
  type: "object",
  additionalProperties: values,
  description,
});

const link: JsonSchema = {
  anyOf: [{ type: "string" }, { type: "null" }],
  description: "Replays the roll. Null if it would be too long.",
};
const seed = text("Absent when the dice were typed in.");

/** What the stateless routes answer. Answers are built, never parsed, so they have no zod schema. */
export const ANSWERS: Readonly<Record<string, JsonSchema>> = {
  Result: object(
    {
      ruleset: text("The rule set's id."),
      activity: text("The activity's id."),
      seed,
      outcome: text("One of the activity's outcomes. Of the last turn, when repeated."),
      summary: text("What happened, in a sentence or a few."),
      story: array({ type: "string" }, "A line for each member, turn or day, where there is more to tell."),
      rolls: array(ref("Roll"), "Every roll, in order."),
      changes: array(
        object({ by: text("Whose sheet."), text: text("What changed.") }, ["by", "text"]),
        "The net change to each sheet, in words.",
      ),
      details: { type: "object", description: "The activity's own facts." },
      time: byName({ type: "number" }, "What it took, in periods, activities, days, hours or minutes."),
      repeats: number("How many turns ran, if `repeat` was sent."),
      link,
      linkReason: text("Why `link` is null."),
    },
    ["ruleset", "activity", "outcome", "summary", "rolls", "changes", "details", "time", "link"],
  ),
  Roll: jsonSchemaOf(rollSchema),
  FreeRoll: object(
    {
      notation: text("As it was read, without its comment."),
      comment: text("The words after the dice."),
      seed,
      total: number("The result. Of a repeated roll, the sum of them all."),
      summary: text("In words."),
      rolls: array(ref("Roll"), "Each time that it was rolled, with every die."),
      link,
    },
    ["notation", "total", "rolls", "link"],
  ),
  Odds: object(
    {
      exact: flag("False if sampled."),
      outcomes: byName({ type: "number" }, "Outcome → chance."),
      expected: byName(
        { type: "number" },
        "The mean change in `cp` and `xp` for the first character, and the activity's own measures, such as `days`.",
      ),
      distributions: byName(
        array(object({ value: { type: "number" }, chance: { type: "number" } })),
        "For each of those, the chance of every value.",
      ),
      cost: number("Copper that the party pays before the first roll."),
      dice: array(object({ label: { type: "string" }, by: { type: "string" }, sides: number("Of the die.") })),
      samples: number("How many plays were sampled."),
      spends: number("The allowance that the first turn takes from each who takes part."),
      margin: number("A sampled chance is within this of the true one, 19 times in 20."),
    },
    ["exact", "outcomes", "expected", "distributions", "cost"],
  ),
  Problem: object(
    {
      type: text("Always about:blank."),
      title: text("The kind of error."),
      status: number("The HTTP status."),
      code: text("Stable, for programs."),
      detail: text("What to do about it, for people."),
      field: text("The path of the field at fault, such as `options.spend`."),
    },
    ["title", "status", "code", "detail"],
  ),
};
