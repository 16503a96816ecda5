import type { Range } from "../../engine/input/tables.ts";
import { plainPunctuation, quoted } from "../../engine/words.ts";
import { badRow } from "./grid.ts";

/** A row as it was typed, before its range is checked against the others'. */
export interface Draft {
  readonly number: number;
  range: Range;
  text: string;
  /** Effects that have columns of their own, as typed. */
  readonly columns: Record<string, string>;
}

const NUMBER = String.raw`[-+]?\d{1,9}(?:\.0{1,2})?`;
const UP = String.raw`\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better)`;
const DOWN = "(?:or|and|&) (?:less|lower|below|under|fewer|worse)";
/** Matches in single-spaced text with plain dashes. */
export const RANGE = String.raw`(?:(?<sign>[<>]=?|[≤≥]) ?)?(?<from>${NUMBER})(?: ?(?:(?<!-\d{1,9} ?)--|-|to|\.\.\.?|…|~) ?(?<to>${NUMBER}))?(?: ?(?<up>${UP})| (?<down>${DOWN}))?`;
// Spreadsheets keep a range from becoming a date with a leading ' or as ="3-5".
const CELL = new RegExp(`^(?:'|="?)?${RANGE}[-.:)"]?$`, "i");

const MONTH =
  "(?:jan|feb|fév|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|aug|ago|aoû|se[pt]|o[ck]t|nov|d[eéi][cz]|ene)\\p{L}{0,6}\\.?";
const NUMERIC_DATE = String.raw`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?:[ T][\d:.]{4,12}(?: ?[ap]m|Z)?)?|\d{1,2}/\d{1,4}`;
export const DATE = String.raw`${NUMERIC_DATE}|\d{1,2}[-/.] ?${MONTH}(?:[-/ ]\d{2,4})?|${MONTH}[-/]\d{1,4}`;
const DATE_CELL = new RegExp(
  String.raw`^(?:${DATE}|\d{1,2} ${MONTH}(?: \d{2,4})?|${MONTH} \d{1,4}(?:, \d{4})?|[45]\d{4})$`,
  "iu",
);

/** An absent `max` means "and up". */
export function rangeFrom({ sign, from, to, up }: Record<string, string | undefined>): Range {
  const min = Number(from) + (sign === ">" ? 1 : sign === "<" ? -1 : 0);
  if (up || sign?.startsWith(">") || sign === "≥") return { min };
  return { min, max: to === undefined ? min : lastFace(Number(to), min) };
}

/** A d10 shows its 10 as 0, and percentile dice their 100 as 00. */
export function lastFace(face: number, least: number): number {
  return face === 0 && least > 0 ? 10 ** String(least - 1).length : face;
}

function isDate(cell: string): boolean {
  return cell.length <= 40 && DATE_CELL.test(cell);
}

export function readRange(cell: string): Range | undefined {
  if (cell.length > 40 || isDate(cell)) return undefined;
  const groups = CELL.exec(plainPunctuation(cell))?.groups;
  return groups && rangeFrom(groups);
}

export function looksLikeRoll(cell: string): boolean {
  return isDate(cell) || readRange(cell) !== undefined;
}

export function notARange(number: number, cell: string): Error {
  return badRow(
    number,
    isDate(cell)
      ? `${quoted(cell)} looks like a range that a spreadsheet turned into a date. Format the column as text, and type the range again.`
      : `${quoted(cell)} is not a roll. Write it like 3, 3-5 or 14+.`,
  );
}
