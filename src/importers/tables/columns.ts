import { describeRange, rangeFault } from "../../engine/input/tables.ts";
import { fold } from "../../engine/names.ts";
import { quoted } from "../../engine/words.ts";
import { isFinished, sentence } from "../../rules/common/sentences.ts";
import type { Account } from "../account.ts";
import {
  badRow,
  checkRows,
  columnName,
  type Delimiter,
  filledColumns,
  fullestColumn,
  type GridRow,
  isEmptyCell,
} from "../documents/grid.ts";
import { endsRanges, headerOf, isData, isMaxHeading, isRollHeading, isWeightHeading } from "./header.ts";
import { type Draft, lastFace, looksLikeRoll, notARange, readRange, weighted } from "./ranges.ts";

// Headings are matched folded.
const EFFECTS: readonly (readonly [string, RegExp])[] = [
  ["xp", /^(?:xp|exp|experience)(?:points|gain(?:ed)?|award|reward)?$/],
  ["losePercent", /^(?:losepercent|(?:coins|wealth|gold)?(?:lost|loss|lose),?\(?%\)?|%(?:lost|loss))$/],
  ["luck", /^luck(?:tokens?)?$/],
  ["contact", /^contact$/],
  ["magicItem", /^magicitem$/],
];

/** A number or dice, which means nothing without its column's heading. */
const AMOUNT = /^(?:[-+−–]?[\d.,]{1,12} ?%?|\d{0,3}d\d{1,3}[-+x×*\d,() ]{0,24}|half|all)$/i;

interface Layout {
  readonly headings: readonly string[];
  /** What each column gives, if its heading names an effect. */
  readonly effects: readonly (string | undefined)[];
  readonly roll: number;
  readonly max: number | undefined;
  /** Columns of rolls for other regions or levels. */
  readonly otherRolls: readonly number[];
  /** Columns that are alternatives, such as one for each season. Their cells need their headings. */
  readonly alternatives: ReadonlySet<number>;
  readonly delimiter: Delimiter;
}

function sentences(parts: readonly string[]): string {
  return parts.map((part, at) => (at === parts.length - 1 || /[:;,]$/.test(part) ? part : sentence(part))).join(" ");
}

function contentOf({ cells }: GridRow, layout: Layout): Pick<Draft, "text" | "columns"> {
  const { headings, effects, roll, max, otherRolls, delimiter } = layout;
  const parts: string[] = [];
  const columns: Record<string, string> = {};
  cells.forEach((cell, column) => {
    if (column === roll || column === max || otherRolls.includes(column) || isEmptyCell(cell)) return;
    const heading = headings[column] ?? "";
    const effect = effects[column];
    const numeric = AMOUNT.test(cell);
    // A comma typed in the text, with no quotes around it.
    const thousands = /^\d{3}\b/.test(cell) && /\d$/.test(cells[column - 1] ?? "");
    const spilt =
      delimiter === "," && column >= headings.length && (headings.length > 0 || thousands || /^\p{Ll}/u.test(cell));
    if (effect) columns[effect] = cell;
    else if (spilt && parts.length > 0) parts.push(`${parts.pop()}${thousands ? "," : ", "}${cell}`);
    else if (!(numeric && column < roll)) {
      const needsHeading = numeric || layout.alternatives.has(column) || /\blos[st]/i.test(heading);
      parts.push(needsHeading && heading ? `${heading}: ${cell}` : cell);
    }
  });
  return { text: sentences(parts), columns };
}

function rangeOf({ number, cells }: GridRow, { roll, max }: Layout): Draft["range"] {
  const [from = "", to = ""] = [cells[roll], max === undefined ? "" : cells[max]];
  if (!from) throw badRow(number, "there is no roll.");
  const range = readRange(from);
  if (!range) throw notARange(number, from);
  if (isEmptyCell(to)) return range;
  if (to === "+") return { min: range.min };
  const end = readRange(to);
  if (!end) throw notARange(number, to);
  return end.max === undefined
    ? { min: range.min }
    : { min: range.min, max: lastFace(end.max === 0 ? to.replace(/\D/g, "") : String(end.max), range.min) };
}

/** What a row without a readable roll is: the rest of the one above, a row gone wrong, or a note. */
function roleOf(row: GridRow, layout: Layout, above: Draft | undefined, more: boolean): "rest" | "fault" | "note" {
  const typed = row.cells[layout.roll] ?? "";
  if (row.cells.filter(Boolean).length > 1) {
    const numbered = /\d/.test(typed) || looksLikeRoll(row.cells[layout.max ?? -1] ?? "");
    return numbered || (more && above) ? "fault" : "note";
  }
  // Only a paste wraps into the first column. In a saved sheet, text there is a heading.
  const wrapped = !typed || (layout.delimiter === "\t" && (more || !isFinished(above?.text ?? "")));
  return above && wrapped ? "rest" : "note";
}

function readRows(rows: readonly GridRow[], layout: Layout, account: Account): Draft[] {
  const drafts: Draft[] = [];
  const hasRoll = ({ cells }: GridRow): boolean => looksLikeRoll(cells[layout.roll] ?? "");
  const last = rows.findLast(hasRoll)?.number ?? 0;
  for (const row of rows) {
    const { number, cells } = row;
    const words = cells.filter(Boolean).join(" ");
    if (words === "" || cells.join() === layout.headings.join()) continue;
    const above = drafts.at(-1);
    const role = hasRoll(row) ? undefined : roleOf(row, layout, above, number < last);
    if (above && role === "rest") {
      above.text = `${above.text} ${words}`.trim();
      account.warn(`Row ${number} has no roll, and was read as the rest of the row for ${describeRange(above.range)}.`);
    } else if (role === "note") {
      account.warn(`Row ${number} has no roll, and was left out: ${quoted(words)}.`);
    } else {
      drafts.push({ number, range: rangeOf(row, layout), ...contentOf(row, layout) });
      checkRows(drafts);
    }
  }
  return drafts;
}

