import { Unzip, UnzipInflate, zipSync } from "fflate";
import Papa from "papaparse";
import readXlsxFile from "read-excel-file/universal";
import { columnNumber } from "../../engine/hex/hex.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, pastLimit, Refusal } from "../../engine/refusal.ts";
import { clipped, grouped } from "../../engine/words.ts";
import { countOf } from "../text.ts";
import { elementsAt, readXml } from "./xml.ts";

/** The library has no limits of its own, so a workbook is unpacked, measured and packed again before the library gets it. */
export const WORKBOOK_LIMITS = {
  inflated: 6 * 1024 * 1024,
  tags: 400_000,
  /** In all sheets, counting from A1 to the last row and column that hold a value. */
  cells: 500_000,
  sheets: 50,
} as const;
/** The archive is unpacked in pieces of this many bytes, each of which inflates to 2 MB at most. */
const PIECE = 2048;

const HOW_TO_SAVE = 'Save the sheet as .xlsx or as "CSV UTF-8", or paste its cells.';
const DAMAGED = malformed("bad-workbook", `This workbook is damaged, or is not an .xlsx file. ${HOW_TO_SAVE}`);
const tooLarge = (limit: string): Refusal =>
  pastLimit(`A workbook ${limit}. Copy the cells that you need into a new one, or paste them.`);

export interface Worksheet {
  readonly name: string;
  /** The cells as CSV. */
  readonly text: string;
}

/** The XML files in the archive, by path. The sizes that an archive states are not trusted. */
function unzipped(file: Uint8Array): Map<string, string> {
  const parts = new Map<string, string>();
  let size = 0;
  const unzip = new Unzip((entry) => {
    if (!/^xl\/(?:_rels\/|worksheets\/)?[^/]+\.(?:xml|rels)$/.test(entry.name)) return;
    const decoder = new TextDecoder();
    entry.ondata = (error, bytes, isLast): void => {
      if (error) throw error;
      size += bytes.length;
      if (size > WORKBOOK_LIMITS.inflated)
        throw tooLarge(`unpacks to at most ${WORKBOOK_LIMITS.inflated / 1024 ** 2} MB`);
      parts.set(entry.name, (parts.get(entry.name) ?? "") + decoder.decode(bytes, { stream: !isLast }));
      if (parts.size > 2 * WORKBOOK_LIMITS.sheets) throw tooLarge(`has at most ${WORKBOOK_LIMITS.sheets} sheets`);
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < file.length; at += PIECE) unzip.push(file.subarray(at, at + PIECE), at + PIECE >= file.length);
  return parts;
}

/** Drops the cells and rows that only have a format. An error such as #REF! becomes text, which the library keeps. */
function withValuesOnly(xml: string): string {
  return xml
    .replace(/<c [^<>]*\/>/g, "")
    .replace(/<row [^<>]*(?:\/>|><\/row>)/g, "")
    .replaceAll(' t="e"', ' t="str"');
}

/** How many cells the library would make for a sheet. */
function cellCountOf(xml: string): number {
  if (!xml.includes("sheetData")) return 0;
  let [rows, columns] = [countOf(xml, "row"), 1];
  for (const [, address = ""] of xml.matchAll(/\br\s{0,9}=\s{0,9}["']([^"'<]*)/g)) {
    const [, letters = "", row] = /^([A-Z]{0,3})(\d{1,7})$/.exec(address) ?? [];
    if (!row) throw DAMAGED;
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns;
}

/** The names of the sheets that are not hidden. */
function visibleSheets(parts: ReadonlyMap<string, string>): string[] {
  const wanted = { workbook: [], sheets: [], sheet: ["name", "state"], relationships: [], relationship: ["target"] };
  const read = (path: string) => readXml(parts.get(path) ?? "", wanted, () => DAMAGED);
  const targets = read("xl/_rels/workbook.xml.rels").children.map(({ attributes }) => attributes.target ?? "");
  // Sheets that shared one file would have it read many times.
  if (new Set(targets.map((target) => target.replace(/^\/xl\//, ""))).size < targets.length) throw DAMAGED;
  const sheets = elementsAt(read("xl/workbook.xml"), "sheets", "sheet");
  if (sheets.length > WORKBOOK_LIMITS.sheets) throw tooLarge(`has at most ${WORKBOOK_LIMITS.sheets} sheets`);
  return sheets.flatMap(({ attributes: { name = "", state = "visible" } }) => (state === "visible" ? name : []));
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  // A formula leaves binary fractions, such as 0.30000000000000004.
  const isFraction = typeof value === "number" && !Number.isInteger(value);
  return String(isFraction ? Number(value.toPrecision(12)) : (value ?? ""));
}

async function sheetsOf(file: Uint8Array): Promise<Worksheet[]> {
  const parts = unzipped(file);
  const visible = visibleSheets(parts);
  const checked: Record<string, Uint8Array> = {};
  let [tags, cells, characters] = [0, 0, 0];
  for (const [path, whole] of parts) {
    tags += countOf(whole, "<");
    if (tags > WORKBOOK_LIMITS.tags) throw tooLarge(`has at most ${grouped(WORKBOOK_LIMITS.tags)} XML tags`);
    const xml = withValuesOnly(whole);
    cells += cellCountOf(xml);
    if (cells > WORKBOOK_LIMITS.cells) throw tooLarge(`spans at most ${grouped(WORKBOOK_LIMITS.cells)} cells`);
    checked[path] = new TextEncoder().encode(xml);
  }
  const sheets = await readXlsxFile(zipSync(checked, { level: 0 }), { trim: false });
  return sheets.flatMap(({ sheet, data }) => {
    if (data.length === 0 || !visible.includes(sheet.trim())) return [];
    const rows = data.map((row) => row.map(cellText));
    // Many cells can refer to one long text.
    for (const row of rows) for (const cell of row) characters += cell.length;
    if (characters > LIMITS.body) throw tooLarge(`holds at most ${grouped(LIMITS.body / 1024)} KB of text`);
    return { name: clipped(sheet, LIMITS.name), text: Papa.unparse(rows, { newline: "\n" }) };
  });
}

/** The sheets of an .xlsx file that are visible and hold anything. */
export function readWorkbook(file: Uint8Array): Promise<Worksheet[]> {
  return sheetsOf(file).catch((error) => {
    throw error instanceof Refusal ? error : DAMAGED;
  });
}
