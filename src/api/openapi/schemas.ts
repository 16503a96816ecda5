import * as z from "zod";
import { rollSchema } from "../../engine/dice/roll.ts";
import { freeRollSchema, oddsSchema, reportSchema } from "../../engine/run/answers.ts";
import type { JsonSchema } from "../../present/catalogue.ts";

const addressOf = (name: string): string => `#/components/schemas/${name}`;

export function ref(name: string): JsonSchema {
  return { $ref: addressOf(name) };
}

const link = {
  link: z.string().nullable().meta({ description: "It replays the roll. It is null if it would be too long." }),
  linkReason: z.string().optional().meta({ description: "Why `link` is null." }),
};

const problemSchema = z.object({
  type: z.literal("about:blank").optional(),
  title: z.string().meta({ description: "The kind of error." }),
  status: z.number().meta({ description: "The HTTP status." }),
  code: z.string().meta({ description: "A name for the error that stays the same, for programs." }),
  detail: z.string().meta({ description: "What to do about it, for people." }),
  field: z.string().optional().meta({ description: "The path of the field at fault, such as `options.spend`." }),
});

// In a registry, one schema refers to another by its name.
const registry = z
  .registry<{ id: string }>()
  .add(reportSchema.extend(link), { id: "Result" })
  .add(rollSchema, { id: "Roll" })
  .add(freeRollSchema.extend(link), { id: "FreeRoll" })
  .add(oddsSchema, { id: "Odds" })
  .add(problemSchema, { id: "Problem" });

/** What the stateless routes answer, by name. */
export const ANSWERS: Readonly<Record<string, JsonSchema>> = Object.fromEntries(
  Object.entries(z.toJSONSchema(registry, { io: "input", uri: addressOf }).schemas).map(
    ([name, { $schema: _dialect, $id: _address, ...schema }]) => [name, schema],
  ),
);
