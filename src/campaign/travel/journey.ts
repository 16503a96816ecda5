import { withFieldsAdded } from "../../engine/hex/compact.ts";
import { type Hex, hexName, hexOf, readHex } from "../../engine/hex/hex.ts";
import { type Conditions, type HexEntry, type HexMap, letterFor } from "../../engine/hex/map.ts";
import { findHex } from "../../engine/hex/places.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { findNamed, lookUp } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Activity, Details, JourneyOptions, Options } from "../../engine/run/activity.ts";
import { activeCharacters } from "../characters/groups.ts";
import { newId } from "../keys.ts";
import type { Call } from "../operation.ts";
import { placesIn, visibleTo } from "../overview/visible.ts";
import { type CharacterState, type JourneyState, journeyIdOf, journeyKey, type Whereabouts } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { dayOf, todayOf, withDowntimeEnded, withSchedule } from "../time/schedule.ts";
import { setRevealed, townLabels } from "./fog.ts";
import { hexOfTown, inOnePlace, journeyOf, placeOf, sayWhere } from "./whereabouts.ts";

const CONDITIONS = ["terrain", "danger", "familiar"] satisfies (keyof Conditions)[];

/** The named characters and, if one of them is on a journey, everyone else on it. Those `staying` are left out. */
export function travellersWith(
  call: Call,
  named: readonly CharacterState[],
  staying: readonly string[],
): CharacterState[] {
  const journey = named.map(journeyIdOf).find(Boolean);
  const others = journey ? activeCharacters(call, { journey }).filter(isNotAmong(named)) : [];
  const party = [...named, ...others].filter(({ id }) => !staying.includes(id));
  if (journey && !party.some(journeyIdOf))
    throw refuse("nobody", "Someone who is on the journey has to go on with it.");
  return party;
}

function isNotAmong(characters: readonly CharacterState[]): (other: CharacterState) => boolean {
  return (other) => !characters.some(({ id }) => id === other.id);
}

/** The others of the first character's party who are in the same place. */
export function companionsOf(call: Call, named: readonly CharacterState[]): CharacterState[] {
  const [actor] = named;
  if (!actor) return [];
  return activeCharacters(call, { party: actor.party ?? null })
    .filter(isNotAmong(named))
    .filter((other) => inOnePlace(call.store, actor, other));
}

/** The halted journey that any of these characters is on. */
export function journeyAmong(store: Store, party: readonly CharacterState[]): JourneyState | undefined {
  return party.map((character) => journeyOf(store, character)).find(Boolean);
}

/** The GM's map, with the towns' names and the roll defaults of single hexes written in. */
function travelMap(store: Store): HexMap {
  const conditions = Object.entries(store.state.get("hexValues") ?? {}).map(([hex, values]): [Hex, HexEntry] => {
    const valid = CONDITIONS.filter((key) => key in values && letterFor(key, values[key]));
    return [hexOf(hex), Object.fromEntries(valid.map((key) => [key, values[key]]))];
  });
  return withFieldsAdded(store.map ?? new MapReader({}), [...conditions, ...townLabels(store)]);
}

/** The hex of a journey's goal, if that is given by a name that players know. */
export function knownGoalIn(store: Store, { journey }: Activity, options: Options = {}): string | undefined {
  const goal = journey && lookUp(options, journey.to);
  if (!journey || typeof goal !== "string" || readHex(goal) !== undefined) return undefined;
  const visible = visibleTo({ store, seesSecrets: false });
  const town = findNamed(visible.towns(), goal);
  if (town) return hexOfTown(store, town);
  const hex = findHex(goal, placesIn(visible), journey.to);
  return hex instanceof Refusal ? undefined : hexName(hex);
}

function noHex(town: string, option: string): Refusal {
  return refuse("no-hex", `${town} is not on the map yet. The GM can give it a hex, under Towns.`, option);
}

