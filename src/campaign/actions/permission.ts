import { refuse } from "../../engine/refusal.ts";
import { type Activity, spendsOf, takingPart } from "../../engine/run/activity.ts";
import { noAllowance } from "../../engine/run/allowance.ts";
import type { House } from "../../engine/run/ruleset.ts";
import { GM_ONLY } from "../access.ts";
import { checkControl, controls } from "../characters/find.ts";
import type { Member } from "../contract.ts";
import { forbidden } from "../refusals.ts";
import { type CharacterState, journeyIdOf } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { allowanceOf, isInDowntime } from "../time/schedule.ts";
import { inOnePlace, placeOf, sayNoTown, sayWhere } from "../travel/whereabouts.ts";
import { firstGmOption } from "./gm-options.ts";
import type { ActionTerms } from "./terms.ts";

export function checkOnlyGm(member: Member, request: Record<string, unknown>, fields: readonly string[]): void {
  const field = member.role === "player" && fields.find((key) => request[key] !== undefined && request[key] !== false);
  if (field) throw forbidden("gm-only", `Only the GM can give ${field}.`, field);
}

/** Refuses an action that this member may not ask for. */
export function checkRights(
  store: Store,
  by: Member,
  activity: Activity,
  party: readonly CharacterState[],
  request: ActionTerms,
): void {
  if (activity.id === store.ruleset.allowance.opening) {
    throw refuse("opened-by-gm", `In a campaign, ${activity.title} happens when the GM opens downtime.`);
  }
  if (party.length > 1 && (activity.who ?? "actor") === "actor") {
    throw refuse("one-character", `${activity.title} is for one character at a time.`);
  }
  if (by.role === "gm") return;
  if (activity.gm || activity.gmRolls) throw GM_ONLY;
  checkOnlyGm(by, request, ["faces", "free"]);
  const takers = takingPart(activity, party);
  checkControl(by, takers.find((character) => controls(by, character)) ?? (takers[0] as CharacterState), "characters");
  const path = firstGmOption(activity.options, request.options)?.join(".");
  if (path)
    throw forbidden("gm-only", `The GM sets ${path}. Leave it out, or ask for it in a note.`, `options.${path}`);
}

/** Refuses characters who are apart. At a halt, anyone who is not on another journey can join the travellers. */
export function checkTogether(store: Store, activity: Activity, party: readonly CharacterState[]): void {
  const travellers = party.filter(journeyIdOf);
  const [leader, ...others] = activity.journey && travellers.length > 0 ? travellers : party;
  const absent = leader && others.find((other) => !inOnePlace(store, leader, other));
  if (!leader || !absent) return;
  const apart =
    travellers.includes(leader) && travellers.includes(absent)
      ? `${leader.sheet.name} and ${absent.sheet.name} are not on the same journey`
      : `${sayWhere(store, leader)}, and ${sayWhere(store, absent)}`;
  throw refuse("not-together", `${apart}.`);
}

export function needsDowntime(activity: Activity, house: House): boolean {
  return spendsOf(activity, house) > 0 || activity.place === "downtime";
}

/** Refuses an activity in the wrong place, or without the least allowance that it takes. */
export function checkPlaceAndTime(store: Store, activity: Activity, party: readonly CharacterState[]): void {
  const { title, place = "anywhere" } = activity;
  const spends = spendsOf(activity, store.house);
  const isDowntimeActivity = needsDowntime(activity, store.house);
  for (const character of takingPart(activity, party)) {
    const { sheet, where } = character;
    const left = allowanceOf(character);
    if (isDowntimeActivity && where.kind === "journey") {
      throw refuse("on-a-journey", `${sheet.name} is on a journey, and so has no downtime for ${title}.`);
    }
    if (isDowntimeActivity && !isInDowntime(store, character)) {
      throw refuse("no-downtime", `The GM has not opened downtime for ${sheet.name}.`);
    }
    if (place === (placeOf(store, character).town === undefined ? "town" : "road")) {
      const proper = place === "town" ? "in a town" : "on the road";
      const detail = `${title} is done ${proper}, and ${sayWhere(store, character)}. ${sayNoTown(store, character) ?? ""}`;
      throw refuse("wrong-place", detail.trim());
    }
    if (left < spends) throw noAllowance(store.ruleset.allowance, { name: sheet.name, title, left, needed: spends });
  }
}
