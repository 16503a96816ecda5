import type { Chart, Trail } from "../../engine/hex/chart.ts";
import { Box, type Hex, hexOf, type Layout, neighbours, withNeighbours } from "../../engine/hex/hex.ts";
import { DEFAULT_CONDITIONS, layoutOf } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { groupedBy } from "../../engine/records.ts";
import { drawHex, drawLines, drawOverview, outlineOf } from "./ground.ts";
import { drawLabel, type Label, letterSizeAt, MAX_MARKED_SIZE, type PlacedLabel, placeLabels } from "./labels.ts";
import { type Area, areaOf, boxOver, drawMark, escaped, hexAtPoint, overlap, type Point } from "./shapes.ts";
import { describeTrail, drawTrail } from "./trail.ts";

/** Open country is drawn as a full rectangle up to this many hexes, and past that only along the trail. */
const MAX_OPEN = 600;
/** Past this many hexes, only their colours are drawn. */
const MAX_DETAILED = 700;
/** Below this scale, the numbers of hexes are too small to read. */
const MIN_NUMBERED_SCALE = 0.5;
/** Marks grow with the letters of labels, once those are larger than this. */
const MARK_SIZE = 13;
/** A chart that is wider than this scrolls, because shrinking it to fit a phone would make it unreadable. */
const MAX_FITTED_WIDTH = 520;
const SCROLLED_SCALE = 0.8;

/** A party, or the characters in one hex who are in no party. */
export interface Marker {
  readonly hex: string;
  readonly name: string;
}

/** A chart, with what a campaign adds to it. */
export interface MapView extends Chart {
  readonly markers?: readonly Marker[];
  /** More trails, drawn besides the chart's own. */
  readonly trails?: readonly Trail[];
  /** The map is only what players have seen, so the hexes around it are drawn as unexplored. */
  readonly isPartial?: boolean;
}

export interface SvgOptions {
  /** More classes, each after a space. */
  readonly kind?: string;
  /** CSS to put inside the SVG. */
  readonly styles?: string;
  /** Hexes for which this is true are shaded, because players can't see them. */
  isHidden?(hex: Hex): boolean;
  readonly cursor?: Hex;
}

/** A map, read once so that any part of it can be drawn. */
export class Drawing {
  readonly reader: MapReader;
  readonly layout: Layout;
  /** The area that holds the whole drawing. */
  readonly area: Area;
  /** The hexes that have a goal, a trail or a party, ending with the latest. */
  readonly visited: readonly Hex[];
  /** The hexes to draw besides those of a map that has an edge. */
  private readonly extra: ReadonlySet<Hex>;
  private readonly trails: readonly Trail[];
  private readonly markers: readonly Marker[];

  constructor(private readonly view: MapView) {
    const { map = {}, land, lower, trail, trails = [], markers = [], isPartial } = view;
    this.reader = new MapReader(map, { ...DEFAULT_CONDITIONS, ...land });
    this.layout = layoutOf(map, lower);
    this.trails = trail ? [...trails, trail] : trails;
    this.markers = markers;
    const onTrails = this.trails.flatMap(({ path = [], start, goal }) => [start, goal, ...path]);
    this.visited = [...onTrails, ...markers.map(({ hex }) => hex)].flatMap((name) => (name ? hexOf(name) : []));
    this.extra = new Set(this.reader.endless ? this.openCountry() : this.visited);
    this.area = areaOf(Box.around([...this.reader.box.corners, ...this.extra], isPartial ? 1 : 0), this.layout);
  }

  has(hex: Hex): boolean {
    const isMapped = (near: Hex): boolean => !this.reader.endless && this.reader.covers(near);
    const isBesideMap = (): boolean => neighbours(hex, this.layout).some(isMapped);
    return this.extra.has(hex) || isMapped(hex) || (this.view.isPartial === true && isBesideMap());
  }

  /** The hex that a tap on this point means. A name belongs to its own hex, even where it reaches into the next. */
  hexUnder([x, y]: Point, area: Area, scale: number): Hex {
    const label = this.labelsIn(area, scale).findLast((each) => overlap(each, { x, y, width: 0, height: 0 }));
    return label?.hex ?? hexAtPoint([x, y], this.layout);
  }

