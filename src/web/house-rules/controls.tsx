import type { FunctionComponent } from "preact";
import type { Control } from "../../engine/input/fields.ts";
import type { FieldProps, Surroundings } from "../form/context.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";
import { isTable } from "./desk.ts";
import { SparseInput } from "./sparse.tsx";
import { TableInput } from "./table.tsx";

const SPARSE = "sparse" as Control;

export const CONTROLS: Surroundings["controls"] = {
  table: TableInput as FunctionComponent<FieldProps>,
  [SPARSE]: SparseInput as FunctionComponent<FieldProps>,
};

/** A schema with hints for this editor's inputs, and without the fields that a table only puts up with. */
export function dressed(schema: Schema, inRow = false): Schema {
  const { items, properties, required = [] } = schema;
  if (items) {
    const table = isTable(schema);
    return { ...schema, items: dressed(items, table), ...(table && { control: "table" }) };
  }
  if (!properties) return schema;
  const fields = fieldsOf(schema)
    .filter(([, field]) => !("ignored" in field))
    .map(([key, field]): [string, Schema] => {
      const folded = inRow && !required.includes(key) && key !== "max";
      if (inRow && key === "text") return [key, { ...field, control: "long-text" }];
      return [key, { ...dressed(field), ...(folded && { advanced: true }) }];
    });
  const sparse = inRow || fields.some(([, field]) => field.advanced);
  return { ...schema, properties: Object.fromEntries(fields), ...(sparse && { control: SPARSE }) };
}
