import type { Fields } from "../../engine/run/activity.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { Schema } from "../form/schema.ts";

export function lowerOf({ houseRules: known }: RulesetEntry, houseRules: Fields): Lower | undefined {
  return houseRules[known.find(({ schema }) => schema.control === "lower")?.id ?? ""] as Lower | undefined;
}

/** The activity that goes on with a journey under way. */
export function travelOf(activities: readonly ActivityEntry[]): ActivityEntry | undefined {
  return activities.find(({ journey }) => journey);
}

/** Options that come from a map or from the journey under way, and not from a form. */
export function isRouteOption(_key: string, { control }: Schema): boolean {
  return control === "map" || control === "hex" || control === "resume" || control === "afresh";
}