  /** The SVG of an area, at `scale` pixels to a unit. All of users' text in it is escaped. */
  svg(area: Area, scale: number, { kind = "", styles, isHidden, cursor }: SvgOptions = {}): string {
    const { reader, layout } = this;
    const hexes = boxOver(area, layout)
      .hexes()
      .filter((hex) => this.has(hex));
    const hidden = isHidden ? hexes.filter(isHidden) : [];
    const letterSize = letterSizeAt(scale);
    const growth = Math.max(1, letterSize / MARK_SIZE);
    const mark = (name: string, hex: Hex, shapes: string): string => drawMark(name, hex, shapes, layout, growth);
    const labels = this.labelsIn(area, scale);
    const isDetailed = hexes.length <= MAX_DETAILED;
    const places =
      letterSize <= MAX_MARKED_SIZE
        ? hexes.filter((hex) => reader.listed.get(hex)?.label)
        : labels.flatMap(({ kind: of, hex }) => (of === "place" ? hex : []));
    const size = `width="${Math.round(area.width * scale)}" height="${Math.round(area.height * scale)}"`;
    const description = describeTrail(this.trails.at(-1), reader);
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" class="hex-map${kind}" role="img" aria-label="${escaped(description)}" viewBox="${area.x} ${area.y} ${area.width} ${area.height}" ${size}>`,
      styles && `<style>${styles}</style>`,
      isDetailed
        ? hexes.map((hex) => drawHex(hex, reader, layout, scale >= MIN_NUMBERED_SCALE)).join("")
        : drawOverview(hexes, reader, layout),
      '<g class="hex-marks">',
      drawLines("river", hexes, reader, layout),
      drawLines("road", hexes, reader, layout),
      hidden.length > 0 ? `<path class="hex-hidden" d="${outlineOf(hidden, layout)}"/>` : "",
      cursor === undefined ? "" : `<path class="hex-cursor" d="${outlineOf([cursor], layout)}"/>`,
      ...hexes.filter((hex) => reader.listed.get(hex)?.stop).map((hex) => mark("stop", hex, '<circle r="13"/>')),
      ...places.map((hex) => mark("place", hex, '<path d="M-6 5v-7l6-6 6 6v7z"/>')),
      // A party that has arrived stands where its flag would be.
      ...this.trails.map((trail) =>
        drawTrail(
          this.markers.some(({ hex }) => hex === trail.goal) ? { ...trail, goal: undefined } : trail,
          layout,
          growth,
        ),
      ),
      ...this.parties().map((hex) => mark("party", hex, '<circle r="7"/>')),
      ...labels.map((label) => drawLabel(label, letterSize)),
      "</g></svg>",
    ].join("");
  }

  /** A chart that names no party still shows where its unfinished journey stands. */
  private parties(): Hex[] {
    const { path = [], goal } = this.view.trail ?? {};
    const unnamed = path.slice(-1).filter((hex) => hex !== goal);
    return (this.markers.length > 0 ? this.markers.map(({ hex }) => hex) : unnamed).map(hexOf);
  }

  /** Parties come first, and then the places on their way. */
  private labelsIn(area: Area, scale: number): PlacedLabel[] {
    const parties = groupedBy(this.markers, ({ hex }) => hexOf(hex));
    const ends = new Set(
      this.trails.flatMap(({ start, goal }) => [start, goal].flatMap((end) => (end ? hexOf(end) : []))),
    );
    const visited = new Set(this.visited);
    const rank = (hex: Hex): number => (ends.has(hex) || parties.has(hex) ? 0 : visited.has(hex) ? 1 : 2);
    const places = this.reader.places().sort((a, b) => rank(a.hex) - rank(b.hex) || a.hex - b.hex);
    const labels = [
      ...[...parties].map(
        ([hex, markers]): Label => ({
          kind: "party",
          hex,
          text: markers.map(({ name }) => name).join(", "),
          isNeeded: true,
        }),
      ),
      ...places.map(({ hex, name }): Label => ({ kind: "place", hex, text: name, isNeeded: rank(hex) === 0 })),
    ];
    return placeLabels(labels, area, letterSizeAt(scale), this.layout);
  }

  private openCountry(): Hex[] {
    const { reader, visited, layout } = this;
    const all = Box.around([...reader.box.corners, ...visited], 1);
    // A journey due north would otherwise be a sliver.
    const wider = Math.max(0, Math.ceil((Math.min(all.rows, 11) - all.columns) / 2));
    const open = new Box(all.left - wider, all.top, all.columns + 2 * wider, all.rows);
    return open.size <= MAX_OPEN ? open.hexes() : [...reader.box.hexes(), ...withNeighbours(visited, layout)];
  }
}

/** An SVG of a whole map, styled by `HEX_MAP_CSS`. Put it in an element that scrolls. */
export function drawChart(view: MapView): string {
  const drawing = new Drawing(view);
  const isLarge = drawing.area.width > MAX_FITTED_WIDTH;
  return drawing.svg(drawing.area, isLarge ? SCROLLED_SCALE : 1, { kind: isLarge ? " hex-large" : "" });
}

/** Explains the map's symbols, for a caption. */
export const CHART_KEY =
  "Each land has its own colour and sign. Without one, hills mean difficult and peaks arduous. House: a named place. Brown dashes: road. Blue line: river. ○ safe, ! risky, !! deadly. Dotted border: familiar. Dashed outline: unexplored. Red ring: a place to stop. Blue disc: the party. Blue ring: start. Flag: goal. Red dashes: wrong turn. Tent: camp, with its day. Crossed disc: encounter.";
