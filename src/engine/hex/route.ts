import { type Hex, type Lower, neighbour, neighbours, squaredDistance } from "./hex.ts";
import { type MapReader, type Terrain, WORLD } from "./map.ts";

/** Far more than any hex on a map takes, so that a route leaves the map only when there is no other way. */
const HOURS_OFF_THE_MAP = 10_000;

interface Destination {
  readonly goal: Hex;
  readonly lower: Lower;
  /** Without a map all hexes are alike, and the route is the straightest one. */
  readonly map?: MapReader;
  hoursToCross(terrain: Terrain): number;
}

/**
 * Finds the quickest route to one goal from any hex. Ties go to the hex nearest the goal, and then clockwise from
 * north. Because ties do not depend on the map, an excerpt that holds the routes taken gives the same routes.
 */
export class Routes {
  /** The hours to the goal from each hex that the search has reached. */
  private readonly hours = new Map<Hex, number>();
  /** The reached hexes whose neighbours are still to be visited, grouped by their hours. */
  private readonly frontier = new Map<number, Hex[]>();

  constructor(private readonly destination: Destination) {
    this.record(destination.goal, 0);
  }

  /** The direction to take from a hex other than the goal. */
  heading(from: Hex): number {
    const { goal, lower, map } = this.destination;
    const onMap = map !== undefined && WORLD.has(from);
    if (onMap) this.searchTo(from, map);
    let best = { direction: 0, hours: Infinity, distance: Infinity };
    for (const [direction, hex] of neighbours(from, lower).entries()) {
      const hours = onMap ? (this.hours.get(hex) ?? Infinity) : 0;
      const distance = squaredDistance(hex, goal, lower);
      if (hours < best.hours || (hours === best.hours && distance < best.distance))
        best = { direction, hours, distance };
    }
    return best.direction;
  }

  /** Every hex on the routes from these hexes to the goal. */
  onwardFrom(starts: readonly Hex[]): Set<Hex> {
    const { goal, lower } = this.destination;
    const hexes = new Set([goal]);
    for (const start of starts) {
      for (let hex = start; !hexes.has(hex); hex = neighbour(hex, this.heading(hex), lower)) hexes.add(hex);
    }
    return hexes;
  }

  /** Continues Dijkstra's search outward from the goal until it reaches `target`. */
  private searchTo(target: Hex, map: MapReader): void {
    const { lower, hoursToCross } = this.destination;
    while (!this.hours.has(target)) {
      const fewest = Math.min(...this.frontier.keys());
      const nearest = this.frontier.get(fewest) as Hex[];
      this.frontier.delete(fewest);
      for (const reached of nearest) {
        for (const hex of neighbours(reached, lower)) {
          if (this.hours.has(hex) || !WORLD.has(hex)) continue;
          this.record(hex, fewest + (map.covers(hex) ? hoursToCross(map.landAt(hex).terrain) : HOURS_OFF_THE_MAP));
        }
      }
    }
  }

  private record(hex: Hex, hours: number): void {
    this.hours.set(hex, hours);
    const group = this.frontier.get(hours);
    if (group) group.push(hex);
    else this.frontier.set(hours, [hex]);
  }
}
