import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { fold } from "../names.ts";
import { isRecord } from "../records.ts";
import { plainPunctuation } from "../words.ts";
import { maxEntries, type Schema, unwrapped } from "./schemas.ts";

// It does not allow three decimals, because in many countries "1.200" means 1,200.
const NUMBER = /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d{1,2})?|0?\.\d+)$/;
const TRUTH = new Map([
  ...["true", "yes", "y", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "n", "off", "0"].map((word) => [word, false] as const),
]);

/** No key, choice or number is longer than a name, and folding a long text is slow. */
function isShort(value: unknown): value is string {
  return typeof value === "string" && value.length <= LIMITS.name;
}

/** The known key or choice that `typed` is a spelling of. */
function spellingOf(known: readonly string[], typed: unknown): string | undefined {
  if (!isShort(typed)) return undefined;
  if (known.includes(typed)) return typed;
  const folded = fold(typed);
  return known.find((word) => fold(word) === folded);
}

function typeOf(schema: Schema): string {
  return unwrapped(schema)._zod.def.type;
}

function isBlank(schema: Schema, value: unknown): boolean {
  return value === null || (value === "" && !["string", "unknown", "any"].includes(typeOf(schema)));
}

function tidyObject({ shape, catchall }: z.core.$ZodObjectDef, value: unknown): unknown {
  if (typeof value === "string" && "name" in shape) return { name: value };
  if (!isRecord(value)) return value;
  const known = Object.keys(shape);
  const tidied = new Map<string, unknown>();
  for (const [typed, given] of Object.entries(value)) {
    const key = spellingOf(known, typed);
    const field = key && shape[key];
    // Two spellings of one key are ambiguous, so the inexact one is kept, and the schema refuses it.
    if (!field || (key !== typed && (Object.hasOwn(value, key) || tidied.has(key)))) {
      tidied.set(typed, given);
      // A strict object is refused for its first unknown key, so the rest do not matter.
      if (catchall && typeOf(catchall) === "never") break;
    } else if (!isBlank(field, given)) tidied.set(key, tidy(field, given));
  }
  return Object.fromEntries(tidied);
}

function tidyList(entry: Schema, max: number, value: unknown): unknown {
  if (!Array.isArray(value)) return value === undefined ? value : [tidy(entry, value)];
  return value.length > max ? value : value.map((each) => tidy(entry, each));
}

function tidyRecord({ keyType, valueType }: z.core.$ZodRecordDef, value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [tidy(keyType, key), tidy(valueType, each)]));
}

function tidyUnion(options: readonly Schema[], value: unknown): unknown {
  const type = Array.isArray(value) ? "array" : isRecord(value) ? "object" : undefined;
  const candidates = type ? options.filter((option) => typeOf(option) === type) : options;
  const [only, another] = candidates;
  if (type && only && !another) return tidy(only, value);
  const isPlain = typeof value === "string" || typeof value === "number";
  if (isPlain && options.some((option) => typeOf(option) === typeof value)) return value;
  if (options.some((option) => z.validate(option, value))) return value;
  for (const option of candidates) {
    const tidied = tidy(option, value);
    if (z.validate(option, tidied)) return tidied;
  }
  return value;
}

function tidyNumber(value: unknown): unknown {
  if (!isShort(value)) return value;
  const text = plainPunctuation(value).trim();
  return NUMBER.test(text) ? Number(text.replace(/[, ']/g, "")) : value;
}

function tidyTruth(value: unknown): unknown {
  return isShort(value) || typeof value === "number" ? (TRUTH.get(fold(String(value))) ?? value) : value;
}

function tidyChoice(choices: readonly string[], value: unknown): unknown {
  const word = typeof value === "boolean" ? (value ? "yes" : "no") : value;
  return spellingOf(choices, typeof word === "number" ? String(word) : word) ?? value;
}

/**
 * Rewrites input as people type it (keys and choices in any case, numbers as text, null for
 * nothing, one value for a list) into what the schema expects. The rest is left for it to refuse.
 */
export function tidy(schema: Schema, value: unknown): unknown {
  const { def } = unwrapped(schema)._zod;
  switch (def.type) {
    case "object":
      return tidyObject(def, value);
    case "array":
      return tidyList(def.element, maxEntries(schema), value);
    case "record":
      return tidyRecord(def, value);
    case "union":
      return tidyUnion(def.options, value);
    case "number":
    case "literal":
      return tidyNumber(value);
    case "boolean":
      return tidyTruth(value);
    case "enum":
      return tidyChoice(Object.keys(def.entries), value);
    case "string":
      return typeof value === "number" ? String(value) : value;
    default:
      return value;
  }
}
