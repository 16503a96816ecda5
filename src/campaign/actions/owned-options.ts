import { bare, metaOf, type Schema } from "../../engine/input/schemas.ts";
import { findNamed, hasNamed } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";

/** Where a campaign finds the value of an option that the GM owns. */
export type Source = "map" | "journey" | "hex" | "standing";

export interface OwnedOption {
  readonly name: string;
  readonly schema: Activity["options"];
  readonly source: Source;
}

function isOwned(schema: Schema): boolean {
  return metaOf(schema).gm === true;
}

function sourceOf({ journey }: Activity, option: string): Source {
  if (option === journey?.map) return "map";
  if (option === journey?.resume) return "journey";
  return option === journey?.from ? "hex" : "standing";
}

export function ownedOptions(activity: Activity): readonly OwnedOption[] {
  return Object.entries(activity.options.shape)
    .filter(([, schema]) => isOwned(schema))
    .map(([name, schema]) => ({ name, schema, source: sourceOf(activity, name) }));
}

/** The path to the first value, at any depth and however its key is spelt, that only the GM may give. */
export function firstOwned(schema: Schema, typed: unknown): string[] | undefined {
  if (typeof typed !== "object") return undefined;
  const { def } = bare(schema)._zod;
  const inside = (parts: readonly (readonly [Schema, unknown])[]): string[] | undefined =>
    parts.map(([inner, value]) => firstOwned(inner, value)).find(Boolean);
  if (def.type === "union") return inside(def.options.map((option) => [option, typed]));
  if (def.type === "array") return inside([typed].flat().map((value) => [def.element, value]));
  if (def.type !== "object" || !isRecord(typed)) return undefined;
  for (const [key, value] of Object.entries(typed)) {
    const name = value === null ? undefined : findNamed(Object.keys(def.shape), key);
    if (name === undefined) continue;
    const field = def.shape[name] as Schema;
    const rest = isOwned(field) ? [] : firstOwned(field, value);
    if (rest) return [name, ...rest];
  }
  return undefined;
}

export function isGmOption(activity: Activity, key: string): boolean {
  return hasNamed(ownedOptions(activity), key);
}

/** Separates the typed options that everyone may see from the GM's own, which may be secret. */
export function splitOptions(activity: Activity, typed: Fields): { options: Fields; gmOptions?: Fields } {
  const given = Object.entries(typed).filter(([, value]) => value !== null);
  const gms = given.filter(([key]) => isGmOption(activity, key));
  return {
    options: Object.fromEntries(given.filter((option) => !gms.includes(option))),
    gmOptions: gms.length > 0 ? Object.fromEntries(gms) : undefined,
  };
}
