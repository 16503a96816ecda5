import type { FormEnvironment } from "../form/context.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";
import { isTable } from "./context.ts";
import { TableInput } from "./table-input.tsx";

/** The fields that a table's row shows even while they are empty. */
const ALWAYS_SHOWN = ["max", "coins", "xp"];

export const CONTROLS: FormEnvironment["controls"] = { table: TableInput };

/** A schema with hints for this editor's inputs. */
export function withEditorHints(schema: Schema, inRow = false): Schema {
  const { anyOf, ...outer } = schema;
  const rows = schema.control === "table" && anyOf?.find(({ items }) => items);
  if (rows) return withEditorHints({ ...rows, ...outer, takesDice: true });
  const { items, properties, required = [] } = schema;
  if (items) {
    const table = isTable(schema);
    return { ...schema, items: withEditorHints(items, table), ...(table && { control: "table" }) };
  }
  if (!properties) return schema;
  const fields = fieldsOf(schema).map(([key, field]): [string, Schema] => {
    const folded = inRow && !required.includes(key) && !ALWAYS_SHOWN.includes(key);
    if (inRow && key === "text") return [key, { ...field, control: "long-text" }];
    return [key, { ...withEditorHints(field), ...(inRow && { advanced: folded }) }];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}
