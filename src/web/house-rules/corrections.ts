import { dequal } from "dequal/lite";
import type { FormValues } from "../form/values.ts";

/** What tells one row from another: a roll table's text, or a price list's name. */
function labelOf({ text, name }: FormValues): string {
  return `${text ?? name ?? ""}`;
}

/** Whether two texts differ by no more than fixing a few words would make them. */
function isSimilar(a: string, b: string): boolean {
  const [words, others] = [a.split(" "), new Set(b.split(" "))];
  return words.filter((word) => others.has(word)).length * 2 >= Math.max(words.length, others.size);
}

/** Finds another version of a row among these: by its text and roll, by its text, or by its roll and most of its text. */
function finderIn(rows: readonly FormValues[]): (row: FormValues) => FormValues | undefined {
  const byLabel = new Map(rows.map((row) => [labelOf(row), row]));
  const byRoll = new Map(rows.map((row) => [row.min, row]));
  return (row) => {
    const sameRoll = row.min === undefined ? undefined : byRoll.get(row.min);
    if (sameRoll && labelOf(sameRoll) === labelOf(row)) return sameRoll;
    return byLabel.get(labelOf(row)) ?? (sameRoll && isSimilar(labelOf(sameRoll), labelOf(row)) ? sameRoll : undefined);
  };
}

/**
 * The rows of a paste that was read again, with what the GM changed by hand since the reading before.
 * Where the paste has changed the same field, the paste is newer and wins.
 */
export function withCorrections(
  read: readonly FormValues[],
  readBefore: readonly FormValues[],
  shown: readonly FormValues[],
): FormValues[] {
  const [findBefore, findShown] = [finderIn(readBefore), finderIn(shown)];
  return read.map((row) => {
    const before = findBefore(row);
    const corrected = before && findShown(before);
    if (!before || !corrected) return row;
    const keys = Object.keys({ ...row, ...corrected });
    const fields = keys.map((key) => [key, dequal(row[key], before[key]) ? corrected[key] : row[key]]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  });
}
