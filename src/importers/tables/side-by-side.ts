import { rangeFault } from "../../engine/input/tables.ts";
import { cellsIn, columnsBetween, type GridRow, widthOf } from "../documents/cells.ts";
import type { Delimiter } from "../documents/grid.ts";
import { Reporter } from "../report.ts";
import { draftsOfGrid } from "./columns.ts";
import { type DraftTable, joined } from "./draft.ts";
import { isRollHeading, splitHeader } from "./header.ts";
import { looksLikeRoll, readRange } from "./ranges.ts";

/** The columns where another part of the table, or another table, begins. */
function partStarts(headings: readonly string[], rows: readonly GridRow[], roll: number): number[] {
  const hasText = (column: number): boolean => cellsIn(rows, column).some((cell) => !looksLikeRoll(cell));
  const rollsIn = (column: number): number[] => cellsIn(rows, column).flatMap((cell) => readRange(cell)?.min ?? []);
  const firstRolls = new Set(rollsIn(roll));
  const width = widthOf(rows);
  const starts: number[] = [];
  for (let column = roll + 2; hasText(roll + 1) && column < width - 1; column++) {
    const rolls = rollsIn(column);
    if (rolls.length === 0 || rolls.length < cellsIn(rows, column).length - 1 || !hasText(column + 1)) continue;
    const heading = headings[column] ?? "";
    const isNamed = isRollHeading(heading) && !/^min|^low|^range/i.test(heading);
    const isRepeated = heading === (headings[roll] ?? "");
    const continues = rolls.every((each, index) => !firstRolls.has(each) && each !== rolls[index - 1]);
    if (isNamed || (isRepeated && (heading !== "" || continues))) starts.push(column);
  }
  return starts;
}

/** Reads a grid that holds one table, the halves of one side by side, or several tables side by side. */
export function tablesOfGrid(grid: readonly GridRow[], delimiter: Delimiter, title: string): DraftTable[] {
  const { header, rows, roll } = splitHeader(grid);
  const above = grid.filter((row) => row !== header && row.number < (rows[0]?.number ?? 0));
  const read = (part: readonly GridRow[], from: number, to?: number): DraftTable => {
    const reporter = new Reporter();
    const headings = header?.cells.slice(from, to) ?? [];
    const captions = [headings[from === 0 ? roll : 0] ?? "", ...above.map(({ cells }) => cells.join(" ")), title];
    const drafts = draftsOfGrid(columnsBetween(part, from, to), delimiter, reporter);
    return { title: title || headings.filter(Boolean).join(" "), captions, drafts, reporter, hasColumns: true };
  };
  const starts = partStarts(header?.cells ?? [], rows, roll);
  if (starts.length === 0) return [read(grid, 0)];

  const parts = [0, ...starts].map((from, index) => read(header ? [header, ...rows] : rows, from, starts[index]));
  const whole = joined(parts);
  if (!whole) return parts;
  // Without headings, further numbers are rolls only if they complete the table.
  return [header || !rangeFault(whole.drafts.map(({ range }) => range)) ? whole : read(grid, 0)];
}
