import * as z from "zod";

const twins = new WeakMap<z.ZodType, z.ZodType>();

/** Generates code for a schema. That takes a millisecond, so it pays only in a server. */
export function precompile(schema: z.ZodType): void {
  twins.set(schema, z.compile(schema));
}

export function fastest<T extends z.ZodType>(schema: T): T {
  return (twins.get(schema) as T | undefined) ?? schema;
}
