import { crowFlight, DIRECTIONS, type Hex, type Lower, neighbour } from "./hex.ts";
import { type Atlas, TERRAINS, type Terrain, WORLD } from "./hex-map.ts";

/** Dearer than any hex on a map, so that a route leaves it only when there is no other way. */
const OFF_THE_MAP = 10_000;
const COSTS = [...TERRAINS, undefined];

/** Dijkstra's search outward from the goal, taken only as far as it is asked. */
class Search {
  /** For each hex of the world, 1 + the hours from there to the goal, or 0 until reached. */
  private readonly hours = new Int32Array(WORLD.size);
  // Hexes of one cost are reached in the order of their totals, so a queue for each cost does a heap's work.
  private readonly queues = COSTS.map(() => ({ hexes: [] as Hex[], next: 0 }));
  private readonly costs: readonly number[];

  constructor(
    goal: Hex,
    private readonly lower: Lower,
    private readonly atlas: Atlas,
    hoursToCross: (terrain: Terrain) => number,
  ) {
    this.costs = COSTS.map((terrain) => (terrain ? hoursToCross(terrain) : OFF_THE_MAP));
    this.hours[WORLD.indexOf(goal)] = 1;
    this.queues[0]?.hexes.push(goal);
  }

  known(hex: Hex | undefined): number {
    const index = hex === undefined ? -1 : WORLD.indexOf(hex);
    return (index >= 0 && this.hours[index]) || Number.POSITIVE_INFINITY;
  }

  /** Afterwards every neighbour that starts a quickest route from `hex` is known. */
  reach(hex: Hex): void {
    while (this.hours[WORLD.indexOf(hex)] === 0) this.spreadFrom(this.takeNearest());
  }

  private takeNearest(): Hex {
    let nearest = this.queues[0] as (typeof this.queues)[number];
    let least = Number.POSITIVE_INFINITY;
    for (const queue of this.queues) {
      const hours = queue.next < queue.hexes.length ? this.known(queue.hexes[queue.next]) : least;
      if (hours >= least) continue;
      nearest = queue;
      least = hours;
    }
    return nearest.hexes[nearest.next++] as Hex;
  }

  private spreadFrom(from: Hex): void {
    const hours = this.known(from);
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      const hex = neighbour(from, direction, this.lower);
      const index = WORLD.indexOf(hex);
      if (index < 0 || this.hours[index] !== 0) continue;
      const kind = this.atlas.covers(hex) ? TERRAINS.indexOf(this.atlas.terrainAt(hex)) : TERRAINS.length;
      this.hours[index] = hours + (this.costs[kind] as number);
      this.queues[kind]?.hexes.push(hex);
    }
  }
}

/**
 * The quickest way to one goal from anywhere. Ties go to the hex nearest the goal, then clockwise from north.
 * That order owes nothing to the map, so a map cut down to the routes taken gives the same routes.
 */
export class Routes {
  private readonly headings = new Map<Hex, number>();
  private readonly search: Search | undefined;

  constructor(
    private readonly goal: Hex,
    private readonly lower: Lower,
    atlas: Atlas | undefined,
    hoursToCross: (terrain: Terrain) => number,
  ) {
    this.search = atlas && new Search(goal, lower, atlas, hoursToCross);
  }

  /** The direction to take from a hex other than the goal. */
  heading(from: Hex): number {
    let heading = this.headings.get(from);
    if (heading === undefined) {
      heading = this.choose(from);
      this.headings.set(from, heading);
    }
    return heading;
  }

  /** Every hex on the way to the goal from any of these. */
  onwardFrom(starts: readonly Hex[]): Set<Hex> {
    const hexes = new Set([this.goal]);
    for (const start of starts) {
      for (let hex = start; !hexes.has(hex); hex = neighbour(hex, this.heading(hex), this.lower)) hexes.add(hex);
    }
    return hexes;
  }

  private choose(from: Hex): number {
    const search = WORLD.has(from) ? this.search : undefined;
    search?.reach(from);
    let [heading, leastHours, leastFlight] = [0, Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      const hex = neighbour(from, direction, this.lower);
      const hours = search?.known(hex) ?? 0;
      const flight = crowFlight(hex, this.goal, this.lower);
      if (hours < leastHours || (hours === leastHours && flight < leastFlight)) {
        [heading, leastHours, leastFlight] = [direction, hours, flight];
      }
    }
    return heading;
  }
}
