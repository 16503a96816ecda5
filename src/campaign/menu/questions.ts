// The questions that a job asks, and their usual choices.

import * as z from "zod";
import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import { type Named, nameOf } from "../../engine/names.ts";
import { type Amount, amountsOf, fieldOf } from "../../engine/sheet/amounts.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { type Copper, copper, formatMoney } from "../../engine/sheet/money.ts";
import { capitalised } from "../../engine/words.ts";
import type { Ref } from "../contract/entries.ts";
import type { Call, Operation } from "../operation.ts";
import type { Ask, Choice, Value } from "./contract.ts";

export interface Question extends Omit<Ask, "choices" | "total"> {
  /** The answers that may be worth offering. Each is tried before it is offered. A generator is read only as far as needed. */
  choices?(): Iterable<Choice>;
  /** Why the job is not possible if there are no choices. */
  readonly ifNone?: string;
  /** If this answer is allowed then every choice is, so only this one is tried. Give it where trying each would be slow. */
  readonly standIn?: Value;
}

const SUMS: readonly Copper[] = [10, 100, 500, 1_000, 2_500, 5_000, 10_000];

const NUMBERS = [1, 2, 3, 5, 7, 10, 14, 30];

export function choicesOf(values: readonly (string | number)[]): Choice[] {
  return [...new Set(values)].map((value) => ({ label: `${value}`, value }));
}

export function sumChoices(sums: readonly Copper[]): Choice[] {
  return choicesOf(sums.map((sum) => formatMoney(sum)));
}

/** Round sums below `most`, and then `most` itself. */
export function sumsUpTo(most: Copper): Choice[] {
  return sumChoices([...SUMS.filter((sum) => sum < most), most].filter((sum) => sum > 0));
}

/** Round numbers below `most`, and then `most` itself. */
export function numbersUpTo(most: number): Choice[] {
  return choicesOf([...NUMBERS.filter((number) => number < most), most].filter((number) => number > 0));
}

/** A choice for each stack of items. Its value has the cost only if two stacks have the same name. */
export function stackChoices(items: readonly Item[]): Choice[] {
  return items.map(({ name, quantity, cost }) => {
    const hasNamesake = items.filter((other) => other.name === name).length > 1;
    const hints = [quantity > 1 && `× ${quantity}`, cost !== undefined && formatMoney(copper(cost))];
    const value: Value = hasNamesake && cost !== undefined ? { name, cost } : { name };
    return { label: name, hint: hints.filter(Boolean).join(", ") || undefined, value };
  });
}

export function refChoices(refs: readonly Ref[]): Choice[] {
  return refs.map(({ id, name }) => ({ label: name, value: id }));
}

/** Whether it is answered only by picking, and not by typing. */
export function takesOnlyChoices({ kind }: Pick<Ask, "kind">): boolean {
  return kind === "one" || kind === "several";
}

export function allChoicesOf(question: Question): Choice[] {
  return [...(question.choices?.() ?? [])];
}

const YES_OR_NO: readonly Choice[] = [
  { label: "Yes", value: true },
  { label: "No", value: false },
];

/** How a value of this schema is asked for. It returns nothing for a list or an object, which takes several questions. */
export function questionFor(schema: Schema): Pick<Question, "kind" | "min" | "max" | "choices"> | undefined {
  const { control, suggestions } = metaOf(schema);
  const type = unwrapped(schema);
  const { def } = type._zod;
  if (control === "money")
    return { kind: "money", choices: () => (suggestions ? choicesOf(suggestions) : sumChoices(SUMS)) };
  if (type instanceof z.ZodNumber) {
    const [min, max] = [type.minValue, type.maxValue].map((limit) =>
      Number.isFinite(limit) ? Number(limit) : undefined,
    );
    const usual = [...NUMBERS, ...(min && min > 0 ? [min] : [])].filter((n) => n >= (min ?? n) && n <= (max ?? n));
    return { kind: "number", min, max, choices: () => choicesOf(usual.toSorted((a, b) => a - b)) };
  }
  switch (def.type) {
    case "string":
      return { kind: control === "long-text" ? "long-text" : "text", choices: () => choicesOf(suggestions ?? []) };
    case "enum":
      return {
        kind: "one",
        choices: () => Object.keys(def.entries).map((value) => ({ label: capitalised(value), value })),
      };
    case "boolean":
      return { kind: "one", choices: () => YES_OR_NO };
    case "union":
      return def.options[0] && questionFor(def.options[0]);
    default:
      return undefined;
  }
}

function schemaAt(schema: Schema | undefined, [key, ...rest]: readonly string[]): Schema | undefined {
  if (!schema || key === undefined) return schema;
  const { def } = unwrapped(schema)._zod;
  if (def.type === "array") return schemaAt(def.element, rest);
  if (def.type === "record") return schemaAt(def.valueType, rest);
  return def.type === "object" ? schemaAt(def.shape[key], rest) : undefined;
}

/** The question for one field of an operation, with the title, kind and limits that the operation declares. */
export function ask({ input }: Pick<Operation, "input">, field: string, more: Partial<Question> = {}): Question {
  const schema = schemaAt(input, field.split("."));
  const title = (schema && metaOf(schema).title) ?? field;
  return { field, title, kind: "text", ...(schema && questionFor(schema)), ...more };
}

/** Asks for a value that must be the name of one of these things. */
export function oneNameOf(things: () => readonly Named[]): Pick<Question, "kind" | "choices"> {
  return { kind: "one", choices: () => choicesOf(things().map(nameOf)) };
}

export function bankedQuestion({ store }: Call, operation: Operation, steps: readonly number[]): Question {
  const title = `Banked ${store.ruleset.allowance.unit}`;
  return ask(operation, "allowance", {
    title,
    description: "These are kept until they are spent.",
    choices: () => choicesOf(steps),
  });
}

/** The amounts that an operation has a field for. */
export function amountsFor({ store }: Call, { input }: Operation): Amount[] {
  return amountsOf(store.ruleset, store.house).filter((amount) => fieldOf(amount) in input.shape);
}

export function nounFor({ form, many }: Amount): string {
  return form === "purse" ? "coins" : many;
}
