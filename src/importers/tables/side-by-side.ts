import { rangeFault } from "../../engine/input/tables.ts";
import { Account } from "../account.ts";
import { columnsBetween, type Delimiter, type GridRow, isEmptyCell } from "../documents/grid.ts";
import { draftsOfGrid, partsOf } from "./columns.ts";
import { isRollHeading } from "./header.ts";
import { type DraftTable, looksLikeRoll, readRange } from "./ranges.ts";

/** The columns where another part of the table, or another table, begins. */
function partStarts(headings: readonly string[], rows: readonly GridRow[], roll: number): number[] {
  const filled = (column: number): string[] =>
    rows.map(({ cells }) => cells[column] ?? "").filter((cell) => !isEmptyCell(cell));
  const hasText = (column: number): boolean => filled(column).some((cell) => !looksLikeRoll(cell));
  const rollsIn = (column: number): number[] => filled(column).flatMap((cell) => readRange(cell)?.min ?? []);
  const firstRolls = new Set(rollsIn(roll));
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const starts: number[] = [];
  for (let column = roll + 2; hasText(roll + 1) && column < width - 1; column++) {
    const rolls = rollsIn(column);
    if (rolls.length === 0 || rolls.length < filled(column).length - 1 || !hasText(column + 1)) continue;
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
  const { header, rows, roll } = partsOf(grid);
  const above = grid.filter((row) => row !== header && row.number < (rows[0]?.number ?? 0));
  const read = (part: readonly GridRow[], from: number, to?: number): DraftTable => {
    const account = new Account();
    const headings = header?.cells.slice(from, to) ?? [];
    const captions = [headings[from === 0 ? roll : 0] ?? "", ...above.map(({ cells }) => cells.join(" ")), title];
    const drafts = draftsOfGrid(columnsBetween(part, from, to), delimiter, account);
    return { title: title || headings.filter(Boolean).join(" "), captions, drafts, account, hasColumns: true };
  };
  const starts = partStarts(header?.cells ?? [], rows, roll);
  if (starts.length === 0) return [read(grid, 0)];

  const parts = [0, ...starts].map((from, index) => read(header ? [header, ...rows] : rows, from, starts[index]));
  const drafts = parts.flatMap((part) => part.drafts);
  const firstRolls = new Set(parts.map((part) => part.drafts[0]?.range.min));
  if (firstRolls.size < parts.length) return parts;
  // Without headings, numbers that don't complete the table are only numbers.
  if (!header && rangeFault(drafts.map(({ range }) => range))) return [read(grid, 0)];
  const account = new Account();
  for (const part of parts) account.include(part.account);
  return [{ ...(parts[0] as DraftTable), drafts, account }];
}
