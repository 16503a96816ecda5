import type { MapSettings } from "../../engine/hex/compact.ts";
import { Box, columnOf, type Hex, hexName, neighbours, rowOf } from "../../engine/hex/hex.ts";
import { type HexEntry, layoutOf, MAX_HEX_NOTES, MAX_MAP_SIDE, WORLD } from "../../engine/hex/map.ts";
import { BEYOND_THE_WORLD } from "../../engine/hex/schema.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, pastLimit } from "../../engine/refusal.ts";
import { clipped, grouped, withoutWikiLinks } from "../../engine/words.ts";
import type { TextLimits } from "../documents/lines.ts";
import type { Reporter } from "../report.ts";
import { IMPORT_LIMITS, singleSpaced } from "../text.ts";
import { type Description, TerrainWords } from "./terrain-words.ts";

/** There is room for the largest map, with a line for each hex. */
export const MAP_FILE_LIMITS = {
  inflated: 12 * 1024 * 1024,
  lines: 50_000,
  lineLength: 100_000,
  cells: 300_000,
  /** Hexes that all the roads and rivers pass through. */
  pathHexes: 40_000,
  /** Text Mapper maps in one note. */
  blocks: 50,
} as const;

export const MAP_TEXT: TextLimits = { ...IMPORT_LIMITS, ...MAP_FILE_LIMITS, subject: "A map", characters: LIMITS.body };

export function checkSize(columns: number, rows: number): void {
  if (Math.max(columns, rows) <= MAX_MAP_SIDE) return;
  throw pastLimit(`A map has at most ${MAX_MAP_SIDE} columns and rows, and this one has ${columns} by ${rows}.`);
}

export const PATHS_TOO_LONG = pastLimit(
  `A map's roads and rivers pass through at most ${grouped(MAP_FILE_LIMITS.pathHexes)} hexes in all.`,
);

export function kindOfPath(name: string): "road" | "river" | undefined {
  return /river|stream|canal/i.test(name) ? "river" : /road|trail|highway|path/i.test(name) ? "road" : undefined;
}

/** The hexes that a map file has given so far. */
export class MapDraft {
  readonly entries = new Map<Hex, HexEntry>();
  readonly terrain: TerrainWords;
  settings: MapSettings = {};
  /** How many more hexes the roads and rivers may pass through. */
  pathBudget: number = MAP_FILE_LIMITS.pathHexes;
  /** What stands in a hex, such as "Village". It becomes the label of a hex that gets no name. */
  private readonly features = new Map<Hex, string>();
  private box: Box | undefined;

  constructor(readonly reporter: Reporter) {
    this.terrain = new TerrainWords(reporter);
  }

  /** A hex may be given again. Its first land and label stay, and its notes add up. */
  add(hex: Hex, { layers = {}, feature, label = "", notes }: Description): void {
    if (!WORLD.has(hex)) throw malformed("bad-map", `Hex ${hexName(hex)} is out of range. ${BEYOND_THE_WORLD}`);
    const known = this.entries.get(hex);
    if (known?.land && layers.land && known.land !== layers.land) {
      this.reporter.warn(
        `Hex ${hexName(hex)} is given as both ${known.land} and ${layers.land}. It stays ${known.land}.`,
      );
    }
    const entry: HexEntry = Object.assign({}, layers, known);
    this.entries.set(hex, entry);
    if (feature && !this.features.has(hex)) this.features.set(hex, feature);

    const name = label && singleSpaced(withoutWikiLinks(label));
    if (name && name !== "__proto__" && !entry.label) {
      entry.label = clipped(name, LIMITS.name);
      if (entry.label !== name) {
        this.reporter.warn(
          `The name of hex ${hexName(hex)} is cut to ${LIMITS.name} characters. Its notes have all of it.`,
        );
      }
    }
    const otherName = name === entry.label ? "" : name;
    const more = otherName && notes ? `${otherName}: ${notes}` : otherName || notes;
    if (more) this.addNotes(hex, entry, withoutWikiLinks(more));
  }

  private addNotes(hex: Hex, entry: HexEntry, more: string): void {
    if (entry.notes?.length === MAX_HEX_NOTES) return;
    const text = entry.notes ? `${entry.notes}\n\n${more}` : more;
    entry.notes = clipped(text, MAX_HEX_NOTES);
    if (text.length >= MAX_HEX_NOTES) {
      this.reporter.warn(`The notes of hex ${hexName(hex)} are cut to ${grouped(MAX_HEX_NOTES)} characters.`);
    }
  }

  /**
   * Lays a road or a river through these hexes, once every hex has been added. Between two of them it takes the steps
   * that Text Mapper takes. Where it crosses a gap inside the map, the hex is added, so that the path is unbroken.
   */
  addPath(kind: "road" | "river", points: readonly Hex[]): void {
    this.box ??= Box.around([...this.entries.keys()]);
    const layout = layoutOf(this.settings);
    let [hex] = points;
    let isOnMap = points.length === 0;
    for (const goal of points) {
      const distance = (from: Hex): number => (columnOf(from) - columnOf(goal)) ** 2 + (rowOf(from) - rowOf(goal)) ** 2;
      while (hex !== undefined) {
        if (this.pathBudget-- < 0) throw PATHS_TOO_LONG;
        if (this.box.has(hex)) this.entries.set(hex, Object.assign(this.entries.get(hex) ?? {}, { [kind]: true }));
        isOnMap ||= this.box.has(hex);
        if (hex === goal) break;
        hex = neighbours(hex, layout).reduce((best, next) => (distance(next) < distance(best) ? next : best));
      }
    }
    if (!isOnMap) this.reporter.warn(`A ${kind} that lies wholly outside the map's hexes was left out.`);
  }

  labelFeatures(): void {
    for (const [hex, feature] of this.features) {
      const entry = this.entries.get(hex);
      if (entry) entry.label ??= feature;
    }
  }
}
