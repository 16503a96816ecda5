import { describeRange, type Range } from "../../engine/input/tables.ts";
import { isFinished, plainPunctuation, quoted } from "../../engine/words.ts";
import { plainText } from "../documents/markup.ts";
import type { Reporter } from "../report.ts";
import { checkRows, type DraftRow } from "./draft.ts";
import { DATE, notARange, RANGE, rangeFrom } from "./ranges.ts";

/** A line of a paste that is not empty. */
interface Line {
  readonly number: number;
  readonly text: string;
  /** The end of the line above. */
  readonly above: string;
  /** The rolls that it starts with. It then starts a row, unless it is the rest of a sentence that was wrapped. */
  readonly range?: Range;
  /** What follows the range. */
  readonly rest: string;
}

/** A line from the table's first row on. */
interface TableLine extends Line {
  /** How many signs there are that its number belongs to the sentence above. */
  readonly wrapSigns: number;
}

type Numbered<L extends Line = Line> = L & { readonly range: Range };

const START = new RegExp(`^(?:[-*•] )?${RANGE}(?:[.:)]? [-:=] |[.:)] |[:)]|\\.(?=\\p{L})|[.]?$| )`, "iu");
/** A date, or rolls listed as "1, 2", where a range should be. */
const MISTYPED = new RegExp(`^(${DATE}|\\d{1,2}(?:(?:, ?| or | & )\\d{1,2}){1,9}) `, "iu");
/** "6. Set of doors" starts like the date "6. Set", but it is a row. */
const LIST_ITEM = /^\d{1,2}\. \p{L}/u;
const UNIT = /^(?:[gsc]p|xp|hp|%|percent)(?![\p{L}])/iu;
const ONLY_UNIT = /^\S+(?:$|[.,;]| and )/;
/** A line that ends like this needs more words, and often a number. */
const DANGLING =
  /(?:[,(+&]|\b(?:an?|the|and|or|of|for|to|with|by|from|at|than|about|another|your|dc|gains?|loses?|pays?|owes?|takes?|gets?|earns?|costs?|worth|fined|spends?))$/i;

const PAGE_NUMBER = /^(?:[-–—] ?|p(?:age|g?\.) ?)?\d{1,3}(?: ?[-–—]| of \d+)?$/i;
/** How many numbered lines are looked at to see how the table goes on. */
const LOOK_AHEAD = 30;

const isNumbered = <L extends Line>(line: L): line is Numbered<L> => line.range !== undefined;
const lastRollOf = ({ range }: Numbered): number => range.max ?? range.min;
const isLowerCase = ({ rest }: Line): boolean => /^\p{Ll}/u.test(rest);

function splitRange(text: string): Pick<Line, "range" | "rest"> {
  const found = START.exec(plainPunctuation(text.slice(0, 60)));
  return { range: found?.groups && rangeFrom(found.groups), rest: text.slice(found?.[0].length ?? 0) };
}

export function startsRow(line: string): boolean {
  return splitRange(plainText(line.slice(0, 100))).range !== undefined;
}

function filledLines(typed: readonly string[], firstLine: number): Line[] {
  return typed
    .map((line, index) => ({ number: firstLine + index, text: plainText(line) }))
    .filter(({ text }) => text !== "" && !/^[-=_ ]{3,}$/.test(text))
    .map((line, index, all) => ({ ...line, ...splitRange(line.text), above: all[index - 1]?.text.slice(-20) ?? "" }));
}

/** Whether the last line is a number alone, or a footer whose number is far beyond the rows. */
function endsInPageNumber(lines: readonly Line[]): boolean {
  const [last, lastRow] = [lines.at(-1), lines.slice(0, -1).findLast(isNumbered)];
  if (!last || !lastRow || DANGLING.test(last.above)) return false;
  if (PAGE_NUMBER.test(last.text)) return true;
  const isFooter = /^\d{1,3} (?:\p{Lu}|\|)/u.test(last.text) && isFinished(last.above);
  return isFooter && !UNIT.test(last.rest) && (last.range?.min ?? 0) > lastRollOf(lastRow) + 10;
}

/** A title such as "20 things in a ditch" starts with a number that fits nowhere in the table below. */
function isTitle(line: Numbered, others: readonly Numbered[]): boolean {
  const { min, max } = line.range;
  if (min !== max || !(min > (others[0]?.range.min ?? min))) return false;
  const covered = others.some((other) => other.range.min <= min && min <= lastRollOf(other));
  return covered || !others.some((other) => lastRollOf(other) === min - 1);
}

/** Refuses a mistyped range in the table, or just above it if the table doesn't start at 1. */
function checkMistyped(lines: readonly Line[], first: Numbered | undefined): void {
  const line = lines.find(({ text, above }) => MISTYPED.test(text) && !LIST_ITEM.test(text) && !DANGLING.test(above));
  const from = (first?.number ?? 0) - Number(first?.range.min !== 1);
  if (line && line.number >= from) throw notARange(line.number, MISTYPED.exec(line.text)?.[1] ?? "");
}

/** Counts the signs that a line's number belongs to the sentence above, as in "You lose" and then "5 gp at dice". */
function wrapSignsOf(line: Line, firstRow: Line): number {
  if (!line.range || line === firstRow) return 0;
  const isMidSentence = !isFinished(line.above);
  const lacksCapital = isMidSentence && isLowerCase(line) && /^\p{Lu}/u.test(firstRow.rest);
  const isAmount = UNIT.test(line.rest) && !UNIT.test(firstRow.rest) && (isMidSentence || ONLY_UNIT.test(line.rest));
  return Number(DANGLING.test(line.above)) + Number(lacksCapital) + (isAmount ? 2 : 0);
}

/** Whether a numbered line starts a row. `ahead` are the numbered lines after it. */
function isRow(line: Numbered<TableLine>, rowAbove: DraftRow, ahead: readonly Numbered<TableLine>[]): boolean {
  const nextRoll = (rowAbove.range.max ?? rowAbove.range.min) + 1;
  const nextSureRow = ahead.find(({ wrapSigns }) => wrapSigns === 0);
  const { min, max } = line.range;
  if (min === nextRoll) {
    if (line.wrapSigns !== 1) return line.wrapSigns === 0;
    return nextSureRow ? nextSureRow.range.min > lastRollOf(line) : !isLowerCase(line);
  }
  if (line.wrapSigns > 0) return false;
  // A line that is out of order is still a row, unless the table clearly goes on without it.
  const fitsLater =
    ahead.some((other) => lastRollOf(other) === min - 1) && !ahead.some((other) => other.range.min === min);
  const isStray = min === max && nextSureRow?.range.min === nextRoll && !fitsLater;
  return !(isStray && (line.rest === "" || (min > nextRoll && !isFinished(rowAbove.text.slice(-3)))));
}

/** Rejoins a line that was wrapped, perhaps inside a word. */
function unwrapped(text: string, more: string): string {
  if (text.endsWith("\u00ad")) return text.slice(0, -1) + more;
  return text === "" || /\p{L}-$/u.test(text.slice(-3)) ? text + more : `${text} ${more}`;
}

/** Gathers the lines into rows. A line that repeats the `header`, as at the top of a page, is skipped. */
function rowsOfLines(lines: readonly TableLine[], header: string, reporter: Reporter): DraftRow[] {
  const numbered = lines.filter(isNumbered);
  const drafts: DraftRow[] = [];
  let numberedSoFar = 0;
  let [hasGaps, hasParagraphs, hasEnded] = [false, false, false];
  for (const [index, line] of lines.entries()) {
    const above = drafts.at(-1);
    if (line.range) numberedSoFar++;
    // Text after an empty line ends the table, unless earlier rows show that it may belong to the last one.
    const isAfterGap = line.number > (lines[index - 1]?.number ?? line.number) + 1;
    const isParagraph = isAfterGap && !line.range && above?.text !== "";
    const mayContinue = hasParagraphs || (hasGaps && !isFinished(above?.text ?? ""));
    hasEnded ||= isParagraph && numberedSoFar === numbered.length && !mayContinue;
    hasParagraphs ||= isParagraph;
    hasGaps ||= isAfterGap;

    if (isNumbered(line) && (!above || isRow(line, above, numbered.slice(numberedSoFar, numberedSoFar + LOOK_AHEAD)))) {
      drafts.push({ number: line.number, range: line.range, text: line.rest });
      checkRows(drafts);
    } else if (hasEnded || (line.range && line.rest === "" && line.wrapSigns === 0)) {
      reporter.warn(`Line ${line.number} is no part of the table, and was left out: ${quoted(line.text)}.`);
    } else if (above && line.text !== header) {
      above.text = unwrapped(above.text, line.text);
      if (line.range && line.wrapSigns < 2) {
        reporter.warn(
          `Line ${line.number} starts with a number, and was read as the rest of the row for ${describeRange(above.range)}.`,
        );
      }
    }
  }
  return drafts;
}

/** Under a header that ends in XP, the number that ends every row is that column. */
function withXpColumn(drafts: DraftRow[]): DraftRow[] {
  const split = drafts.flatMap((draft): DraftRow | [] => {
    const xp = / \+?\d{1,6}$/.exec(draft.text);
    return xp ? { ...draft, text: draft.text.slice(0, xp.index), effectCells: new Map([["xp", xp[0].trim()]]) } : [];
  });
  return split.length === drafts.length ? split : drafts;
}

/** Reads a table typed as a list, or pasted from a PDF with its lines wrapped. */
export function draftsOfPaste(typed: readonly string[], firstLine: number, reporter: Reporter): DraftRow[] {
  const lines = filledLines(typed, firstLine);
  if (endsInPageNumber(lines)) {
    reporter.warn(`The last line looks like a page number, and was left out: ${quoted(lines.pop()?.text ?? "")}.`);
  }
  const [top, ...others] = lines.filter(isNumbered);
  const first = top && isTitle(top, others) ? others[0] : top;
  checkMistyped(lines, first);
  if (!first) return [];

  const start = lines.indexOf(first);
  const header = lines[start - 1]?.text ?? "";
  const body = lines.slice(start).map((line) => ({ ...line, wrapSigns: wrapSignsOf(line, first) }));
  const drafts = rowsOfLines(body, header, reporter);
  return /\bxp$/i.test(header) ? withXpColumn(drafts) : drafts;
}
