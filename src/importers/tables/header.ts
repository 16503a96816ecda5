import { rangeFault } from "../../engine/input/tables.ts";
import { fold } from "../../engine/names.ts";
import { cellsIn, filledCount, fullestColumn, type GridRow } from "../documents/cells.ts";
import { lastFace, looksLikeRoll, readRange } from "./ranges.ts";

// Headings are matched folded.
const ROLL =
  /^(?:(?:dice|die)?roll.{0,12}|(?:dice:)?\d{0,2}d(?:\d{1,3}|%).{0,12}|die|dice|range|min.{0,8}|from|low(?:est)?)$/;
const MAX = /^(?:max.{0,8}|rollmax|to|high(?:est)?)$/;

export const isRollHeading = (cell: string): boolean => ROLL.test(fold(cell));
export const isMaxHeading = (cell: string): boolean => MAX.test(fold(cell));
export const isWeightHeading = (cell: string): boolean => /^(?:weight(?:s|ing)?|frequency)$/.test(fold(cell));

const isData = (row: GridRow): boolean => filledCount(row) >= 2 && row.cells.some(looksLikeRoll);
const mayBeHeader = (row: GridRow): boolean => filledCount(row) >= 2 && !isData(row);

/** The last row above the data that has a heading for rolls or weights. If none has, it is the row just above the data. */
function headerOf(rows: readonly GridRow[]): GridRow | undefined {
  const weights = rows.slice(0, 10).find((row) => !isData(row) && row.cells.some(isWeightHeading));
  const named = rows.findIndex((row) => mayBeHeader(row) && row.cells.some(isRollHeading));
  if (weights && named < 0) return weights;
  const above = rows.slice(0, Math.max(named, 0)).filter(isData).length;
  // One numbered row above the header is a title with a date or a year in it.
  const start = named >= 0 && above <= 1 ? named : 0;
  const first = rows.findIndex((row, index) => index >= start && isData(row));
  const candidates = rows.slice(start, Math.max(first, 0)).filter(mayBeHeader);
  const header = candidates.findLast((row) => row.cells.some(isRollHeading)) ?? candidates.at(-1);
  // A first row whose range is mistyped must not pass for the header.
  return header?.cells.some((cell) => /^\d[^d]{0,5}$/i.test(cell)) ? undefined : header;
}

/** Whether the column after the rolls, which has no heading, holds the ends of their ranges. */
export function endsRanges(rows: readonly GridRow[], roll: number): boolean {
  const ranges = rows.filter(isData).map(({ cells }) => {
    const [min, end] = [readRange(cells[roll] ?? "")?.min ?? Number.NaN, cells[roll + 1]];
    return { min, max: end ? lastFace(end, min) : min };
  });
  if (!ranges.every(({ min, max }) => max >= min)) return false;
  // If the rolls have no gaps to fill, higher numbers beside them are something else.
  const hasGaps = ranges.some(({ min }, index) => min !== (ranges[0]?.min ?? 0) + index);
  return hasGaps || ranges.slice(0, -1).every(({ min, max }) => max === min);
}

/** Whether a column could be the rolls of a whole table by itself. */
export function holdsRolls(rows: readonly GridRow[], column: number, heading: string): boolean {
  const cells = cellsIn(rows, column);
  const ranges = cells.flatMap((cell) => readRange(cell) ?? []);
  const spansRolls = isRollHeading(heading) || ranges.some(({ min, max }) => max !== min);
  return ranges.length > 0 && ranges.length === cells.length && spansRolls && !rangeFault(ranges);
}

function rollColumnOf(headings: readonly string[], rows: readonly GridRow[]): number {
  const named = headings.findIndex(
    (heading, column) => isRollHeading(heading) && rows.some(({ cells }) => looksLikeRoll(cells[column] ?? "")),
  );
  if (named >= 0) return named;
  // Weights may be written in ways that rolls never are.
  const weights = headings.findIndex(isWeightHeading);
  if (weights >= 0 && !rows.some(({ cells }) => cells.some(looksLikeRoll))) return weights;
  const first = headings.findIndex((heading, column) => holdsRolls(rows, column, heading));
  const fullest = fullestColumn(rows, looksLikeRoll);
  return first >= 0 ? Math.min(first, fullest) : fullest;
}

/** Finds a grid's header, if it has one, the rows under it, and the column of their rolls. */
export function splitHeader(grid: readonly GridRow[]): { header?: GridRow; rows: GridRow[]; roll: number } {
  const header = headerOf(grid);
  const start = header
    ? grid.indexOf(header) + 1
    : grid.findIndex((row) => isData(row) || (row.cells.length > 1 && /^\d/.test(row.cells[0] ?? "")));
  const rows = grid.slice(Math.max(start, 0));
  return { header, rows, roll: rollColumnOf(header?.cells ?? [], rows) };
}
