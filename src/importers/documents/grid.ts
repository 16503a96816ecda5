import Papa from "papaparse";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, orThrow, pastLimit, type Refusal } from "../../engine/refusal.ts";
import { grouped, quoted } from "../../engine/words.ts";
import type { Account } from "../account.ts";
import { describeMarkup } from "../identify.ts";
import { fileFault, IMPORT_LIMITS, singleSpaced, UNREADABLE, unfenced } from "../text.ts";
import { plainText } from "./markup.ts";

/** A row of cells. `number` is the one that its owner sees, in a spreadsheet or an editor. */
export interface GridRow {
  readonly number: number;
  readonly cells: readonly string[];
}

/** How large a text of one kind may be. Empty rows at its end don't count. */
export interface TextLimits extends Record<"characters" | "lines" | "lineLength" | "columns" | "cells", number> {
  /** Starts a refusal, as in "A roster". */
  readonly subject?: string;
}

export type Delimiter = "|" | "\t" | ";" | ",";
const DELIMITERS: readonly Delimiter[] = ["|", "\t", ";", ","];
/** The lines that settle a table's layout, and the most characters among them. */
const SAMPLE = 60;
const SAMPLE_LENGTH = 20_000;

export function badRow(number: number, problem: string): Refusal {
  return malformed("bad-table", `In row ${number}, ${problem}`, `row ${number}`);
}

export function notATable(description: string): Refusal {
  const detail = `This is ${description}. Import a table from a spreadsheet, from Markdown or as plain text.`;
  return malformed("unknown-format", detail);
}

export function tooMany(what: string, max: number, subject = "A table"): Refusal {
  return pastLimit(`${subject} has at most ${grouped(max)} ${what}.`);
}

/** Checked as the rows are read, so that a long table is not read to its end. */
export function checkRows(rows: readonly unknown[]): void {
  if (rows.length > LIMITS.tableRows) throw tooMany("rows", LIMITS.tableRows);
}

/** These keys file a note, and say nothing of what is in it. */
const FILING_KEY =
  /^(?:title|tags?|alias(?:es)?|cssclass(?:es)?|layout|publish|share|(?:date[ _-]?)?(?:created|modified|updated)|date)$/i;

/** The lines of a Markdown page's front matter, with the rules around it. */
export function frontMatterOf(lines: readonly string[]): string[] {
  const opens = lines[0] === "---" && /^\w[\w -]*:/.test(lines[1] ?? "");
  return opens ? lines.slice(0, lines.indexOf("---", 1) + 1) : [];
}

export function reportFrontMatter(lines: readonly string[], account: Account): void {
  const keys = frontMatterOf(lines).flatMap((line) => /^\w[^:]*(?=:)/.exec(line) ?? []);
  account.track(keys, quoted, (names) => `Front matter left out: ${names}.`).take((key) => FILING_KEY.test(key));
}

export function linesOf(text: string, account: Account, limits: TextLimits = IMPORT_LIMITS): string[] {
  orThrow(fileFault(text));
  const other = describeMarkup(text);
  if (other) throw notATable(other);
  // A spreadsheet may save thousands of empty rows.
  let end = text.length;
  while (end > 0 && ",;\t\r\n ".includes(text.charAt(end - 1))) end--;
  if (end > limits.characters) throw tooMany("characters", limits.characters, limits.subject);
  const lines = unfenced(text.slice(0, end))
    .replace(/[\ufeff\u200b]/g, "")
    .split(/\r{0,2}\n|[\r\f\u2028\u2029]/, limits.lines + 1);
  if (lines.length > limits.lines) throw tooMany("lines", limits.lines, limits.subject);
  if (lines.some((line) => line.length > limits.lineLength)) {
    throw tooMany("characters in a line", limits.lineLength, limits.subject);
  }
  const broken = lines.findIndex((line) => line.includes(UNREADABLE));
  if (broken >= 0) {
    account.warn(
      `Line ${broken + 1} has an unreadable character, shown as ${UNREADABLE}. Correct it, or save the file as UTF-8.`,
    );
  }
  reportFrontMatter(lines, account);
  // Typesetting leaves ligatures such as "ﬁ" in a paste, and Japanese keyboards type wide digits.
  return lines.map((line) =>
    line.normalize().replace(/[\ufb00-\ufb06\uff0e\uff10-\uff19]+/g, (odd) => odd.normalize("NFKC")),
  );
}

