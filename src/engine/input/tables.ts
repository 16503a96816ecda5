import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { integer, listOf, text } from "./fields.ts";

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

/** The first backwards range, gap or overlap, whatever order the rows are in. */
export function rangeFault(rows: readonly Range[]): RangeFault | undefined {
  let previous: Range | undefined;
  for (const range of rows.toSorted((a, b) => a.min - b.min)) {
    const fault = (problem: string): RangeFault => ({ row: rows.indexOf(range), problem });
    if ((range.max ?? range.min) < range.min) return fault(`the range ${describeRange(range)} runs backwards`);
    if (previous) {
      const next = (previous.max ?? previous.min) + 1;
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
