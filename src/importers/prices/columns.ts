import { fold } from "../../engine/names.ts";
import { quoted } from "../../engine/words.ts";
import type { Account } from "../account.ts";
import {
  badRow,
  columnName,
  columnsBetween,
  type Delimiter,
  filledColumns,
  fullestColumn,
  type GridRow,
  isEmptyCell,
} from "../documents/grid.ts";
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

/** The index of each column that is read, or -1. */
interface Columns extends Record<"name" | "quantity" | "bundle" | "level" | "coin", number> {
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
function isBundleColumn(heading: string, account: Account): boolean {
  const isLikely = fold(heading) === "amount";
  const text = `The column ${quoted(heading)} is read as how many ${isLikely ? "the cost buys" : "are in stock, so each cost is for one"}.`;
  const question = { word: heading, label: `What does ${quoted(heading)} count?`, text, choices: ["bundle", "stock"] };
  return account.ask(question, isLikely ? "bundle" : "stock") === "bundle";
}

function columnsOf(header: GridRow | undefined, rows: readonly GridRow[], account: Account): Columns {
  const headings = header?.cells.map(fold) ?? [];
  const all = (pattern: RegExp): number[] => headings.flatMap((heading, index) => (pattern.test(heading) ? index : []));
  const first = (pattern: RegExp): number => all(pattern)[0] ?? -1;
  const name =
    first(HEADINGS.name) >= 0
      ? first(HEADINGS.name)
      : fullestColumn(rows, (cell) => cell !== "" && !isNumber(cell) && !isSumOfAnyCoin(cell) && !isSum(cell));
  if (!header) {
    const isCost = [isSum, isForeignSum].find((fits) => rows.some(({ cells }) => cells.some(fits))) ?? isNumber;
    const column = fullestColumn(rows, isCost);
    const isPricedTwice = rows.some(({ cells }) => isForeignSum(cells[column + 1] ?? ""));
    return {
      name,
      costs: [{ column, coin: "" }],
      quantity: -1,
      bundle: -1,
      kinds: isPricedTwice ? [] : [column + 1],
      level: column + 2,
      coin: -1,
    };
  }
  const unitCosts = all(HEADINGS.cost).filter((column) => !all(HEADINGS.total).includes(column));
  const costs = (unitCosts.length > 0 ? unitCosts : all(HEADINGS.total))
    .map((column) => ({ column, coin: coinOf(header.cells[column]) }))
    .filter(
      ({ coin }, index, list) =>
        index === 0 || (coin && list[0]?.coin && list.findIndex((other) => other.coin === coin) === index),
    );
  const quantity = unitCosts.length > 0 ? -1 : first(HEADINGS.quantity);
  const counts = first(HEADINGS.quantity);
  const isCostOfOne = first(HEADINGS.total) >= 0 || /unit|each|per/.test(headings[costs[0]?.column ?? -1] ?? "");
  const mayBeBundles =
    !isCostOfOne && headings[counts] !== "#" && rows.some(({ cells }) => !/^(?:1|[-–—]|)$/.test(cells[counts] ?? ""));
  const bundle = mayBeBundles && isBundleColumn(header.cells[counts] ?? "", account) ? counts : first(HEADINGS.bundle);
  const kinds = all(HEADINGS.kind).filter((column) => column !== name);
  return { name, costs, quantity, bundle, kinds, level: first(HEADINGS.level), coin: first(HEADINGS.coin) };
}

/** `isCurrency` says that the column of coins is not a "Unit" column, which may hold "bottle". */
function costOf(cells: readonly string[], columns: Columns, isCurrency: boolean): string {
  const named = cells[columns.coin] ?? "";
  const sums = columns.costs.flatMap(({ column, coin }) => {
    // An asterisk or a dagger points to a footnote.
    const typed = (cells[column] ?? "").replace(/(?: each|[*†‡]{1,3})$/i, "");
    if (isEmptyCell(typed)) return [];
    return isNumber(typed)
      ? `${typed} ${isSumOfAnyCoin(`1 ${named}`) && (isCurrency || isSum(`1 ${named}`)) ? named : coin}`.trim()
      : typed;
  });
  return /^free$/i.test(sums.join()) ? "0" : sums.join(" ");
}

function readRows(
  header: GridRow | undefined,
  rows: readonly GridRow[],
  delimiter: Delimiter,
  account: Account,
): Listing[] {
  const columns = columnsOf(header, rows, account);
  const { costs, kinds, ...single } = columns;
  const used = [...Object.values(single), ...kinds, ...costs.map(({ column }) => column)];
  account
    .track(filledColumns(header, rows), columnName, (names) => `Columns left out: ${names}.`)
    .take(({ index, heading }) => used.includes(index) || HEADINGS.quantity.test(fold(heading)));
  const isCurrency = fold(header?.cells[columns.coin] ?? "") !== "unit";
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
    const [name, cost] = [cell(columns.name).replace(INDENT, ""), costOf(cells, columns, isCurrency)];
    if (filled.length === 0 || /^(?:grand |sub)?totals?:?$/i.test(name)) return [];
    if (filled.length === 1 && !cost) return [{ number, name: filled.join(), cost: "" }];
    if (!/\d/.test(cost)) {
      // A first row with no number in it is a header in words that we don't know.
      if (!header && number === rows[0]?.number && !/\d/.test(cells.join())) return [];
      if (header || cost || /\d/.test(cells.join())) account.warn(noPrice(number, filled.join(" ")));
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
export function listingsOfGrid(grid: readonly GridRow[], delimiter: Delimiter, account: Account): Listing[] {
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
      return readRows(part, columnsBetween(rows, from, starts[index]), delimiter, account);
    });
  });
}
