import { fold } from "../../engine/names.ts";
import { quoted } from "../../engine/words.ts";
import { badRow, columnsBetween, type Delimiter, fullestColumn, type GridRow, isEmptyCell } from "../documents/grid.ts";
import { INDENT, isSum, type Listing, noPrice } from "./lines.ts";

// Headings are matched folded.
const HEADINGS = {
  name: /^(?:name|items?|itemname|goods?|gear|equipment|weapons?|armou?r|article|product|services?)$/,
  cost: /^(?:(?:unit|base|item|market|buy|purchase|list|standard|typical|average)?(?:cost|price|value).{0,14}|[gsc]p|gold|silver|copper|pay|fee|wages?)$/,
  total: /^(?:total(?:cost|price|value)?|(?:cost|price)total)(?:\(.{0,8}\))?$/,
  quantity: /^(?:quantity|qty\.?|amount|count|number|#)$/,
  kind: /^(?:item)?(?:kind|type|category)$/,
  level: /^(?:(?:item)?level|lvl?\.?)$/,
  coin: /^(?:currency|coin|unit)$/,
};

/** The index of each column that is read, or -1. */
interface Columns extends Record<"name" | "quantity" | "level" | "coin", number> {
  /** Several columns are one price if each is of another coin. */
  readonly costs: readonly { column: number; coin: string }[];
  readonly kinds: readonly number[];
}

export const isNumber = (cell: string): boolean => /^-?[\d.,' ]{1,20}$/.test(cell);

export function isHeader(cells: readonly string[]): boolean {
  if (cells.filter(Boolean).length < 2 || cells.some((cell) => isNumber(cell) || isSum(cell))) return false;
  return cells.some((cell) => HEADINGS.cost.test(fold(cell)) || HEADINGS.total.test(fold(cell)));
}

function columnsOf(header: GridRow | undefined, rows: readonly GridRow[]): Columns {
  const headings = header?.cells.map(fold) ?? [];
  const all = (pattern: RegExp): number[] => headings.flatMap((heading, index) => (pattern.test(heading) ? index : []));
  const first = (pattern: RegExp): number => all(pattern)[0] ?? -1;
  const name =
    first(HEADINGS.name) >= 0
      ? first(HEADINGS.name)
      : fullestColumn(rows, (cell) => cell !== "" && !isNumber(cell) && !isSum(cell));
  if (!header) {
    const column = fullestColumn(rows, rows.some(({ cells }) => cells.some(isSum)) ? isSum : isNumber);
    return { name, costs: [{ column, coin: "gp" }], quantity: -1, kinds: [column + 1], level: column + 2, coin: -1 };
  }
  const unitCosts = all(HEADINGS.cost).filter((column) => !all(HEADINGS.total).includes(column));
  const costs = (unitCosts.length > 0 ? unitCosts : all(HEADINGS.total))
    .map((column) => ({ column, coin: /[gscpe]p\b|gold|silver|copper/.exec(headings[column] ?? "")?.[0] ?? "gp" }))
    .filter(({ coin }, index, list) => list.findIndex((other) => other.coin === coin) === index);
  const quantity = unitCosts.length > 0 ? -1 : first(HEADINGS.quantity);
  const kinds = all(HEADINGS.kind).filter((column) => column !== name);
  return { name, costs, quantity, kinds, level: first(HEADINGS.level), coin: first(HEADINGS.coin) };
}

function costOf(cells: readonly string[], columns: Columns): string {
  const named = cells[columns.coin] ?? "";
  const sums = columns.costs.flatMap(({ column, coin }) => {
    // An asterisk or a dagger points to a footnote.
    const typed = (cells[column] ?? "").replace(/(?: each|[*†‡]{1,3})$/i, "");
    if (isEmptyCell(typed)) return [];
    return isNumber(typed) ? `${typed} ${isSum(`1 ${named}`) || /^[pe]p$/i.test(named) ? named : coin}` : typed;
  });
  return /^free$/i.test(sums.join()) ? "0" : sums.join(" ");
}

function readRows(
  header: GridRow | undefined,
  rows: readonly GridRow[],
  delimiter: Delimiter,
  warnings: string[],
): Listing[] {
  const columns = columnsOf(header, rows);
  const { costs, kinds, ...single } = columns;
  const used = [...Object.values(single), ...kinds, ...costs.map(({ column }) => column)];
  for (const heading of header?.cells.filter((cell, index) => cell && !used.includes(index)) ?? []) {
    warnings.push(`The column ${quoted(heading)} was left out.`);
  }
  const lastCost = costs.at(-1)?.column ?? 0;
  return rows.flatMap(({ number, cells }): Listing[] => {
    const cell = (index: number): string => (isEmptyCell(cells[index]) ? "" : (cells[index] as string));
    const isSplit = header
      ? cells.length > header.cells.length
      : isNumber(cell(lastCost)) && /^\d{3}\b/.test(cell(lastCost + 1));
    if (delimiter === "," && isSplit) {
      throw badRow(number, 'a comma splits a cell in two. Put quotes around it, as in "1,200 gp".');
    }
    const filled = cells.filter(Boolean);
    const [name, cost] = [cell(columns.name).replace(INDENT, ""), costOf(cells, columns)];
    if (filled.length === 0 || /^(?:grand |sub)?totals?:?$/i.test(name)) return [];
    if (filled.length === 1 && !cost) return [{ number, name: filled.join(), cost: "" }];
    if (!/\d/.test(cost)) {
      if (header || cost || /\d/.test(cells.join())) warnings.push(noPrice(number, filled.join(" ")));
      return [];
    }
    const level = header || isNumber(cell(columns.level)) ? cell(columns.level) : "";
    const indented = INDENT.test(cell(columns.name));
    return [
      { number, name, cost, level, indented, quantity: cell(columns.quantity), kinds: kinds.map(cell).filter(Boolean) },
    ];
  });
}

/** The columns where a list that is set beside another begins. */
function listStarts(header: GridRow | undefined, rows: readonly GridRow[], delimiter: Delimiter): number[] {
  if (header) {
    const headings = header.cells.map(fold);
    const first = headings.findIndex(Boolean);
    const costs = headings.flatMap((heading, column) => (HEADINGS.cost.test(heading) ? column : []));
    // Each list repeats the first heading, or has a heading of its own before a repeated cost heading.
    const repeats = headings.flatMap((heading, column) =>
      column > first && heading === headings[first] ? column : [],
    );
    if (repeats.length > 0) return repeats;
    const [cost = 0, ...others] = costs;
    return others
      .filter((column) => headings[column] === headings[cost] && column > cost + 1)
      .map((column) => column - cost + first);
  }
  // In a spreadsheet, a word and a bare number after the cost are the item's kind and level.
  const isCost = delimiter === "|" && !rows.some((row) => row.cells.some(isSum)) ? isNumber : isSum;
  const cells = rows.find((row) => row.cells.some(isCost))?.cells ?? [];
  const isName = (cell = ""): boolean => /^\p{L}/u.test(cell);
  return cells.flatMap((cell, column) =>
    column > 1 && isName(cell) && isCost(cells[column + 1] ?? "") && cells.slice(0, column).some(isCost) ? column : [],
  );
}

/** Reads a spreadsheet or a Markdown table. Each header in it starts another list. */
export function listingsOfGrid(grid: readonly GridRow[], delimiter: Delimiter, warnings: string[]): Listing[] {
  const headers = grid.flatMap((row, index) => (isHeader(row.cells) ? index : []));
  const lists = headers.map((at, index) => ({ header: grid[at], rows: grid.slice(at + 1, headers[index + 1]) }));
  return (headers.length > 0 ? lists : [{ header: undefined, rows: grid }]).flatMap(({ header, rows }) => {
    // Of a header in two rows, the lower names the columns.
    if (rows.length === 0) return [];
    const starts = listStarts(header, rows, delimiter);
    return [0, ...starts].flatMap((from, index) => {
      const [part] = columnsBetween(header ? [header] : [], from, starts[index]);
      return readRows(part, columnsBetween(rows, from, starts[index]), delimiter, warnings);
    });
  });
}
