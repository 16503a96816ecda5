import { LIMITS } from "../../engine/limits.ts";
import { fold, hasNamed, sameName } from "../../engine/names.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import { type Activity, type Options, type Scene, takingPart } from "../../engine/run/activity.ts";
import { drop, type Effect, setAt } from "../../engine/sheet/effects.ts";
import { clipped } from "../../engine/words.ts";
import type { House } from "./kit.ts";
import type { TownRoad } from "./sheet.ts";

export const ARRESTED = "arrested";
export const EXHAUSTED = "exhausted";
export const HUNKERED = "hunkered down";
export const RESTED = "rested";
/** The town of a bounty, when the request names none. */
export const UNNAMED_TOWN = "town";

type AnyScene = Scene<TownRoad, Options, House>;

export function wantedIn(town: string): string {
  return clipped(`wanted in ${town}`, LIMITS.name);
}

/** The name of the project that ends a condition. */
export function treatmentOf(condition: string): string {
  return clipped(`Treat ${condition}`, LIMITS.name);
}

/** Whether a healer could treat a condition. Being arrested or wanted can't be treated, and nor can a benefit. */
export function isAilment(condition: string): boolean {
  return !hasNamed([ARRESTED, HUNKERED, RESTED], condition) && !fold(condition).startsWith("wanted");
}

export function barArrested({ party, house }: AnyScene, activity: Activity): Refusal | undefined {
  const held = takingPart(activity, party).find((who) => hasNamed(who.conditions, ARRESTED));
  if (!held || !house.arrestBars) return undefined;
  return refuse("arrested", `${held.name} is under arrest, and can do nothing until the GM lifts that condition.`);
}

/** Ends the conditions that last until the next period spent. The period's own checks are rolled by then. */
export function lapse({ party, house }: AnyScene, activity: Activity): Effect[] {
  const effects: Effect[] = [];
  for (const who of takingPart(activity, party)) {
    for (const condition of who.conditions) {
      const passing = sameName(condition, HUNKERED) || sameName(condition, RESTED);
      if (passing && house.conditionsLapse) effects.push(drop(who, "conditions", condition));
    }
  }
  return effects;
}

/** When a condition is lifted, its bounty or its course of treatment is removed too. */
export function afterLifting(effect: Effect & { readonly who: TownRoad }): Effect | undefined {
  if (effect.kind !== "drop" || effect.field !== "conditions") return undefined;
  const { who } = effect;
  const town = Object.keys(who.bounties).find((place) => sameName(wantedIn(place), effect.name));
  if (town !== undefined) return setAt(who, "bounties", town, undefined);
  const course = treatmentOf(effect.name);
  return hasNamed(who.projects, course) ? drop(who, "projects", course) : undefined;
}
