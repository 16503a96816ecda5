import { Box, crowFlight, DIRECTIONS, type Hex, type Lower, neighbour, stepsFrom } from "./hex.ts";
import { type Atlas, TERRAINS, type Terrain, WORLD } from "./map.ts";

/** Dearer than any hex on a map, so that a route leaves it only when there is no other way. */
const OFF_THE_MAP = 10_000;
const NEVER = 2 ** 30 - 1;
/** Beyond a map all land is alike, so no route gains by going further out than a hex or two. */
const MARGIN = { least: 2, usual: 8 };

interface Goal {
  readonly hex: Hex;
  readonly lower: Lower;
  readonly atlas?: Atlas;
  hoursToCross(terrain: Terrain): number;
}

interface Queue {
  readonly cost: number;
  readonly hexes: Hex[];
  readonly totals: number[];
  next: number;
}

/** Dijkstra's search outward from the goal, taken only as far as it is asked. */
class Search {
  /** Where its answers hold. */
  readonly sure: Box;
  private readonly box: Box;
  /** For each hex of the box, 1 + the hours from there to the goal, or 0 until reached. */
  private readonly hours: Int32Array;
  // Hexes of one cost are reached in the order of their totals, so a queue for each cost does a heap's work.
  private readonly queues: readonly Queue[];

  constructor(
    private readonly goal: Goal,
    private readonly atlas: Atlas,
    from: Hex,
  ) {
    const within = [...atlas.box.corners, goal.hex, from];
    this.box = Box.around(within, MARGIN.usual);
    this.sure = Box.around(within, MARGIN.usual - MARGIN.least);
    this.hours = new Int32Array(this.box.size);
    const costs = [...TERRAINS.map((terrain) => goal.hoursToCross(terrain)), OFF_THE_MAP];
    this.queues = costs.map((cost) => ({ cost, hexes: [], totals: [], next: 0 }));
    this.hours[this.box.indexOf(goal.hex)] = 1;
    this.spreadFrom(goal.hex, 1);
  }

  known(hex: Hex): number {
    return this.hours[this.box.indexOf(hex)] || Number.POSITIVE_INFINITY;
  }

  /** Afterwards every neighbour that starts a quickest route from `hex` is known. */
  reach(hex: Hex): void {
    const index = this.box.indexOf(hex);
    while (this.hours[index] === 0) {
      let nearest = this.queues[0] as Queue;
      let least = NEVER;
      for (const queue of this.queues) {
        const total = queue.next < queue.totals.length ? (queue.totals[queue.next] as number) : NEVER;
        if (total >= least) continue;
        nearest = queue;
        least = total;
      }
      this.spreadFrom(nearest.hexes[nearest.next++] as Hex, least);
    }
  }

  private spreadFrom(from: Hex, total: number): void {
    const { atlas, box, hours } = this;
    const here = box.indexOf(from);
    for (const step of stepsFrom(from, this.goal.lower)) {
      // Most neighbours are known already, and this finds that out before any geometry.
      const index = here + step.rows * box.columns + step.columns;
      if (hours[index] !== 0) continue;
      const hex = from + step.offset;
      if (!box.has(hex) || !WORLD.has(hex)) continue;
      const queue = this.queues[atlas.goingAt(hex)] as Queue;
      hours[index] = total + queue.cost;
      queue.hexes.push(hex);
      queue.totals.push(total + queue.cost);
    }
  }
}

/**
 * The quickest way to one goal from anywhere. Ties go to the hex nearest the goal, then clockwise from north.
 * That order owes nothing to the map, so a map cut down to the routes taken gives the same routes.
 */
export class Routes {
  private readonly headings = new Map<Hex, number>();
  private search: Search | undefined;

  constructor(private readonly goal: Goal) {}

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
    const hexes = new Set([this.goal.hex]);
    for (const start of starts) {
      for (let hex = start; !hexes.has(hex); hex = neighbour(hex, this.heading(hex), this.goal.lower)) hexes.add(hex);
    }
    return hexes;
  }

  /** Without one, the way is as the crow flies. */
  private searchTo(from: Hex): Search | undefined {
    const { atlas } = this.goal;
    if (!atlas || !WORLD.has(from)) return undefined;
    if (!this.search?.sure.has(from)) this.search = new Search(this.goal, atlas, from);
    this.search.reach(from);
    return this.search;
  }

  private choose(from: Hex): number {
    const search = this.searchTo(from);
    let heading = 0;
    let leastHours = Number.POSITIVE_INFINITY;
    let leastFlight = Number.POSITIVE_INFINITY;
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      const hex = neighbour(from, direction, this.goal.lower);
      const hours = search?.known(hex) ?? 0;
      const flight = crowFlight(hex, this.goal.hex, this.goal.lower);
      if (hours < leastHours || (hours === leastHours && flight < leastFlight)) {
        heading = direction;
        leastHours = hours;
        leastFlight = flight;
      }
    }
    return heading;
  }
}
