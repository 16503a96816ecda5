import * as z from "zod";
import { LIMITS } from "./limits.ts";
import { fold } from "./names.ts";
import { bare, metaOf, mostEntries, type Schema } from "./schemas.ts";
import { plainPunctuation } from "./words.ts";

// Three decimals are left out: "1.200" is a thousand and more in half the world.
const NUMBER = /^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d{1,2})?|0?\.\d+)$/;
const TRUTH = new Map([
  ...["true", "yes", "y", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "n", "off", "0"].map((word) => [word, false] as const),
]);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** No key, choice or number is longer than a name, and folding a long text is slow. */
function isShort(value: unknown): value is string {
  return typeof value === "string" && value.length <= LIMITS.name;
}

/** Null, or a form's empty field where text is not wanted. */
function isNothing(schema: Schema, value: unknown): boolean {
  return value === null || (value === "" && !["string", "unknown", "any"].includes(bare(schema)._zod.def.type));
}

const spellings = new WeakMap<object, Map<string, string>>();

/** The key of a shape or a choice that `typed` spells. */
function keyFor(known: object, typed: unknown): string | undefined {
  if (!isShort(typed)) return undefined;
  if (Object.hasOwn(known, typed)) return typed;
  if (!spellings.has(known)) spellings.set(known, new Map(Object.keys(known).map((key) => [fold(key), key])));
  return spellings.get(known)?.get(fold(typed));
}

function tidyObject({ shape, catchall }: z.core.$ZodObjectDef, value: unknown): unknown {
  if (typeof value === "string" && "name" in shape) return { name: value };
  if (!isRecord(value)) return value;
  const renamed = new Set<string>();
  const entries: [string, unknown][] = [];
  for (const typed of Object.keys(value)) {
    const key = keyFor(shape, typed);
    // Two spellings of one key are ambiguous, so the odd one stays to be refused.
    if (key === undefined || (key !== typed && (Object.hasOwn(value, key) || renamed.has(key)))) {
      entries.push([typed, value[typed]]);
      // One unknown key settles a strict object's fate, however many follow.
      if (catchall?._zod.def.type === "never") break;
    } else {
      const field = shape[key] as Schema;
      if (!isNothing(field, value[typed])) entries.push([key, tidy(field, value[typed])]);
      renamed.add(key);
    }
  }
  return Object.fromEntries(entries);
}

function tidyUnion(options: readonly Schema[], value: unknown): unknown {
  const form = Array.isArray(value) ? "array" : isRecord(value) ? "object" : undefined;
  const alike = options.filter((option) => bare(option)._zod.def.type === form);
  if (alike.length === 1) return tidy(alike[0] as Schema, value);
  if (options.some((option) => z.validate(option, value))) return value;
  for (const option of form ? alike : options) {
    const tidied = tidy(option, value);
    if (z.validate(option, tidied)) return tidied;
  }
  return value;
}

/**
 * Rewrites input as people type it (keys and choices in any case, numbers as text, null for
 * nothing, one value for a list) into what the schema expects. The rest is left for it to refuse.
 */
export function tidy(schema: Schema, value: unknown): unknown {
  const { def } = bare(schema)._zod;
  switch (def.type) {
    case "object":
      return tidyObject(def, value);
    case "array":
      if (value === undefined || (Array.isArray(value) && value.length > mostEntries(schema))) return value;
      return (Array.isArray(value) ? value : [value]).map((entry) => tidy(def.element, entry));
    case "record": {
      if (!isRecord(value)) return value;
      const keys = Object.keys(value).slice(0, Number(metaOf(schema).maxProperties ?? LIMITS.amount) + 1);
      return Object.fromEntries(keys.map((key) => [tidy(def.keyType, key), tidy(def.valueType, value[key])]));
    }
    case "union":
      return tidyUnion(def.options, value);
    case "number":
    case "literal": {
      const text = isShort(value) ? plainPunctuation(value).trim() : "";
      return NUMBER.test(text) ? Number(text.replace(/[, ']/g, "")) : value;
    }
    case "boolean":
      return isShort(value) || typeof value === "number" ? (TRUTH.get(fold(String(value))) ?? value) : value;
    case "enum": {
      const word = typeof value === "boolean" ? (value ? "yes" : "no") : value;
      const typed = typeof word === "number" ? String(word) : word;
      return keyFor(def.entries, typed) ?? value;
    }
    case "string":
      return typeof value === "number" ? String(value) : value;
    default:
      return value;
  }
}
