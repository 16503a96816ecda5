import { describeRange } from "../../engine/input/tables.ts";
import { fold } from "../../engine/names.ts";
import { isFinished, quoted, sentence } from "../../engine/words.ts";
import {
  badRow,
  cellAt,
  columnName,
  filledColumns,
  filledCount,
  type GridRow,
  isEmptyCell,
  isTotal,
} from "../documents/cells.ts";
import type { Delimiter } from "../documents/grid.ts";
import type { Reporter } from "../report.ts";
import { checkRows, type DraftRow, type Effect, weighted } from "./draft.ts";
import { endsRanges, holdsRolls, isMaxHeading, isWeightHeading, splitHeader } from "./header.ts";
import { lastFace, looksLikeRoll, notARange, readRange, type TypedRange } from "./ranges.ts";

// Headings are matched folded.
const EFFECTS: readonly (readonly [Effect, RegExp])[] = [
  ["xp", /^(?:xp|exp|experience)(?:points|gain(?:ed)?|award|reward)?$/],
  ["losePercent", /^(?:losepercent|(?:coins|wealth|gold)?(?:lost|loss|lose),?\(?%\)?|%(?:lost|loss))$/],
  ["luck", /^luck(?:tokens?)?$/],
  ["contact", /^contact$/],
  ["magicItem", /^magicitem$/],
];

/** A number or dice, which means nothing without its column's heading. */
const AMOUNT = /^(?:[-+−–]?[\d.,]{1,12} ?%?|\d{0,3}d\d{1,3}[-+x×*\d,() ]{0,24}|half|all)$/i;

/** What the columns of a table hold. */
interface Columns {
  readonly headings: readonly string[];
  /** What each column gives, if its heading names an effect. */
  readonly effects: readonly (Effect | undefined)[];
  readonly roll: number;
  /** The column of each range's end, if that is apart from its start. */
  readonly max?: number;
  /** Columns of rolls for other regions or levels. */
  readonly otherRolls: readonly number[];
  /** Columns that are alternatives, such as one for each season. Their cells need their headings. */
  readonly alternatives: ReadonlySet<number>;
  readonly delimiter: Delimiter;
}

function asSentences(parts: readonly string[]): string {
  return parts.map((part, at) => (at === parts.length - 1 || /[:;,]$/.test(part) ? part : sentence(part))).join(" ");
}

function contentOf({ cells }: GridRow, columns: Columns): Pick<DraftRow, "text" | "effectCells"> {
  const { headings, effects, roll, max, otherRolls, delimiter } = columns;
  const parts: string[] = [];
  const effectCells = new Map<Effect, string>();
  cells.forEach((cell, column) => {
    if (column === roll || column === max || otherRolls.includes(column) || isEmptyCell(cell)) return;
    const heading = headings[column] ?? "";
    const effect = effects[column];
    const isAmount = AMOUNT.test(cell);
    // A comma that was typed in the text, with no quotes around it, has split one cell in two.
    const thousands = /^\d{3}\b/.test(cell) && /\d$/.test(cells[column - 1] ?? "");
    const isSplit =
      delimiter === "," && column >= headings.length && (headings.length > 0 || thousands || /^\p{Ll}/u.test(cell));
    if (effect) effectCells.set(effect, cell);
    else if (isSplit && parts.length > 0) parts.push(`${parts.pop()}${thousands ? "," : ", "}${cell}`);
    else if (!(isAmount && column < roll)) {
      const needsHeading = isAmount || columns.alternatives.has(column) || /\blos[st]/i.test(heading);
      parts.push(needsHeading && heading ? `${heading}: ${cell}` : cell);
    }
  });
  return { text: asSentences(parts), effectCells };
}

function rangeOf(row: GridRow, { roll, max }: Columns): TypedRange {
  const { number, cells } = row;
  const [from, to] = [cells[roll], cellAt(row, max)];
  if (!from) throw badRow(number, "there is no roll.");
  const range = readRange(from);
  if (!range) throw notARange(number, from);
  if (!to) return range;
  if (to === "+") return { min: range.min };
  const end = readRange(to);
  if (!end) throw notARange(number, to);
  return end.max === undefined
    ? { min: range.min }
    : { min: range.min, max: lastFace(end.max === 0 ? to.replace(/\D/g, "") : String(end.max), range.min) };
}

/** What a row without a readable roll is: the rest of the one above, a row gone wrong, or a note. */
function roleOf(
  row: GridRow,
  columns: Columns,
  above: DraftRow | undefined,
  hasRowsBelow: boolean,
): "rest" | "fault" | "note" {
  const typed = row.cells[columns.roll] ?? "";
  if (filledCount(row) > 1) {
    const numbered = /\d/.test(typed) || looksLikeRoll(row.cells[columns.max ?? -1] ?? "");
    return numbered || (hasRowsBelow && above) ? "fault" : "note";
  }
  // Only a paste wraps into the first column. In a saved sheet, text there is a heading.
  const wrapped = !typed || (columns.delimiter === "\t" && (hasRowsBelow || !isFinished(above?.text ?? "")));
  return above && wrapped ? "rest" : "note";
}

