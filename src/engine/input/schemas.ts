import * as z from "zod";
import { lookUp } from "../names.ts";

export type Schema = z.core.$ZodType;

function innerOf(schema: Schema): Schema | undefined {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === "pipe") return def.in;
  return "innerType" in def ? def.innerType : undefined;
}

/** The schema that input meets, under any defaults and transforms. */
export function unwrapped(schema: Schema): z.core.$ZodTypes {
  const inner = innerOf(schema);
  return inner ? unwrapped(inner) : (schema as z.core.$ZodTypes);
}

/** A field's title, marks and hints. A wrapper's own take the place of those of the schema inside it. */
export function metaOf(schema: Schema): z.GlobalMeta {
  const inner = innerOf(schema);
  return { ...(inner && metaOf(inner)), ...z.globalRegistry.get(schema) };
}

/** How long a list may be. */
export function maxEntries(list: Schema): number {
  const limits = (unwrapped(list)._zod.def.checks ?? []).map(({ _zod: { def } }) =>
    "maximum" in def ? Number(def.maximum) : Infinity,
  );
  return Math.min(...limits);
}

/** The schemas that input at this path may meet. */
function schemasAt(schema: Schema, path: readonly PropertyKey[]): z.core.$ZodTypes[] {
  const met = unwrapped(schema);
  const { def } = met._zod;
  if (def.type === "union") return def.options.flatMap((option) => schemasAt(option, path));
  const [step, ...rest] = path;
  if (step === undefined) return [met];
  if (def.type === "array") return schemasAt(def.element, rest);
  if (def.type === "record") return schemasAt(def.valueType, rest);
  const field = def.type === "object" ? lookUp(def.shape, String(step)) : undefined;
  return field ? schemasAt(field, rest) : [];
}

/** The keys that an object at this path may have. */
export function keysAt(schema: Schema, path: readonly PropertyKey[]): string[] {
  return schemasAt(schema, path).flatMap(({ _zod: { def } }) => (def.type === "object" ? Object.keys(def.shape) : []));
}

/** The words that a choice at this path may be. */
export function choicesAt(schema: Schema, path: readonly PropertyKey[]): string[] {
  return schemasAt(schema, path).flatMap(({ _zod: { def } }) => (def.type === "enum" ? Object.keys(def.entries) : []));
}
