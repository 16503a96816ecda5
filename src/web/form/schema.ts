import { isRecord } from "../../engine/records.ts";
import type { FormSchema } from "../../present/catalogue.ts";

export type Schema = FormSchema;

/** An object's fields, without those that are accepted and ignored. A record with fixed keys counts as an object. */
export function fieldsOf(schema: Schema): [key: string, schema: Schema][] {
  const { properties, propertyNames, additionalProperties } = schema;
  const fixed = propertyNames?.enum?.map((key): [string, Schema] => [`${key}`, additionalProperties as Schema]);
  return fixed ?? Object.entries(properties ?? {}).filter(([, field]) => !("ignored" in field));
}

/** Whether an option says which town an activity is done in. */
export function isTownOption({ control }: Schema): boolean {
  return control === "town" || control === "town-level";
}

function suits({ type, properties = {} }: Schema, value: unknown): boolean {
  if (Array.isArray(value)) return type === "array";
  if (!isRecord(value)) return type !== "array" && type !== "object";
  const tagged = Object.entries(properties).every(([key, field]) => !("const" in field) || field.const === value[key]);
  return type === "object" && tagged;
}

/** Of a union, the form that the value has. Anything that may be text is typed as text. */
export function variantOf(schema: Schema, value: unknown): Schema {
  const { anyOf, oneOf, ...outer } = schema;
  const forms = anyOf ?? oneOf;
  if (!forms) return schema;
  if (forms.every((form) => form.enum || "const" in form)) {
    return { ...outer, enum: forms.flatMap((form) => form.enum ?? [form.const ?? null]) };
  }
  const fitting = forms.filter((form) => suits(form, value));
  const form = fitting.find(({ type }) => type === "string") ?? fitting[0] ?? forms[0];
  return variantOf({ ...form, ...outer }, value);
}

export function withDefaults(schema: Schema, given: unknown): unknown {
  const { default: fallback, items, properties } = schema;
  const value = given ?? fallback;
  if (Array.isArray(value) && items) return value.map((entry) => withDefaults(items, entry));
  if (!isRecord(value) || !properties) return value;
  const filled = fieldsOf(schema).map(([key, field]) => [key, withDefaults(field, value[key])]);
  return Object.fromEntries(filled.filter(([, inner]) => inner !== undefined));
}

/** Whether every required field is filled in, but for those to `skip`. */
export function isComplete(schema: Schema, value: unknown, skip?: (key: string, field: Schema) => boolean): boolean {
  const form = variantOf(schema, value);
  if (Array.isArray(value)) return value.every((entry) => isComplete(form.items ?? {}, entry));
  if (!isRecord(value)) return true;
  return fieldsOf(form).every(
    ([key, field]) =>
      skip?.(key, field) || (value[key] === undefined ? !form.required?.includes(key) : isComplete(field, value[key])),
  );
}
