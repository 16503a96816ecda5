import type { ActivityEntry } from "../../present/catalogue.ts";
import type { Schema } from "../form/schema.ts";

/** The activity that moves a party across the map. */
export function travelOf(activities: readonly ActivityEntry[]): ActivityEntry | undefined {
  return activities.find(({ journey }) => journey);
}

/** Options that come from a map or from the journey under way, and not from a form. */
export function isRouteOption(key: string, { control }: Schema): boolean {
  return key === "hoursToday" || ["map", "hex", "direction", "resume", "afresh"].includes(control ?? "");
}
