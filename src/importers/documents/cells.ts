// Reading the rows, columns and cells of any spreadsheet: a roll table, a price list, a roster or a hex key.
import { dequal } from "dequal";
import { columnLetters } from "../../engine/hex/hex.ts";
import { fold } from "../../engine/names.ts";
import { malformed, type Refusal } from "../../engine/refusal.ts";
import { plainPunctuation, quoted } from "../../engine/words.ts";
import type { Parts } from "../report.ts";

/** Only this many rows are looked at to tell what a column holds. */
const SAMPLE_ROWS = 60;

/** A row of cells. `number` is the one that its owner sees, in a spreadsheet or an editor. */
export interface GridRow {
  readonly number: number;
  readonly cells: readonly string[];
}

/** A column of a spreadsheet. Its `heading` is empty if it has none. */
export interface Column {
  readonly index: number;
  readonly heading: string;
}

export function badRow(number: number, problem: string): Refusal {
  return malformed("bad-table", `In row ${number}, ${problem}`, `row ${number}`);
}

/** A dash alone counts as empty. */
export function isEmptyCell(cell = ""): boolean {
  return cell.length <= 1 && "-–—".includes(cell);
}

/** A cell's text. It is "" if the cell is empty, or if there is no such column. */
export function cellAt({ cells }: GridRow, column: number | undefined): string {
  const cell = column === undefined ? "" : (cells[column] ?? "");
  return isEmptyCell(cell) ? "" : cell;
}

/** The cells of one column that are not empty. */
export function cellsIn(rows: readonly GridRow[], column: number): string[] {
  return rows.map((row) => cellAt(row, column)).filter(Boolean);
}

export function filledCount({ cells }: GridRow): number {
  return cells.filter(Boolean).length;
}

export function widthOf(rows: readonly GridRow[]): number {
  return rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
}

/** Whether a cell marks its row as the sum of the rows above. */
export function isTotal(cell: string): boolean {
  return /^(?:(?:grand|sub|party) ?)?totals?:?$/i.test(cell);
}

/** A spreadsheet keeps a number or a range as text if it is written as '0101 or as ="0101". */
export function withoutTextMark(cell: string): string {
  return cell.replace(/^'|^="?(.*?)"?$/, "$1");
}

/**
 * Reads a number as a spreadsheet of any country writes it: "1,204.5", "1.204,5", "1 204,5" or "(3)" for -3.
 * "1.204" is read only if the number is known to be `whole`, because it is otherwise ambiguous.
 */
export function numberIn(cell: string, whole: boolean): number | undefined {
  if (cell.length > 30) return undefined;
  const text = withoutTextMark(plainPunctuation(cell)).replace(/^\((.*)\)$/, "-$1");
  // A narrow column shows a number as 1.2E+03.
  if (/^\d(?:\.\d+)?e[-+]\d\d$/i.test(text)) return Number(text);
  if (!whole && /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(text)) return undefined;
  const [, sign, digits, mark, point, decimals = "0"] =
    /^([-+]?)([1-9]\d{0,2}([,. '])\d{3}(?:\3\d{3})*|\d*)(?:([.,])(\d+))?$/.exec(text) ?? [];
  if (digits === undefined || !/\d/.test(text) || (mark && mark === point)) return undefined;
  return Number(`${sign}${digits.replace(/\D/g, "")}.${decimals}`) + 0;
}

/** The rows below a header, without those that repeat it. */
export function rowsUnder(header: GridRow | undefined, grid: readonly GridRow[]): readonly GridRow[] {
  if (!header) return grid;
  return grid.filter(({ number, cells }) => number > header.number && !dequal(cells, header.cells));
}

/** A column's heading in quotes or, if it has none, its letter in a spreadsheet. */
export function columnName({ index, heading }: Column): string {
  return heading ? quoted(heading) : columnLetters(index + 1);
}

/** The columns in which any of the rows has something. */
export function filledColumns(header: GridRow | undefined, rows: readonly GridRow[]): Column[] {
  const columns = Array.from({ length: widthOf(rows) }, (_, index) => ({ index, heading: header?.cells[index] ?? "" }));
  return columns.filter(({ index }) => rows.some((row) => cellAt(row, index)));
}

/** Takes the first column whose heading fits one of the patterns, and that passes `holds`. */
export function takeColumn(
  columns: Parts<Column>,
  patterns: readonly RegExp[],
  holds: (column: Column) => boolean = () => true,
): Column | undefined {
  for (const pattern of patterns) {
    const found = columns.takeFirst((column) => isHeading(column.heading, [pattern]) && holds(column));
    if (found) return found;
  }
  return undefined;
}

/** A heading without its letter case, spaces, brackets, full stops, colons and asterisks. */
export function headingKey(heading: string): string {
  return fold(heading.slice(0, 60)).replace(/[().:*]/g, "");
}

/** Whether a heading's key fits one of the patterns. */
export function isHeading(heading: string, patterns: readonly RegExp[]): boolean {
  const key = headingKey(heading);
  return patterns.some((pattern) => pattern.test(key));
}

/** The part of each row from one column up to another. */
export function columnsBetween(grid: readonly GridRow[], from: number, to?: number): GridRow[] {
  return grid.map(({ number, cells }) => ({ number, cells: cells.slice(from, to) }));
}

/** The first column in which the most cells `fit`. */
export function fullestColumn(rows: readonly GridRow[], fit: (cell: string) => boolean): number {
  const counts: number[] = [];
  for (const { cells } of rows.slice(0, SAMPLE_ROWS)) {
    cells.forEach((cell, column) => {
      counts[column] = (counts[column] ?? 0) + Number(fit(cell));
    });
  }
  return counts.indexOf(Math.max(...counts));
}
