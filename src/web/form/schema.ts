import { isRecord } from "../../engine/records.ts";
import type { FormSchema } from "../../present/catalogue.ts";

export type Schema = FormSchema;

/** The schema of each value of a record. */
export function valueSchemaOf({ additionalProperties }: Schema = {}): Schema {
  return typeof additionalProperties === "object" ? additionalProperties : {};
}

/** An object's fields, without those that are accepted and ignored. A record with fixed keys counts as an object. */
export function fieldsOf(schema: Schema): [key: string, schema: Schema][] {
  const { properties, propertyNames } = schema;
  const fixed = propertyNames?.enum?.map((key): [string, Schema] => [`${key}`, valueSchemaOf(schema)]);
  return fixed ?? Object.entries(properties ?? {}).filter(([, field]) => !("ignored" in field));
}

function suits({ type, properties = {} }: Schema, value: unknown): boolean {
  if (Array.isArray(value)) return type === "array";
  if (!isRecord(value)) return type !== "array" && type !== "object";
  const tagged = Object.entries(properties).every(([key, field]) => !("const" in field) || field.const === value[key]);
  return type === "object" && tagged;
}

/** The member of a union that suits this value. If a string is one of several that do, it is chosen. */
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

/** Whether every required field is filled in. */
export function isComplete(schema: Schema, value: unknown): boolean {
  const form = variantOf(schema, value);
  if (Array.isArray(value)) return value.every((entry) => isComplete(form.items ?? {}, entry));
  if (!isRecord(value)) return true;
  return fieldsOf(form).every(([key, field]) =>
    value[key] === undefined ? !form.required?.includes(key) : isComplete(field, value[key]),
  );
}

/** Whether a form puts this field of an object under "More options". */
export function isFolded({ required }: Schema, [key, field]: [string, Schema]): boolean {
  return !!field.advanced && !required?.includes(key);
}
