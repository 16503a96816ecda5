import { publicExcerpt, withHexChanged, withoutSecrets } from "../../engine/hex/compact.ts";
import type { Hex } from "../../engine/hex/hex.ts";
import { columnOf, hexAt, hexOf, rowOf } from "../../engine/hex/hex.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import { WORLD } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import type { Details } from "../../engine/run/activity.ts";
import { conflict } from "../refusals.ts";
import type { TownState } from "../state.ts";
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
 * Stages showing these hexes of the map to players, or hiding them again. Returns how many that changes. A hex that is
 * shown already is listed once more, so that undoing one of two visits to it leaves it revealed.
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
export function revealTrail(store: Store, details: Details | undefined): void {
  setRevealed(store, (details?.chart?.trail?.path ?? []).map(hexOf), true);
}

/** The GM's map, with each town's name in its hex. */
export function mapWithTowns({ map: reader, state }: Store): HexMap | null {
  if (!reader) return null;
  const named = (map: HexMap, { name, hex }: TownState): HexMap =>
    hex !== undefined && WORLD.has(hexOf(hex)) && reader.covers(hexOf(hex))
      ? withHexChanged(map, hexOf(hex), { label: name })
      : map;
  return state.get("towns").reduce(named, reader.map);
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
