import { isRecord } from "../../engine/records.ts";
import { Problem } from "../api.ts";
import { inputText, moneyInWords } from "../words.tsx";
import { labelOf } from "./field.tsx";
import { fieldsOf, type Schema, valueSchemaOf } from "./schema.ts";
import type { FormValues } from "./values.ts";

const MAX_SPELLED_OUT = 4;

/** Any value in plain words. */
export function describeValue(schema: Schema, value: unknown): string {
  if (Array.isArray(value)) {
    if (value.length > MAX_SPELLED_OUT && value.some(isRecord)) return `${value.length} rows`;
    const entries = value.map((entry) => describeValue(schema.items ?? {}, entry)).filter(Boolean);
    return entries.join(value.some(isRecord) ? "; " : ", ");
  }
  if (isRecord(value)) return describeFields(schema, value).join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return schema.control === "money" && value !== undefined ? moneyInWords(value) : inputText(schema, value);
}

/** An object's fields that are filled in, each in a few words. */
export function describeFields(schema: Schema, value: FormValues): string[] {
  const fields = schema.properties ? fieldsOf(schema) : Object.keys(value).map((key): [string, Schema] => [key, {}]);
  return fields.flatMap(([key, field]) => {
    const given = value[key];
    const words = describeValue(field, given);
    if (!words || given === false || given === field.default) return [];
    if (key === "name") return words;
    // A title such as "Coins lost, %" ends in its unit.
    const [label = "", unit = ""] = labelOf(key, field).split(/, (?=%$)/);
    return given === true ? label : `${label}: ${words}${unit}`;
  });
}

/** The same refusal, with its field called what the form calls it: "Outcomes 2, XP". */
export function withFieldLabel(problem: Problem, root: string, schema: Schema, rootLabel: string): Problem {
  const { field, detail } = problem;
  if (!field || !`${field}.`.startsWith(`${root}.`) || !detail.startsWith(field)) return problem;
  let inner: Schema | undefined = schema;
  let label = "";
  for (const step of field.slice(root.length).split(".").slice(1)) {
    if (step === "rows" && inner?.takesDice) continue;
    // A name that the user gave, such as a hex's "0503", is shown as it is.
    if (inner?.additionalProperties && !inner.properties?.[step]) {
      inner = valueSchemaOf(inner);
      label += ` ${step}`;
      continue;
    }
    const row = /^\d+$/.test(step);
    inner = row ? inner?.items : inner?.properties?.[step];
    label += row ? ` ${Number(step) + 1}` : `, ${labelOf(step, inner ?? {})}`;
  }
  return new Problem((label.startsWith(",") ? label.slice(2) : rootLabel + label) + detail.slice(field.length));
}
