import type { ActivityEntry } from "../../present/catalogue.ts";
import { isRouteOption } from "../activity/journey.ts";
import { fieldsOf, isTownOption, type Schema } from "../form/schema.ts";

export const NAME: Schema = { type: "string", title: "Name" };
export const NOTE: Schema = { type: "string", title: "Note" };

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
