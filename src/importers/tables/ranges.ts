import type { Range } from "../../engine/input/tables.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { plainPunctuation, quoted } from "../../engine/words.ts";
import { badRow, withoutTextMark } from "../documents/cells.ts";

/** The rolls of a row, as typed. */
export interface TypedRange extends Range {
  /** As in "4 or less". */
  readonly openBelow?: boolean;
}

const NUMBER = String.raw`[-+]?\d{1,9}(?:\.0{1,2})?`;
const UP = String.raw`\+|(?:or|and|&) (?:more|higher|above|over|up|greater|better)`;
const DOWN = "(?:or|and|&) (?:less|lower|below|under|fewer|worse)";
/** Matches in single-spaced text with plain dashes. */
export const RANGE = String.raw`(?:(?<sign>[<>]=?|[≤≥]) ?)?(?<from>${NUMBER})(?: ?(?:(?<!-\d{1,9} ?)--|-|to|\.\.\.?|…|~) ?(?<to>${NUMBER}))?(?: ?(?<up>${UP})| (?<down>${DOWN}))?`;
const CELL = new RegExp(`^${RANGE}[-.:)"]?$`, "i");

const MONTH =
  "(?:jan|feb|fév|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|aug|ago|aoû|se[pt]|o[ck]t|nov|d[eéi][cz]|ene)\\p{L}{0,6}\\.?";
const NUMERIC_DATE = String.raw`\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?:[ T][\d:.]{4,12}(?: ?[ap]m|Z)?)?|\d{1,2}/\d{1,4}`;
export const DATE = String.raw`${NUMERIC_DATE}|\d{1,2}[-/.] ?${MONTH}(?:[-/ ]\d{2,4})?|${MONTH}[-/]\d{1,4}`;

const DATE_CELL = new RegExp(
  String.raw`^(?:${DATE}|\d{1,2} ${MONTH}(?: \d{2,4})?|${MONTH} \d{1,4}(?:, \d{4})?|[45]\d{4})$`,
  "iu",
);

/** An absent `max` means "and up". */
export function rangeFrom({ sign, from, to, up, down }: Record<string, string | undefined>): TypedRange {
  const min = Number(from) + (sign === ">" ? 1 : sign === "<" ? -1 : 0);
  if (up || sign?.startsWith(">") || sign === "≥") return { min };
  return { min, max: to === undefined ? min : lastFace(to, min), ...((down || sign) && { openBelow: true }) };
}

/** A d10 shows its 10 as 0, and percentile dice their 100 as 00. */
export function lastFace(face: string, least: number): number {
  if (!/^0+$/.test(face) || least <= 0) return Number(face);
  return 10 ** Math.max(face.length, String(least - 1).length);
}

/** Rolls that are listed one by one, as in "3, 4" or "5 or 6". */
function listedRange(cell: string): Range | undefined {
  if (!/^\d{1,3}(?:(?:, ?| or | & )\d{1,3})+$/i.test(cell)) return undefined;
  const rolls = (cell.match(/\d+/g) ?? []).map(Number);
  const min = Math.min(...rolls);
  return rolls.every((roll, index) => roll === min + index) ? { min, max: min + rolls.length - 1 } : undefined;
}

function isDate(cell: string): boolean {
  return cell.length <= 40 && DATE_CELL.test(cell);
}

export function readRange(cell: string): TypedRange | undefined {
  if (cell.length > 40 || isDate(cell)) return undefined;
  const groups = CELL.exec(withoutTextMark(plainPunctuation(cell)))?.groups;
  return groups ? rangeFrom(groups) : listedRange(cell);
}

export function looksLikeRoll(cell: string): boolean {
  return isDate(cell) || readRange(cell) !== undefined;
}

export function notARange(number: number, cell: string): Refusal {
  return badRow(
    number,
    isDate(cell)
      ? `${quoted(cell)} looks like a range that a spreadsheet turned into a date. Format the column as text, and type the range again.`
      : `${quoted(cell)} is not a roll. Write it like 3, 3-5 or 14+.`,
  );
}
