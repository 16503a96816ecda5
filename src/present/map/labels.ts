import type { Hex, Layout } from "../../engine/hex/hex.ts";
import { type Area, centreOf, escaped, overlap } from "./shapes.ts";

/** The name of a place, or of those who are in a hex. */
export interface Label {
  readonly kind: "place" | "party";
  readonly hex: Hex;
  readonly text: string;
  /** It is drawn even if it covers something else. */
  readonly isNeeded: boolean;
}

export interface PlacedLabel extends Label, Area {
  readonly lines: readonly string[];
}

/** Letters are this many pixels high at least, so they grow against the hexes as a map is zoomed out. */
const LEGIBLE_PIXELS = 10;
/** In the drawing's units. At this size, a line of `LINE_LENGTH` letters is about as wide as a hex. */
const SMALLEST_SIZE = 8;
/**
 * With letters up to this size, every place has its mark. With larger letters, a place is marked only if its name
 * fits.
 */
export const MAX_MARKED_SIZE = 24;
const LINE_LENGTH = 12;
const MAX_LINES = 3;
/** Each label is checked against every other, so more than this would be slow. */
const MAX_LABELS = 2_000;
/**
 * The widths of letters, as a share of their height. Each line is stretched to the sum of its widths, so it fits in
 * any font.
 */
const LETTER_WIDTHS: [letters: RegExp, width: number][] = [
  [/\p{Mark}/u, 0],
  [/[ iljI'’.,:;!|]/, 0.32],
  [/[ftrJ()/-]/, 0.42],
  [/[mwMWжшщюЖШЩЮ]/, 0.88],
  [/[\u2e80-\u{10ffff}]/u, 1],
  [/\p{Lu}/u, 0.68],
];
const USUAL_LETTER_WIDTH = 0.6;
/** Half the side of a place's mark. */
const MARK = 5;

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

function widthOf(line: string, size: number): number {
  const widths = [...line].map((letter) => LETTER_WIDTHS.find(([letters]) => letters.test(letter))?.[1]);
  return Math.ceil(size * widths.reduce((sum: number, width = USUAL_LETTER_WIDTH) => sum + width, 0));
}

/**
 * Finds room for each label inside the area: a place's under its mark, and a party's over it. Earlier labels come
 * first. One that would cover another, or the mark of another place, is left out until the map is zoomed in.
 */
export function placeLabels(labels: readonly Label[], area: Area, size: number, layout: Layout): PlacedLabel[] {
  const inSight = labels
    .map((label) => {
      const [x, y] = centreOf(label.hex, layout);
      return { label, x, y };
    })
    .filter(({ x, y }) => overlap(area, { x, y, width: 0, height: 0 }))
    .slice(0, MAX_LABELS);
  const marks = (size > MAX_MARKED_SIZE ? [] : inSight).map(({ x, y }) => {
    return { x: x - MARK, y: y - MARK, width: 2 * MARK, height: 2 * MARK };
  });
  const placed: PlacedLabel[] = [];
  for (const { label, x, y } of inSight) {
    const lines = linesOf(label.text);
    const [width, height] = [Math.max(...lines.map((line) => widthOf(line, size))), lines.length * size];
    const gap = Math.max(MARK, size / 2);
    const top = label.kind === "party" ? y - gap - 3 - height : y + gap;
    const spot = {
      x: Math.max(area.x + 2, Math.min(x - width / 2, area.x + area.width - width - 2)),
      y: Math.max(area.y, Math.min(top, area.y + area.height - height)),
      width,
      height,
    };
    const isInTheWay = (other: Area): boolean => overlap(spot, other);
    // Where only named places are marked, names keep far enough apart to leave room for those marks.
    const room = size > MAX_MARKED_SIZE ? 1.5 * size : 0;
    const isTooClose = (other: Area): boolean =>
      isInTheWay({ ...other, y: other.y - room, height: other.height + 2 * room });
    const coversMark = (mark: Area): boolean => isInTheWay(mark) && !overlap(mark, { x, y, width: 0, height: 0 });
    if (label.isNeeded || size === SMALLEST_SIZE || !(placed.some(isTooClose) || marks.some(coversMark)))
      placed.push({ ...label, ...spot, lines });
  }
  return placed;
}

export function drawLabel({ kind, x, y, width, lines }: PlacedLabel, size: number): string {
  const texts = lines.map((line, index) => {
    const at = `x="${Math.round(x + width / 2)}" y="${Math.round(y + (index + 0.8) * size)}"`;
    return `<text ${at} textLength="${widthOf(line, size)}" lengthAdjust="spacingAndGlyphs">${escaped(line)}</text>`;
  });
  return `<g class="hex-${kind}-name" font-size="${size}" stroke-width="${Math.round(size * 3) / 10}">${texts.join(" ")}</g>`;
}
