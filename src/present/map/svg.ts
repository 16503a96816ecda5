import type { Chart, Trail } from "../../engine/hex/chart.ts";
import type { Hex, Layout } from "../../engine/hex/hex.ts";
import { Box, hexOf, withNeighbours } from "../../engine/hex/hex.ts";
import { DEFAULT_CONDITIONS, layoutOf } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { clipped } from "../../engine/words.ts";
import { drawHex, drawLines, drawOverview, outlineOf } from "./ground.ts";
import type { Area } from "./shapes.ts";
import { areaOf, boxOver, escaped, placed } from "./shapes.ts";
import { describeTrail, drawTrail } from "./trail.ts";

/** Open country is drawn as a full rectangle up to this many hexes, and past that only along the trail. */
const MAX_OPEN = 600;
/** Past this many hexes, only their colours are drawn. */
const MAX_DETAILED = 700;
/** A chart that is wider than this scrolls, because shrinking it to fit a phone would make it unreadable. */
const MAX_FITTED_WIDTH = 520;
const SCROLLED_SCALE = 0.8;

/** A line of a label, in characters and in the drawing's units. A longer one would run into the next hex's. */
const LABEL = { length: 11, height: 8 };

/** Breaks a label into at most two lines. */
function linesOf(label: string): string[] {
  const gap = label.length > LABEL.length ? label.lastIndexOf(" ", LABEL.length) : -1;
  return (gap > 0 ? [label.slice(0, gap), label.slice(gap + 1)] : [label]).map((line) => clipped(line, LABEL.length));
}

/** What a campaign or an editor draws over a chart. */
export interface Overlay {
  /** Who is where. */
  readonly markers?: readonly { readonly hex: string; readonly name: string }[];
  /** Hexes for which this is true are shaded, because players can't see them. */
  isHidden?(hex: Hex): boolean;
  readonly cursor?: Hex;
}

/** A chart, read once so that any part of it can be drawn. */
export class Drawing {
  readonly reader: MapReader;
  readonly layout: Layout;
  /** All that there is to see. */
  readonly area: Area;
  /** The hexes to draw besides those of a map that has an edge. */
  private readonly extra: ReadonlySet<Hex>;
  private readonly trail: Trail;

  constructor(
    { map = {}, land, lower, trail = {} }: Chart,
    private readonly overlay: Overlay = {},
  ) {
    this.reader = new MapReader(map, { ...DEFAULT_CONDITIONS, ...land });
    this.layout = layoutOf(map, lower);
    this.trail = trail;
    const marked = (overlay.markers ?? []).map(({ hex }) => hex);
    const visited = [...(trail.path ?? []), trail.start, trail.goal, ...marked].flatMap((name) =>
      name ? hexOf(name) : [],
    );
    this.extra = new Set(this.reader.endless ? this.openCountry(visited) : visited);
    this.area = areaOf(Box.around([...this.reader.box.corners, ...this.extra]), this.layout);
  }

  has(hex: Hex): boolean {
    return this.extra.has(hex) || (!this.reader.endless && this.reader.covers(hex));
  }

  /** The SVG of an area, styled by `HEX_MAP_CSS`. All of users' text in it is escaped. */
  svg(area: Area, scale: number, kind = ""): string {
    const { reader, layout, overlay } = this;
    const hexes = boxOver(area, layout)
      .hexes()
      .filter((hex) => this.has(hex));
    const hidden = overlay.isHidden ? hexes.filter(overlay.isHidden) : [];
    const size = `width="${Math.round(area.width * scale)}" height="${Math.round(area.height * scale)}"`;
    return [
      `<svg xmlns="http://www.w3.org/2000/svg" class="hex-map${kind}" role="img" aria-label="${escaped(describeTrail(this.trail))}" viewBox="${area.x} ${area.y} ${area.width} ${area.height}" ${size}>`,
      hexes.length > MAX_DETAILED
        ? drawOverview(hexes, reader, layout)
        : hexes.map((hex) => drawHex(hex, reader, layout)).join(""),
      '<g class="hex-marks">',
      drawLines("river", hexes, reader, layout),
      drawLines("road", hexes, reader, layout),
      hidden.length > 0 ? `<path class="hex-hidden" d="${outlineOf(hidden, layout)}"/>` : "",
      overlay.cursor === undefined ? "" : `<path class="hex-cursor" d="${outlineOf([overlay.cursor], layout)}"/>`,
      drawTrail(this.trail, layout),
      hexes.length > MAX_DETAILED ? "" : hexes.map((hex) => this.drawPlace(hex)).join(""),
      this.drawMarkers(),
      "</g></svg>",
    ].join("");
  }

  private openCountry(visited: readonly Hex[]): Hex[] {
    const all = Box.around([...this.reader.box.corners, ...visited], 1);
    // A journey due north would otherwise be a sliver.
    const wider = Math.max(0, Math.ceil((Math.min(all.rows, 11) - all.columns) / 2));
    const open = new Box(all.left - wider, all.top, all.columns + 2 * wider, all.rows);
    return open.size <= MAX_OPEN ? open.hexes() : [...this.reader.box.hexes(), ...withNeighbours(visited, this.layout)];
  }

  private drawPlace(hex: Hex): string {
    const { label, stop } = this.reader.listed.get(hex) ?? {};
    const at = label || stop ? placed(hex, this.layout) : "";
    const ring = stop ? `<circle class="hex-stop" r="13" ${at}/>` : "";
    const lines = label ? linesOf(label) : [];
    const top = 29 - LABEL.height * (lines.length - 1);
    return (
      ring +
      lines.map((line, index) => `<text y="${top + LABEL.height * index}" ${at}>${escaped(line)}</text>`).join(" ")
    );
  }

  private drawMarkers(): string {
    const markers = this.overlay.markers ?? [];
    return markers
      .map(({ hex, name }, index) => {
        const above = markers.slice(0, index).filter((other) => other.hex === hex).length;
        return `<g class="hex-party" ${placed(hexOf(hex), this.layout)}><circle r="7"/><text y="${-11 - 10 * above}">${escaped(clipped(name, 20))}</text></g>`;
      })
      .join("");
  }
}

/** An SVG of a whole chart. Put it in an element that scrolls. */
export function drawChart(chart: Chart, overlay?: Overlay): string {
  const drawing = new Drawing(chart, overlay);
  const isLarge = drawing.area.width > MAX_FITTED_WIDTH;
  return drawing.svg(drawing.area, isLarge ? SCROLLED_SCALE : 1, isLarge ? " hex-large" : "");
}

/** The signs in words, for a caption. */
export const CHART_KEY =
  "Each land has its own colour and sign. Without one, hills mean difficult and peaks arduous. Brown dashes: road. Blue line: river. ○ safe, ! risky, !! deadly. Dotted border: familiar. Red ring: a place to stop. Blue ring: start. Flag: goal. Red dashes: wrong turn. Tent: camp, with its day. Crossed disc: encounter.";
