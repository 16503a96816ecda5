import { own } from "../records.ts";
import type { Hex } from "./hex.ts";
import { Box, columnOf, hexOf, printedName, rowOf } from "./hex.ts";
import type { Land } from "./lands.ts";
import { isBuiltInLand, LANDS } from "./lands.ts";
import type { Conditions, HexEntry, HexMap, Layer, Layers } from "./map.ts";
import { DEFAULT_CONDITIONS, extentOf, LAYERS, LEGEND, OFF_THE_MAP, UNSET } from "./map.ts";

/** A hex as a traveller meets it. */
export interface Ground extends Conditions {
  readonly land?: string;
  readonly water: boolean;
  readonly road: boolean;
  readonly river: boolean;
}

/** Looks up the hexes of a map, whether its `grid` or its `hexes` describe them. */
export class MapReader {
  /** The smallest box that holds every hex which the map describes. */
  readonly box: Box;
  readonly endless: boolean;
  /** The entries of the map's `hexes`. */
  readonly listed = new Map<Hex, HexEntry>();
  private readonly extent: Box;

  constructor(
    readonly map: HexMap,
    private readonly defaults: Conditions = DEFAULT_CONDITIONS,
  ) {
    for (const [name, entry] of Object.entries(map.hexes ?? {})) this.listed.set(hexOf(name), entry);
    this.extent = extentOf(map);
    this.endless = this.extent.size === 0;
    this.box = Box.around([...this.listed.keys(), ...this.extent.corners]);
  }

  covers(hex: Hex): boolean {
    if (this.endless || this.listed.has(hex)) return true;
    return this.extent.has(hex) && this.gridLetter("terrain", hex) !== OFF_THE_MAP;
  }

  /** Every hex that the map has something to say about. */
  hexes(): Hex[] {
    return this.endless ? [...this.listed.keys()] : this.box.hexes().filter((hex) => this.covers(hex));
  }

  /** A land as this map defines it. */
  land(name: string | undefined): Land {
    if (name === undefined) return {};
    const changes = this.map.lands && own(this.map.lands, name);
    return { ...(isBuiltInLand(name) && LANDS[name]), ...(changes as Land | undefined) };
  }

  groundAt(hex: Hex): Ground {
    if (!this.covers(hex)) return { ...this.defaults, water: false, road: false, river: false };
    const name = this.stated("land", hex);
    const land = this.land(name);
    return {
      land: name,
      terrain: this.stated("terrain", hex) ?? land.terrain ?? this.defaults.terrain,
      danger: this.stated("danger", hex) ?? this.defaults.danger,
      familiar: this.stated("familiar", hex) ?? this.defaults.familiar,
      water: land.water ?? false,
      road: this.stated("road", hex) ?? false,
      river: this.stated("river", hex) ?? false,
    };
  }

  /** All that the map itself says about a hex. */
  entryAt(hex: Hex): HexEntry {
    const layers = LAYERS.map((layer) => [layer, this.stated(layer, hex)]).filter(([, value]) => value !== undefined);
    return { ...Object.fromEntries(layers), ...this.listed.get(hex) };
  }

  /** Whether the map has a lake, a sea or a river anywhere. */
  hasWater(): boolean {
    const { land = [], river = [] } = this.map.grid ?? {};
    const letters = new Set(land.join(""));
    return (
      this.map.hasWater === true ||
      river.some((line) => line.includes("y")) ||
      [...letters].some((letter) => this.land(LEGEND.land[letter]).water) ||
      [...this.listed.values()].some((entry) => entry.river || this.land(entry.land).water)
    );
  }

  /** The hexes that have a label. */
  places(): { name: string; hex: Hex }[] {
    return [...this.listed].flatMap(([hex, { label }]) => (label ? { name: label, hex } : []));
  }

  /** A hex's label, or else its printed name. */
  nameOf(hex: Hex): string {
    const printed = this.covers(hex) ? printedName(hex, this.map.names) : undefined;
    return this.listed.get(hex)?.label ?? printed ?? "the land off the map";
  }

  private stated<L extends Layer>(layer: L, hex: Hex): Layers[L] | undefined {
    const listed: Partial<Layers> | undefined = this.listed.get(hex);
    return listed?.[layer] ?? LEGEND[layer][this.gridLetter(layer, hex)];
  }

  private gridLetter(layer: Layer, hex: Hex): string {
    const line = this.map.grid?.[layer]?.[rowOf(hex) - this.extent.top];
    return line?.[columnOf(hex) - this.extent.left] ?? UNSET;
  }
}
