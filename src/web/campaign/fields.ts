import type { ActivityEntry } from "../../api/catalogue.ts";
import type { Fields } from "../../engine/activity.ts";
import { fieldsOf, type Schema } from "../form/schema.ts";

export const NAME: Schema = { type: "string", title: "Name" };
export const NOTE: Schema = { type: "string", title: "Note" };

/** What differs, with null for what is gone. Sending only that keeps whatever others changed meanwhile. */
export function changedFields(before: Fields, after: Fields): Fields {
  const keys = Object.keys({ ...before, ...after });
  const changed = keys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return Object.fromEntries(changed.map((key) => [key, after[key] ?? null]));
}

/** Every option that the GM owns, with no default, so that each can be left unset. */
export function ownedFields(activities: readonly ActivityEntry[]): [key: string, schema: Schema][] {
  const owned = activities.flatMap(({ gm, options }) => (gm ? [] : fieldsOf(options).filter(([, field]) => field.gm)));
  return owned
    .filter(([key], at) => owned.findIndex(([other]) => other === key) === at)
    .map(([key, { default: _, ...field }]) => [key, field]);
}

/** Those that can hold for everyone. A town belongs to a place, and a map and journey have their own homes. */
export function standingFields(activities: readonly ActivityEntry[]): Record<string, Schema> {
  const standing = ownedFields(activities).filter(
    ([key, { control = "" }]) =>
      !["town", "townLevel", "afresh"].includes(key) && !["map", "resume", "hex"].includes(control),
  );
  return Object.fromEntries(
    standing.map(([key, field]) => [key, { ...field, advanced: field.advanced || field.type === "boolean" }]),
  );
}
