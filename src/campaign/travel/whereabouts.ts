import { dequal } from "dequal";
import { type Hex, hexName, hexOf, printedName, readHex } from "../../engine/hex/hex.ts";
import { findHex } from "../../engine/hex/places.ts";
import { findNamed } from "../../engine/names.ts";
import { malformed, Refusal } from "../../engine/refusal.ts";
import type { Place, Town } from "../contract/views.ts";
import {
  type CharacterState,
  isActive,
  isKeyOf,
  type JourneyState,
  journeyIdOf,
  journeyKey,
  type TownState,
} from "../state.ts";
import type { Store } from "../storage/store.ts";
import { isRevealed, setRevealed } from "./fog.ts";

/** A town's hex is the one that the GM gave it, or else the one place on the map that has its name. */
export function hexOfTown(store: Store, town: Town): string | undefined {
  if (town.hex !== undefined) return town.hex;
  const [found, another] = store.map?.placesNamed(town.name) ?? [];
  return found && !another ? hexName(found.hex) : undefined;
}

export function townAt(store: Store, hex: string): TownState | undefined {
  const towns = store.state.get("towns");
  const label = store.map?.listed.get(hexOf(hex))?.label;
  const labelled = label === undefined ? undefined : findNamed(towns, label);
  return towns.find((town) => town.hex === hex) ?? (labelled?.hex === undefined ? labelled : undefined);
}

export function journeyOf({ state }: Store, { where }: CharacterState): JourneyState | undefined {
  return (where.kind === "journey" && state.get(journeyKey(where.journey))) || undefined;
}

/**
 * Where a character is, with the level and the roll defaults that the town or hex has now. On a journey it is the
 * last hex that the travellers were sure of.
 */
export function placeOf(store: Store, character: CharacterState): Place {
  const { where } = character;
  if (where.kind === "journey") return { hex: journeyOf(store, character)?.knownHex };
  if (where.kind === "unset") return { ...where.standing };
  const town =
    where.kind === "hex" ? townAt(store, where.hex) : store.state.get("towns").find(({ id }) => id === where.town);
  const hex = where.kind === "hex" ? where.hex : town && hexOfTown(store, town);
  const ofHex = hex === undefined ? undefined : store.state.get("hexValues")?.[hex];
  return {
    ...ofHex,
    ...where.standing,
    ...(town && { ...town.standing, town: town.name, townLevel: town.level }),
    hex,
  };
}

export function inOnePlace(store: Store, one: CharacterState, other: CharacterState): boolean {
  if (journeyIdOf(one) ?? journeyIdOf(other)) return journeyIdOf(one) === journeyIdOf(other);
  const [a, b] = [placeOf(store, one), placeOf(store, other)];
  return a.town !== undefined || b.town !== undefined ? a.town === b.town : a.hex === b.hex;
}

/** A character can shop in a town, or if the campaign has not put them anywhere. */
export function hasShop(store: Store, character: CharacterState): boolean {
  return character.where.kind === "unset" || placeOf(store, character).town !== undefined;
}

/** The hexes in which active characters know that they stand. */
export function occupiedHexes(store: Store, characters: readonly CharacterState[]): Hex[] {
  const names = characters.filter(isActive).flatMap((character) => placeOf(store, character).hex ?? []);
  return [...new Set(names)].map(hexOf);
}

/**
 * Reveals the hexes into which the staged changes put characters. Journeys reveal their own hexes. When a map replaces
 * another, only characters in towns count, because any other position meant something else on the old map.
 */
export function revealArrivals(store: Store): void {
  const { state } = store;
  const keys = state.stagedKeys();
  const moved = keys.flatMap((key) => {
    const character = isKeyOf("character", key) && state.get(key);
    const isPlaced = character && ["hex", "town"].includes(character.where.kind);
    return isPlaced && !dequal(state.written(key)?.where, character.where) ? character : [];
  });
  if (moved.length > 0 && store.map) setRevealed(store, occupiedHexes(store, moved), true);
  if ((keys.includes("map") || keys.includes("towns")) && store.map) {
    const isFirstMap = state.written("map") === null;
    const others = state.characters().filter(({ where }) => isFirstMap || where.kind === "town");
    setRevealed(
      store,
      occupiedHexes(store, others).filter((hex) => !isRevealed(store, hex)),
      true,
    );
  }
}

/** The name of a hex's town or place, if it has one that players may know. */
export function knownNameOf(store: Store, name: string): string | undefined {
  if (store.map && !isRevealed(store, hexOf(name))) return undefined;
  return townAt(store, name)?.name ?? store.map?.listed.get(hexOf(name))?.label;
}

/** A hex by the name that players know, or else by its printed number. */
export function describeHexOpenly(store: Store, name: string): string {
  return knownNameOf(store, name) ?? `hex ${printedName(hexOf(name), store.map?.map.names) ?? name}`;
}

/**
 * A phrase that anyone may read, such as "in Fallow (level 3)" or "at Black Keep". For no particular place it is
 * empty, unless the rule set has activities for the road.
 */
export function whereaboutsOf(store: Store, character: CharacterState): string {
  const { town, townLevel: level, hex } = placeOf(store, character);
  if (character.where.kind === "journey")
    return `on a journey${hex === undefined ? "" : ` from ${describeHexOpenly(store, hex)}`}`;
  if (town !== undefined) return `in ${town}${level === undefined ? "" : ` (level ${level})`}`;
  if (hex !== undefined) return `at ${describeHexOpenly(store, hex)}`;
  return store.ruleset.activities.some(({ place }) => place === "road") ? "on the road" : "";
}

/** "Mira is in Fallow". */
export function sayWhere(store: Store, character: CharacterState): string {
  return `${character.sheet.name} is ${whereaboutsOf(store, character) || "in no particular place"}`;
}

/** The name of a character's hex, if it has a name and no town. Such a place is easily taken for a town. */
export function townlessPlaceOf(store: Store, { where }: CharacterState): string | undefined {
  return where.kind === "hex" && !townAt(store, where.hex) ? knownNameOf(store, where.hex) : undefined;
}

/** Explains that a character's place has a name but is not a town, if that is so. */
export function sayNoTown(store: Store, character: CharacterState): string | undefined {
  const place = townlessPlaceOf(store, character);
  return place && `${place} is not a town. The GM can change that with "Make a place a town".`;
}

/** The hex that a label on the GM's map, the start of one, or a hex's own name stands for. */
export function lookUpHex({ map }: Store, typed: string, field: string): Hex | Refusal {
  const hex = readHex(typed);
  if (hex !== undefined) return hex;
  const exact = map?.placesNamed(typed) ?? [];
  return findHex(typed, exact.length > 0 ? exact : (map?.places() ?? []), field);
}

/** The name of the hex that `lookUpHex` finds. */
export function findMapHex(store: Store, typed: string, field: string): string {
  const hex = lookUpHex(store, typed, field);
  if (hex instanceof Refusal) throw malformed(hex.code, hex.detail, field);
  return hexName(hex);
}
