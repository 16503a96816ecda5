import { publicExcerpt, withFieldsAdded, withoutSecrets } from "../../engine/hex/compact.ts";
import { columnOf, type Hex, hexAt, hexOf, rowOf } from "../../engine/hex/hex.ts";
import { type HexEntry, type HexMap, WORLD } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import type { Details } from "../../engine/run/activity.ts";
import type { StoredEntry } from "../log/entry.ts";
import { conflict } from "../refusals.ts";
import type { Store } from "../storage/store.ts";

export const NO_MAP = conflict("no-map", "This campaign has no map.");

export function isRevealed({ state }: Store, hex: Hex): boolean {
  return state.get("policy").showMap || (state.get("revealed")?.[columnOf(hex)]?.includes(rowOf(hex)) ?? false);
}

export function revealedHexes({ state }: Store): Hex[] {
  return Object.entries(state.get("revealed") ?? {}).flatMap(([column, rows]) =>
    [...new Set(rows)].map((row) => hexAt(Number(column), row)),
  );
}

/**
 * Shows these hexes to players, or hides them again, and returns how many of them that changes. A hex that is already
 * shown is listed once more, so that it stays revealed if only one of two visits to it is undone.
 */
export function setRevealed(store: Store, hexes: readonly Hex[], shown: boolean): number {
  const revealed = { ...store.state.get("revealed") };
  let changed = 0;
  for (const hex of new Set(hexes)) {
    const [column, row] = [columnOf(hex), rowOf(hex)];
    const rows = revealed[column] ?? [];
    if (shown ? !(WORLD.has(hex) && store.map?.covers(hex)) : !rows.includes(row)) continue;
    revealed[column] = shown ? [...rows, row] : rows.filter((other) => other !== row);
    if (rows.includes(row) !== shown) changed++;
  }
  if (hexes.length > 0) store.state.set("revealed", revealed);
  return changed;
}

/** An account of a journey names the lands that it crossed, so whoever can read it may see those hexes too. */
export function revealTrail(store: Store, leg: Pick<StoredEntry, "details" | "earlierLegs">): void {
  setRevealed(store, (openDetailsOf(store, leg).chart?.trail?.path ?? []).map(hexOf), true);
}

/** The name of each town that has been given a hex, as that hex's label. */
export function townLabels({ state }: Store): [Hex, HexEntry][] {
  return state.get("towns").flatMap(({ name, hex }) => (hex === undefined ? [] : [[hexOf(hex), { label: name }]]));
}

/** The GM's map, with each town's name in its hex. */
export function mapWithTowns(store: Store): HexMap | null {
  if (!store.map) return null;
  const labels = townLabels(store);
  return labels.length > 0 ? withFieldsAdded(store.map, labels) : store.map.map;
}

/** The one place that decides what players get of the map. It is null if they have seen none of it. */
export function mapForPlayers(store: Store): HexMap | null {
  const map = mapWithTowns(store);
  if (!map || store.state.get("policy").showMap) return map && withoutSecrets(map);
  const reader = map === store.map?.map ? store.map : new MapReader(map);
  const hexes = revealedHexes(store).filter((hex) => reader.covers(hex));
  const { hasWater: _, ...known } = publicExcerpt(reader, hexes);
  return hexes.length > 0 ? known : null;
}

/**
 * A leg's details cover its whole journey so far. This gives them without the earlier legs that are still secret, and
 * without a goal that is not revealed.
 */
export function openDetailsOf(
  store: Store,
  { details = {}, earlierLegs = [] }: Pick<StoredEntry, "details" | "earlierLegs">,
): Details {
  const { chart } = details;
  if (!chart?.trail) return details;
  const { goal, path = [], wrongTurns = [], camps = [], encounters = [] } = chart.trail;
  const trail = { ...chart.trail, goal: goal && chart.map && !isRevealed(store, hexOf(goal)) ? undefined : goal };
  const secret = earlierLegs.map((id) => store.entries.get(id)).findLast((leg) => leg?.secret && !leg.revealed)?.details
    ?.chart?.trail;
  // A very long journey starts its count again, and then repeats nothing.
  if (!secret?.path?.every((hex, step) => hex === path[step])) return { ...details, chart: { ...chart, trail } };
  const [steps, met] = [secret.path.length - 1, secret.encounters?.length];
  const own = {
    ...trail,
    start: path[steps],
    path: path.slice(steps),
    wrongTurns: wrongTurns.filter((step) => step > steps).map((step) => step - steps),
    camps: camps.slice(secret.camps?.length),
    encounters: encounters.slice(met),
  };
  const told = Array.isArray(details.encounters) ? details.encounters.slice(met) : undefined;
  return { ...details, miles: undefined, path: own.path, encounters: told, chart: { ...chart, trail: own } };
}
