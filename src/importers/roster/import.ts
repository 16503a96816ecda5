import { LIMITS } from "../../engine/limits.ts";
import { nameKey } from "../../engine/names.ts";
import { malformed, orRefusal, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { ABILITIES, type Abilities } from "../../engine/sheet/character.ts";
import { readItem, type TypedItem } from "../../engine/sheet/item-text.ts";
import { type Copper, readMoney } from "../../engine/sheet/money.ts";
import { counted, grouped, quoted } from "../../engine/words.ts";
import { Account, type Report, type Words } from "../account.ts";
import {
  type Column,
  columnName,
  delimiterOf,
  type GridRow,
  gridOf,
  isEmptyCell,
  linesOf,
  notATable,
  type TextLimits,
  tooMany,
} from "../documents/grid.ts";
import { isJson } from "../identify.ts";
import { IMPORT_LIMITS } from "../text.ts";
import { numberIn, type Status, statusIn, textIn } from "./cells.ts";
import { columnsOf, type Field, isHeader, type RosterColumns } from "./columns.ts";

export const ROSTER_LIMITS = { rows: 5_000, characters: 1_500_000, lines: 20_000, cells: 150_000 } as const;
const SIZE: TextLimits = { ...IMPORT_LIMITS, ...ROSTER_LIMITS, subject: "A roster" };
/** The most cells that one refusal names. */
const MAX_FAULTS = 10;
const TOTAL = /^(?:(?:grand|sub|party) ?)?(?:totals?|sum|average|avg):?$/i;

/** One character. A field is absent if the roster has no such column, or if its cell is empty. */
export interface RosterRow {
  /** The row's number in the spreadsheet. */
  readonly row: number;
  readonly name: string;
  readonly player?: string;
  readonly party?: string;
  readonly status?: Status;
  readonly class?: string;
  readonly ancestry?: string;
  readonly level?: number;
  readonly xp?: number;
  /** All the columns of coins together. */
  readonly coins?: Copper;
  /** A lone "HP" column gives only `current`. */
  readonly hp?: { readonly current?: number; readonly max?: number };
  readonly rations?: number;
  readonly gear?: readonly TypedItem[];
  /** Whichever of these two the rule set's sheet has. */
  readonly stats?: Partial<Abilities>;
  readonly modifiers?: Partial<Abilities>;
  /** Banked, in the rule set's unit. */
  readonly allowance?: number;
  readonly counters: Record<string, number>;
}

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

interface Fault {
  readonly row: number;
  readonly column: Column;
  readonly problem: string;
}

/** Reads the cells of one row, and notes each that can't be read. */
class RowReader {
  constructor(
    private readonly row: GridRow,
    private readonly faults: Fault[],
  ) {}

  fault(column: Column, problem: string): undefined {
    this.faults.push({ row: this.row.number, column, problem });
  }

  /** `parse` gives nothing for a cell that is not `expected`. */
  read<T>(column: Column | undefined, expected: string, parse: (cell: string) => T | undefined): T | undefined {
    const cell = column && this.row.cells[column.index];
    if (!column || !cell || isEmptyCell(cell) || /^n\/a$/i.test(cell)) return undefined;
    return parse(cell) ?? this.fault(column, `${quoted(cell)} is not ${expected}`);
  }

  text(column: Column | undefined): string | undefined {
    const fits = (cell: string): boolean => cell.length <= LIMITS.name && !/^__proto__$|^#[A-Z/0]+[!?]$/.test(cell);
    return this.read(column, `a name of at most ${LIMITS.name} characters`, (cell) =>
      fits(cell) ? textIn(cell) : undefined,
    );
  }

  /** The cell may repeat its `unit`, as in "400 XP". */
  whole(column: Column | undefined, min: number, max: number = LIMITS.amount, unit?: RegExp): number | undefined {
    const range = max < LIMITS.amount ? ` from ${min} to ${max}` : min === 0 ? " of 0 or more" : "";
    return this.read(column, `a whole number${range}`, (cell) =>
      wholeIn(unit ? cell.replace(unit, "").trim() : cell, min, max),
    );
  }
}

function wholeIn(cell: string, min: number, max: number = LIMITS.amount): number | undefined {
  const number = numberIn(cell, true);
  return number !== undefined && Number.isInteger(number) && number >= min && number <= max ? number : undefined;
}

function defined<T extends object>(record: T): T | undefined {
  const entries = Object.entries(record).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as T) : undefined;
}

