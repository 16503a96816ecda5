import { type Hex, type Layout, neighbours } from "../../../engine/hex/hex.ts";
import type { MapReader } from "../../../engine/hex/reader.ts";
import type { Way } from "./way.ts";

// The page imports this file, so it must not import a schema.

export const MILES_PER_HEX = 6;
export const HOURS_PER_DAY = 8;
const HOURS_PER_HEX = { walking: 4, mounted: 2, sailing: 1 };
const ARDUOUS_HOURS = 8;

/** Far more than any hex on a map takes, so that a route leaves the map only when there is no other way. */
const HOURS_OFF_THE_MAP = 10_000;

/** Where one party can go on a map and how long it takes, given their method of travel. */
export class Country {
  readonly hasWater: boolean;

  constructor(
    readonly reader: MapReader,
    readonly layout: Layout,
    private readonly way: Pick<Way, "method">,
  ) {
    this.hasWater = reader.hasWater();
  }

  /** Walkers and riders keep off water. Sailors keep to water, rivers and the hexes beside water, if the map has any. */
  canEnter(hex: Hex): boolean {
    if (!this.hasWater) return true;
    const { water, river } = this.reader.groundAt(hex);
    if (this.way.method !== "sailing") return !water;
    return water || river || neighbours(hex, this.layout).some((beside) => this.reader.groundAt(beside).water);
  }

  followsRoad(from: Hex, to: Hex): boolean {
    const afloat = this.hasWater && this.way.method === "sailing";
    return !afloat && this.reader.groundAt(from).road && this.reader.groundAt(to).road;
  }

  needsNavigation(from: Hex, to: Hex): boolean {
    return !this.reader.groundAt(from).familiar && !this.followsRoad(from, to);
  }

  /** The hours that it takes to cross `from` toward `to`. */
  hoursToCross(from: Hex, to: Hex): number {
    const { terrain, road, river } = this.reader.groundAt(from);
    const isEasy = (road && this.followsRoad(from, to)) || (river && this.way.method === "sailing");
    const hours = HOURS_PER_HEX[this.way.method];
    return isEasy ? hours : { normal: hours, difficult: 2 * hours, arduous: ARDUOUS_HOURS }[terrain];
  }

  /** What a step counts for when routes are compared. */
  routeCost(from: Hex, to: Hex): number {
    if (!this.canEnter(from)) return Infinity;
    return this.reader.covers(from) ? this.hoursToCross(from, to) : HOURS_OFF_THE_MAP;
  }
}
