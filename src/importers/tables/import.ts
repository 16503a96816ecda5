import { describeRange, type Range, rangeFault } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, orRefusal, pastLimit, Refusal } from "../../engine/refusal.ts";
import { clipped, counted, grouped } from "../../engine/words.ts";
import { Account, type Report } from "../account.ts";
import { badRow, checkRows, tooMany } from "../documents/grid.ts";
import { IMPORT_LIMITS } from "../text.ts";
import { diceOfTable, statedDice } from "./dice.ts";
import { columnEffects, proposedEffects, type RowEffects } from "./effects.ts";
import { findTables } from "./find.ts";
import type { Draft, DraftTable } from "./ranges.ts";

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

const NO_TABLE = 'No row of a table was found. Start each with its roll, as in "3-5 You wake in a barn".';

function checkRanges(drafts: readonly Draft[]): void {
  // A lone 0 or 00 at the end is the die's highest face.
  const [before, last] = [drafts.at(-2)?.range.max, drafts.at(-1)];
  if (last?.range.min === 0 && last.range.max === 0 && (before === 9 || before === 99)) {
    last.range = { min: before + 1, max: before + 1 };
  }
  const ranges = drafts.map(({ range }) => range);
  const fault = rangeFault(ranges);
  if (fault) throw badRow(drafts[fault.row]?.number ?? 0, `${fault.problem}.`);
  const top = Math.max(...ranges.map(({ min }) => min));
  const open = drafts.find(({ range }) => range.max === undefined && range.min < top);
  if (open) throw badRow(open.number, `${open.range.min}+ overlaps the rows for higher rolls.`);
}

function checkText({ number, range, text }: Draft): void {
  if (text.length <= LIMITS.text) return;
  const detail = `In row ${number}, the text for ${describeRange(range)} is over ${grouped(LIMITS.text)} characters long.`;
  throw pastLimit(detail, `row ${number}`);
}

function readTable({ captions, drafts: typed, account }: DraftTable): Omit<TableImport, keyof Report> {
  if (typed.length === 0) throw malformed("bad-table", NO_TABLE);
  checkRows(typed);
  checkRanges(typed);
  typed.forEach(checkText);
  const drafts = typed.toSorted((a, b) => a.range.min - b.range.min);
  const found = diceOfTable(
    captions,
    drafts.map(({ range }) => range),
    account,
  );
  const doubtful: TableImport["doubtful"] = [];
  const unclear: string[] = [];
  let proposals = 0;
  const rows = drafts.map((draft, index): TableRow => {
    const { openBelow, ...range } = draft.range;
    const min = openBelow && index === 0 && found ? Math.min(found.least, range.min) : range.min;
    const given = columnEffects(draft);
    const { effects, doubts } = proposedEffects(draft);
    for (const doubt of doubts) {
      const rolls = range.max === undefined ? `${min}+` : describeRange({ ...range, min });
      doubtful.push({ min, reason: `This row ${doubt}.` });
      unclear.push(`The row for ${rolls} ${doubt}.`);
    }
    if (Object.keys(effects).length > 0) proposals++;
    draft.text ||= given.xp === undefined ? "" : `${given.xp} XP`;
    if (!draft.text) throw badRow(draft.number, `there is no text for ${describeRange(range)}.`);
    checkText(draft);
    return { ...range, min, text: draft.text, ...effects, ...given };
  });
  if (proposals > 0) account.warn(`Effects are proposed from the words of ${counted(proposals, "row")}. Check them.`);
  for (const warning of unclear) account.warn(warning);
  const dice = found && { dice: found.dice, diceFrom: found.diceFrom };
  return { ...dice, rows, ...(doubtful.length > 0 && { doubtful }) };
}

/** A table that names its dice is surely rolled on, and a plain numbered list may only be a list of steps. */
function likelihoodOf(table: DraftTable | Refusal): number {
  if (table instanceof Refusal) return 2;
  return statedDice(table.captions) || table.hasColumns ? 2 : 1;
}

/** Reads a roll table as a GM has it. Of several tables it takes number `table`, or else the likeliest that can be read. */
export function importTable(text: string, { table }: { table?: number } = {}): TableImport | Refusal {
  return orRefusal(() => {
    const account = new Account();
    const found = findTables(text, account);
    if (found.length === 0) return malformed("bad-table", NO_TABLE);
    if (found.length > IMPORT_LIMITS.tables) throw tooMany("tables in one text", IMPORT_LIMITS.tables);
    if (table !== undefined && !found[table - 1]) {
      return malformed(
        "invalid-value",
        `The text holds ${counted(found.length, "table")}, so there is no table ${table}.`,
        "table",
      );
    }
    let firstFault: Refusal | undefined;
    for (const [index, candidate] of [...found.entries()].sort(([, a], [, b]) => likelihoodOf(b) - likelihoodOf(a))) {
      if (table !== undefined && index !== table - 1) continue;
      const read = candidate instanceof Refusal ? candidate : orRefusal(() => readTable(candidate));
      if (read instanceof Refusal) {
        firstFault ??= read;
        account.warn(`Table ${index + 1} could not be read. ${read.detail}`);
        continue;
      }
      if (!(candidate instanceof Refusal)) account.include(candidate.account);
      if (found.length === 1) return { ...read, ...account.report() };
      if (table === undefined) {
        account.warn(`The text holds ${found.length} tables, and table ${index + 1} was read. You can choose another.`);
      }
      const tables = found.map((each) => (each instanceof Refusal ? "" : clipped(each.title, LIMITS.name)));
      return { ...read, tables, table: index + 1, ...account.report() };
    }
    return firstFault as Refusal;
  });
}
