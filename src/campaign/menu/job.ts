// A job is a request with gaps in it. The menu turns each job into an offer, or into the reason why there is none.
import * as z from "zod";
import { bare, metaOf, type Schema } from "../../engine/input/schemas.ts";
import { own } from "../../engine/records.ts";
import { malformed } from "../../engine/refusal.ts";
import type { Item } from "../../engine/sheet/character.ts";
import { type Copper, copper, formatMoney } from "../../engine/sheet/money.ts";
import { capitalised, quoted } from "../../engine/words.ts";
import type { Ref } from "../contract/entries.ts";
import type { Operation } from "../operation.ts";
import type { Answers, Ask, Body, Choice, Offer, Value } from "./contract.ts";

export interface Question
  extends Pick<Ask, "field" | "title" | "description" | "kind" | "min" | "max" | "later" | "first"> {
  /** The answers that may be worth offering. Each is tried before it is offered. A long list is made only as far as it is read. */
  choices?(): Iterable<Choice>;
  /** Why the job is not possible if there are no choices. */
  readonly ifNone?: string;
  /** No choice can be refused if this answer is not, so only this one is tried. It is for choices that are slow to try. */
  readonly standIn?: Value;
}

export interface Job
  extends Pick<Offer, "name" | "title" | "group" | "description" | "warning" | "activity" | "entry" | "about"> {
  readonly operation: Operation;
  /** What is already known, with the parameters of the operation's path. */
  readonly input: Body;
  readonly asks?: readonly Question[];
  /** One of these is asked only if the request is refused for lack of it. */
  extras?(): readonly Question[];
  /** What its id ends in, if not the id of its entry or its subject. */
  readonly key?: number;
  /** What the rules call it, if not `title`. */
  readonly called?: string;
  /** It is not listed at all while it is not possible, because nobody would look for it then. */
  readonly quiet?: boolean;
  /** It never belongs on a first screen. */
  readonly minor?: boolean;
  /** It is on a first screen exactly if the offer before it is. */
  readonly paired?: boolean;
}

const SUMS: readonly Copper[] = [10, 100, 500, 1_000, 2_500, 5_000, 10_000];
const NUMBERS = [1, 2, 3, 5, 7, 10, 14, 30];

export function choicesOf(values: readonly (string | number)[]): Choice[] {
  return [...new Set(values)].map((value) => ({ label: `${value}`, value }));
}

export function sumChoices(sums: readonly Copper[]): Choice[] {
  return choicesOf(sums.map((sum) => formatMoney(sum)));
}

/** Round sums below `most`, and then all of it. */
export function sumsUpTo(most: Copper): Choice[] {
  return sumChoices([...SUMS.filter((sum) => sum < most), most].filter((sum) => sum > 0));
}

/** Round numbers below `most`, and then all of it. */
export function numbersUpTo(most: number): Choice[] {
  return choicesOf([...NUMBERS.filter((number) => number < most), most].filter((number) => number > 0));
}

/** A line of a list of items for each stack. It has the cost only where that tells two stacks of one name apart. */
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

/** How a value of this schema is asked for, unless it is too involved for one question. */
export function shapeOf(schema: Schema): Pick<Question, "kind" | "min" | "max" | "choices"> | undefined {
  const { control, suggestions } = metaOf(schema);
  const type = bare(schema);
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
      return {
        kind: "one",
        choices: () => [
          { label: "Yes", value: true },
          { label: "No", value: false },
        ],
      };
    case "union":
      return def.options[0] && shapeOf(def.options[0]);
    default:
      return undefined;
  }
}

function schemaAt(schema: Schema, [step, ...rest]: readonly string[]): Schema | undefined {
  if (step === undefined) return schema;
  const { def } = bare(schema)._zod;
  const inner =
    def.type === "array"
      ? def.element
      : def.type === "object"
        ? def.shape[step]
        : def.type === "record"
          ? def.valueType
          : undefined;
  return inner && schemaAt(inner, rest);
}

/** The question for one field of an operation, with the title, kind and limits that the operation declares. */
export function ask({ input }: Operation, field: string, more: Partial<Question> = {}): Question {
  const schema = schemaAt(input, field.split("."));
  const title = (schema && metaOf(schema).title) ?? field;
  return { field, title, kind: "text", ...(schema && shapeOf(schema)), ...more };
}

export function valueAt(body: Value | undefined, field: string): Value | undefined {
  const step = (held: Value | undefined, key: string): Value | undefined =>
    held && typeof held === "object" ? (own(held, key) as Value | undefined) : undefined;
  return field.split(".").reduce(step, body);
}

function withValue(held: Value | undefined, [key, ...rest]: readonly string[], value: Value): Value {
  if (key === undefined) return value;
  const inner = withValue(valueAt(held, key), rest, value);
  if (/^\d$/.test(key)) return Object.assign(Array.isArray(held) ? [...held] : [], { [key]: inner });
  return { ...(typeof held === "object" && !Array.isArray(held) && held), [key]: inner };
}

const FIELD = /^[^.\d][^.]*(\.[^.]+){0,5}$/;

/** The job's input with the answers in their places. */
export function bodyOf({ input }: Job, answers: Answers): Body {
  // An item is put in place before its quantity, whichever was answered first.
  const outermostFirst = Object.entries(answers).sort(([a], [b]) => a.length - b.length);
  return outermostFirst.reduce((body, [field, value]) => {
    if (!FIELD.test(field)) throw malformed("invalid-value", `No ask has the field ${quoted(field)}.`, "answers");
    return withValue(body, field.split("."), value) as Body;
  }, input);
}
