import { describeRange, type Range, rangeFault } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, orRefusal, orThrow, pastLimit, Refusal } from "../../engine/refusal.ts";
import { clipped, counted, grouped } from "../../engine/words.ts";
import { badRow } from "../documents/cells.ts";
import { tooMany } from "../documents/lines.ts";
import { type Report, Reporter } from "../report.ts";
import { IMPORT_LIMITS } from "../text.ts";
import { diceOfTable, statedDice } from "./dice.ts";
import { checkRows, type DraftRow, type DraftTable, type RowEffects } from "./draft.ts";
import { columnEffects, proposedEffects } from "./effects.ts";
import { findTables } from "./find.ts";

export type TableRow = Range & RowEffects & { readonly text: string };

export interface TableImport extends Report {
  /** As notation, when the file names them or the rows imply them. */
  readonly dice?: string;
  readonly diceFrom?: "file" | "rows";
  readonly rows: TableRow[];
  /** The rows whose effects need a look, each by its `min`. */
  readonly doubtful?: { min: number; reason: string }[];
  /** When the text holds several tables: the title of each, and the number of this one, from 1. */
  readonly tables?: string[];
  readonly table?: number;
}

const NO_TABLE = malformed(
  "bad-table",
  'No row of a table was found. Start each with its roll, as in "3-5 You wake in a barn".',
);

/** A lone 0 or 00 at the end is the die's highest face. */
function withLastFace(drafts: readonly DraftRow[]): readonly DraftRow[] {
  const [before, last] = [drafts.at(-2)?.range.max, drafts.at(-1)];
  if (last?.range.min !== 0 || last.range.max !== 0 || (before !== 9 && before !== 99)) return drafts;
  return drafts.with(-1, { ...last, range: { min: before + 1, max: before + 1 } });
}

function checkRanges(drafts: readonly DraftRow[]): void {
  const ranges = drafts.map(({ range }) => range);
  const fault = rangeFault(ranges);
  if (fault) throw badRow(drafts[fault.row]?.number ?? 0, `${fault.problem}.`);
  const top = Math.max(...ranges.map(({ min }) => min));
  const open = drafts.find(({ range }) => range.max === undefined && range.min < top);
  if (open) throw badRow(open.number, `${open.range.min}+ overlaps the rows for higher rolls.`);
}

function checkText({ number, range, text }: DraftRow): void {
  if (text.length <= LIMITS.text) return;
  const detail = `In row ${number}, the text for ${describeRange(range)} is over ${grouped(LIMITS.text)} characters long.`;
  throw pastLimit(detail, `row ${number}`);
}

function readTable({ captions, drafts: typed, reporter }: DraftTable): Omit<TableImport, keyof Report> {
  if (typed.length === 0) throw NO_TABLE;
  checkRows(typed);
  const unsorted = withLastFace(typed);
  checkRanges(unsorted);
  unsorted.forEach(checkText);
  const drafts = unsorted.toSorted((a, b) => a.range.min - b.range.min);
  const ranges = drafts.map(({ range }) => range);
  const found = diceOfTable(captions, ranges, reporter);

  const results = drafts.map((draft, index) => {
    const { openBelow, ...range } = draft.range;
    const min = openBelow && index === 0 && found ? Math.min(found.least, range.min) : range.min;
    const given = columnEffects(draft);
    const text = given.text || (given.effects.xp === undefined ? "" : `${given.effects.xp} XP`);
    if (!text) throw badRow(draft.number, `there is no text for ${describeRange(range)}.`);
    checkText({ ...draft, text });
    const { effects, doubts } = proposedEffects({ ...draft, text });
    const row: TableRow = { ...range, min, text, ...effects, ...given.effects };
    return { row, doubts, hasProposal: Object.keys(effects).length > 0 };
  });
  const proposals = results.filter(({ hasProposal }) => hasProposal).length;
  if (proposals > 0) reporter.warn(`Effects are proposed from the words of ${counted(proposals, "row")}. Check them.`);
  const doubts = results.flatMap(({ row, doubts }) => doubts.map((doubt) => ({ row, doubt })));
  for (const { row, doubt } of doubts) {
    reporter.warn(`The row for ${row.max === undefined ? `${row.min}+` : describeRange(row)} ${doubt}.`);
  }
  return {
    ...(found && { dice: found.dice, diceFrom: found.diceFrom }),
    rows: results.map(({ row }) => row),
    ...(doubts.length > 0 && {
      doubtful: doubts.map(({ row, doubt }) => ({ min: row.min, reason: `This row ${doubt}.` })),
    }),
  };
}

/** A plain numbered list that names no dice may only be a list of steps. */
function mayBeSteps(table: DraftTable | Refusal): boolean {
  return !(table instanceof Refusal || statedDice(table.captions) || table.hasColumns);
}

function readChosenTable(text: string, chosen: number | undefined): TableImport {
  const reporter = new Reporter();
  const found = findTables(text, reporter);
  if (found.length === 0) throw NO_TABLE;
  if (found.length > IMPORT_LIMITS.tables) throw tooMany("tables in one text", IMPORT_LIMITS.tables);
  const candidates = found
    .map((table, index) => ({ table, number: index + 1 }))
    .filter(({ number }) => chosen === undefined || number === chosen)
    .sort((a, b) => Number(mayBeSteps(a.table)) - Number(mayBeSteps(b.table)));
  if (candidates.length === 0) {
    const detail = `The text holds ${counted(found.length, "table")}, so there is no table ${chosen}.`;
    throw malformed("invalid-value", detail, "table");
  }

  const refusals: Refusal[] = [];
  for (const { table, number } of candidates) {
    const read = orRefusal(() => readTable(orThrow(table)));
    if (read instanceof Refusal) {
      refusals.push(read);
      reporter.warn(`Table ${number} could not be read. ${read.detail}`);
      continue;
    }
    reporter.include(orThrow(table).reporter);
    if (found.length === 1) return { ...read, ...reporter.report() };
    if (chosen === undefined) {
      reporter.warn(`The text holds ${found.length} tables, and table ${number} was read. You can choose another.`);
    }
    const tables = found.map((each) => (each instanceof Refusal ? "" : clipped(each.title, LIMITS.name)));
    return { ...read, tables, table: number, ...reporter.report() };
  }
  throw refusals[0];
}

/** Reads a roll table as a GM has it. Of several tables it takes number `table`, or else the likeliest that can be read. */
export function importTable(text: string, { table }: { table?: number } = {}): TableImport | Refusal {
  return orRefusal(() => readChosenTable(text, table));
}
