import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { integer, listOf, notation, text } from "./fields.ts";

export interface Range {
  readonly min: number;
  /** Absent: the row is `min` alone or, being the last, `min` and up. */
  readonly max?: number;
}

const total = integer(-LIMITS.amount);

/** What every table's rows have. A table adds its own columns. */
export const rowFields = {
  min: total.meta({ title: "From" }),
  max: total.optional().meta({ title: "To" }),
  text: text.meta({ title: "Text" }),
};

export function describeRange({ min, max = min }: Range): string {
  return min === max ? `${min}` : `${min}–${max}`;
}

export interface RangeFault {
  /** An index into the rows as given. */
  readonly row: number;
  readonly problem: string;
}

/** Whether every row starts and ends on a number that a d66, a d6 each for the tens and the units, can show. */
export function fitsD66(rows: readonly Range[]): boolean {
  const ends = rows.flatMap(({ min, max = min }) => [min, max]);
  return ends.includes(11) && ends.includes(66) && ends.every((end) => /^[1-6]{2}$/.test(String(end)));
}

/** Whether the rows skip the numbers that a d66 skips, so that no other dice fit them. */
export function needsD66(rows: readonly Range[]): boolean {
  return fitsD66(rows) && rows.some(({ min }) => min > 11 && min % 10 === 1);
}

/** The first backwards range, gap or overlap, whatever order the rows are in. */
export function rangeFault(rows: readonly Range[]): RangeFault | undefined {
  const isD66 = fitsD66(rows);
  let previous: Range | undefined;
  for (const range of rows.toSorted((a, b) => a.min - b.min)) {
    const fault = (problem: string): RangeFault => ({ row: rows.indexOf(range), problem });
    if ((range.max ?? range.min) < range.min) return fault(`the range ${describeRange(range)} runs backwards`);
    if (previous) {
      const end = previous.max ?? previous.min;
      const next = isD66 && end % 10 === 6 ? end + 5 : end + 1;
      if (range.min < next) return fault(`${describeRange(range)} overlaps ${describeRange(previous)}`);
      if (range.min > next)
        return fault(`there is a gap: no row covers ${describeRange({ min: next, max: range.min - 1 })}`);
    }
    previous = range;
  }
  return undefined;
}

/** A table of such rows, with no gap or overlap. */
export function tableOf<Row extends z.ZodType<Range>>(row: Row): z.ZodArray<Row> {
  return listOf(row, LIMITS.tableRows)
    .min(1)
    .check(({ value, issues }) => {
      const fault = issues.length === 0 && rangeFault(value);
      if (!fault) return;
      const message = `in row ${fault.row + 1}, ${fault.problem}.`;
      issues.push({ code: "custom", message, input: value, path: [fault.row], params: { code: "bad-table" } });
    })
    .meta({ control: "table" });
}

/** A plain list of rows, which the rule that uses it finds dice for, or rows with their own dice. */
export type RollTable<Row extends Range> = Row[] | { dice?: string; rows: Row[] };

/** A house rule's table, in either form. `rows` comes from `tableOf`. */
export function rollTable<Row extends Range>(rows: z.ZodType<Row[]>): z.ZodType<RollTable<Row>> {
  const dice = notation.optional().meta({ title: "Dice", control: "notation" });
  return z.union([rows, z.strictObject({ dice, rows })]).meta({ control: "table" });
}

export function rowsOf<Row extends Range>(table: RollTable<Row>): Row[] {
  return Array.isArray(table) ? table : table.rows;
}

/** The dice that the table itself asks for, if any. */
export function ownDice(table: RollTable<Range>): string | undefined {
  const stated = Array.isArray(table) ? undefined : table.dice;
  const isD66 = stated === undefined ? needsD66(rowsOf(table)) : /^1?d66$/i.test(stated);
  return isD66 ? "1d6*10+1d6" : stated;
}

/** A total outside the table uses the nearest row. */
export function rowFor<Row extends Range>(rows: readonly Row[], rolled: number): Row {
  let best = rows[0] as Row;
  for (const row of rows) {
    if (best.min > rolled ? row.min < best.min : row.min > best.min && row.min <= rolled) best = row;
  }
  return best;
}

/** What a row can do to whoever rolled it. The table importer proposes these. */
export const rowEffects = {
  xp: integer(0, 1_000_000).optional().meta({ title: "XP" }),
  losePercent: z.number().min(0).max(100).optional().meta({ title: "Coins lost, %" }),
  contact: z.enum(["friend", "foe", "patron"]).optional().meta({ title: "Contact" }),
  luck: z.boolean().optional().meta({ title: "Luck token" }),
  magicItem: z.boolean().optional().meta({ title: "Magic item" }),
};

/** For a table whose rows have no effects, so that an imported one still fits as it is. Forms leave these out. */
export const ignoredEffects = Object.fromEntries(
  Object.entries(rowEffects).map(([key, field]) => [key, field.meta({ ignored: true })]),
) as typeof rowEffects;
