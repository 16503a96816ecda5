import { withoutUndefined } from "../records.ts";
import { Box, columnOf, type Hex, hexAt, hexName, hexOf, rowOf } from "./hex.ts";
import { isBuiltInLand, type Land } from "./lands.ts";
import type { HexEntry, HexMap, Layer } from "./map.ts";
import { extentOf, LAYERS, letterFor, OFF_THE_MAP, UNSET, WORLD } from "./map.ts";
import { MapReader } from "./reader.ts";

/** What holds for a whole map. */
export type MapSettings = Pick<HexMap, "orientation" | "shifted" | "names" | "lands" | "hasWater">;

export function settingsOf({ orientation, shifted, names, lands, hasWater }: HexMap): MapSettings {
  return withoutUndefined({ orientation, shifted, names, lands, hasWater });
}

/** Writes a map of exactly these hexes, with everything that has a letter in its `grid`. */
export function compactMap(entries: ReadonlyMap<Hex, HexEntry>, settings: MapSettings = {}): HexMap {
  const box = Box.around([...entries.keys()]);
  const inBox = box.hexes().map((hex) => entries.get(hex));
  const grid: HexMap["grid"] = {};
  for (const layer of LAYERS) {
    const letters = inBox.map((entry) => {
      if (!entry) return layer === "terrain" ? OFF_THE_MAP : UNSET;
      return letterFor(layer, entry[layer]) ?? UNSET;
    });
    const lines = Array.from({ length: box.rows }, (_, row) =>
      letters.slice(row * box.columns, (row + 1) * box.columns).join(""),
    );
    // The terrain's lines are kept whole, because they give the map its size.
    const trimmed = layer === "terrain" ? lines : lines.map((line) => line.replace(/\.+$/, ""));
    if (trimmed.some(Boolean)) grid[layer] = trimmed;
  }

  const hexes: Record<string, HexEntry> = {};
  for (const [hex, { land, label, notes, stop, encounters }] of entries) {
    const ownLand = land === undefined || isBuiltInLand(land) ? undefined : land;
    if (ownLand || label || notes || stop || encounters) {
      hexes[hexName(hex)] = withoutUndefined({ land: ownLand, label, notes, stop, encounters });
    }
  }
  const corner = hexName(hexAt(box.left, box.top));
  return { ...settings, corner, grid, ...(Object.keys(hexes).length > 0 && { hexes }) };
}

/** A hex's entry or a land, without what only the GM may see. */
function withoutGmFields<T extends HexEntry | Land>(fields: T): Partial<T> {
  return withoutUndefined({ ...fields, notes: undefined, stop: undefined, encounters: undefined });
}

/** An entry that ends up empty would show that it holds a secret, so it is kept only if the map needs it. */
function publicEntries<T extends HexEntry | Land>(
  byName: Record<string, T> = {},
  isNeeded: (name: string) => boolean,
): Record<string, Partial<T>> | undefined {
  const entries = Object.entries(byName)
    .map(([name, fields]) => [name, withoutGmFields(fields)] as const)
    .filter(([name, fields]) => Object.keys(fields).length > 0 || isNeeded(name));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** The whole map, without the GM's notes, stops and encounter tables. */
export function withoutSecrets({ hexes, lands, ...map }: HexMap): HexMap {
  const gridOnly = new MapReader(map);
  return withoutUndefined({
    ...map,
    hexes: publicEntries(hexes, (name) => !gridOnly.covers(hexOf(name))),
    lands: publicEntries(lands, (name) => !isBuiltInLand(name)),
  });
}

/** A map of only these hexes and their lands, without the GM's notes, stops and encounter tables. */
export function publicExcerpt(reader: MapReader, hexes: Iterable<Hex>): HexMap {
  const shown = [...hexes].filter((hex) => WORLD.has(hex) && reader.covers(hex));
  const entries = new Map(shown.map((hex) => [hex, reader.entryAt(hex)]));
  const { lands = {}, ...settings } = settingsOf(reader.map);
  const usedNames = new Set([...entries.values()].map(({ land }) => land));
  const used = Object.entries(lands).filter(([name]) => usedNames.has(name));
  return withoutSecrets(
    compactMap(entries, used.length > 0 ? { ...settings, lands: Object.fromEntries(used) } : settings),
  );
}

/** The map with these fields written over those in its `hexes`. A hex that is not on the map is skipped. */
export function withFieldsAdded(reader: MapReader, additions: readonly (readonly [Hex, HexEntry])[]): HexMap {
  const entries = new Map(reader.listed);
  for (const [hex, fields] of additions) {
    if (WORLD.has(hex) && reader.covers(hex)) entries.set(hex, { ...entries.get(hex), ...fields });
  }
  return { ...reader.map, hexes: Object.fromEntries([...entries].map(([hex, entry]) => [hexName(hex), entry])) };
}

/** Changes what a map says about one hex. A field that is undefined is cleared. */
export function withHexChanged(map: HexMap, hex: Hex, change: HexEntry): HexMap {
  const extent = extentOf(map);
  const [column, row] = [columnOf(hex) - extent.left, rowOf(hex) - extent.top];
  // A map from elsewhere may spell the hex another way.
  const name = Object.keys(map.hexes ?? {}).find((typed) => hexOf(typed) === hex) ?? hexName(hex);
  const { [name]: listed, ...others } = map.hexes ?? {};
  const entry: HexEntry = { ...listed, ...change };
  const grid = { ...map.grid };

  const write = (layer: Layer, letter: string): void => {
    const lines = Array.from({ length: extent.rows }, (_, index) => grid[layer]?.[index] ?? "");
    const line = (lines[row] ?? "").padEnd(column + 1, UNSET);
    grid[layer] = lines.with(row, line.slice(0, column) + letter + line.slice(column + 1));
  };
  if (extent.has(hex) && grid.terrain?.[row]?.[column] === OFF_THE_MAP) write("terrain", UNSET);
  for (const layer of extent.has(hex) ? LAYERS.filter((each) => each in change) : []) {
    const letter = letterFor(layer, change[layer]);
    write(layer, letter ?? UNSET);
    if (letter) entry[layer] = undefined;
  }

  const kept = withoutUndefined(entry);
  const stays = Object.keys(kept).length > 0 || !extent.has(hex);
  return { ...map, ...(extent.size > 0 && { grid }), hexes: stays ? { ...others, [name]: kept } : others };
}
