import { fold } from "../../engine/names.ts";
import { plainPunctuation } from "../../engine/words.ts";

export type Status = "active" | "retired" | "dead";

const STATUSES: readonly (readonly [Status, RegExp])[] = [
  ["active", /^(?:active|alive|living|playing|current|ok|available|inplay)$/],
  ["retired", /^(?:retired|inactive|left|gone|benched|hiatus|onhiatus)$/],
  ["dead", /^(?:dead|deceased|died|killed|slain|rip|kia|†)$/],
];

export function statusIn(cell: string): Status | undefined {
  return STATUSES.find(([, words]) => words.test(fold(cell.slice(0, 40)).replace(/[.!]/g, "")))?.[0];
}

/**
 * Reads a number as a spreadsheet of any country writes it: "1,204.5", "1.204,5", "1 204,5" or "(3)" for -3.
 * "1.204" is read only if the number is known to be `whole`, because it is otherwise ambiguous.
 */
export function numberIn(cell: string, whole: boolean): number | undefined {
  if (cell.length > 30) return undefined;
  const text = plainPunctuation(cell)
    .replace(/^'|^="(.*)"$/, "$1")
    .replace(/^\((.*)\)$/, "-$1");
  // A narrow column shows a number as 1.2E+03.
  if (/^\d(?:\.\d+)?e[-+]\d\d$/i.test(text)) return Number(text);
  if (!whole && /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(text)) return undefined;
  const [, sign, digits, mark, point, decimals = "0"] =
    /^([-+]?)([1-9]\d{0,2}([,. '])\d{3}(?:\3\d{3})*|\d*)(?:([.,])(\d+))?$/.exec(text) ?? [];
  if (digits === undefined || !/\d/.test(text) || (mark && mark === point)) return undefined;
  return Number(`${sign}${digits.replace(/\D/g, "")}.${decimals}`) + 0;
}

/** A spreadsheet shows "'=Ace" as "=Ace", and a download has that apostrophe so that the text is not run as a formula. */
export function textIn(cell: string): string {
  return cell.replace(/^'(?=[-+=@])/, "");
}
