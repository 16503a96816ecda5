import { columnOf, type Hex, type Lower, southOf } from "../../engine/hex/hex.ts";

export const RADIUS = 30;
export const HALF_HEIGHT = 26;
export const OUTLINE = "M-30 0l15-26h30l15 26-15 26h-30z";

export function centreOf(hex: Hex, lower: Lower): [x: number, y: number] {
  return [columnOf(hex) * 1.5 * RADIUS, southOf(hex, lower) * 2 * HALF_HEIGHT];
}

/** The attribute that moves a shape to a hex's centre. */
export function placed(hex: Hex, lower: Lower): string {
  return `transform="translate(${centreOf(hex, lower).join(" ")})"`;
}

export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
