import type { CharacterView } from "../../../campaign/contract.ts";
import type { Fields } from "../../../engine/run/activity.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";
import { withFields } from "../../activity/attempt.ts";
import type { Schema } from "../../form/schema.ts";

/** The rule set's `opening` is done by opening downtime, and has no form here. */
export function offered(
  activities: readonly ActivityEntry[],
  isGm: boolean,
  opening: string | undefined,
): ActivityEntry[] {
  return activities.filter(({ id, gm }) => id !== opening && (isGm || !gm));
}

export function isAvailableTo({ place }: ActivityEntry, actor: CharacterView): boolean {
  return place !== (actor.place.town === undefined ? "town" : "road");
}

/** The campaign fills these in, or no member may give them. */
export function isWithheld(key: string, { gm, control }: Schema, isGm: boolean): boolean {
  if (key === "seed" || control === "map" || control === "resume" || key === "hoursToday") return true;
  return !isGm && (gm === true || key === "faces");
}

/** Shows the campaign's own values as the defaults of the GM's options, and folds those away or brings them forward. */
export function withCampaignDefaults(activity: ActivityEntry, supplied: Fields, folded: boolean): ActivityEntry {
  if (activity.gm) return activity;
  return withFields(activity, (key, field) => {
    if (!field.gm) return field;
    const held = Object.hasOwn(supplied, key) ? supplied[key] : undefined;
    const fits = held !== undefined && (field.enum?.includes(held) ?? true);
    // An unticked box would be a ruling, where there should be none.
    const advanced = folded || (field.advanced && field.type === "boolean");
    return { ...field, advanced, ...(fits && { default: held }) };
  });
}

/** A journey goes on as it began, so its options are folded away, and show no default that might not hold. */
export function forResuming(activity: ActivityEntry): ActivityEntry {
  return withFields(activity, (_, { default: _default, ...field }) => ({
    ...field,
    advanced: field.control !== "hex",
  }));
}
