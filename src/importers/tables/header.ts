import { fold } from "../../engine/names.ts";
import type { GridRow } from "../documents/grid.ts";
import { lastFace, looksLikeRoll, readRange } from "./ranges.ts";

// Headings are matched folded.
const ROLL =
  /^(?:(?:dice|die)?roll.{0,12}|(?:dice:)?\d{0,2}d(?:\d{1,3}|%).{0,12}|die|dice|range|min.{0,8}|from|low(?:est)?)$/;
const MAX = /^(?:max.{0,8}|rollmax|to|high(?:est)?)$/;

export const isRollHeading = (cell: string): boolean => ROLL.test(fold(cell));
export const isData = ({ cells }: GridRow): boolean => cells.some(looksLikeRoll) && cells.filter(Boolean).length >= 2;
export const isMaxHeading = (cell: string): boolean => MAX.test(fold(cell));
const mayHead = (row: GridRow): boolean => row.cells.filter(Boolean).length >= 2 && !isData(row);

export const isWeightHeading = (cell: string): boolean => /^(?:weight(?:s|ing)?|frequency)$/.test(fold(cell));

/** The last row that names a roll or a weight above data or, if none does, the one just above the data. */
export function headerOf(rows: readonly GridRow[]): GridRow | undefined {
  const weights = rows.slice(0, 10).find((row) => !isData(row) && row.cells.some(isWeightHeading));
  const named = rows.findIndex((row) => mayHead(row) && row.cells.some(isRollHeading));
  if (weights && named < 0) return weights;
  const above = rows.slice(0, Math.max(named, 0)).filter(isData).length;
  // One numbered row above the header is a title with a date or a year in it.
  const start = named >= 0 && above <= 1 ? named : 0;
  const first = rows.findIndex((row, index) => index >= start && isData(row));
  const candidates = rows.slice(start, Math.max(first, 0)).filter(mayHead);
  const header = candidates.findLast((row) => row.cells.some(isRollHeading)) ?? candidates.at(-1);
  // A first row whose range is mistyped must not pass for the header.
  return header?.cells.some((cell) => /^\d[^d]{0,5}$/i.test(cell)) ? undefined : header;
}

/** Without headings, the next column ends the ranges if it never falls below the first and fills its gaps. */
export function endsRanges(rows: readonly GridRow[], roll: number): boolean {
  const pairs = rows
    .filter(isData)
    .map(({ cells }) => [readRange(cells[roll] ?? "")?.min ?? Number.NaN, cells[roll + 1] ?? ""] as const);
  const ends = pairs.map(([min, cell]) => (cell === "" ? min : lastFace(cell, min)));
  if (!pairs.every(([min], index) => (ends[index] as number) >= min)) return false;
  const consecutive = pairs.every(([min], index) => min === (pairs[0]?.[0] ?? 0) + index);
  return !consecutive || pairs.slice(0, -1).every(([min], index) => ends[index] === min);
}
