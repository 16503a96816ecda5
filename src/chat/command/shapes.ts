import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";

export type Shape = Readonly<Record<string, Schema>>;

export function typeOf(schema: Schema): string {
  return metaOf(schema).control === "money" ? "money" : unwrapped(schema)._zod.def.type;
}

export function fieldsOf(schema: Schema): Shape {
  const { def } = unwrapped(schema)._zod;
  return def.type === "object" ? def.shape : {};
}

export function enumValuesOf(schema: Schema): string[] {
  const { def } = unwrapped(schema)._zod;
  return def.type === "enum" ? Object.keys(def.entries) : [];
}

export function isRequired(schema: Schema): boolean {
  return schema._zod.optin === undefined;
}
