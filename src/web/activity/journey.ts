import type { ActivityEntry } from "../../api/catalogue.ts";
import type { Fields } from "../../engine/activity.ts";
import type { Lower } from "../../engine/hex.ts";
import { keysWith, type Schema } from "../form/schema.ts";

// The catalogue has no hint for these, so the page knows them by name, here alone.
export const AFRESH = "afresh";
export const HALT = "halt";
const LOWER = "lowerColumns";

export function lowerOf(houseRules: Fields): Lower | undefined {
  return houseRules[LOWER] as Lower | undefined;
}

/** The activity that goes on with a journey under way. */
export function travelOf(activities: readonly ActivityEntry[]): ActivityEntry | undefined {
  return activities.find(({ options }) => keysWith(options, "resume").length > 0);
}

/** Options that come from a map or from the journey under way, and not from a form. */
export function isOfRoute(key: string, { control }: Schema): boolean {
  return control === "map" || control === "hex" || control === "resume" || key === AFRESH;
}
