import { describeRange, type Range, rangeFault } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, orRefusal, pastLimit, type Refusal, RefusalError } from "../../engine/refusal.ts";
import { counted, grouped } from "../../engine/words.ts";
import { briefly } from "../text.ts";
import { draftsOfGrid } from "./columns.ts";
import { columnEffects, proposedEffects, type RowEffects } from "./effects.ts";
import { badRow, checkRows, delimiterOf, type GridRow, gridOf, linesOf } from "./grid.ts";
import { draftsOfPaste, startsRow } from "./paste.ts";
import { type Draft, looksLikeRoll } from "./ranges.ts";

export type TableRow = Range & RowEffects & { readonly text: string };

export interface TableImport {
  readonly rows: TableRow[];
  readonly warnings: string[];
}

/** "1 You meet goblins, 3, angry" has a number between commas, but starts as a list's row does. */
function hasRollCell([first = "", ...others]: readonly string[]): boolean {
  return looksLikeRoll(first) || (!startsRow(first) && others.some(looksLikeRoll));
}

/** A roll, a tab and the text, with a wrapped line that starts with a number. */
function isWrappedList(grid: readonly GridRow[]): boolean {
  return (
    grid.every(({ cells }) => cells.length <= 2 && !looksLikeRoll(cells[1] ?? "")) &&
    grid.some(({ cells }, index) => index > 0 && cells.length === 1 && startsRow(cells[0] ?? ""))
  );
}

function draftsOf(text: string, warnings: string[]): Draft[] {
  const lines = linesOf(text);
  const delimiter = delimiterOf(lines, hasRollCell, startsRow);
  const grid = delimiter ? gridOf(lines, delimiter) : [];
  const isGrid = delimiter && !(delimiter === "\t" && !text.includes('\t"') && isWrappedList(grid));
  return isGrid ? draftsOfGrid(grid, delimiter, warnings) : draftsOfPaste(lines, warnings);
}

function checkRanges(drafts: readonly Draft[]): void {
  // A lone 0 or 00 at the end is the die's highest face.
  const [before, last] = [drafts.at(-2)?.range.max, drafts.at(-1)];
  if (last?.range.min === 0 && last.range.max === 0 && (before === 9 || before === 99)) {
    last.range = { min: before + 1, max: before + 1 };
  }
  const ranges = drafts.map(({ range }) => range);
  const fault = rangeFault(ranges);
  if (fault) throw badRow(drafts[fault.row]?.number ?? 0, `${fault.problem}.`);
  const top = Math.max(...ranges.map(({ min }) => min));
  const open = drafts.find(({ range }) => range.max === undefined && range.min < top);
  if (open) throw badRow(open.number, `${open.range.min}+ overlaps the rows for higher rolls.`);
}

function checkText({ number, range, text }: Draft): void {
  if (text.length <= LIMITS.text) return;
  const detail = `In row ${number}, the text for ${describeRange(range)} is over ${grouped(LIMITS.text)} characters long.`;
  throw new RefusalError(pastLimit(detail, `row ${number}`));
}

/** Reads a roll table as a GM has it. The rows are valid in any house rule that takes a table. */
export function importTable(text: string): TableImport | Refusal {
  return orRefusal(() => {
    const warnings: string[] = [];
    const drafts = draftsOf(text, warnings);
    if (drafts.length === 0) {
      return malformed(
        "bad-table",
        'No row of a table was found. Start each with its roll, as in "3-5 You wake in a barn".',
      );
    }
    checkRows(drafts);
    checkRanges(drafts);
    drafts.forEach(checkText);
    let proposals = 0;
    const rows = drafts.map((draft): TableRow => {
      const given = columnEffects(draft);
      const proposed = proposedEffects(draft, warnings);
      if (Object.keys(proposed).length > 0) proposals++;
      draft.text ||= given.xp === undefined ? "" : `${given.xp} XP`;
      if (!draft.text) throw badRow(draft.number, `there is no text for ${describeRange(draft.range)}.`);
      checkText(draft);
      return { ...draft.range, text: draft.text, ...proposed, ...given };
    });
    if (proposals > 0)
      warnings.unshift(`Effects are proposed from the words of ${counted(proposals, "row")}. Check them.`);
    return { rows: rows.sort((a, b) => a.min - b.min), warnings: briefly(warnings) };
  });
}
