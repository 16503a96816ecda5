import { Box, type Hex, hexName, printedName, type Shifted, squaredDistance } from "../../../engine/hex/hex.ts";
import { DEFAULT_CONDITIONS, type HexMap, layoutOf } from "../../../engine/hex/map.ts";
import { MapReader } from "../../../engine/hex/reader.ts";
import { Routes } from "../../../engine/hex/route.ts";
import { nameKey } from "../../../engine/names.ts";
import { counted } from "../../../engine/words.ts";
import { Country, HOURS_PER_DAY } from "./country.ts";
import type { Way } from "./way.ts";

/** A named place that a journey could go to. */
export interface Destination {
  /** Its label, followed by its hex if another place has the same label. */
  readonly name: string;
  readonly hex: string;
  /** The days of the quickest route, with no wrong turns. It is absent if the map shows no way there. */
  readonly days?: number;
}

export interface Outset extends Partial<Pick<Way, "method" | "terrain">> {
  /** Which columns are lower, if the map does not say. */
  readonly lower?: Shifted;
  /** The map is only what players have seen, so a gap in it counts as ordinary land. */
  readonly isPartial?: boolean;
}

/** The named places of a map other than the start, nearest first. */
export function destinationsFrom(start: Hex, map: HexMap, outset: Outset = {}): Destination[] {
  const { method = "walking", terrain = DEFAULT_CONDITIONS.terrain, lower, isPartial } = outset;
  const reader = new MapReader(map, { ...DEFAULT_CONDITIONS, terrain });
  const layout = layoutOf(map, lower);
  const country = new Country(reader, layout, { method });
  const hoursWithin = (isInside: (hex: Hex) => boolean): ((goal: Hex) => number) => {
    const isOpen = (hex: Hex): boolean => isInside(hex) && country.canEnter(hex);
    // Routes are searched from their goal, so with every step reversed, one search gives the hours to all places.
    const routes = new Routes(start, layout, (to, from) => (isOpen(to) ? country.hoursToCross(from, to) : Infinity));
    return (goal) => (isOpen(goal) ? routes.hoursFrom(goal) : Infinity);
  };
  const bounds = Box.around([...reader.box.corners, start], isPartial ? 1 : 0);
  const [overMap, overGaps] = [hoursWithin((hex) => reader.covers(hex)), hoursWithin((hex) => bounds.has(hex))];
  // A journey crosses a gap in the GM's map only if it has to.
  const hoursTo = (goal: Hex): number => (isPartial || overMap(goal) === Infinity ? overGaps : overMap)(goal);

  const places = reader.places();
  const namesakes = new Map<string, number>();
  for (const key of places.map(nameKey)) namesakes.set(key, (namesakes.get(key) ?? 0) + 1);
  return places
    .filter(({ hex }) => hex !== start)
    .map(({ name, hex }) => ({
      name: namesakes.get(nameKey(name)) === 1 ? name : `${name} (${printedName(hex, map.names) ?? hexName(hex)})`,
      hex,
      hours: hoursTo(hex),
      distance: squaredDistance(start, hex, layout),
    }))
    .sort((a, b) => (a.hours === b.hours ? a.distance - b.distance : a.hours - b.hours))
    .map(({ name, hex, hours }) => ({
      name,
      hex: hexName(hex),
      ...(hours < Infinity && { days: Math.ceil(hours / HOURS_PER_DAY) }),
    }));
}

/** "3 days". */
export function describeDistance({ days }: Destination): string {
  return days === undefined ? "no known way" : counted(days, "day");
}
