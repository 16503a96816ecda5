import { nameKey } from "../../engine/names.ts";
import { malformed, orRefusal, type Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { counted, grouped, quoted } from "../../engine/words.ts";
import { cellAt, columnName, filledCount, type GridRow, isEmptyCell, isTotal, rowsUnder } from "../documents/cells.ts";
import { delimiterOf, gridOf } from "../documents/grid.ts";
import { linesOf, type TextLimits, tooMany } from "../documents/lines.ts";
import { type Report, Reporter, type Words } from "../report.ts";
import { IMPORT_LIMITS } from "../text.ts";
import { columnsOf, type Field, isHeader, type RosterColumns } from "./columns.ts";
import { abilityScaleOf, type Fault, fieldsIn, type RosterRow, RowReader, textIn } from "./row.ts";

export const ROSTER_LIMITS = { rows: 5_000, characters: 1_500_000, lines: 20_000, cells: 150_000 } as const;
const SIZE: TextLimits = { ...IMPORT_LIMITS, ...ROSTER_LIMITS, subject: "A roster" };
/** The most cells that one refusal names. */
const MAX_FAULTS = 10;
const SUM_OR_AVERAGE = /^(?:(?:grand|sub|party) ?)?(?:sum|average|avg):?$/i;

const NO_CHARACTERS = malformed(
  "bad-roster",
  'No characters were found. Put one in each row, under headings such as "Character", "Player" and "Level".',
);

export interface RosterImport extends Report {
  readonly rows: RosterRow[];
  /** The names of the columns that were read as counters. */
  readonly counters: string[];
}

export interface RosterOptions {
  readonly ruleset: Ruleset;
  /** The counters that the campaign already has. Their columns are read without a question. */
  readonly counters?: readonly string[];
  readonly words?: Words;
}

/** The rows that are characters, without repeated headers, totals and subheadings. */
function characterRows(rows: readonly GridRow[], { fields, counters }: RosterColumns, reporter: Reporter): GridRow[] {
  const cellOf = (row: GridRow, field: Field): string => cellAt(row, fields[field]?.index);
  const advice = "Give each a name if it is a character.";
  const parts = reporter.track(
    rows,
    ({ number }) => `${number}`,
    (numbers) => `Rows left out because they have no name: ${numbers}. ${advice}`,
  );
  const isDescribed = (row: GridRow): boolean =>
    (["class", "status"] as const).some((field) => /\p{L}/u.test(cellOf(row, field)));
  parts.take((row) => {
    const title = cellOf(row, "name") || (row.cells.find((cell) => !isEmptyCell(cell)) ?? "");
    return (isTotal(title) || SUM_OR_AVERAGE.test(title)) && !isDescribed(row);
  });
  const hasOtherColumns = Object.values(fields).filter(Boolean).length + counters.length > 1;
  return parts
    .take((row) => cellOf(row, "name"))
    .filter((row) => {
      if (!hasOtherColumns || filledCount(row) > 1) return true;
      const word = cellOf(row, "name");
      const text = `Row ${row.number} holds only ${quoted(word)}, so it is left out as a heading or a note.`;
      return (
        reporter.ask(
          { word, label: `What is ${quoted(word)}?`, text, choices: ["character", "nothing"] },
          "nothing",
        ) === "character"
      );
    });
}

function refusalOf(faults: readonly Fault[]): Refusal {
  const named = faults
    .slice(0, MAX_FAULTS)
    .map(({ row, column, problem }) => `In row ${row}, column ${columnName(column)}, ${problem}.`);
  const more = faults.length > MAX_FAULTS ? [`There are ${grouped(faults.length - MAX_FAULTS)} more.`] : [];
  const start = `The roster has ${counted(faults.length, "cell")} that can't be read.`;
  return malformed("bad-roster", [start, ...named, ...more].join(" "), `row ${faults[0]?.row}`);
}

function readRoster(text: string, { ruleset, counters = [], words }: RosterOptions): RosterImport {
  const reporter = new Reporter(words);
  const lines = linesOf(text, reporter, SIZE);
  const delimiter = delimiterOf(lines, isHeader) ?? "\t";
  const grid = gridOf(lines, delimiter, 1, SIZE);
  // A title or the upper row of a header can hold a heading too, so the fullest of the first few wins.
  const [header] = grid
    .slice(0, 30)
    .filter(({ cells }) => isHeader(cells))
    .sort((a, b) => filledCount(b) - filledCount(a));
  if (!header) throw NO_CHARACTERS;
  const below = rowsUnder(header, grid);
  const columns = columnsOf(header, below, { allowance: ruleset.allowance, counters }, reporter);
  const nameColumn = columns.fields.name;
  if (!nameColumn) throw NO_CHARACTERS;
  const filled = characterRows(below, columns, reporter);
  if (filled.length > ROSTER_LIMITS.rows) throw tooMany("rows", ROSTER_LIMITS.rows, SIZE.subject);

  const faults: Fault[] = [];
  const scale = abilityScaleOf(filled, columns, ruleset, reporter);
  const width = header.cells.length;
  // In a file with commas, 1,200 without quotes is two cells.
  const hasSplitNumber = ({ number, cells }: GridRow): boolean =>
    delimiter === "," && cells.length > width && /\d,\d{3}\b/.test(lines[number - 1]?.replace(/"[^"]*"/g, "") ?? "");
  const firstRowOf = new Map<string, number>();
  const rows = filled.map((row): RosterRow => {
    const cells = new RowReader(row, faults);
    const name = cells.text(nameColumn) ?? "";
    const twin = firstRowOf.get(nameKey(name));
    if (twin && name) cells.fault(nameColumn, `${quoted(name)} is also the name in row ${twin}`);
    firstRowOf.set(nameKey(name), twin ?? row.number);
    if (hasSplitNumber(row)) {
      cells.fault(
        { index: width, heading: "" },
        'there is a cell too many. Put quotes around a number such as "1,200"',
      );
    }
    return { row: row.number, name, ...fieldsIn(cells, columns, ruleset, scale) };
  });
  if (faults.length > 0) throw refusalOf(faults);
  if (rows.length === 0) throw malformed("bad-roster", "The roster has headings, but no character under them.");
  return { rows, counters: columns.counters.map(({ heading }) => textIn(heading)), ...reporter.report() };
}

/** Reads a GM's spreadsheet of characters, one to a row. If any cell can't be read, the refusal names it. */
export function importRoster(text: string, options: RosterOptions): RosterImport | Refusal {
  return orRefusal(() => readRoster(text, options));
}
