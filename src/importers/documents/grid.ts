import Papa from "papaparse";
import { IMPORT_LIMITS, singleSpaced } from "../text.ts";
import { badRow, type GridRow } from "./cells.ts";
import { type TextLimits, tooMany } from "./lines.ts";
import { plainText } from "./markup.ts";

export type Delimiter = "|" | "\t" | ";" | ",";
const DELIMITERS: readonly Delimiter[] = ["|", "\t", ";", ","];
/** The delimiter is told from the first lines, up to this many lines and characters. */
const SAMPLE_LINES = 60;
const SAMPLE_LENGTH = 20_000;

function sampleOf(lines: readonly string[]): string[] {
  const sample: string[] = [];
  let length = 0;
  for (const line of lines) {
    if (sample.length === SAMPLE_LINES || length > SAMPLE_LENGTH) break;
    if (!/[^\s,;]/.test(line)) continue;
    sample.push(line);
    length += line.length;
  }
  return sample;
}

/**
 * The delimiter that cuts the most lines into cells that `fit`. It must cut more lines than it leaves that are
 * `readableWhole`, as the lines of a plain list are.
 */
export function delimiterOf(
  lines: readonly string[],
  fit: (cells: string[]) => boolean,
  readableWhole: (line: string) => boolean = () => false,
): Delimiter | undefined {
  const sample = sampleOf(lines);
  let best: Delimiter | undefined;
  let bestCount = 0;
  for (const delimiter of DELIMITERS) {
    const cut = sample.filter((line) => {
      if (!line.includes(delimiter)) return false;
      const cells = line
        .split(delimiter, IMPORT_LIMITS.columns)
        .map((cell) => singleSpaced(cell.replace(/["*`]/g, "")))
        .filter(Boolean);
      return cells.length >= 2 && fit(cells);
    });
    if (cut.length <= bestCount) continue;
    const uncut = sample.filter((line) => !cut.includes(line) && readableWhole(line));
    if (cut.length > uncut.length || (delimiter === "\t" && cut.length === uncut.length))
      [best, bestCount] = [delimiter, cut.length];
  }
  return best;
}

function withoutEmptyEnd(cells: readonly string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== "") + 1);
}

function markdownCells(line: string): string[] {
  if (/^[\s|:+=-]*$/.test(line)) return [];
  const cells = line
    .trim()
    .replace(/^\|/, "")
    .split(/(?<!\\)\|/, IMPORT_LIMITS.columns + 2);
  return withoutEmptyEnd(cells);
}

function spreadsheetCells(lines: readonly string[], delimiter: Delimiter): string[][] {
  // People type a space after the delimiter, which would turn the quotes after it into text.
  const text = lines.join("\n").replace(new RegExp(`("[^"]*")|(${delimiter}) +(?=")`, "g"), "$1$2");
  const rows: string[][] = [];
  let isBroken = false;
  // Row by row, so that millions of empty cells are never in memory together.
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    step({ data, errors }, parser): void {
      isBroken ||= errors.length > 0;
      if (isBroken) parser.abort();
      else rows.push(withoutEmptyEnd(data));
    },
  });
  if (!isBroken) return rows;
  // Cells copied from a spreadsheet are not quoted, so a quote among them is ordinary text.
  if (delimiter === "\t") return lines.map((line) => withoutEmptyEnd(line.split("\t")));
  throw badRow(rows.length + 1, 'a cell opens with a quote and does not end with one. Write a quote inside as "".');
}

/** The rows that hold anything, without their empty cells at the end. */
export function gridOf(
  lines: readonly string[],
  delimiter: Delimiter,
  firstLine = 1,
  limits: TextLimits = IMPORT_LIMITS,
  tidied: (cell: string) => string = singleSpaced,
): GridRow[] {
  // A spreadsheet can be saved with pipes too, and then has quotes around some cells.
  const isMarkdown =
    delimiter === "|" &&
    (lines.some((line) => /^\|? ?:?-+:? ?\|/.test(line)) || !lines.some((line) => line.includes('|"')));
  const rows = isMarkdown ? lines.map(markdownCells) : spreadsheetCells(lines, delimiter);
  if (rows.some((cells) => cells.length > limits.columns)) throw tooMany("columns", limits.columns, limits.subject);
  const cellCount = rows.reduce((sum, cells) => sum + cells.length, 0);
  if (cellCount > limits.cells) throw tooMany("cells", limits.cells, limits.subject);
  return rows
    .map((cells, index) => ({ number: index + firstLine, cells: cells.map(isMarkdown ? plainText : tidied) }))
    .filter(({ cells }) => cells.length > 0);
}