function readRows(rows: readonly GridRow[], columns: Columns, reporter: Reporter): DraftRow[] {
  const drafts: DraftRow[] = [];
  const hasRoll = ({ cells }: GridRow): boolean => looksLikeRoll(cells[columns.roll] ?? "");
  const last = rows.findLast(hasRoll)?.number ?? 0;
  for (const row of rows) {
    const { number, cells } = row;
    const words = cells.filter(Boolean).join(" ");
    if (words === "" || cells.join() === columns.headings.join()) continue;
    const above = drafts.at(-1);
    const role = hasRoll(row) ? undefined : roleOf(row, columns, above, number < last);
    if (above && role === "rest") {
      above.text = `${above.text} ${words}`.trim();
      reporter.warn(
        `Row ${number} has no roll, and was read as the rest of the row for ${describeRange(above.range)}.`,
      );
    } else if (role === "note") {
      reporter.warn(`Row ${number} has no roll, and was left out: ${quoted(words)}.`);
    } else {
      drafts.push({ number, range: rangeOf(row, columns), ...contentOf(row, columns) });
      checkRows(drafts);
    }
  }
  return drafts;
}

/** The columns of words that share a value with another column. */
function alternativesIn(rows: readonly GridRow[]): Set<number> {
  const firstColumnOf = new Map<string, number>();
  const sharing = new Set<number>();
  for (const { cells } of rows) {
    cells.forEach((cell, column) => {
      const first = firstColumnOf.get(cell) ?? column;
      if (/^\p{L}/u.test(cell)) firstColumnOf.set(cell, first);
      if (first !== column) sharing.add(first).add(column);
    });
  }
  return sharing;
}

/** Whether a column holds weights, or percentages that add up to 100. */
function holdsWeights(rows: readonly GridRow[], column: number, heading = ""): boolean {
  const sum = rows.reduce((total, { cells }) => total + Number(cells[column]), 0);
  return isWeightHeading(heading) || (/^(?:%|chance|percent)$/i.test(heading.trim()) && sum === 100);
}

function readWeightedRows(rows: readonly GridRow[], columns: Columns): DraftRow[] {
  const results = rows.filter(({ cells }) => cells[columns.roll] !== "0" && !cells.some(isTotal));
  return weighted(
    results.map((row) => ({
      number: row.number,
      weight: Number(row.cells[columns.roll] || 1),
      ...contentOf(row, columns),
    })),
  );
}

/** A workbook stores a cell that shows 10% as 0.1. */
function withPercentages(rows: readonly GridRow[], column: number, reporter: Reporter): readonly GridRow[] {
  const filled = rows.flatMap(({ cells }) => cells[column] || []);
  if (!filled.some((cell) => cell.startsWith("0.")) || !filled.every((cell) => Number(cell) <= 1)) return rows;
  reporter.warn("The losses are all 1 or less, so they are read as shares: 0.1 is 10%.");
  const percent = (cell: string): string => cell && `${Math.round(Number(cell) * 10_000) / 100}`;
  return rows.map((row) => ({ ...row, cells: row.cells.map((cell, at) => (at === column ? percent(cell) : cell)) }));
}

/** Reads a spreadsheet or a Markdown table. */
export function draftsOfGrid(grid: readonly GridRow[], delimiter: Delimiter, reporter: Reporter): DraftRow[] {
  const { header, rows, roll } = splitHeader(grid);
  const headings = header?.cells ?? [];
  const effects = headings.map((heading) => EFFECTS.find(([, pattern]) => pattern.test(fold(heading)))?.[0]);
  const columns = { headings, effects, roll, otherRolls: [], alternatives: alternativesIn(rows), delimiter };
  if (holdsWeights(rows, roll, headings[roll])) return readWeightedRows(rows, columns);

  const ends = headings.findIndex(isMaxHeading);
  const max = ends >= 0 ? ends : !headings[roll + 1] && endsRanges(rows, roll) ? roll + 1 : undefined;
  const isBareNumber = (cell: string, column: number): boolean => column > (max ?? roll) && /^\d{1,6}$/.test(cell);
  if (!header && rows.every(({ cells }) => cells.length > 2 && cells.some(isBareNumber))) {
    reporter.warn(
      'A column of numbers has no heading, and was read as text. If it is XP, add a header: "Roll, Text, XP".',
    );
  }
  const otherRolls = [...headings.keys()].filter(
    (column) =>
      column !== roll && column !== max && !effects[column] && holdsRolls(rows, column, headings[column] ?? ""),
  );
  for (const column of otherRolls) {
    const [left, used] = [column, roll].map((index) => quoted(headings[index] ?? ""));
    reporter.warn(`The rolls under ${used} are used, and the column ${left} was left out.`);
  }
  // A number before the rolls is not read, because it is most often the row's own number.
  reporter
    .track(
      filledColumns(header, rows),
      columnName,
      (names) => `Columns of numbers before the rolls were left out: ${names}.`,
    )
    .take(
      ({ index, heading }) =>
        index >= roll ||
        effects[index] ||
        otherRolls.includes(index) ||
        /^(?:#|no\.?|id)$/i.test(heading) ||
        !rows.some(({ cells }) => AMOUNT.test(cells[index] ?? "")),
    );
  return readRows(
    withPercentages(rows, effects.indexOf("losePercent"), reporter),
    { ...columns, max, otherRolls },
    reporter,
  );
}
