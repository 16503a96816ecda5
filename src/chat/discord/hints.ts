import type { GlobalMeta } from "zod";
import { bare, metaOf, type Schema } from "../../engine/input/schemas.ts";
import { shapeOf } from "../command/shapes.ts";

export type Hints = Pick<GlobalMeta, "control" | "suggestions">;

/** Where an option's suggestions come from: itself, its entries, or their names. */
export function hintsOf(schema: Schema | undefined): Hints | undefined {
  if (!schema) return undefined;
  const { control, suggestions } = metaOf(schema);
  const { def } = bare(schema)._zod;
  if (def.type === "record") return undefined;
  const names = control === "member" || control === "for-sale" || control?.startsWith("sheet:");
  if (suggestions || names) return { control: names ? control : undefined, suggestions };
  return hintsOf(def.type === "array" ? def.element : shapeOf(schema).name);
}