/** Refuses a request that no map could make right. Nothing here depends on what is hidden. */
export function checkJourneyRequest(
  store: Store,
  keys: JourneyOptions,
  party: readonly CharacterState[],
  typed: Options,
): void {
  const given = (key: string): boolean => lookUp(typed, key) != null;
  const goesOn = party.some(journeyIdOf) && !lookUp(typed, keys.afresh);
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
  typed: Options,
): Options | Refusal {
  const leader = party.find(journeyIdOf) ?? party[0];
  if (!leader) return {};
  const halted = journeyOf(store, leader);
  const [from, to] = [keys.from, keys.to].map((key) => lookUp(typed, key) ?? undefined);
  const hasGoal = to !== undefined || lookUp(typed, keys.direction) != null;
  const goesOn = halted !== undefined && !lookUp(typed, keys.afresh);
  const map = travelMap(store);
  const usesMap = store.map !== undefined || ((hasGoal || goesOn) && Object.keys(map.hexes ?? {}).length > 0);
  const values: Options = usesMap && lookUp(typed, keys.map) == null ? { [keys.map]: map } : {};

  const goalTown = typeof to === "string" ? findNamed(store.state.get("towns"), to) : undefined;
  if (goalTown && hexOfTown(store, goalTown) === undefined) return noHex(goalTown.name, keys.to);
  if (goesOn) return lookUp(typed, keys.resume) == null ? { ...values, [keys.resume]: halted.resume } : values;

  values[keys.halt] = lookUp(typed, keys.halt) ?? true;
  values[keys.hoursToday] =
    lookUp(typed, keys.hoursToday) ?? Math.max(...party.map((one) => todayOf(store, one)?.hours ?? 0));
  const place = placeOf(store, leader);
  const start = halted?.trueHex ?? place.hex;
  if (from !== undefined) {
    const wanted = findHex(`${from}`, new MapReader(map).places(), keys.from);
    if (start === undefined || halted || wanted instanceof Refusal || hexName(wanted) === start) return values;
    return refuse(
      "wrong-start",
      `${sayWhere(store, leader)}, so the journey starts there. Move them first to start elsewhere.`,
      keys.from,
    );
  }
  if (!hasGoal) return values;
  if (start !== undefined) return { ...values, [keys.from]: start };
  if (place.town !== undefined) return noHex(place.town, keys.to);
  return refuse("no-hex", `${leader.sheet.name} is not on the map yet. The GM can move them to a hex.`, keys.to);
}

/** The entries of the legs that led to a halt, oldest first. */
export function legsOf({ state }: Store, { id, earlierLegs }: JourneyState): number[] {
  return [...earlierLegs, state.lastEntryOf(journeyKey(id))].filter((entry) => entry > 0);
}

/** Returns where a leg leaves the travellers. If their journey has only halted, it is staged too. */
function whereLegEnds(store: Store, party: readonly CharacterState[], details: Details): Whereabouts {
  const { resume, at, chart, known, lastHex } = details;
  if (resume === undefined) return at === undefined ? { kind: "unset" } : { kind: "hex", hex: at };
  const earlier = journeyAmong(store, party);
  const start = (party[0] && placeOf(store, party[0]).hex) ?? (chart?.map && chart.trail?.start);
  const journey: JourneyState = {
    id: newId("j"),
    resume,
    knownHex: (chart?.map && known?.at(-1)) ?? (earlier ? earlier.knownHex : start),
    trueHex: chart?.map && lastHex,
    earlierLegs: earlier ? legsOf(store, earlier) : [],
  };
  store.state.set(journeyKey(journey.id), journey);
  return { kind: "journey", journey: journey.id };
}

/**
 * The travellers after a leg of so many days. Setting out ends their downtime, and the leg starts on the latest day
 * that they have reached.
 */
export function afterLeg(
  store: Store,
  party: readonly CharacterState[],
  days: number,
  details: Details,
): CharacterState[] {
  const firstDay = Math.max(...party.map((character) => dayOf(store, character)));
  const where = whereLegEnds(store, party, details);
  setRevealed(store, [...(details.known ?? []), ...(details.at ? [details.at] : [])].map(hexOf), true);
  return party.map((character) => withSchedule(withDowntimeEnded({ ...character, where }), { day: firstDay + days }));
}