function coinsIn(cells: RowReader, { fields }: RosterColumns, ruleset: Ruleset): Copper | undefined {
  const sums = (["coins", "sp", "cp", "pp", "ep"] as const).flatMap((field) => {
    const coin = field === "coins" ? "gp" : field;
    const expected = !(readMoney(`1 ${coin}`, ruleset.otherCoins) instanceof Refusal)
      ? 'a clear sum of money, such as 1204.5 or "3 gp 5 sp"'
      : `a coin of ${ruleset.title}`;
    const read = (cell: string): Copper | undefined => {
      const number = numberIn(cell, false);
      const sum = readMoney(number === undefined ? cell : `${number.toFixed(2)} ${coin}`, ruleset.otherCoins);
      return sum instanceof Refusal || sum < 0 ? undefined : sum;
    };
    return cells.read(fields[field], expected, read) ?? [];
  });
  return sums.length > 0 ? sums.reduce((total, sum) => total + sum) : undefined;
}

function hpIn(cells: RowReader, { fields }: RosterColumns): RosterRow["hp"] {
  const both = cells.read(fields.hp, "a number of HP, such as 12 or 7/12", (cell) => {
    const [current, max, ...others] = cell
      .split(/\/| of /)
      .map((part) => wholeIn(part.replace(/hp$/i, "").trim(), -LIMITS.amount) ?? Number.NaN);
    return Number.isNaN(current) || others.length > 0 || !((max ?? 0) >= 0) ? undefined : { current, max };
  });
  return defined({ current: both?.current, max: cells.whole(fields["max HP"], 0) ?? both?.max });
}

/** A comma in brackets, or in a number such as 1,200, parts no items. */
function gearIn(cell: string, ruleset: Ruleset): TypedItem[] | undefined {
  const lines = cell.split(/[;\n]|,(?!\d{3}|[^()]{0,80}\))/).filter((line) => line.trim());
  const items = lines.map((line) => readItem(line, ruleset));
  return items.every((item): item is TypedItem => !(item instanceof Refusal)) ? items : undefined;
}

/** "Rogue 3" is a class and a level, and "Fighter 3 / Wizard 2" is level 5. */
function classAndLevel(typed: string | undefined, stated: number | undefined): Pick<RosterRow, "class" | "level"> {
  const levels = typed?.split("/").map((part) => Number(/\D (\d{1,2})$/.exec(part.trim())?.[1])) ?? [Number.NaN];
  const implied = levels.reduce((sum, each) => sum + each);
  const level = stated ?? (implied <= 100 ? implied : undefined);
  return { class: levels.length === 1 && implied === level ? typed?.replace(/ \d+$/, "") : typed, level };
}

/** Says how the ability columns become what the sheet holds, which is scores in some rule sets and modifiers in others. */
function abilityReader(
  rows: readonly GridRow[],
  { fields }: RosterColumns,
  ruleset: Ruleset,
  account: Account,
): (cells: RowReader) => Pick<RosterRow, "stats" | "modifiers"> {
  // A score is often followed by its modifier, as in "16 (+3)".
  const read = (
    cells: RowReader,
    min: number,
    convert = (number: number): number => number,
  ): Partial<Abilities> | undefined =>
    defined(
      Object.fromEntries(
        ABILITIES.map((key) => {
          const number = cells.whole(fields[key], min, 100, /(?<=\d) ?\([-+−–]?\d+\)$/);
          return [key, number === undefined ? undefined : convert(number)];
        }),
      ),
    );
  const numbers = rows.flatMap((row) => Object.values(read(new RowReader(row, []), -100) ?? {}));
  const areScores = numbers.filter((number) => number > 6).length * 2 > numbers.length;
  const holdsScores = "stats" in ruleset.fields;
  if (numbers.length === 0 || areScores === holdsScores) {
    return (cells) => (holdsScores ? { stats: read(cells, 0) } : { modifiers: read(cells, -100) });
  }
  const [seen, held] = areScores ? ["scores", "modifiers"] : ["modifiers", "scores"];
  const question = {
    word: "abilities",
    label: "Are the abilities scores or modifiers?",
    text: `The abilities look like ${seen}, and a ${ruleset.title} sheet holds ${held}, so they were converted: a score of 14 is +2.`,
    choices: ["scores", "modifiers"],
  };
  const converts = account.ask(question, seen) === seen;
  return holdsScores
    ? (cells) => ({
        stats: converts ? read(cells, -5, (modifier) => Math.min(10 + 2 * modifier, 100)) : read(cells, 0),
      })
    : (cells) => ({
        modifiers: converts ? read(cells, 0, (score) => Math.floor((score - 10) / 2)) : read(cells, -100),
      });
}

