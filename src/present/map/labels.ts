import type { Hex, Layout } from "../../engine/hex/hex.ts";
import type { Area } from "./shapes.ts";
import { centreOf, escaped, overlap } from "./shapes.ts";

/** The name of a place, or of those who are in a hex. */
export interface Label {
  readonly kind: "place" | "party";
  readonly hex: Hex;
  readonly text: string;
}

export interface PlacedLabel extends Label, Area {
  readonly lines: readonly string[];
}

/** Letters are this many pixels high at least, so they grow against the hexes as a map is zoomed out. */
const LEGIBLE_PIXELS = 10;
/** In the drawing's units. At this size, a line of `LINE_LENGTH` letters is about as wide as a hex. */
const SMALLEST_SIZE = 8;
const LINE_LENGTH = 12;
const MAX_LINES = 3;
/** No font can be measured here, so letters are taken to be a little wider than most are. */
const LETTER_WIDTH = 0.64;

/** The height of a label's letters, in the drawing's units. `scale` is the pixels to one unit. */
export function letterSizeAt(scale: number): number {
  return Math.max(SMALLEST_SIZE, Math.round(LEGIBLE_PIXELS / scale));
}

/** Breaks a name between its words. */
function linesOf(text: string): string[] {
  const length = Math.max(LINE_LENGTH, text.length / MAX_LINES);
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && longer.length <= length) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Finds room for each label inside the area, under or over the centre of its hex. Earlier labels come first. One that
 * would cover another is left out until the map is zoomed in.
 */
export function placeLabels(labels: readonly Label[], area: Area, size: number, layout: Layout): PlacedLabel[] {
  const placed: PlacedLabel[] = [];
  for (const label of labels) {
    const [centreX, centreY] = centreOf(label.hex, layout);
    if (!overlap(area, { x: centreX, y: centreY, width: 0, height: 0 })) continue;
    const lines = linesOf(label.text);
    const [width, height] = [Math.max(...lines.map(({ length }) => length)) * LETTER_WIDTH * size, lines.length * size];
    const gap = Math.max(5, size / 2) + (label.kind === "party" ? 3 : 0);
    const [under, over] = [centreY + gap, centreY - gap - height];
    const spots = (label.kind === "party" ? [over, under] : [under, over]).map((y) => ({
      x: Math.max(area.x, Math.min(centreX - width / 2, area.x + area.width - width)),
      y: Math.max(area.y, Math.min(y, area.y + area.height - height)),
      width,
      height,
    }));
    const free = spots.find((spot) => !placed.some((other) => overlap(spot, other)));
    const spot = free ?? (size === SMALLEST_SIZE ? spots[0] : undefined);
    if (spot) placed.push({ ...label, ...spot, lines });
  }
  return placed;
}

export function drawLabel({ kind, x, y, width, lines }: PlacedLabel, size: number): string {
  const texts = lines.map(
    (line, index) =>
      `<text x="${Math.round(x + width / 2)}" y="${Math.round(y + (index + 0.8) * size)}">${escaped(line)}</text>`,
  );
  return `<g class="hex-${kind}-name" font-size="${size}" stroke-width="${Math.round(size * 3) / 10}">${texts.join(" ")}</g>`;
}
