import type * as z from "zod";
import type { rowEffects } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { badRow } from "../documents/cells.ts";
import { tooMany } from "../documents/lines.ts";
import { Reporter } from "../report.ts";
import type { TypedRange } from "./ranges.ts";

/** A table as it was typed, before it is checked. */
export interface DraftTable {
  readonly title: string;
  /** Texts that may name its dice, the likeliest first. */
  readonly captions: readonly string[];
  readonly drafts: readonly DraftRow[];
  /** It has a column of rolls, which a numbered list of steps does not. */
  readonly hasColumns?: boolean;
  readonly reporter: Reporter;
}

export interface DraftRow {
  readonly number: number;
  readonly range: TypedRange;
  text: string;
  /** The cells of columns such as "XP". */
  readonly effectCells?: ReadonlyMap<Effect, string>;
}

export type RowEffects = z.output<z.ZodObject<typeof rowEffects>>;
export type Effect = keyof RowEffects;

/** A row that has a weight in place of its rolls. */
export type WeightedRow = Omit<DraftRow, "range"> & { readonly weight: number };

/** Call this while the rows are read, so that a long table is not read to its end. */
export function checkRows(rows: readonly unknown[]): void {
  if (rows.length > LIMITS.tableRows) throw tooMany("rows", LIMITS.tableRows);
}

/** Gives each row as many rolls as its weight, from 1 up. */
export function weighted(rows: readonly WeightedRow[]): DraftRow[] {
  let max = 0;
  return rows.flatMap(({ weight, ...row }) => {
    if (!Number.isInteger(weight) || weight < 0 || weight > LIMITS.sides) {
      throw badRow(row.number, "the weight is not a whole number from 0 to a million.");
    }
    max += weight;
    return weight === 0 ? [] : { ...row, range: { min: max - weight + 1, max } };
  });
}

/** Joins tables that stand side by side into one. If two start with the same roll, they are separate, and it gives nothing. */
export function joined(parts: readonly DraftTable[]): DraftTable | undefined {
  const firstRolls = new Set(parts.map(({ drafts }) => drafts[0]?.range.min));
  if (!parts[0] || firstRolls.size < parts.length) return undefined;
  const reporter = new Reporter();
  for (const part of parts) reporter.include(part.reporter);
  return { ...parts[0], drafts: parts.flatMap(({ drafts }) => drafts), reporter };
}
