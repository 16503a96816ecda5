import { read } from "../../engine/input/input.ts";
import { hasNamed } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Activity, Fields } from "../../engine/run/activity.ts";
import type { CharacterState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { placeField, placeOf } from "../travel/places.ts";
import { type OwnedOption, ownedOptions, type Source } from "./owned-options.ts";

export interface Supplied {
  readonly values: Fields;
  /** Players may not see some of them. */
  readonly hidden: boolean;
}

/** Two activities may mean different things by one name, so a standing value holds only where it fits. */
function suits(held: Fields, { name, schema }: OwnedOption): boolean {
  if (!Object.hasOwn(held, name) || held[name] === undefined) return false;
  return name in placeField.shape || !(read(schema, held[name]) instanceof Refusal);
}

/** The campaign's values for those of the GM's options that were not typed. */
export function supplied(store: Store, activity: Activity, leader: CharacterState, typed: Fields): Supplied {
  const { state } = store;
  const given = Object.keys(typed).filter((key) => typed[key] !== null);
  const place = placeOf(store, leader);
  const namesGoal = activity.journey !== undefined && hasNamed(given, activity.journey.to);
  const sources: Record<Source, (option: OwnedOption) => unknown> = {
    map: () => state.get("map"),
    journey: () => leader.journey,
    // A start belongs with a goal, and a journey under way has its own.
    hex: () => (leader.journey === undefined && namesGoal ? place.hex : undefined),
    standing: (option) => [place, state.get("standing")].find((held) => suits(held, option))?.[option.name],
  };
  const values: Fields = {};
  let hidden = false;
  for (const option of activity.gm ? [] : ownedOptions(activity)) {
    const value = hasNamed(given, option) ? undefined : sources[option.source](option);
    if (value == null) continue;
    values[option.name] = value;
    hidden ||= option.source === "journey" || (option.source === "map" && !state.get("policy").showMap);
  }
  return { values, hidden };
}
