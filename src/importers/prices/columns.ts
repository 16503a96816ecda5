import { fold } from "../../engine/names.ts";
import { quoted } from "../../engine/words.ts";
import {
  badRow,
  cellAt,
  cellsIn,
  columnName,
  columnsBetween,
  filledColumns,
  fullestColumn,
  type GridRow,
  isEmptyCell,
  isTotal,
} from "../documents/cells.ts";
import type { Delimiter } from "../documents/grid.ts";
import type { Reporter } from "../report.ts";
import { isSumOfAnyCoin } from "./coins.ts";
import { INDENT, isSum, type Listing, noPrice, saysEach } from "./lines.ts";

// Headings are matched folded.
const HEADINGS = {
  name: /^(?:name|items?|itemname|goods?|gear|equipment|weapons?|armou?r|article|product|services?)$/,
  cost: /^(?:(?:unit|base|item|market|buy|purchase|list|standard|typical|average)?(?:cost|price|value).{0,14}|[gsc]p|gold|silver|copper|pay|fee|wages?)$/,
  total: /^(?:total(?:cost|price|value)?|(?:cost|price)total)(?:\(.{0,8}\))?$/,
  quantity: /^(?:quantity|qty\.?|amount|count|number|#)$/,
  bundle: /^(?:bundle|pack|batch|lot)(?:size|of)?$|^(?:per|soldin|pieces)$/,
  kind: /^(?:item)?(?:kind|type|category)$/,
  level: /^(?:(?:item)?level|lvl?\.?)$/,
  coin: /^(?:currency|coin|unit)$/,
};

/** The index of each column that is read. */
interface Columns extends Partial<Record<"name" | "quantity" | "bundle" | "level" | "coin", number>> {
  /** Several columns are one price if each is of another coin. */
  readonly costs: readonly { column: number; coin: string }[];
  readonly kinds: readonly number[];
}

export const isNumber = (cell: string): boolean => /^-?[\d.,' ]{1,20}$/.test(cell);

export const isForeignSum = (cell: string): boolean => isSumOfAnyCoin(cell);

export function isHeader(cells: readonly string[]): boolean {
  if (cells.filter(Boolean).length < 2 || cells.some((cell) => isNumber(cell) || isSum(cell))) return false;
  return cells.some((cell) => HEADINGS.cost.test(fold(cell)) || HEADINGS.total.test(fold(cell)));
}

/** Bare numbers under "Value" may be anything, such as settings or scores, unless another heading speaks of goods. */
export function mayNotBeGoods([header, ...rows]: readonly GridRow[]): boolean {
  const headings = header?.cells.map(fold) ?? [];
  const known = headings.filter((heading) => HEADINGS.name.test(heading) || HEADINGS.cost.test(heading));
  return known.join() === "value" && !rows.some(({ cells }) => cells.some((cell) => isSum(cell) || isForeignSum(cell)));
}

/** The coin that a heading names, as "Cost (sp)" and "Price (crowns)" do. */
function coinOf(heading = ""): string {
  const own = /\b[gscpe]p\b|[gscpe]p\)?$|gold|silver|copper/i.exec(heading)?.[0].replace(")", "");
  return (
    own?.toLowerCase() ??
    /\((?:in )?(?!each|base|buy|sell|new|used|avg)(\p{L}{1,12}|\p{Sc})\)$/iu.exec(heading)?.[1] ??
    ""
  );
}

/** Beside a plain cost, a column of quantities is either how many that cost buys or how many are in stock. */
function isBundleColumn(heading: string, reporter: Reporter): boolean {
  const isLikely = fold(heading) === "amount";
  const text = `The column ${quoted(heading)} is read as how many ${isLikely ? "the cost buys" : "are in stock, so each cost is for one"}.`;
  const question = { word: heading, label: `What does ${quoted(heading)} count?`, text, choices: ["bundle", "stock"] };
  return reporter.ask(question, isLikely ? "bundle" : "stock") === "bundle";
}

/** The column that has the most words. */
function guessNameColumn(rows: readonly GridRow[]): number {
  return fullestColumn(rows, (cell) => cell !== "" && !isNumber(cell) && !isForeignSum(cell) && !isSum(cell));
}

/** Without a header, the two columns after the cost are the kind and the level. */
function guessColumns(rows: readonly GridRow[]): Columns {
  const isCost = [isSum, isForeignSum].find((fits) => rows.some(({ cells }) => cells.some(fits))) ?? isNumber;
  const column = fullestColumn(rows, isCost);
  const isPricedTwice = rows.some((row) => isForeignSum(cellAt(row, column + 1)));
  const kinds = isPricedTwice ? [] : [column + 1];
  return { name: guessNameColumn(rows), costs: [{ column, coin: "" }], kinds, level: column + 2 };
}

function columnsOf(header: GridRow, rows: readonly GridRow[], reporter: Reporter): Columns {
  const headings = header.cells.map(fold);
  const all = (pattern: RegExp): number[] => headings.flatMap((heading, index) => (pattern.test(heading) ? index : []));
  const [name = guessNameColumn(rows)] = all(HEADINGS.name);
  const totals = all(HEADINGS.total);
  const unitCosts = all(HEADINGS.cost).filter((column) => !totals.includes(column));
  const costs = (unitCosts.length > 0 ? unitCosts : totals)
    .map((column) => ({ column, coin: coinOf(header.cells[column]) }))
    .filter(
      ({ coin }, index, list) =>
        index === 0 || (coin && list[0]?.coin && list.findIndex((other) => other.coin === coin) === index),
    );
  const [counts] = all(HEADINGS.quantity);
  const isCostOfOne = totals.length > 0 || /unit|each|per/.test(headings[costs[0]?.column ?? -1] ?? "");
  const countsBundles =
    counts !== undefined &&
    !isCostOfOne &&
    headings[counts] !== "#" &&
    cellsIn(rows, counts).some((cell) => cell !== "1") &&
    isBundleColumn(cellAt(header, counts), reporter);
  return {
    name,
    costs,
    quantity: unitCosts.length > 0 ? undefined : counts,
    bundle: countsBundles ? counts : all(HEADINGS.bundle)[0],
    kinds: all(HEADINGS.kind).filter((column) => column !== name),
    level: all(HEADINGS.level)[0],
    coin: all(HEADINGS.coin)[0],
  };
}

/** A row's cost as one text, such as "3 gp 5 sp". */
function costOf(header: GridRow | undefined, row: GridRow, columns: Columns): string {
  const unit = cellAt(row, columns.coin);
  // A "Unit" column may hold "bottle", so only a known coin counts there.
  const isCoin = (): boolean =>
    isForeignSum(`1 ${unit}`) && (fold(header ? cellAt(header, columns.coin) : "") !== "unit" || isSum(`1 ${unit}`));
  const sums = columns.costs.flatMap(({ column, coin }) => {
    // An asterisk or a dagger points to a footnote.
    const typed = cellAt(row, column).replace(/(?: each|[*†‡]{1,3})$/i, "");
    if (isEmptyCell(typed)) return [];
    return isNumber(typed) ? `${typed} ${isCoin() ? unit : coin}`.trim() : typed;
  });
  return /^free$/i.test(sums.join()) ? "0" : sums.join(" ");
}

function readRows(
  header: GridRow | undefined,
  rows: readonly GridRow[],
  delimiter: Delimiter,
  reporter: Reporter,
): Listing[] {
  const columns = header ? columnsOf(header, rows, reporter) : guessColumns(rows);
  const { costs, kinds, ...single } = columns;
  const used = [...Object.values(single), ...kinds, ...costs.map(({ column }) => column)];
  reporter
    .track(filledColumns(header, rows), columnName, (names) => `Columns left out: ${names}.`)
    .take(({ index, heading }) => used.includes(index) || HEADINGS.quantity.test(fold(heading)));
  const lastCost = costs.at(-1)?.column ?? 0;
  return rows.flatMap((row): Listing[] => {
    const { number, cells } = row;
    const cell = (column: number | undefined): string => cellAt(row, column);
    const isSplit = header
      ? cells.length > header.cells.length
      : isNumber(cell(lastCost)) && /^\d{3}\b/.test(cell(lastCost + 1));
    if (delimiter === "," && isSplit) {
      throw badRow(number, 'a comma splits a cell in two. Put quotes around it, as in "1,200 gp".');
    }
    const filled = cells.filter(Boolean);
    const [name, cost] = [cell(columns.name).replace(INDENT, ""), costOf(header, row, columns)];
    if (filled.length === 0 || isTotal(name)) return [];
    if (filled.length === 1 && !cost) return [{ number, name: filled.join(), cost: "" }];
    if (!/\d/.test(cost)) {
      // A first row with no number in it is a header in words that we don't know.
      if (!header && number === rows[0]?.number && !/\d/.test(cells.join())) return [];
      if (header || cost || /\d/.test(cells.join())) reporter.warn(noPrice(number, filled.join(" ")));
      return [];
    }
    const level = header || isNumber(cell(columns.level)) ? cell(columns.level) : "";
    const indented = INDENT.test(cell(columns.name));
    return [
      {
        number,
        name,
        cost,
        level,
        indented,
        isEach: saysEach(cell(lastCost)),
        quantity: cell(columns.quantity),
        bundle: cell(columns.bundle),
        kinds: kinds.map(cell).filter(Boolean),
      },
    ];
  });
}

/** Where lists stand side by side: the columns at which the second and later ones begin. */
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
export function listingsOfGrid(grid: readonly GridRow[], delimiter: Delimiter, reporter: Reporter): Listing[] {
  const headers = grid.flatMap((row, index) => (isHeader(row.cells) ? index : []));
  const lists = headers.map((at, index) => ({ header: grid[at], rows: grid.slice(at + 1, headers[index + 1]) }));
  // Above the first header there are only titles, unless they have prices.
  const above = grid.slice(0, headers[0]);
  const isList = headers.length === 0 || above.some(({ cells }) => cells.some(isSum));
  return [...(isList ? [{ header: undefined, rows: above }] : []), ...lists].flatMap(({ header, rows }) => {
    // Of a header in two rows, the lower names the columns.
    if (rows.length === 0) return [];
    const starts = listStarts(header, rows, delimiter);
    return [0, ...starts].flatMap((from, index) => {
      const [part] = columnsBetween(header ? [header] : [], from, starts[index]);
      return readRows(part, columnsBetween(rows, from, starts[index]), delimiter, reporter);
    });
  });
}