/** The rows that are characters, without repeated headers, totals and subheadings. */
function characterRows(rows: readonly GridRow[], { fields, counters }: RosterColumns, account: Account): GridRow[] {
  const cellOf = ({ cells }: GridRow, field: Field): string => cells[fields[field]?.index ?? -1] ?? "";
  const advice = "Give each a name if it is a character.";
  const parts = account.track(
    rows,
    ({ number }) => `${number}`,
    (numbers) => `Rows left out because they have no name: ${numbers}. ${advice}`,
  );
  const isDescribed = (row: GridRow): boolean =>
    (["class", "status"] as const).some((field) => /\p{L}/u.test(cellOf(row, field)));
  parts.take((row) => TOTAL.test(cellOf(row, "name") || (row.cells.find(Boolean) ?? "")) && !isDescribed(row));
  const hasOtherColumns = Object.values(fields).filter(Boolean).length + counters.length > 1;
  return parts
    .take((row) => !isEmptyCell(cellOf(row, "name")))
    .filter((row) => {
      if (!hasOtherColumns || row.cells.filter(Boolean).length > 1) return true;
      const word = cellOf(row, "name");
      const text = `Row ${row.number} holds only ${quoted(word)}, so it is left out as a heading or a note.`;
      return (
        account.ask({ word, label: `What is ${quoted(word)}?`, text, choices: ["character", "nothing"] }, "nothing") ===
        "character"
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
  if (isJson(text)) throw notATable("JSON");
  const account = new Account(words);
  const lines = linesOf(text, account, SIZE);
  const delimiter = delimiterOf(lines, isHeader) ?? "\t";
  const grid = gridOf(lines, delimiter, 1, SIZE);
  // A title or the upper row of a header can hold a heading too, so the fullest of the first few wins.
  const [header] = grid
    .slice(0, 30)
    .filter(({ cells }) => isHeader(cells))
    .sort((a, b) => b.cells.filter(Boolean).length - a.cells.filter(Boolean).length);
  const below = grid.filter(
    ({ number, cells }) => header && number > header.number && cells.join() !== header.cells.join(),
  );
  const columns = header && columnsOf(header, below, { allowance: ruleset.allowance, counters }, account);
  if (!columns?.fields.name) {
    const detail =
      'No characters were found. Put one in each row, under headings such as "Character", "Player" and "Level".';
    throw malformed("bad-roster", detail);
  }
  const { fields } = columns;
  const nameColumn = columns.fields.name;
  const filled = characterRows(below, columns, account);
  if (filled.length > ROSTER_LIMITS.rows) throw tooMany("rows", ROSTER_LIMITS.rows, SIZE.subject);

  const faults: Fault[] = [];
  const abilitiesIn = abilityReader(filled, columns, ruleset, account);
  const unit = new RegExp(`${ruleset.allowance.unit}$|${ruleset.allowance.unitSingular}$`, "i");
  const width = header?.cells.length ?? 0;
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
    const optional = defined({
      player: cells.text(fields.player),
      party: cells.text(fields.party),
      status: cells.read(fields.status, "active, retired or dead", statusIn),
      ...classAndLevel(
        cells.text(fields.class),
        cells.whole(fields.level, 0, 100, /^l(?:vl?|evel)\.?|(?:st|nd|rd|th)$/i),
      ),
      ancestry: cells.text(fields.ancestry),
      xp: cells.whole(fields.xp, 0, LIMITS.amount, /xp$/i),
      coins: coinsIn(cells, columns, ruleset),
      hp: hpIn(cells, columns),
      rations: cells.read(fields.rations, "a number of rations", (cell) => {
        const rations = numberIn(cell, false) ?? -1;
        return rations >= 0 && rations <= LIMITS.amount && Number.isInteger(rations * 2) ? rations : undefined;
      }),
      gear: cells.read(fields.gear, 'a list of items, such as "Rope, 3 torches"', (cell) => gearIn(cell, ruleset)),
      ...abilitiesIn(cells),
      allowance: cells.whole(fields.allowance, 0, LIMITS.amount, unit),
    });
    const counts = columns.counters.map((column) => [textIn(column.heading), cells.whole(column, -LIMITS.amount)]);
    return { row: row.number, name, ...optional, counters: defined(Object.fromEntries(counts)) ?? {} };
  });
  if (faults.length > 0) throw refusalOf(faults);
  if (rows.length === 0) throw malformed("bad-roster", "The roster has headings, but no character under them.");
  return { rows, counters: columns.counters.map(({ heading }) => textIn(heading)), ...account.report() };
}

/** Reads a GM's spreadsheet of characters, one to a row. If any cell can't be read, the refusal names it. */
export function importRoster(text: string, options: RosterOptions): RosterImport | Refusal {
  return orRefusal(() => readRoster(text, options));
}
