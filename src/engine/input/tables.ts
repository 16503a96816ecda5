import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { integer, listOf, notation, signedPrice, text } from "./fields.ts";

export interface Range {
  readonly min: number;
  /** If it is absent, the row covers only `min`. The last row then covers `min` and all higher totals. */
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

/** "d66" or "d666", if every row starts and ends on a number that those dice can show. They are a d6 for each digit. */
export function digitDice(rows: readonly Range[]): "d66" | "d666" | undefined {
  const ends = rows.flatMap(({ min, max = min }) => [`${min}`, `${max}`]);
  return (["d66", "d666"] as const).find((dice) => {
    const top = dice.slice(1);
    const canShow = (end: string): boolean => end.length === top.length && /^[1-6]+$/.test(end);
    return ends.includes(top) && ends.includes(top.replaceAll("6", "1")) && ends.every(canShow);
  });
}

/** Whether the rows skip the numbers that a d66 or a d666 skips, so that no other dice fit them. */
export function needsDigitDice(rows: readonly Range[]): boolean {
  return digitDice(rows) !== undefined && rows.filter(({ min }) => min % 10 === 1).length > 1;
}

/** After 16 a d66 shows 21, and after 166 a d666 shows 211. */
function nextOfDigits(roll: number): number {
  return roll % 10 === 6 ? nextOfDigits(Math.floor(roll / 10)) * 10 + 1 : roll + 1;
}

/** The first backwards range, gap or overlap, whatever order the rows are in. */
export function rangeFault(rows: readonly Range[]): RangeFault | undefined {
  const isByDigits = digitDice(rows) !== undefined;
  let previous: Range | undefined;
  for (const range of rows.toSorted((a, b) => a.min - b.min)) {
    const fault = (problem: string): RangeFault => ({ row: rows.indexOf(range), problem });
    if ((range.max ?? range.min) < range.min) return fault(`the range ${describeRange(range)} runs backwards`);
    if (previous) {
      const end = previous.max ?? previous.min;
      const next = isByDigits ? nextOfDigits(end) : end + 1;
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
  const rows = rowsOf(table);
  const dice = stated?.toLowerCase().replace(/^1d/, "d") ?? (needsDigitDice(rows) ? digitDice(rows) : undefined);
  if (dice === "d66") return "1d6*10+1d6";
  return dice === "d666" && digitDice(rows) === dice ? "1d6*100+1d6*10+1d6" : stated;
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
  coins: signedPrice.optional().meta({ title: "Coins", description: "Gained or, with a minus sign, lost." }),
  losePercent: z.number().min(0).max(100).optional().meta({ title: "Coins lost, %" }),
  contact: z.enum(["friend", "foe", "patron"]).optional().meta({ title: "Contact" }),
  luck: z.boolean().optional().meta({ title: "Luck token" }),
  magicItem: z.boolean().optional().meta({ title: "Magic item" }),
};

/** For a table whose rows have no effects, so that an imported one still fits as it is. Forms leave these out. */
export const ignoredEffects = Object.fromEntries(
  Object.entries(rowEffects).map(([key, field]) => [key, field.meta({ ignored: true })]),
) as typeof rowEffects;
