import { allNamed, fold } from "../names.ts";
import { groupedBy } from "../records.ts";
import { Box, columnOf, type Hex, hexOf, printedName, rowOf } from "./hex.ts";
import { isBuiltInLand, LANDS, type Land } from "./lands.ts";
import type { Conditions, HexEntry, HexMap, Layer, Layers } from "./map.ts";
import { DEFAULT_CONDITIONS, extentOf, LAYERS, LEGEND, OFF_THE_MAP, UNSET } from "./map.ts";
import type { NamedHex } from "./places.ts";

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
  /** The lands that the map adds or changes. */
  private readonly changedLands = new Map<string, Land>();
  private placesByName: Map<string, NamedHex[]> | undefined;

  constructor(
    readonly map: HexMap,
    private readonly defaults: Conditions = DEFAULT_CONDITIONS,
  ) {
    for (const [name, entry] of Object.entries(map.hexes ?? {})) this.listed.set(hexOf(name), entry);
    for (const [name, changes] of Object.entries(map.lands ?? {}))
      this.changedLands.set(name, { ...this.land(name), ...changes });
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
  land(name: string | undefined): Readonly<Land> {
    if (name === undefined) return {};
    return this.changedLands.get(name) ?? (isBuiltInLand(name) ? LANDS[name] : {});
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

  hasPath(kind: "road" | "river", hex: Hex): boolean {
    return this.stated(kind, hex) === true && this.covers(hex);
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
  places(): NamedHex[] {
    return [...this.listed].flatMap(([hex, { label }]) => (label ? { name: label, hex } : []));
  }

  /** The places that have this name. They are indexed, because a map can have tens of thousands. */
  placesNamed(name: string): NamedHex[] {
    this.placesByName ??= groupedBy(this.places(), (place) => fold(place.name));
    return allNamed(this.placesByName.get(fold(name)) ?? [], name);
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
