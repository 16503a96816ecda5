import { type Hex, readHex } from "../../engine/hex/hex.ts";
import { DANGERS, type Danger } from "../../engine/hex/lands.ts";
import { fold } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import {
  type Column,
  cellAt,
  columnName,
  filledColumns,
  type GridRow,
  isHeading,
  rowsUnder,
  takeColumn,
  withoutTextMark,
} from "../documents/cells.ts";
import { type Delimiter, delimiterOf, gridOf } from "../documents/grid.ts";
import { Parts, type Reporter } from "../report.ts";
import { MAP_TEXT, type MapDraft } from "./draft.ts";
import { type Description, namesLand } from "./terrain-words.ts";

/** The patterns are for `headingKey`. Of two columns for one thing, the earlier pattern wins. */
const HEADINGS = {
  hex: [/^hex(?:#|no|num(?:ber)?|id|key|code|coord(?:inate)?s?)?$/, /^(?:#|id|key|coords?|coordinates?|location)$/],
  column: [/^(?:x|col|column)(?:_?(?:index|coord))?$/],
  row: [/^(?:y|row)(?:_?(?:index|coord))?$/],
  terrain: [/^(?:(?:primary|main|hex)?terrain(?:type)?|land|biome)$/, /^type$/],
  label: [
    /^(?:(?:hex|place|location)?name|label|title)$/,
    /^(?:features?|place|landmark|site|settlement|location|poi)$/,
  ],
  danger: [/^(?:danger|threat|risk)(?:level)?$/],
  road: [/^(?:roads?|trails?)\??$/],
  river: [/^rivers?\??$/],
};
const NOTES = /^(?:description|notes?|gmnotes?|details?|text|contents?|)$/;
const NO = /^(?:no?|none|false|0)$/i;
const YES = /^(?:y|yes|x|true|1|[✓✔])$/i;
const USUAL_DANGERS: readonly (readonly [Danger, RegExp])[] = [
  ["safe", /^(?:none|no|0)$/],
  ["unsafe", /^(?:low|minor)$/],
  ["risky", /^(?:med|medium|moderate)$/],
  ["deadly", /^(?:high|veryhigh|extreme|lethal)$/],
];
/** Titles and instructions may stand above the header, in at most this many rows. */
const MAX_ROWS_ABOVE = 30;
const MAX_PHRASES = 30;

type Role = keyof typeof HEADINGS;
type Columns = Partial<Record<Role, Column>> & { readonly notes: readonly Column[] };

/** It also reads "Hex 0101", "#0101", a spreadsheet's "101.0", and "3_4", as the name of a note has it. */
function hexIn(cell: string): Hex | undefined {
  const bare = withoutTextMark(cell).replace(/^hex ?|^#|(?<=^\d{3,4})\.0$/gi, "");
  return readHex(bare.replace("_", ","));
}

function isHeader(cells: readonly string[]): boolean {
  const has = (patterns: readonly RegExp[]): boolean => cells.some((cell) => cell && isHeading(cell, patterns));
  if (has(HEADINGS.terrain)) return has(HEADINGS.hex) || (has(HEADINGS.column) && has(HEADINGS.row));
  return has(HEADINGS.hex.slice(0, 1)) && has([...HEADINGS.label, NOTES]);
}

/** The delimiter of a key with no header. Lines of only a hex, a tab and a land are left to be read as Text Mapper. */
function headerlessDelimiterOf(lines: readonly string[]): Delimiter | undefined {
  const isRow = (cells: string[]): boolean => cells.some((cell) => hexIn(cell) !== undefined) && cells.some(namesLand);
  const delimiter = delimiterOf(lines, isRow, (line) => /^[\d-]{4,}\s/.test(line));
  return delimiter !== "\t" || lines.some((line) => /^[^\t]+\t[^\t]+\t+[^\t"]/.test(line)) ? delimiter : undefined;
}

/** The rows of a spreadsheet that has one for each hex, or nothing if the text is no such thing. */
export function hexKeyIn(lines: readonly string[]): GridRow[] | undefined {
  const delimiter = delimiterOf(lines, isHeader) ?? headerlessDelimiterOf(lines);
  return delimiter && gridOf(lines, delimiter, 1, MAP_TEXT, (cell) => cell.trim());
}

function share(rows: readonly GridRow[], { index }: Column, fits: (cell: string) => unknown): number {
  const filled = rows.slice(0, 200).flatMap(({ cells }) => cells[index] || []);
  return filled.filter(fits).length / filled.length;
}

function holdsHexes(rows: readonly GridRow[], column: Column): boolean {
  return share(rows, column, (cell) => hexIn(cell) !== undefined) > 0.5;
}

/** Finds the columns by their headings. All others go into the notes. */
function columnsOf(header: GridRow, rows: readonly GridRow[]): Columns {
  const columns = new Parts(filledColumns(header, rows));
  return {
    hex: takeColumn(columns, HEADINGS.hex, (column) => holdsHexes(rows, column)),
    column: takeColumn(columns, HEADINGS.column),
    row: takeColumn(columns, HEADINGS.row),
    terrain: takeColumn(columns, HEADINGS.terrain),
    label: takeColumn(columns, HEADINGS.label),
    danger: takeColumn(columns, HEADINGS.danger),
    road: takeColumn(columns, HEADINGS.road),
    river: takeColumn(columns, HEADINGS.river),
    notes: columns.left,
  };
}

/** Finds the columns of a key that has no header, by what they hold. */
function guessColumns(rows: readonly GridRow[], reporter: Reporter): Columns {
  const columns = new Parts(filledColumns(undefined, rows));
  const isName = (cell: string): boolean => /^\p{L}.{0,40}$/u.test(cell) && !cell.endsWith(".");
  const hex = columns.takeFirst((column) => holdsHexes(rows, column));
  const terrain = columns.takeFirst((column) => share(rows, column, namesLand) > 0.5) ?? columns.takeFirst(() => true);
  const label = columns.takeFirst((column) => share(rows, column, isName) > 0.8);
  const roles = [terrain && `${columnName(terrain)} as the terrain`, label && `${columnName(label)} as the name`];
  reporter.warn(
    `The key has no headings, so Interlude reads column ${roles.filter(Boolean).join(" and column ")}. Any other goes into the notes.`,
  );
  return { hex, terrain, label, notes: columns.left };
}

/** A key often writes its features in capitals, which would shout in a journey's account. */
function inTitleCase(label: string): string {
  if (label !== label.toUpperCase()) return label;
  return label
    .toLowerCase()
    .replace(/(?<=^|[\s-])(?!(?<=\s)(?:of|the|and|in|on)\b)\p{L}/gu, (letter) => letter.toUpperCase());
}

function dangerOf(cell: string, reporter: Reporter): Danger | undefined {
  const key = fold(cell.slice(0, 40));
  const exact = DANGERS.find((each) => each === key);
  if (exact || key === "") return exact;
  const usual = USUAL_DANGERS.find(([, words]) => words.test(key))?.[0];
  const text = `The danger ${quoted(cell)} is ${usual ? `read as ${usual}` : "unknown, so those hexes have the usual danger"}.`;
  return reporter.ask(
    { word: `danger ${key}`, label: `How dangerous is ${quoted(cell)}?`, text, choices: DANGERS },
    usual,
  );
}

/** `isNotesOnly` says that there is just one column of notes, so that its cells need no heading. */
function describeRow(row: GridRow, columns: Columns, isNotesOnly: boolean, draft: MapDraft): Description {
  const terrain = draft.terrain.read(cellAt(row, columns.terrain?.index).split(/[,;/+&\n]/, MAX_PHRASES));
  const layers = { ...terrain.layers };
  const notes = terrain.notes ? [terrain.notes] : [];
  for (const { index, heading } of columns.notes) {
    const cell = cellAt(row, index);
    if (cell) notes.push(heading && !isNotesOnly ? `${heading}: ${cell}` : cell);
  }
  for (const kind of ["road", "river"] as const) {
    const cell = cellAt(row, columns[kind]?.index);
    if (!cell || NO.test(cell)) continue;
    layers[kind] = true;
    if (!YES.test(cell)) notes.push(`${columns[kind]?.heading}: ${cell}`);
  }
  const danger = dangerOf(cellAt(row, columns.danger?.index), draft.reporter);
  if (danger) layers.danger = danger;
  const label = inTitleCase(cellAt(row, columns.label?.index));
  return { layers, feature: terrain.feature, label, notes: notes.join("\n") };
}

export function readHexKey(grid: readonly GridRow[], draft: MapDraft): void {
  const header = grid.slice(0, MAX_ROWS_ABOVE).find(({ cells }) => isHeader(cells));
  const below = rowsUnder(header, grid);
  const columns = header ? columnsOf(header, below) : guessColumns(below, draft.reporter);
  const isNotesOnly = columns.notes.length === 1 && columns.notes.every(({ heading }) => isHeading(heading, [NOTES]));

  const rows = draft.reporter.track(
    below,
    ({ number }) => `${number}`,
    (numbers) => `Rows left out because they name no hex: ${numbers}.`,
  );
  rows.take((row) => {
    const name = cellAt(row, columns.hex?.index);
    const hex = hexIn(name) ?? readHex(`${cellAt(row, columns.column?.index)},${cellAt(row, columns.row?.index)}`);
    if (hex === undefined) return row.cells.every((cell) => /^[\s:-]*$/.test(cell));
    if (/^(?!hex)[a-z]/i.test(name)) draft.settings.names = "letters";
    draft.add(hex, describeRow(row, columns, isNotesOnly, draft));
    return true;
  });
  if (header && draft.entries.size === 0) {
    throw malformed("bad-map", 'No row of this key names a hex. Write each hex as in "0304", "3,4" or "C4".');
  }
}
