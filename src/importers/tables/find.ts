import { readJson } from "../../engine/input/json.ts";
import { orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import { cellAt, filledColumns, type GridRow, isEmptyCell } from "../documents/cells.ts";
import { delimiterOf, gridOf } from "../documents/grid.ts";
import { linesOf, notATable } from "../documents/lines.ts";
import { plainText } from "../documents/markup.ts";
import { BULLET, type Section, sectionsOf } from "../documents/sections.ts";
import { checkFile, describeJson, isFoundryTable, isJson } from "../identify.ts";
import { Reporter } from "../report.ts";
import { unfenced } from "../text.ts";
import { DICE } from "./dice.ts";
import { type DraftTable, joined, weighted } from "./draft.ts";
import { readFoundryTable } from "./foundry.ts";
import { isWeightHeading } from "./header.ts";
import { draftsOfPaste, startsRow } from "./paste.ts";
import { looksLikeRoll } from "./ranges.ts";
import { readRoll20Tables } from "./roll20.ts";
import { tablesOfGrid } from "./side-by-side.ts";

/** A number in a later cell doesn't count if the line starts like a row of a list, as "1 You meet goblins, 3, angry" does. */
function hasRollCell([first = "", ...others]: readonly string[]): boolean {
  return looksLikeRoll(first) || (!startsRow(first) && others.some(looksLikeRoll));
}

/** Whether the rows are a roll, a tab and a text, and some text has wrapped onto a line that starts with a number. */
function isWrappedList(grid: readonly GridRow[]): boolean {
  return (
    grid.every(({ cells }) => cells.length <= 2 && !looksLikeRoll(cells[1] ?? "")) &&
    grid.some(({ cells }, index) => index > 0 && cells.length === 1 && startsRow(cells[0] ?? ""))
  );
}

/** Cuts a section where the rolls start again after an empty line or a line that names dice. */
function splitAtRestarts(section: Section): Section[] {
  const { lines, firstLine } = section;
  const cuts = [0];
  let rolls: number[] = [];
  let gap: number | undefined;
  lines.forEach((line, index) => {
    const digits = /^[\s"|,;*]{0,9}(\d{1,3})(?![\dd])/i.exec(line)?.[1];
    if (digits === undefined) {
      if (!/[^\s,;"]/.test(line) || DICE.test(line.slice(0, 12))) gap ??= index;
      return;
    }
    const [roll, first = 0, previous = 0] = [Number(digits), rolls[0], rolls.at(-1)];
    const restarts = roll > 0 && roll < previous && previous > first && (roll === 1 || roll <= first);
    if (gap !== undefined && restarts) {
      cuts.push(gap);
      rolls = [];
    }
    rolls.push(roll);
    gap = undefined;
  });
  return cuts.map((from, index) => ({
    ...section,
    firstLine: firstLine + from,
    lines: lines.slice(from, cuts[index + 1]),
  }));
}

const hasOwnRoll = (cell: string): boolean => !looksLikeRoll(cell) && /^\d{1,3}(?: ?[-–] ?\d{1,3})?[.):] \S/.test(cell);

/** Columns whose cells each start with their roll, as in "4. Reeve". They are one table unless their rolls start again. */
function tablesOfCells(grid: readonly GridRow[], title: string): DraftTable[] {
  const header = grid[0]?.cells.some(hasOwnRoll) ? undefined : grid[0];
  const rows = grid.slice(header ? 1 : 0);
  if (rows.length === 0 || !rows.every(({ cells }) => cells.every((cell) => isEmptyCell(cell) || hasOwnRoll(cell))))
    return [];
  const tables = filledColumns(header, rows).map(({ index, heading }): DraftTable => {
    const reporter = new Reporter();
    const cells = rows.map((row) => cellAt(row, index));
    return {
      title: heading || title,
      captions: [heading, title],
      drafts: draftsOfPaste(cells, rows[0]?.number ?? 1, reporter),
      reporter,
    };
  });
  const whole = joined(tables);
  return whole ? [{ ...whole, title: title || whole.title }] : tables;
}

function numberedTables({ title, firstLine, lines, isMarkdownTable }: Section, isOneOfMany: boolean): DraftTable[] {
  const delimiter = isMarkdownTable
    ? "|"
    : (delimiterOf(lines, (cells) => cells.every(hasOwnRoll), startsRow) ??
      delimiterOf(lines, hasRollCell, startsRow) ??
      delimiterOf(lines.slice(0, 1), (cells) => cells.some(isWeightHeading)));
  const grid = delimiter ? gridOf(lines, delimiter, firstLine) : [];
  const inCells = tablesOfCells(grid, title);
  if (inCells.length > 0) return inCells;
  const isPaste = delimiter === "\t" && !lines.some((line) => line.includes('\t"')) && isWrappedList(grid);
  if (delimiter && !isPaste) {
    // Among a page's tables, a column of "+1" and "+2" is a bonus.
    const isRoll = (cell: string): boolean => looksLikeRoll(cell) && !(isOneOfMany && cell.startsWith("+"));
    const isRollTable = grid.filter(({ cells }) => cells.some(isRoll)).length * 2 >= grid.length - 1;
    return isRollTable || !isMarkdownTable ? tablesOfGrid(grid, delimiter, title) : [];
  }
  const reporter = new Reporter();
  const drafts = draftsOfPaste(lines, firstLine, reporter);
  const above = lines
    .slice(0, (drafts[0]?.number ?? firstLine) - firstLine)
    .map(plainText)
    .filter(Boolean);
  return [{ title: title || (above.at(-1) ?? ""), captions: [...above.slice(-2).reverse(), title], drafts, reporter }];
}

/** A list with no numbers, whose entries are equally likely. Without bullets, it needs a first line that names its dice. */
function unnumberedTables({ title, firstLine, lines, isMarkdownTable }: Section): DraftTable[] {
  const filled = isMarkdownTable
    ? gridOf(lines, "|", firstLine).map(({ number, cells }) => ({ number, text: cells.filter(Boolean).join(". ") }))
    : lines.map((text, index) => ({ number: firstLine + index, text })).filter(({ text }) => text.trim() !== "");
  const bullets = filled.filter(({ text }) => BULLET.test(text));
  const hasHeader = isMarkdownTable || new RegExp(`^${DICE.source}`, DICE.flags).test(filled[0]?.text ?? "");
  const entries = bullets.length > 0 ? bullets : filled.slice(Number(hasHeader));
  if (entries.length < 2) return [];
  const results = entries.map(({ number, text }) => ({ number, text: plainText(text.replace(BULLET, "")), weight: 1 }));
  const caption = entries[0] === filled[0] ? "" : plainText(filled[0]?.text ?? "");
  const reporter = new Reporter();
  if (bullets.length === 0) reporter.warn("No rolls were found, so each line is a row with the same chance.");
  return [{ title: title || caption, captions: [caption, title], drafts: weighted(results), reporter }];
}

function tablesOfJson(text: string): DraftTable[] {
  checkFile(text);
  const file = orThrow(readJson(text, "The file"));
  const documents = Array.isArray(file) ? file : [file];
  if (documents.length > 0 && documents.every(isFoundryTable)) return documents.map(readFoundryTable);
  throw notATable(describeJson(file) ?? "JSON, but not a Foundry roll table");
}

const hasNumberedLines = ({ lines }: Section): boolean => lines.filter((line) => /^[\s|]*\d/.test(line)).length > 1;

/** Every roll table in a file or a paste. In place of a table that can't be read, it gives the refusal. */
export function findTables(text: string, reporter: Reporter): (DraftTable | Refusal)[] {
  const json = unfenced(text)
    .trim()
    .replace(/^(?:\/\/.*\s+){1,20}/, "");
  if (isJson(json)) return tablesOfJson(json);
  const lines = linesOf(text, reporter);
  const fromRoll20 = readRoll20Tables(lines);
  if (fromRoll20.length > 0) return fromRoll20;

  const sections = sectionsOf(lines).flatMap((section) =>
    section.isMarkdownTable ? section : splitAtRestarts(section),
  );
  const isTable = (table: DraftTable | Refusal, section: Section): boolean => {
    if (table instanceof Refusal) return true;
    // In a page of prose, lines that start with one and the same number are no table.
    const rolls = new Set(table.drafts.map(({ range }) => range.min));
    return rolls.size > (sections.length === 1 || section.isMarkdownTable ? 0 : 1);
  };
  const isPage = sections.length > 1 && sections.filter(hasNumberedLines).length > 1;
  const numbered = sections.map((section) =>
    [orRefusal(() => numberedTables(section, isPage))].flat().filter((table) => isTable(table, section)),
  );
  const hasNumbered = numbered.flat().length > 0;
  return sections.flatMap((section, index) => {
    const found = numbered[index] ?? [];
    const hasBullets = section.lines.some((line) => BULLET.test(line));
    const isList = hasNumbered
      ? hasBullets && DICE.test(section.title)
      : hasBullets || sections.length === 1 || section.isMarkdownTable;
    return found.length === 0 && isList ? unnumberedTables(section) : found;
  });
}