/** Whether a column could be the rolls of a whole table by itself. */
function holdsRolls(rows: readonly GridRow[], column: number, heading: string): boolean {
  const cells = rows.map((row) => row.cells[column] ?? "").filter((cell) => !isEmptyCell(cell));
  const ranges = cells.flatMap((cell) => readRange(cell) ?? []);
  const spansRolls = isRollHeading(heading) || ranges.some(({ min, max }) => max !== min);
  return ranges.length > 0 && ranges.length === cells.length && spansRolls && !rangeFault(ranges);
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

function sumOf(rows: readonly GridRow[], column: number): number {
  return rows.reduce((sum, { cells }) => sum + Number(cells[column]), 0);
}

/** Reads a table with a column of weights in place of rolls. */
function draftsByWeight(header: GridRow, rows: readonly GridRow[], roll: number, delimiter: Delimiter): Draft[] {
  const headings = header.cells;
  const [effects, alternatives] = [effectsOf(headings), alternativesIn(rows)];
  const layout = { headings, effects, roll, max: undefined, otherRolls: [], alternatives, delimiter };
  const results = rows.filter(({ cells }) => cells[roll] !== "0" && !cells.some((cell) => /^totals?:?$/i.test(cell)));
  const weights = results.map(({ number, cells }) => ({ number, text: "", weight: Number(cells[roll] || 1) }));
  return weighted(weights).map((draft, index) => ({ ...draft, ...contentOf(results[index] as GridRow, layout) }));
}

function effectsOf(headings: readonly string[]): (string | undefined)[] {
  return headings.map((heading) => EFFECTS.find(([, pattern]) => pattern.test(fold(heading)))?.[0]);
}

/** The header, if there is one, the rows under it, and the column of their rolls. */
export function partsOf(grid: readonly GridRow[]): { header?: GridRow; rows: GridRow[]; roll: number } {
  const header = headerOf(grid);
  const start = header
    ? grid.indexOf(header) + 1
    : grid.findIndex((row) => isData(row) || (row.cells.length > 1 && /^\d/.test(row.cells[0] ?? "")));
  const rows = grid.slice(Math.max(start, 0));
  const named = (header?.cells ?? []).findIndex(
    (heading, column) => isRollHeading(heading) && rows.some(({ cells }) => looksLikeRoll(cells[column] ?? "")),
  );
  if (named >= 0) return { header, rows, roll: named };
  const first = (header?.cells ?? []).findIndex((heading, column) => holdsRolls(rows, column, heading));
  const fullest = fullestColumn(rows, looksLikeRoll);
  // Weights may be written in ways that rolls never are.
  const weights = header?.cells.findIndex(isWeightHeading) ?? -1;
  if (weights >= 0 && !rows.some(({ cells }) => cells.some(looksLikeRoll))) return { header, rows, roll: weights };
  return { header, rows, roll: first >= 0 ? Math.min(first, fullest) : fullest };
}

/** A workbook stores a cell that shows 10% as 0.1. */
function withPercentages(rows: readonly GridRow[], column: number, account: Account): readonly GridRow[] {
  const filled = rows.flatMap(({ cells }) => cells[column] || []);
  if (!filled.some((cell) => cell.startsWith("0.")) || !filled.every((cell) => Number(cell) <= 1)) return rows;
  account.warn("The losses are all 1 or less, so they are read as shares: 0.1 is 10%.");
  const percent = (cell: string): string => cell && `${Math.round(Number(cell) * 10_000) / 100}`;
  return rows.map((row) => ({ ...row, cells: row.cells.map((cell, at) => (at === column ? percent(cell) : cell)) }));
}

/** Reads a spreadsheet or a Markdown table. */
export function draftsOfGrid(grid: readonly GridRow[], delimiter: Delimiter, account: Account): Draft[] {
  const { header, rows, roll } = partsOf(grid);
  const headings = header?.cells ?? [];
  const areShares = /^(?:%|chance|percent)$/i.test(headings[roll]?.trim() ?? "") && sumOf(rows, roll) === 100;
  if (header && (areShares || isWeightHeading(headings[roll] ?? "")))
    return draftsByWeight(header, rows, roll, delimiter);
  const ends = headings.findIndex(isMaxHeading);
  const max = ends >= 0 ? ends : !headings[roll + 1] && endsRanges(rows, roll) ? roll + 1 : undefined;
  const bare = (cell: string, column: number): boolean => column > (max ?? roll) && /^\d{1,6}$/.test(cell);
  if (!header && rows.every(({ cells }) => cells.length > 2 && cells.some(bare))) {
    account.warn(
      'A column of numbers has no heading, and was read as text. If it is XP, add a header: "Roll, Text, XP".',
    );
  }
  const effects = effectsOf(headings);
  const otherRolls = [...headings.keys()].filter(
    (column) =>
      column !== roll && column !== max && !effects[column] && holdsRolls(rows, column, headings[column] ?? ""),
  );
  for (const column of otherRolls) {
    const [left, used] = [column, roll].map((index) => quoted(headings[index] ?? ""));
    account.warn(`The rolls under ${used} are used, and the column ${left} was left out.`);
  }
  // A number before the rolls is not read, because it is most often the row's own number.
  account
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
    withPercentages(rows, effects.indexOf("losePercent"), account),
    { headings, effects, roll, max, otherRolls, alternatives: alternativesIn(rows), delimiter },
    account,
  );
}
