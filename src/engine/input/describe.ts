import { lookUp } from "../names.ts";
import { isRecord } from "../records.ts";
import { formatMoney, readMoney } from "../sheet/money.ts";
import { metaOf, type Schema, unwrapped } from "./schemas.ts";

/** Returns the schema of a field of a record, or of an entry of a list if `key` is absent. */
function childOf(schema: Schema | undefined, key?: string): Schema | undefined {
  const def = schema && unwrapped(schema)._zod.def;
  if (def?.type === "union") return def.options.map((option) => childOf(option, key)).find(Boolean);
  // A list of one may be typed as its only entry.
  if (def?.type === "array") return key === undefined ? def.element : childOf(def.element, key);
  if (key === undefined) return undefined;
  if (def?.type === "record") return def.valueType;
  return def?.type === "object" ? (lookUp(def.shape, key) ?? def.catchall) : undefined;
}

/** Writes out a value with every one of its fields, so that nobody approves something that they were not shown. */
export function describeValue(schema: Schema | undefined, value: unknown): string {
  if (Array.isArray(value)) return value.map((entry) => describeValue(childOf(schema), entry)).join("; ");
  if (isRecord(value)) {
    const { name, ...others } = value;
    const fields = Object.entries(others)
      .filter(([, field]) => field != null)
      .map(([key, field]) => `${key} ${describeValue(childOf(schema, key), field)}`)
      .join(", ");
    if (name == null) return fields;
    return fields ? `${name} (${fields})` : `${name}`;
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  const copper = schema && metaOf(schema).control === "money" ? readMoney(value as number | string) : undefined;
  return typeof copper === "number" ? formatMoney(copper) : String(value);
}
