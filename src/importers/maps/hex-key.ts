import { type Hex, readHex } from "../../engine/hex/hex.ts";
import { DANGERS, type Danger } from "../../engine/hex/lands.ts";
import { fold } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { type Account, Parts } from "../account.ts";
import {
  type Column,
  columnName,
  type Delimiter,
  delimiterOf,
  filledColumns,
  type GridRow,
  gridOf,
  isEmptyCell,
} from "../documents/grid.ts";
import { MAP_TEXT, type MapDraft } from "./draft.ts";
import { namesLand } from "./terrain-words.ts";

/** Headings are matched folded. Of two columns for one thing, the earlier pattern wins. */
const HEADINGS = {
  hex: [/^hex(?:#|no\.?|num(?:ber)?|id|key|code|coord(?:inate)?s?)?$/, /^(?:#|id|key|coords?|coordinates?|location)$/],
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

const keyOf = (heading: string): string => fold(heading.slice(0, 40));
/** A spreadsheet keeps a leading zero with an apostrophe, or as ="0101". A note's name has "3_4" for "3,4". */
const hexIn = (cell = ""): Hex | undefined =>
  readHex(
    cell
      .replace(/^'|^hex ?|^#|^="(.*)"$/i, "$1")
      .replace(/^(\d{3,4})\.0$/, "$1")
      .replace("_", ","),
  );

function isHeader(cells: readonly string[]): boolean {
  const keys = cells.map(keyOf);
  const has = (role: Role): boolean => keys.some((key) => HEADINGS[role].some((words) => words.test(key)));
  if (has("terrain")) return has("hex") || (has("column") && has("row"));
  return keys.some((key) => HEADINGS.hex[0]?.test(key)) && (has("label") || keys.some((key) => key && NOTES.test(key)));
}

/** A key with no header has a hex and a land in each row. With a tab and two cells, Text Mapper reads it just as well. */
function bareDelimiterOf(lines: readonly string[]): Delimiter | undefined {
  const isRow = (cells: string[]): boolean => cells.some((cell) => hexIn(cell) !== undefined) && cells.some(namesLand);
  const delimiter = delimiterOf(lines, isRow, (line) => /^[\d-]{4,}\s/.test(line));
  return delimiter !== "\t" || lines.some((line) => /^[^\t]+\t[^\t]+\t+[^\t"]/.test(line)) ? delimiter : undefined;
}

/** The rows of a spreadsheet that has one for each hex, or nothing if the text is no such thing. */
export function hexKeyIn(lines: readonly string[]): GridRow[] | undefined {
  const delimiter = delimiterOf(lines, isHeader) ?? bareDelimiterOf(lines);
  return delimiter && gridOf(lines, delimiter, 1, MAP_TEXT, (cell) => cell.trim());
}

function share(rows: readonly GridRow[], { index }: Column, fits: (cell: string) => unknown): number {
  const filled = rows.slice(0, 200).flatMap(({ cells }) => cells[index] || []);
  return filled.filter(fits).length / filled.length;
}

/** Every column that says nothing else goes into the notes. */
function columnsOf(header: GridRow | undefined, rows: readonly GridRow[], account: Account): Columns {
  const columns = new Parts(filledColumns(header, rows));
  const holdsHexes = (column: Column): boolean => share(rows, column, (cell) => hexIn(cell) !== undefined) > 0.5;
  const found: Partial<Record<Role, Column>> = {};
  for (const [role, patterns] of Object.entries(HEADINGS) as [Role, RegExp[]][]) {
    for (const pattern of patterns) {
      found[role] ??= columns.takeFirst(
        (column) => pattern.test(keyOf(column.heading)) && (role !== "hex" || holdsHexes(column)),
      );
    }
  }
  if (!header) {
    found.hex = columns.takeFirst(holdsHexes);
    found.terrain =
      columns.takeFirst((column) => share(rows, column, namesLand) > 0.5) ?? columns.takeFirst(() => true);
    found.label = columns.takeFirst(
      (column) => share(rows, column, (cell) => /^\p{L}.{0,40}$/u.test(cell) && !cell.endsWith(".")) > 0.8,
    );
    const roles = [
      found.terrain && `${columnName(found.terrain)} as the terrain`,
      found.label && `${columnName(found.label)} as the name`,
    ];
    account.warn(
      `The key has no headings, so Interlude reads column ${roles.filter(Boolean).join(" and column ")}. Any other goes into the notes.`,
    );
  }
  return { ...found, notes: columns.left };
}

/** A key often writes its features in capitals, which would shout in a journey's account. */
function inTitleCase(label: string): string {
  if (label !== label.toUpperCase()) return label;
  return label
    .toLowerCase()
    .replace(/(?<=^|[\s-])(?!(?<=\s)(?:of|the|and|in|on)\b)\p{L}/gu, (letter) => letter.toUpperCase());
}

function dangerOf(cell: string, account: Account): Danger | undefined {
  const key = keyOf(cell);
  const exact = DANGERS.find((each) => each === key);
  if (exact || key === "") return exact;
  const usual = USUAL_DANGERS.find(([, words]) => words.test(key))?.[0];
  const text = `The danger ${quoted(cell)} is ${usual ? `read as ${usual}` : "unknown, so those hexes have the usual danger"}.`;
  return account.ask(
    { word: `danger ${key}`, label: `How dangerous is ${quoted(cell)}?`, text, choices: DANGERS },
    usual,
  );
}

export function readHexKey(grid: readonly GridRow[], draft: MapDraft): void {
  const { account } = draft;
  const header = grid.slice(0, MAX_ROWS_ABOVE).find(({ cells }) => isHeader(cells));
  const below = grid.filter(
    ({ number, cells }) => number > (header?.number ?? 0) && cells.join() !== header?.cells.join(),
  );
  const columns = columnsOf(header, below, account);
  const needsHeadings = columns.notes.length > 1 || !NOTES.test(keyOf(columns.notes[0]?.heading ?? ""));
  const dangers = new Map<string, Danger | undefined>();

  const rows = account.track(
    below,
    ({ number }) => `${number}`,
    (numbers) => `Rows left out because they name no hex: ${numbers}.`,
  );
  rows.take(({ cells }) => {
    const cell = (column: Column | undefined): string => {
      const text = column && cells[column.index];
      return !text || isEmptyCell(text) ? "" : text;
    };
    const hex = hexIn(cell(columns.hex)) ?? readHex(`${cell(columns.column)},${cell(columns.row)}`);
    if (hex === undefined) return cells.every((each) => /^[\s:-]*$/.test(each));
    if (/^(?!hex)[a-z]/i.test(cell(columns.hex))) draft.settings.names = "letters";

    const { notes, ...described } = draft.terrain.read(cell(columns.terrain).split(/[,;/+&\n]/, MAX_PHRASES));
    const texts = columns.notes
      .filter(cell)
      .map((column) => (needsHeadings && column.heading ? `${column.heading}: ${cell(column)}` : cell(column)));
    for (const kind of ["road", "river"] as const) {
      if (/^(?:no?|none|false|0|)$/i.test(cell(columns[kind]))) continue;
      described[kind] = true;
      if (!/^(?:y|yes|x|true|1|[✓✔])$/i.test(cell(columns[kind])))
        texts.push(`${columns[kind]?.heading}: ${cell(columns[kind])}`);
    }
    const typed = cell(columns.danger);
    if (!dangers.has(typed)) dangers.set(typed, dangerOf(typed, account));
    const danger = dangers.get(typed);
    const label = inTitleCase(cell(columns.label));
    draft.add(hex, {
      ...described,
      ...(danger && { danger }),
      label,
      notes: [notes, ...texts].filter(Boolean).join("\n"),
    });
    return true;
  });
  if (header && draft.entries.size === 0) {
    throw malformed("bad-map", 'No row of this key names a hex. Write each hex as in "0304", "3,4" or "C4".');
  }
}
