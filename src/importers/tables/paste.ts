import { describeRange, type Range } from "../../engine/input/tables.ts";
import { plainPunctuation, quoted } from "../../engine/words.ts";
import { isFinished } from "../../rules/common/sentences.ts";
import type { Account } from "../account.ts";
import { checkRows } from "../documents/grid.ts";
import { plainText } from "../documents/markup.ts";
import { DATE, type Draft, NUMBERED, notARange, RANGE, rangeFrom } from "./ranges.ts";

/** A line of a paste. With a `range` it starts a row, unless it is the rest of a wrapped one. */
interface Line {
  readonly number: number;
  readonly fullText: string;
  readonly range?: Range;
  /** What follows the range. */
  readonly rest: string;
  /** How many signs say that its number belongs to the sentence above. */
  doubts: number;
}
type Numbered = Line & { readonly range: Range };

const START = new RegExp(`^(?:[-*•] )?${RANGE}(?:[.:)]? [-:=] |[.:)] |[:)]|\\.(?=\\p{L})|[.]?$| )`, "iu");
/** A date, or rolls listed as "1, 2", where a range should be. */
const MISTYPED = new RegExp(`^(${DATE}|\\d{1,2}(?:(?:, ?| or | & )\\d{1,2}){1,9}) `, "iu");
const UNIT = /^(?:[gsc]p|xp|hp|%|percent)(?![\p{L}])/iu;
const ONLY_UNIT = /^\S+(?:$|[.,;]| and )/;
const DANGLING =
  /(?:[,(+&]|\b(?:an?|the|and|or|of|for|to|with|by|from|at|than|about|another|your|dc|gains?|loses?|pays?|owes?|takes?|gets?|earns?|costs?|worth|fined|spends?))$/i;

function lineOf(typed: string, number: number): Line {
  const fullText = plainText(typed);
  const found = START.exec(plainPunctuation(fullText.slice(0, 60)));
  const range = found?.groups && rangeFrom(found.groups);
  return { number, fullText, range, rest: fullText.slice(found?.[0].length ?? 0), doubts: 0 };
}

export function startsRow(line: string): boolean {
  return lineOf(line.slice(0, 100), 0).range !== undefined;
}

const endOf = ({ range }: Numbered): number => range.max ?? range.min;
const isLowerCase = ({ rest }: Line): boolean => /^\p{Ll}/u.test(rest);

/** As in "20 things in a ditch": its number fits nowhere in the table below. */
function isTitle(line: Numbered, others: readonly Numbered[]): boolean {
  const { min, max } = line.range;
  if (min !== max || !(min > (others[0]?.range.min ?? min))) return false;
  const covered = others.some((other) => other.range.min <= min && min <= endOf(other));
  return covered || !others.some((other) => endOf(other) === min - 1);
}

function weigh(lines: readonly Line[], first: Line): void {
  lines.forEach((line, index) => {
    if (!line.range || line.number <= first.number) return;
    const above = lines[index - 1]?.fullText.slice(-20) ?? "";
    const runsOn = !isFinished(above) && isLowerCase(line) && /^\p{Lu}/u.test(first.rest);
    const measures =
      UNIT.test(line.rest) && !UNIT.test(first.rest) && (!isFinished(above) || ONLY_UNIT.test(line.rest));
    line.doubts = Number(DANGLING.test(above)) + Number(runsOn) + (measures ? 2 : 0);
  });
}

/** Whether a numbered line starts a row. `ahead` are the next numbered lines, and `due` the next roll. */
function isRow(line: Numbered, due: number, ahead: readonly Numbered[], above: string): boolean {
  const sure = ahead.find((other) => other.doubts === 0);
  const { min, max } = line.range;
  if (min === due) {
    if (line.doubts !== 1) return line.doubts === 0;
    return sure ? sure.range.min > endOf(line) : !isLowerCase(line);
  }
  if (line.doubts > 0) return false;
  // Out of turn, a line is a row, and perhaps a fault, unless the table plainly goes on without it.
  const stray =
    min === max &&
    sure?.range.min === due &&
    !ahead.some((other) => endOf(other) === min - 1 && !ahead.some((twin) => twin.range.min === min));
  return !(stray && (line.rest === "" || (min > due && !isFinished(above))));
}

/** Whether the last line is a number alone, or a footer whose number is far beyond the rows. */
function endsInPageNumber(lines: readonly Line[]): boolean {
  const [last, before] = [lines.at(-1), lines.slice(0, -1).findLast(({ range }) => range)];
  if (!last || !before || DANGLING.test(lines.at(-2)?.fullText.slice(-20) ?? "")) return false;
  if (/^(?:[-–—] ?|p(?:age|g?\.) ?)?\d{1,3}(?: ?[-–—]| of \d+)?$/i.test(last.fullText)) return true;
  const isFooter = /^\d{1,3} (?:\p{Lu}|\|)/u.test(last.fullText) && isFinished(lines.at(-2)?.fullText ?? "");
  return isFooter && !UNIT.test(last.rest) && (last.range?.min ?? 0) > endOf(before as Numbered) + 10;
}

/** Rejoins a line that was wrapped, perhaps inside a word. */
function runOn(text: string, more: string): string {
  if (text.endsWith("\u00ad")) return text.slice(0, -1) + more;
  return text === "" || /\p{L}-$/u.test(text.slice(-3)) ? text + more : `${text} ${more}`;
}

/** Reads a table typed as a list, or pasted from a PDF with its lines wrapped. */
export function draftsOfPaste(typed: readonly string[], firstLine: number, account: Account): Draft[] {
  const lines = typed
    .map((line, index) => lineOf(line, firstLine + index))
    .filter(({ fullText }) => fullText !== "" && !/^[-=_ ]{3,}$/.test(fullText));
  if (endsInPageNumber(lines)) {
    account.warn(`The last line looks like a page number, and was left out: ${quoted(lines.pop()?.fullText ?? "")}.`);
  }
  const mistyped = lines.find(
    ({ fullText }, index) =>
      MISTYPED.test(fullText) &&
      !NUMBERED.test(fullText) &&
      !DANGLING.test(lines[index - 1]?.fullText.slice(-20) ?? ""),
  );
  const numbered = lines.filter((line): line is Numbered => line.range !== undefined);
  if (numbered[0] && isTitle(numbered[0], numbered.slice(1))) numbered.shift();
  const [first] = numbered;
  if (mistyped && mistyped.number >= (first?.number ?? 0) - Number(first?.range.min !== 1)) {
    throw notARange(mistyped.number, MISTYPED.exec(mistyped.fullText)?.[1] ?? "");
  }
  if (!first) return [];
  weigh(lines, first);

  const header = lines[lines.indexOf(first) - 1]?.fullText ?? "";
  const body = lines.slice(lines.indexOf(first));
  const drafts: Draft[] = [];
  let [due, seen] = [first.range.min, 0];
  // Text after an empty line ends the table, unless earlier rows show that it may belong to the last one.
  let [isSpaced, hasParagraphs, ended] = [false, false, false];
  for (const [index, line] of body.entries()) {
    const above = drafts.at(-1);
    const afterGap = line.number > (body[index - 1]?.number ?? line.number) + 1;
    if (line.range) seen++;
    const row =
      line.range && isRow(line as Numbered, due, numbered.slice(seen, seen + 30), above?.text.slice(-3) ?? "");
    const isParagraph = afterGap && !line.range && above?.text !== "";
    const mayContinue = hasParagraphs || (isSpaced && !isFinished(above?.text ?? ""));
    ended ||= isParagraph && seen === numbered.length && !mayContinue;
    hasParagraphs ||= isParagraph;
    isSpaced ||= afterGap;
    if (line.range && (row || !above)) {
      drafts.push({ number: line.number, range: line.range, text: line.rest, columns: {} });
      checkRows(drafts);
      due = endOf(line as Numbered) + 1;
    } else if (ended || (line.range && line.rest === "" && line.doubts === 0)) {
      account.warn(`Line ${line.number} is no part of the table, and was left out: ${quoted(line.fullText)}.`);
    } else if (above && line.fullText !== header) {
      above.text = runOn(above.text, line.fullText);
      if (line.range && line.doubts < 2) {
        account.warn(
          `Line ${line.number} starts with a number, and was read as the rest of the row for ${describeRange(above.range)}.`,
        );
      }
    }
  }
  return /\bxp$/i.test(header) ? withXpColumn(drafts) : drafts;
}

/** Under a header that ends in XP, the number that ends every row is that column. */
function withXpColumn(drafts: Draft[]): Draft[] {
  const found = drafts.map(({ text }) => / \+?\d{1,6}$/.exec(text));
  if (found.includes(null)) return drafts;
  return drafts.map((draft, index) => ({
    ...draft,
    text: draft.text.slice(0, found[index]?.index),
    columns: { xp: found[index]?.[0].trim() ?? "" },
  }));
}
