import { hexName, hexOf } from "../../engine/hex/hex.ts";
import type { HexEntry, HexMap, Layer } from "../../engine/hex/map.ts";
import { DEFAULT_CONDITIONS, letterFor, WORLD } from "../../engine/hex/map.ts";
import { findHex } from "../../engine/hex/places.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { findNamed, lookUp } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Details, Fields, JourneyOptions } from "../../engine/run/activity.ts";
import { activeCharacters } from "../characters/groups.ts";
import { newId } from "../keys.ts";
import type { Call } from "../operation.ts";
import type { CharacterState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { todayOf } from "../time/days.ts";
import { setRevealed } from "./fog.ts";
import { hexOfTown, inOnePlace, journeyIdOf, movedTo, placeOf, whereaboutsOf } from "./whereabouts.ts";

/** Whoever continues a journey continues it for all who are on it, except for those who leave it. */
export function withFellowTravellers(
  call: Call,
  named: readonly CharacterState[],
  leaving: readonly string[],
): CharacterState[] {
  const journeyId = named.map(journeyIdOf).find(Boolean);
  const isFellow = (other: CharacterState): boolean =>
    journeyIdOf(other) === journeyId && !named.some(({ id }) => id === other.id);
  const party = [...named, ...(journeyId ? activeCharacters(call, isFellow) : [])].filter(
    ({ id }) => !leaving.includes(id),
  );
  if (journeyId && !party.some(({ journey }) => journey !== undefined))
    throw refuse("nobody", "Someone who is on the journey has to go on with it.");
  return party;
}

/** The actor, and the rest of their party who are in the same place. */
export function withCompanions(call: Call, named: readonly CharacterState[]): CharacterState[] {
  const [actor] = named as [CharacterState];
  const isCompanion = (other: CharacterState): boolean =>
    other.party === actor.party && !named.some(({ id }) => id === other.id) && inOnePlace(call.store, actor, other);
  return [...named, ...activeCharacters(call, isCompanion)];
}

/** The GM's map, with the towns' names and the standing values of single hexes written in. */
function travelMap(store: Store): HexMap {
  const { state, map: reader } = store;
  const entries = new Map(reader?.listed);
  const write = (name: string, entry: HexEntry): void => {
    if (reader?.covers(hexOf(name)) ?? WORLD.has(hexOf(name))) entries.set(hexOf(name), entry);
  };
  for (const [hex, values] of Object.entries(state.get("hexValues") ?? {})) {
    const conditions = Object.entries(values).filter(
      ([key, value]) => key in DEFAULT_CONDITIONS && letterFor(key as Layer, value),
    );
    write(hex, { ...entries.get(hexOf(hex)), ...Object.fromEntries(conditions) });
  }
  for (const { name, hex } of state.get("towns"))
    if (hex !== undefined) write(hex, { ...entries.get(hexOf(hex)), label: name });
  return { ...reader?.map, hexes: Object.fromEntries([...entries].map(([hex, entry]) => [hexName(hex), entry])) };
}

function noHex(town: string, option: string): Refusal {
  return refuse("no-hex", `${town} is not on the map yet. The GM can give it a hex, under Towns.`, option);
}

/** Refuses a request that no map could make right. Nothing here depends on what is hidden. */
export function checkJourneyRequest(
  store: Store,
  keys: JourneyOptions,
  party: readonly CharacterState[],
  typed: Fields,
): void {
  const given = (key: string): boolean => lookUp(typed, key) != null;
  const goesOn = party.some(({ journey }) => journey !== undefined) && !lookUp(typed, keys.afresh);
  if (goesOn || !store.map || given(keys.to) || given(keys.direction)) return;
  throw refuse(
    "no-goal",
    "This campaign has a map, so a journey needs a goal on it: a place, a hex, or a direction for one hex.",
    keys.to,
  );
}

/** The options of a journey that the campaign supplies. A refusal from here may depend on the hidden map. */
export function journeyValues(
  store: Store,
  keys: JourneyOptions,
  party: readonly CharacterState[],
  typed: Fields,
): Fields | Refusal {
  const leader = party.find(({ journey }) => journey !== undefined) ?? (party[0] as CharacterState);
  const [from, to] = [keys.from, keys.to].map((key) => lookUp(typed, key) ?? undefined);
  const hasGoal = to !== undefined || lookUp(typed, keys.direction) != null;
  const goesOn = leader.journey !== undefined && !lookUp(typed, keys.afresh);
  const map = travelMap(store);
  const usesMap = store.map !== undefined || ((hasGoal || goesOn) && Object.keys(map.hexes ?? {}).length > 0);
  const values: Fields = usesMap && lookUp(typed, keys.map) == null ? { [keys.map]: map } : {};

  const goalTown = typeof to === "string" ? findNamed(store.state.get("towns"), to) : undefined;
  if (goalTown && hexOfTown(store, goalTown) === undefined) return noHex(goalTown.name, keys.to);
  if (goesOn) return lookUp(typed, keys.resume) == null ? { ...values, [keys.resume]: leader.journey } : values;

  values[keys.hoursToday] =
    lookUp(typed, keys.hoursToday) ?? Math.max(...party.map((one) => todayOf(store, one)?.hours ?? 0));
  const place = placeOf(store, leader);
  const start = leader.trueHex ?? place.hex;
  if (from !== undefined) {
    const wanted = findHex(`${from}`, new MapReader(map).places(), keys.from);
    if (start === undefined || leader.journey !== undefined || wanted instanceof Refusal || hexName(wanted) === start)
      return values;
    return refuse(
      "wrong-start",
      `${leader.sheet.name} is ${whereaboutsOf(store, leader)}, so the journey starts there. Move them first to start elsewhere.`,
      keys.from,
    );
  }
  if (!hasGoal) return values;
  if (start !== undefined) return { ...values, [keys.from]: start };
  if (place.town !== undefined) return noHex(place.town, keys.to);
  return refuse("no-hex", `${leader.sheet.name} is not on the map yet. The GM can move them to a hex.`, keys.to);
}

/** Where a journey's result leaves those who were on it. It also stages what their arrival reveals. */
export function afterJourney(
  store: Store,
  party: readonly CharacterState[],
  details: Details,
): (character: CharacterState) => CharacterState {
  const { resume, at, chart } = details;
  if (resume === undefined) {
    if (at !== undefined) setRevealed(store, [hexOf(at)], true);
    return (character) => movedTo(character, at === undefined ? {} : { hex: at });
  }
  const earlier = party.find(({ journey }) => journey !== undefined);
  const hex =
    placeOf(store, earlier ?? (party[0] as CharacterState)).hex ??
    (chart?.map && !earlier ? chart.trail?.start : undefined);
  // A new id parts them from anyone who stayed behind at the last halt.
  const journey = { journey: resume, journeyId: newId("j"), trueHex: chart?.map && chart.trail?.path?.at(-1) };
  return (character) => ({ ...character, place: { hex }, ...journey });
}
