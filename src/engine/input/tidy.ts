import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { fold } from "../names.ts";
import { isRecord } from "../records.ts";
import { plainPunctuation } from "../words.ts";
import { bare, maxEntries, metaOf, type Schema } from "./schemas.ts";

// Three decimals are left out: "1.200" is a thousand and more in half the world.
const NUMBER = /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d{1,2})?|0?\.\d+)$/;
const TRUTH = new Map([
  ...["true", "yes", "y", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "n", "off", "0"].map((word) => [word, false] as const),
]);

type Tidier = (value: unknown) => unknown;

/** No key, choice or number is longer than a name, and folding a long text is slow. */
function isShort(value: unknown): value is string {
  return typeof value === "string" && value.length <= LIMITS.name;
}

/** Finds what a key or a choice is a spelling of. */
function speller<T>(known: readonly (readonly [spelling: string, meant: T])[]): (typed: unknown) => T | undefined {
  const exact = new Map(known);
  const loose = new Map(known.map(([spelling, meant]) => [fold(spelling), meant]));
  return (typed) => (isShort(typed) ? (exact.get(typed) ?? loose.get(fold(typed))) : undefined);
}

function objectTidier({ shape, catchall }: z.core.$ZodObjectDef): Tidier {
  const strict = catchall?._zod.def.type === "never";
  const fieldFor = speller(
    Object.entries(shape).map(([key, schema]) => {
      const takesText = ["string", "unknown", "any"].includes(bare(schema)._zod.def.type);
      return [key, { key, takesText, tidier: tidierOf(schema) }] as const;
    }),
  );
  return (value) => {
    if (typeof value === "string" && "name" in shape) return { name: value };
    if (!isRecord(value)) return value;
    const tidied: Record<string, unknown> = {};
    for (const typed of Object.keys(value)) {
      const field = fieldFor(typed);
      const given = value[typed];
      // Two spellings of one key are ambiguous, so the odd one stays to be refused.
      if (!field || (field.key !== typed && (Object.hasOwn(value, field.key) || Object.hasOwn(tidied, field.key)))) {
        // Assigning to "__proto__" would hide it.
        Object.defineProperty(tidied, typed, { value: given, enumerable: true });
        // One unknown key settles a strict object's fate, however many follow.
        if (strict) break;
      } else if (given !== null && (given !== "" || field.takesText)) tidied[field.key] = field.tidier(given);
    }
    return tidied;
  };
}

function listTidier(entry: Tidier, max: number): Tidier {
  return (value) => {
    if (!Array.isArray(value)) return value === undefined ? value : [entry(value)];
    return value.length > max ? value : value.map(entry);
  };
}

function recordTidier(key: Tidier, entry: Tidier, max: number): Tidier {
  return (value) => {
    if (!isRecord(value)) return value;
    const keys = Object.keys(value).slice(0, max + 1);
    return Object.fromEntries(keys.map((typed) => [key(typed), entry(value[typed])]));
  };
}

function unionTidier(options: readonly Schema[]): Tidier {
  const ofType = (type: string): Schema[] => options.filter((option) => bare(option)._zod.def.type === type);
  const [lists, objects] = [ofType("array"), ofType("object")];
  const plain = (value: unknown): boolean => ofType(typeof value).length > 0;
  const [takesText, takesNumber] = [plain(""), plain(0)];
  return (value) => {
    // Such a one needs no tidying, or is past help.
    if ((typeof value === "string" && takesText) || (typeof value === "number" && takesNumber)) return value;
    const alike = Array.isArray(value) ? lists : isRecord(value) ? objects : undefined;
    if (alike?.length === 1) return tidy(alike[0] as Schema, value);
    if (options.some((option) => z.validate(option, value))) return value;
    for (const option of alike ?? options) {
      const tidied = tidy(option, value);
      if (z.validate(option, tidied)) return tidied;
    }
    return value;
  };
}

function tidyNumber(value: unknown): unknown {
  if (!isShort(value)) return value;
  const text = plainPunctuation(value).trim();
  return NUMBER.test(text) ? Number(text.replace(/[, ']/g, "")) : value;
}

function tidyTruth(value: unknown): unknown {
  return isShort(value) || typeof value === "number" ? (TRUTH.get(fold(String(value))) ?? value) : value;
}

function choiceTidier(choices: readonly string[]): Tidier {
  const choiceFor = speller(choices.map((choice) => [choice, choice]));
  return (value) => {
    const word = typeof value === "boolean" ? (value ? "yes" : "no") : value;
    return choiceFor(typeof word === "number" ? String(word) : word) ?? value;
  };
}

function makeTidier(schema: Schema): Tidier {
  const { def } = bare(schema)._zod;
  switch (def.type) {
    case "object":
      return objectTidier(def);
    case "array":
      return listTidier(tidierOf(def.element), maxEntries(schema));
    case "record":
      return recordTidier(
        tidierOf(def.keyType),
        tidierOf(def.valueType),
        Number(metaOf(schema).maxProperties ?? Infinity),
      );
    case "union":
      return unionTidier(def.options);
    case "number":
    case "literal":
      return tidyNumber;
    case "boolean":
      return tidyTruth;
    case "enum":
      return choiceTidier(Object.keys(def.entries));
    case "string":
      return (value) => (typeof value === "number" ? String(value) : value);
    default:
      return (value) => value;
  }
}

const tidiers = new WeakMap<Schema, Tidier>();

function tidierOf(schema: Schema): Tidier {
  if (!tidiers.has(schema)) tidiers.set(schema, makeTidier(schema));
  return tidiers.get(schema) as Tidier;
}

/**
 * Rewrites input as people type it (keys and choices in any case, numbers as text, null for
 * nothing, one value for a list) into what the schema expects. The rest is left for it to refuse.
 */
export function tidy(schema: Schema, value: unknown): unknown {
  return tidierOf(schema)(value);
}
