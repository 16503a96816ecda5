import { listed } from "../../engine/words.ts";
import type { JsonSchema } from "../../present/catalogue.ts";

/** A piece of the manual, which is rendered both as /docs and as Markdown. In text, backticks mark code. */
export type Block =
  | { readonly heading: string; readonly level: number; readonly id?: string }
  | { readonly text: string }
  | { readonly columns: readonly string[]; readonly rows: readonly Row[] };

export function code(value: unknown): string {
  return `\`${typeof value === "string" ? value : JSON.stringify(value)}\``;
}

function span({ minimum, maximum }: JsonSchema): string {
  return minimum === undefined || maximum === undefined || maximum >= 1e6 ? "" : ` ${minimum} to ${maximum}`;
}

/** A field's type, in words. */
export function kindOf(schema: JsonSchema): string {
  const { type, items, properties, additionalProperties: values } = schema;
  if (schema.control === "money") return "money";
  if (schema.control === "notation") return "dice";
  if (schema.$ref) return schema.$ref.slice(schema.$ref.lastIndexOf("/") + 1);
  if (schema.const !== undefined) return code(schema.const);
  if (schema.enum) return listed(schema.enum.map(code), "or");
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return listed([...new Set(choices.map(kindOf))], "or");
  if (type === "array") return items ? `list of ${kindOf(items as JsonSchema)}` : "list";
  if (properties && Object.keys(properties).length > 0) return `{ ${Object.keys(properties).map(code).join(", ")} }`;
  if (type === "object")
    return typeof values === "object" && Object.keys(values).length > 0 ? `name → ${kindOf(values)}` : "object";
  if (type === "integer") return `whole number${span(schema)}`;
  return { string: "text", boolean: "true or false", number: "number" }[String(type)] ?? "any";
}

function usualOf(schema: JsonSchema, required: boolean): string {
  if (required) return "required";
  return schema.default === undefined || /^(\[]|{}|"")$/.test(JSON.stringify(schema.default))
    ? ""
    : code(schema.default);
}

export type Row = readonly string[];

/** A row for each field of an object. */
export function fieldRows({ properties = {}, required = [] }: JsonSchema): Row[] {
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) => [
    code(name),
    kindOf(field),
    usualOf(field, required.includes(name)),
    [field.description ?? field.title, field.gm && "(GM only)"].filter(Boolean).join(" "),
  ]);
}

/** A table of fields, or nothing if there are none. */
export function fieldTable(heading: string, rows: readonly Row[]): Block[] {
  return rows.length > 0 ? [{ columns: [heading, "Type", "Default", "Meaning"], rows }] : [];
}
