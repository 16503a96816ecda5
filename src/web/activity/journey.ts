import type { Shifted } from "../../engine/hex/hex.ts";
import type { HouseRules } from "../../engine/run/ruleset.ts";
import type { ActivityEntry, RulesetEntry } from "../../present/catalogue.ts";
import type { Schema } from "../form/schema.ts";

export function lowerOf({ houseRules: known }: RulesetEntry, houseRules: HouseRules): Shifted | undefined {
  return houseRules[known.find(({ schema }) => schema.control === "lower")?.id ?? ""] as Shifted | undefined;
}

/** The activity that goes on with a journey under way. */
export function travelOf(activities: readonly ActivityEntry[]): ActivityEntry | undefined {
  return activities.find(({ journey }) => journey);
}

/** Options that come from a map or from the journey under way, and not from a form. */
export function isRouteOption(key: string, { control }: Schema): boolean {
  return key === "hoursToday" || ["map", "hex", "direction", "resume", "afresh"].includes(control ?? "");
}