function markdownCells(line: string): string[] {
  if (/^[\s|:+=-]*$/.test(line)) return [];
  return line
    .trim()
    .replace(/^\|/, "")
    .split(/(?<!\\)\|/, IMPORT_LIMITS.columns + 2);
}

/** The delimiter that cuts the most lines into cells that `fit`, if it beats `rival` lines read some other way. */
export function delimiterOf(
  lines: readonly string[],
  fit: (cells: string[]) => boolean,
  rival: (line: string) => boolean = () => false,
): Delimiter | undefined {
  let length = 0;
  const sample: string[] = [];
  for (const line of lines) {
    if (sample.length === SAMPLE || length > SAMPLE_LENGTH) break;
    if (!/[^\s,;]/.test(line)) continue;
    sample.push(line);
    length += line.length;
  }
  let best: Delimiter | undefined;
  let bestCount = 0;
  for (const delimiter of DELIMITERS) {
    const cut = sample.filter((line) => {
      if (!line.includes(delimiter)) return false;
      const cells = line
        .split(delimiter, IMPORT_LIMITS.columns)
        .map((cell) => singleSpaced(cell.replace(/["*`]/g, "")));
      const filled = cells.filter(Boolean);
      return filled.length >= 2 && fit(filled);
    });
    if (cut.length <= bestCount) continue;
    const uncut = sample.filter((line) => !cut.includes(line) && rival(line));
    if (cut.length > uncut.length || (delimiter === "\t" && cut.length === uncut.length))
      [best, bestCount] = [delimiter, cut.length];
  }
  return best;
}

function spreadsheetCells(lines: readonly string[], delimiter: Delimiter): string[][] {
  // People type a space after the delimiter, which would turn the quotes after it into text.
  const text = lines.join("\n").replace(new RegExp(`("[^"]*")|(${delimiter}) +(?=")`, "g"), "$1$2");
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  const [fault] = errors;
  if (!fault) return data;
  // Cells copied from a spreadsheet are not quoted, so there a quote is only a quote.
  if (delimiter === "\t") return lines.map((line) => line.split("\t"));
  throw badRow(
    (fault.row ?? 0) + 1,
    'a cell opens with a quote and does not end with one. Write a quote inside as "".',
  );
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
  const textOf = isMarkdown ? plainText : tidied;
  let cells = 0;
  return rows.flatMap((typed, index) => {
    const width = typed.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (width > limits.columns) throw tooMany("columns", limits.columns, limits.subject);
    cells += width;
    if (cells > limits.cells) throw tooMany("cells", limits.cells, limits.subject);
    return width === 0 ? [] : [{ number: index + firstLine, cells: typed.slice(0, width).map(textOf) }];
  });
}

/** A column of a spreadsheet. Its `heading` is empty if it has none. */
export interface Column {
  readonly index: number;
  readonly heading: string;
}

/** A column's heading in quotes or, if it has none, its letter in a spreadsheet. */
export function columnName({ index, heading }: Column): string {
  const letter = (at: number): string => "ABCDEFGHIJKLMNOPQRSTUVWXYZ".charAt(at);
  return heading ? quoted(heading) : letter(Math.floor(index / 26) - 1) + letter(index % 26);
}

/** The columns in which any of the rows has something. */
export function filledColumns(header: GridRow | undefined, rows: readonly GridRow[]): Column[] {
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  return Array.from({ length: width }, (_, index) => ({ index, heading: header?.cells[index] ?? "" })).filter(
    ({ index }) => rows.some(({ cells }) => !isEmptyCell(cells[index])),
  );
}

/** The part of each row from one column up to another. */
export function columnsBetween(grid: readonly GridRow[], from: number, to?: number): GridRow[] {
  return grid.map(({ number, cells }) => ({ number, cells: cells.slice(from, to) }));
}

export function isEmptyCell(cell: string | undefined): boolean {
  return /^[-–—]?$/.test(cell ?? "");
}

/** The first column in which the most cells `fit`. */
export function fullestColumn(rows: readonly GridRow[], fit: (cell: string) => boolean): number {
  const counts: number[] = [];
  for (const { cells } of rows.slice(0, SAMPLE)) {
    cells.forEach((cell, column) => {
      counts[column] = (counts[column] ?? 0) + Number(fit(cell));
    });
  }
  return counts.indexOf(Math.max(...counts));
}
