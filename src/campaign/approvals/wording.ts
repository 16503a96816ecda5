import { describeValue } from "../../engine/input/describe.ts";
import { metaOf, type Schema } from "../../engine/input/schemas.ts";
import { findNamed } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";

/** Returns the title and the value of an option in words. The option's name may be typed in any spelling. */
export function describeOption(
  shape: Readonly<Record<string, Schema>>,
  key: string,
  value: unknown,
): { title: string; values: string[] } {
  const schema = shape[findNamed(Object.keys(shape), key) ?? key];
  const values = Array.isArray(value) && value.some(isRecord) ? value.map((entry) => [entry]) : [value];
  return { title: (schema && metaOf(schema).title) ?? key, values: values.map((each) => describeValue(schema, each)) };
}
