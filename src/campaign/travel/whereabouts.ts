import { hexName, hexOf, printedName } from "../../engine/hex/hex.ts";
import { findHex } from "../../engine/hex/places.ts";
import { allNamed, findNamed, sameName } from "../../engine/names.ts";
import { malformed, Refusal } from "../../engine/refusal.ts";
import type { Place, Town } from "../contract/views.ts";
import { hashOf } from "../keys.ts";
import type { CharacterState } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { isRevealed } from "./fog.ts";

export const ON_THE_ROAD = "on the road";

/** A town's hex is the one that the GM gave it, or else the one place on the map that has its name. */
export function hexOfTown(store: Store, town: Town): string | undefined {
  if (town.hex !== undefined) return town.hex;
  const [found, another] = allNamed(store.map?.places() ?? [], town.name);
  return found && !another ? hexName(found.hex) : undefined;
}

function townAt(store: Store, hex: string): Town | undefined {
  const towns = store.state.get("towns");
  const label = store.map?.listed.get(hexOf(hex))?.label;
  const labelled = label === undefined ? undefined : findNamed(towns, label);
  return towns.find((town) => town.hex === hex) ?? (labelled?.hex === undefined ? labelled : undefined);
}

/** Where a character is, with the level and the standing values that the town or hex has now. */
export function placeOf(store: Store, { place, journey }: CharacterState): Place {
  if (journey !== undefined) return { hex: place.hex };
  const towns = store.state.get("towns");
  const town =
    place.town !== undefined
      ? findNamed(towns, place.town)
      : place.hex !== undefined
        ? townAt(store, place.hex)
        : undefined;
  const hex = (town && hexOfTown(store, town)) ?? place.hex;
  const ofHex = hex === undefined ? undefined : store.state.get("hexValues")?.[hex];
  return { ...ofHex, ...place, ...(town && { ...town.standing, town: town.name, townLevel: town.level }), hex };
}

/** Puts a character somewhere, which ends any journey. */
export function movedTo(character: CharacterState, place: Place): CharacterState {
  return { ...character, place, journey: undefined, journeyId: undefined, trueHex: undefined };
}

/** What everyone on one journey has in common. A journey of the first release has no id, and is known by its progress. */
export function journeyIdOf({ journey, journeyId }: CharacterState): string | undefined {
  return journey === undefined ? undefined : (journeyId ?? hashOf(JSON.stringify(journey)).slice(0, 16));
}

export function inOnePlace(store: Store, one: CharacterState, other: CharacterState): boolean {
  if (one.journey !== undefined || other.journey !== undefined) return journeyIdOf(one) === journeyIdOf(other);
  const [a, b] = [placeOf(store, one), placeOf(store, other)];
  return a.town !== undefined || b.town !== undefined ? sameName(a.town ?? "", b.town ?? "") : a.hex === b.hex;
}

/** A hex as players may know it: by its label if it is revealed, and otherwise by its printed name. */
function describeHexOpenly(store: Store, name: string): string {
  const hex = hexOf(name);
  const label = townAt(store, name)?.name ?? (isRevealed(store, hex) && store.map?.listed.get(hex)?.label);
  return label || `hex ${printedName(hex, store.map?.map.names) ?? name}`;
}

/** A phrase that anyone may read, such as "in Fallow (level 3)" or "at Black Keep". */
export function whereaboutsOf(store: Store, character: CharacterState): string {
  const { town, townLevel: level, hex } = placeOf(store, character);
  if (character.journey !== undefined)
    return `on a journey${hex === undefined ? "" : ` from ${describeHexOpenly(store, hex)}`}`;
  if (town !== undefined) return `in ${town}${level === undefined ? "" : ` (level ${level})`}`;
  return hex === undefined ? ON_THE_ROAD : `at ${describeHexOpenly(store, hex)}`;
}

/** The name of the hex that a label on the GM's map, or a hex's own name, stands for. */
export function findMapHex(store: Store, typed: string, field: string): string {
  const hex = findHex(typed, store.map?.places() ?? [], field);
  if (hex instanceof Refusal) throw malformed(hex.code, hex.detail, field);
  return hexName(hex);
}
