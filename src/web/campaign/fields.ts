import type { ActivityEntry } from "../../present/catalogue.ts";
import { isRouteOption } from "../activity/journey.ts";
import type { Schema } from "../form/schema.ts";
import { fieldsOf, isTownOption } from "../form/schema.ts";
import type { RequestFor, Route } from "./connection/client.ts";
import { INPUTS } from "./inputs.build.ts";

/** The schemas of some fields of an operation's input. */
export function fieldsFor<R extends Route>(
  route: R,
  ...keys: readonly (keyof RequestFor<R> & string)[]
): Record<string, Schema> {
  return Object.fromEntries(keys.map((key) => [key, withoutNull(INPUTS[route]?.properties[key] ?? {})]));
}

/** A form removes a value by other means, so it shows only the form that is not null. */
function withoutNull({ anyOf, ...outer }: Schema): Schema {
  const forms = anyOf?.filter(({ type }) => type !== "null");
  return forms?.length === 1 ? { ...forms[0], ...outer } : { ...outer, ...(forms && { anyOf: forms }) };
}

/** Every option that the GM owns, with no default, so that each can be left unset. */
function ownedFields(activities: readonly ActivityEntry[]): [key: string, schema: Schema][] {
  const owned = activities.flatMap(({ gm, options }) => (gm ? [] : fieldsOf(options).filter(([, field]) => field.gm)));
  return owned
    .filter(([key], at) => owned.findIndex(([other]) => other === key) === at)
    .map(([key, { default: _, ...field }]) => [key, field]);
}

/** Those that can hold for everyone. A town belongs to a place, and a map and journey have their own homes. */
export function standingFields(activities: readonly ActivityEntry[]): Record<string, Schema> {
  const standing = ownedFields(activities).filter(([key, field]) => !isTownOption(field) && !isRouteOption(key, field));
  return Object.fromEntries(
    standing.map(([key, field]) => [key, { ...field, advanced: field.advanced || field.type === "boolean" }]),
  );
}
