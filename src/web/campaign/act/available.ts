import type { CharacterView } from "../../../campaign/contract.ts";
import type { ActivityEntry } from "../../../present/catalogue.ts";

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
