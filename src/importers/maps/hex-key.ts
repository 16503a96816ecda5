import Papa from "papaparse";
import { readHex } from "../../engine/hex/hex.ts";
import { DANGERS } from "../../engine/hex/lands.ts";
import { fold } from "../../engine/names.ts";
import { counted } from "../../engine/words.ts";
import type { MapDraft } from "./draft.ts";

const HEADINGS = {
  hex: /^(?:hex(?:#|no\.?|number|id|key|code)?|#|id|coords?|coordinates?|location)$/,
  column: /^(?:x|col|column)$/,
  row: /^(?:y|row)$/,
  terrain: /^(?:terrain(?:type)?|land|biome|type)$/,
  label: /^(?:features?|name|label|place|title|landmark|site|settlement)$/,
  notes: /^(?:description|notes?|gmnotes?|details?|text|contents?)$/,
  danger: /^(?:danger(?:level)?)$/,
};
const DELIMITERS = [",", ";", "\t", "|"];
/** Titles and instructions may stand above the header, in at most this many rows. */
const MAX_ROWS_ABOVE = 30;

type Columns = Record<keyof typeof HEADINGS, number>;

function columnsOf(row: readonly string[]): Columns | undefined {
  const headings = row.map((cell) => fold(cell.slice(0, 40)));
  const found = Object.entries(HEADINGS).map(([key, words]) => [
    key,
    headings.findIndex((heading) => words.test(heading)),
  ]);
  const columns: Columns = Object.fromEntries(found);
  const locates = columns.hex >= 0 || (columns.column >= 0 && columns.row >= 0);
  return locates &&
    (columns.terrain >= 0 ||
      (columns.hex >= 0 && /hex/.test(headings[columns.hex] ?? "") && Math.max(columns.label, columns.notes) >= 0))
    ? columns
    : undefined;
}

function delimiterOf(text: string): string | undefined {
  return DELIMITERS.find((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, preview: MAX_ROWS_ABOVE }).data.some((row) => columnsOf(row)),
  );
}

export function isHexKey(text: string): boolean {
  return delimiterOf(text) !== undefined;
}

/** A key often writes its features in capitals, which would shout in a journey's account. */
function inTitleCase(label: string): string {
  if (label !== label.toUpperCase()) return label;
  return label
    .toLowerCase()
    .replace(/(?<=^|[\s-])(?!(?<=\s)(?:of|the|and|in|on)\b)\p{L}/gu, (letter) => letter.toUpperCase());
}

/** Reads a spreadsheet that has a row for each hex, under a header. */
export function readHexKey(text: string, draft: MapDraft): void {
  const rows = Papa.parse<string[]>(text, { delimiter: delimiterOf(text) }).data;
  const header = rows.findIndex((row) => columnsOf(row));
  const columns = columnsOf(rows[header] ?? []) as Columns;
  const unread: number[] = [];

  for (const [index, row] of rows.entries()) {
    if (index <= header || row.every((cell) => /^[\s:-]*$/.test(cell))) continue;
    const cell = (column: keyof Columns): string => row[columns[column]]?.trim().replace(/\r\n?/g, "\n") ?? "";
    const hex = readHex(cell("hex")) ?? readHex(`${cell("column")},${cell("row")}`);
    if (hex === undefined) {
      unread.push(index + 1);
      continue;
    }
    if (/^[a-z]/i.test(cell("hex"))) draft.settings.names = "letters";
    const danger = DANGERS.find((each) => each === fold(cell("danger")));
    draft.add(hex, {
      ...draft.words.read(cell("terrain").split(/[,;/+&]/)),
      ...(danger && { danger }),
      label: inTitleCase(cell("label")),
      notes: cell("notes"),
    });
  }
  if (unread.length > 0) {
    draft.warnings.push(
      `${counted(unread.length, "row")} named no hex, and went unread. The first is row ${unread[0]}.`,
    );
  }
}
