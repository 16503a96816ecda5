import { read } from "../../engine/input/input.ts";
import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import { findNamed, hasNamed, lookUp } from "../../engine/names.ts";
import { isRecord, own } from "../../engine/records.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Activity, Options } from "../../engine/run/activity.ts";

export interface GmOption {
  readonly name: string;
  readonly schema: Activity["options"];
  /** It comes from where the travellers are, and so can't be a roll default. */
  readonly ofJourney: boolean;
}

function isForGm(schema: Schema): boolean {
  return metaOf(schema).gm === true;
}

export function gmOptionsOf(activity: Activity): readonly GmOption[] {
  return Object.entries(activity.options.shape)
    .filter(([, schema]) => isForGm(schema))
    .map(([name, schema]) => ({ name, schema, ofJourney: Object.values(activity.journey ?? {}).includes(name) }));
}

/** The path to the first value, at any depth and however its key is spelt, that only the GM may give. */
export function firstGmOption(schema: Schema, typed: unknown): string[] | undefined {
  if (typeof typed !== "object") return undefined;
  const { def } = unwrapped(schema)._zod;
  const inside = (parts: readonly (readonly [Schema, unknown])[]): string[] | undefined =>
    parts.map(([inner, value]) => firstGmOption(inner, value)).find(Boolean);
  if (def.type === "union") return inside(def.options.map((option) => [option, typed]));
  if (def.type === "array") return inside([typed].flat().map((value) => [def.element, value]));
  if (def.type !== "object" || !isRecord(typed)) return undefined;
  for (const [key, value] of Object.entries(typed)) {
    const name = value === null ? undefined : findNamed(Object.keys(def.shape), key);
    if (name === undefined) continue;
    const field = def.shape[name] as Schema;
    const rest = isForGm(field) ? [] : firstGmOption(field, value);
    if (rest) return [name, ...rest];
  }
  return undefined;
}

/** The roll defaults for those of the GM's options that were not typed. The first source that has one wins. */
export function rollDefaultsFor(activity: Activity, sources: readonly Options[], typed: Options): Options {
  const values: Options = {};
  for (const { name, schema, ofJourney } of activity.gm ? [] : gmOptionsOf(activity)) {
    if (ofJourney || lookUp(typed, name) != null) continue;
    // Two activities may mean different things by one name, so a value holds only where it fits.
    const held = sources
      .map((source) => own(source, name))
      .find((value) => value != null && !(read(schema, value) instanceof Refusal));
    if (held !== undefined) values[name] = held;
  }
  return values;
}

export function isGmOption(activity: Activity, key: string): boolean {
  return hasNamed(gmOptionsOf(activity), key);
}

/** Separates the typed options that everyone may see from the GM's own, which may be secret. */
export function splitOptions(
  activity: Activity,
  typed: Options,
  alsoSecret: readonly string[] = [],
): { options: Options; gmOptions?: Options } {
  const given = Object.entries(typed).filter(([, value]) => value !== null);
  const gms = given.filter(([key]) => isGmOption(activity, key) || hasNamed(alsoSecret, key));
  return {
    options: Object.fromEntries(given.filter((option) => !gms.includes(option))),
    gmOptions: gms.length > 0 ? Object.fromEntries(gms) : undefined,
  };
}
