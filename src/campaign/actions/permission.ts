import { sameName } from "../../engine/names.ts";
import { refuse } from "../../engine/refusal.ts";
import { type Activity, spendsOf, takingPart } from "../../engine/run/activity.ts";
import { noAllowance } from "../../engine/run/allowance.ts";
import type { House } from "../../engine/run/ruleset.ts";
import { GM_ONLY } from "../access.ts";
import { checkControl, controls } from "../characters/find.ts";
import type { ActionRequest, Member } from "../contract.ts";
import { forbidden, stop } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { describePlace } from "../travel/places.ts";
import { firstOwned } from "./owned-options.ts";

export function checkOnlyGm(member: Member, request: object, fields: readonly string[]): void {
  const field =
    member.role === "player" &&
    fields.find((key) => request[key as keyof object] !== undefined && request[key as keyof object] !== false);
  if (field) stop(forbidden("gm-only", `Only the GM can give ${field}.`, field));
}

/** Refuses an action that this member may not ask for. */
export function checkRights(
  store: Store,
  by: Member,
  activity: Activity,
  party: readonly CharacterState[],
  request: ActionRequest,
): void {
  if (activity.id === store.ruleset.allowance.opening) {
    stop(refuse("opened-by-gm", `In a campaign, ${activity.title} happens when the GM opens downtime.`));
  }
  if (party.length > 1 && (activity.who ?? "actor") === "actor") {
    stop(refuse("one-character", `${activity.title} is for one character at a time.`));
  }
  if (by.role === "gm") return;
  if (activity.gm) stop(GM_ONLY);
  checkOnlyGm(by, request, ["faces", "free"]);
  const takers = takingPart(activity, party);
  checkControl(by, takers.find((character) => controls(by, character)) ?? (takers[0] as CharacterState), "characters");
  const owned = firstOwned(activity.options, request.options)?.join(".");
  if (owned)
    stop(forbidden("gm-only", `The GM sets ${owned}. Leave it out, or ask for it in a note.`, `options.${owned}`));
}

function checkTogether(activity: Activity, [leader, ...others]: readonly CharacterState[]): void {
  const travels = activity.journey !== undefined;
  const { place, journey, sheet } = leader as CharacterState;
  for (const other of others) {
    const { town = "", hex = place.hex } = other.place;
    if (!sameName(town, place.town ?? "") || (travels && hex !== place.hex)) {
      const where = `${sheet.name} is ${describePlace(place)}, and ${other.sheet.name} is ${describePlace(other.place)}`;
      stop(refuse("not-together", `${where}.`));
    }
    if (travels && JSON.stringify(other.journey) !== JSON.stringify(journey)) {
      stop(refuse("not-together", `${sheet.name} and ${other.sheet.name} are not on the same journey.`));
    }
  }
}

export function needsDowntime(activity: Activity, house: House): boolean {
  return spendsOf(activity, house) > 0 || activity.place === "downtime";
}

/** Refuses an activity in the wrong place, or without the least allowance that it takes. */
export function checkPlaceAndTime(store: Store, activity: Activity, party: readonly CharacterState[]): void {
  const { title, place = "anywhere" } = activity;
  const spends = spendsOf(activity, store.house);
  const accrues = store.state.get("policy").accrual !== null;
  for (const { sheet, place: at, downtime, left } of takingPart(activity, party)) {
    if (needsDowntime(activity, store.house) && !downtime && !accrues) {
      stop(refuse("no-downtime", `The GM has not opened downtime for ${sheet.name}.`));
    }
    if (place === (at.town === undefined ? "town" : "road")) {
      const proper = place === "town" ? "in a town" : "on the road";
      stop(refuse("wrong-place", `${title} is done ${proper}, and ${sheet.name} is ${describePlace(at)}.`));
    }
    if (left < spends) stop(noAllowance(store.ruleset.allowance, { name: sheet.name, title, left, needed: spends }));
  }
  checkTogether(activity, party);
}
