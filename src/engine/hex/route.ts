import { type Hex, type Layout, neighbour, neighbours, squaredDistance } from "./hex.ts";
import { WORLD } from "./map.ts";

/** The hours that it takes to cross one hex and enter the next. It is `Infinity` where there is no way. */
export type StepCost = (from: Hex, to: Hex) => number;

/**
 * Finds the quickest route to one goal from any hex. Ties go to the hex nearest the goal, and then clockwise from
 * north. Because ties do not depend on the map, an excerpt that holds the routes taken gives the same routes.
 */
export class Routes {
  /** The fewest hours to the goal that are known so far from each hex. */
  private readonly hours = new Map<Hex, number>();
  /** The hexes whose neighbours are still to be visited, grouped by their hours. */
  private readonly frontier = new Map<number, Hex[]>();

  /** Without a `cost` all hexes are alike, and the route is the straightest one. */
  constructor(
    private readonly goal: Hex,
    private readonly layout: Layout,
    private readonly cost?: StepCost,
  ) {
    this.setHours(goal, 0);
  }

  /** Whether any route leads from this hex to the goal. */
  leadFrom(from: Hex): boolean {
    if (!this.cost || !WORLD.has(from)) return true;
    this.searchTo(from, this.cost);
    return this.hours.has(from);
  }

  /** The fewest hours from this hex to the goal. It is `Infinity` if no route leads there. */
  hoursFrom(from: Hex): number {
    if (this.cost) this.searchTo(from, this.cost);
    return this.hours.get(from) ?? Infinity;
  }

  /** The direction to take from a hex other than the goal. */
  heading(from: Hex): number {
    const cost = WORLD.has(from) ? this.cost : undefined;
    if (cost) this.searchTo(from, cost);

    let best = { direction: 0, hours: Infinity, distance: Infinity };
    for (const [direction, hex] of neighbours(from, this.layout).entries()) {
      const hours = cost ? cost(from, hex) + (this.hours.get(hex) ?? Infinity) : 0;
      const distance = squaredDistance(hex, this.goal, this.layout);
      if (hours < best.hours || (hours === best.hours && distance < best.distance))
        best = { direction, hours, distance };
    }
    return best.direction;
  }

  /** Every hex on the routes from these hexes to the goal. */
  onwardFrom(starts: readonly Hex[]): Set<Hex> {
    const hexes = new Set([this.goal]);
    for (const start of starts.filter((hex) => this.leadFrom(hex))) {
      for (let hex = start; !hexes.has(hex); hex = neighbour(hex, this.heading(hex), this.layout)) hexes.add(hex);
    }
    return hexes;
  }

  /** Continues Dijkstra's search outward from the goal until the hours from `target` are final. */
  private searchTo(target: Hex, cost: StepCost): void {
    while (this.frontier.size > 0) {
      const fewest = Math.min(...this.frontier.keys());
      if (fewest >= (this.hours.get(target) ?? Infinity)) return;
      const nearest = this.frontier.get(fewest) ?? [];
      this.frontier.delete(fewest);
      for (const reached of nearest) {
        for (const hex of neighbours(reached, this.layout)) {
          const known = this.hours.get(hex) ?? Infinity;
          const hours = known > fewest && WORLD.has(hex) ? fewest + cost(hex, reached) : Infinity;
          if (hours < known) this.setHours(hex, hours);
        }
      }
    }
  }

  private setHours(hex: Hex, hours: number): void {
    this.hours.set(hex, hours);
    const group = this.frontier.get(hours);
    if (group) group.push(hex);
    else this.frontier.set(hours, [hex]);
  }
}
