import { findNamed, fold } from "./names.ts";
import { bare, type Schema } from "./schemas.ts";
import { plainPunctuation } from "./words.ts";

const NUMBER = /^[-+]?(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d{1,2})?$/;
const TRUTH = new Map([
  ...["true", "yes", "y", "on", "1"].map((word) => [word, true] as const),
  ...["false", "no", "n", "off", "0"].map((word) => [word, false] as const),
]);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function tidyObject(shape: Readonly<Record<string, Schema>>, value: unknown): unknown {
  if (typeof value === "string" && "name" in shape) return { name: value };
  if (!isRecord(value)) return value;
  const known = Object.keys(shape);
  const taken = new Set(Object.keys(value));
  const entries: [string, unknown][] = [];
  for (const [typed, entry] of Object.entries(value)) {
    const key = findNamed(known, typed);
    // Two spellings of one key are ambiguous, so the odd one stays to be refused.
    if (key === undefined || (key !== typed && taken.has(key))) entries.push([typed, entry]);
    else if (entry !== null) entries.push([key, tidy(shape[key] as Schema, entry)]);
    if (key) taken.add(key);
  }
  return Object.fromEntries(entries);
}

/**
 * Rewrites input as people type it (keys and choices in any case, numbers as text, null for
 * nothing, one value for a list) into what the schema expects. The rest is left for it to refuse.
 */
export function tidy(schema: Schema, value: unknown): unknown {
  const { def } = bare(schema)._zod;
  switch (def.type) {
    case "object":
      return tidyObject(def.shape, value);
    case "array":
      if (value === undefined) return value;
      return (Array.isArray(value) ? value : [value]).map((entry) => tidy(def.element, entry));
    case "record":
      if (!isRecord(value)) return value;
      return Object.fromEntries(
        Object.entries(value).map(([key, entry]) => [tidy(def.keyType, key), tidy(def.valueType, entry)]),
      );
    case "union": {
      const form = Array.isArray(value) ? "array" : isRecord(value) ? "object" : undefined;
      const options = def.options.filter((option) => bare(option)._zod.def.type === form);
      return options.length === 1 ? tidy(options[0] as Schema, value) : value;
    }
    case "number":
    case "literal": {
      const text = typeof value === "string" ? plainPunctuation(value).trim() : "";
      return NUMBER.test(text) ? Number(text.replaceAll(",", "")) : value;
    }
    case "boolean":
      return typeof value === "object" ? value : (TRUTH.get(fold(String(value))) ?? value);
    case "enum": {
      const word = typeof value === "boolean" ? (value ? "yes" : "no") : value;
      return (typeof word === "string" && findNamed(Object.keys(def.entries), word)) || value;
    }
    case "string":
      return typeof value === "number" ? String(value) : value;
    default:
      return value;
  }
}
