import { Box, type Hex, hexAt, type Layout, neighbours, type Orientation, positionOf } from "../../engine/hex/hex.ts";

const RADIUS = 30;
/** The distance between the centres of two neighbours, and between two lines of hexes that interlock. */
const PITCH = 52;
const INTERLOCKED_PITCH = 45;

export const OUTLINES: Record<Orientation, string> = {
  flat: "m-30 0l15-26h30l15 26-15 26h-30z",
  pointy: "m0-30l26 15v30l-26 15-26-15v-30z",
};

export type Point = readonly [x: number, y: number];

/** A rectangle of the drawing. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

function pitchOf({ orientation }: Layout): Point {
  return orientation === "flat" ? [INTERLOCKED_PITCH, PITCH] : [PITCH, INTERLOCKED_PITCH];
}

export function centreOf(hex: Hex, layout: Layout): Point {
  const [[across, down], [width, height]] = [positionOf(hex, layout), pitchOf(layout)];
  return [across * width, down * height];
}

export function hexAtPoint([x, y]: Point, layout: Layout): Hex {
  const [width, height] = pitchOf(layout);
  const near = hexAt(Math.round(x / width), Math.round(y / height));
  const distance = (hex: Hex): number => Math.hypot(centreOf(hex, layout)[0] - x, centreOf(hex, layout)[1] - y);
  return neighbours(near, layout).reduce((best, hex) => (distance(hex) < distance(best) ? hex : best), near);
}

/** The area that a box of hexes takes up, with a small margin. */
export function areaOf({ left, top, columns, rows }: Box, layout: Layout): Area {
  const [width, height] = pitchOf(layout);
  const margin = RADIUS + 4;
  const [right, bottom] = layout.orientation === "flat" ? [0, 0.5] : [0.5, 0];
  return {
    x: left * width - margin,
    y: top * height - margin,
    width: (columns - 1 + right) * width + 2 * margin,
    height: (rows - 1 + bottom) * height + 2 * margin,
  };
}

/** A box that holds every hex of which any part lies in the area. */
export function boxOver({ x, y, width, height }: Area, layout: Layout): Box {
  return Box.around([hexAtPoint([x, y], layout), hexAtPoint([x + width, y + height], layout)], 1);
}

/** Shapes around a hex's centre, enlarged by `growth` so that they stay visible on a map that is zoomed out. */
export function drawMark(kind: string, hex: Hex, shapes: string, layout: Layout, growth: number): string {
  const [x, y] = centreOf(hex, layout);
  return `<g class="hex-${kind}" transform="translate(${x} ${y}) scale(${growth.toFixed(2)})">${shapes}</g>`;
}

export function overlap(a: Area, b: Area): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** XML can't hold control characters, even escaped, so they become spaces. */
export function escaped(text: string): string {
  return text.replace(/[\p{Cc}\ufffe\uffff]/gu, " ").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
