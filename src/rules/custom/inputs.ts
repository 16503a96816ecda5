import * as z from "zod";
import { integer, price } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { metaOf } from "../../engine/input/schemas.ts";
import { orThrow, type Refusal } from "../../engine/refusal.ts";
import type { Options } from "../../engine/run/activity.ts";
import { copper, formatMoney, type Price } from "../../engine/sheet/money.ts";
import type { Written } from "./expression.ts";
import { CUSTOM_LIMITS } from "./limits.ts";
import type { Input } from "./schema.ts";

/** "Task level" is `task_level`, both in formulas and as an option. */
export function keyOf({ name }: { readonly name: string }): string {
  return name
    .toLowerCase()
    .trim()
    .replace(/[\s-]+/g, "_");
}

export function inputNamed(inputs: readonly Input[], name: string): Input | undefined {
  return inputs.find((input) => keyOf(input) === keyOf({ name }));
}

export function isChoice({ type }: Input): boolean {
  return type === "choice" || type === "check";
}

/** The schema of the input's option, without its default. */
function schemaOf({ type, choices = [], min = 0, max = CUSTOM_LIMITS.amount }: Input): z.ZodType<Written> {
  if (type === "choice" || type === "check") return z.enum(choices);
  if (type !== "money") return integer(min, max);
  const isWithin = (sum: Price): boolean => copper(sum) >= copper(min) && copper(sum) <= copper(max);
  return price
    .refine(isWithin, {
      message: `It is from ${formatMoney(copper(min))} to ${formatMoney(copper(max))}.`,
      when: ({ issues }) => issues.length === 0,
    })
    .meta({ control: "money" });
}

/** A GM's input needs a default, because a player can't give it. */
export function defaultOf(input: Input): Written | Refusal | undefined {
  const typed = input.default ?? (input.gm ? (input.choices?.[0] ?? input.min ?? 0) : undefined);
  return typed === undefined ? undefined : read(schemaOf(input), typed);
}

export function optionsFor(inputs: readonly Input[]): z.ZodRawShape {
  const optionOf = (input: Input): z.ZodType => {
    const preset = orThrow(defaultOf(input));
    const schema = preset === undefined ? schemaOf(input) : schemaOf(input).default(preset);
    return schema.meta({ ...metaOf(schema), title: input.name, gm: input.gm });
  };
  return Object.fromEntries(inputs.map((input) => [keyOf(input), optionOf(input)]));
}

/** Values that every required input accepts, for forms and for the builder's odds. */
export function exampleFor(inputs: readonly Input[]): Options {
  const required = inputs.filter((input) => defaultOf(input) === undefined);
  return Object.fromEntries(
    required.map((input) => [
      keyOf(input),
      isChoice(input) ? input.choices?.[0] : input.min || Math.min(1, input.max ?? 1),
    ]),
  );
}
