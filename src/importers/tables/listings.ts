import { fold } from "../../engine/names.ts";
import { quoted } from "../../engine/words.ts";
import { singleSpaced } from "../text.ts";
import { badRow, type Delimiter, delimiterOf, fullestColumn, type GridRow, gridOf, unmarked } from "./grid.ts";

/** A line of a price list, as typed. */
export interface Listing {
  readonly number: number;
  readonly name: string;
  readonly cost: string;
  readonly kind?: string;
  readonly level?: string;
}

const COIN = String.raw`(?:[gsc]ps?|gold|silver|copper|[gsc])(?: (?:piece|coin)s?)?\.?`;
const SUM = String.raw`(?:\d{1,3}(?:[,.']\d{3}){1,2}|\d{1,9})(?:[.,]\d{1,2})? ?${COIN}`;
const PRICED = new RegExp(
  String.raw`(?<![\p{L}\d]|\d[.'–-])\(?(${SUM}(?:,? ?(?:and )?${SUM}){0,2})\)?(?: each)?$`,
  "iu",
);
const BARE = /(?:[:=]| [-–—]|\.\.) ?(\d[\d,.]{0,12})$/;
// Headings are matched folded.
const HEADINGS = {
  name: /^(?:name|items?|itemname|goods?|gear|equipment|weapons?|armou?r|article|product)$/,
  cost: /^(?:(?:unit|base|item)?(?:cost|price|value).{0,14}|[gsc]p|gold|silver|copper)$/,
  kind: /^(?:kind|type|category)$/,
  level: /^(?:(?:item)?level|lvl?\.?)$/,
};

const isCostHeading = (cell: string): boolean => HEADINGS.cost.test(fold(cell));
const isNumber = (cell: string): boolean => /^-?[\d.,' ]{1,20}$/.test(cell);
const isSum = (cell: string): boolean => cell.length <= 60 && PRICED.exec(cell)?.index === 0;
const isHeader = (cells: readonly string[]): boolean =>
  cells.filter(Boolean).length >= 2 &&
  cells.some(isCostHeading) &&
  !cells.some((cell) => isNumber(cell) || isSum(cell));

function noPrice(number: number, text: string): string {
  return `Row ${number} has no price, and was left out: ${quoted(text)}.`;
}

/** "Rope 1 gp", "Rope: 1", "Rope, 60' ..... 1 gp" or "Rope (1 gp)". */
function splitLine(typed: string): Pick<Listing, "name" | "cost"> | undefined {
  const line = singleSpaced(unmarked(typed).replace(/(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))/g, ",")).replace(
    /^[-*•] /,
    "",
  );
  const from = Math.max(line.length - 80, 0);
  const found = PRICED.exec(line.slice(from)) ?? BARE.exec(line.slice(from));
  if (!found) return undefined;
  let end = from + found.index;
  while (end > 0 && " .…:=,;-–—".includes(line.charAt(end - 1))) end--;
  return { name: line.slice(0, end), cost: found[1] ?? "" };
}

function fromLines(lines: readonly string[], warnings: string[]): Listing[] {
  const listings: Listing[] = [];
  lines.forEach((line, index) => {
    const found = splitLine(line);
    if (found && /\d ?[gsc]p\b/i.test(found.name)) {
      throw badRow(index + 1, "there are two prices. Give each item a line of its own.");
    }
    if (
      found &&
      / \d{1,3}$/.test(found.name) &&
      line.includes(`${found.name.slice(-1)} ${found.cost}`) &&
      /^\d{3}(?![\d,])/.test(found.cost)
    ) {
      warnings.push(
        `Row ${index + 1} was read as ${quoted(found.name)} at ${found.cost}. Write thousands as in 1,200.`,
      );
    }
    if (found) listings.push({ number: index + 1, ...found });
    else if (line.trim() && (listings.length > 0 || /\d/.test(line))) warnings.push(noPrice(index + 1, line.trim()));
  });
  return listings;
}

function fromGrid(grid: readonly GridRow[], delimiter: Delimiter, warnings: string[]): Listing[] {
  // Of a header in two rows, the lower names the columns.
  const header = grid.find(({ cells }, index) => isHeader(cells) && !isHeader(grid[index + 1]?.cells ?? []));
  const headings = header?.cells.map(fold) ?? [];
  const rows = grid.filter(({ number, cells }) => number > (header?.number ?? 0) && !isHeader(cells));
  const column = (pattern: RegExp): number => headings.findIndex((heading) => pattern.test(heading));
  const coinOf = (index: number): string => /[gsc]p\b|gold|silver|copper/.exec(headings[index] ?? "")?.[0] ?? "gp";
  const priced = headings.flatMap((heading, index) => (HEADINGS.cost.test(heading) ? [index] : []));
  // Several columns are one price only if each is of another coin.
  const costs = priced.filter((index, nth) => priced.findIndex((other) => coinOf(other) === coinOf(index)) === nth);
  if (!header) costs.push(fullestColumn(rows, rows.some(({ cells }) => cells.some(isSum)) ? isSum : isNumber));
  const named = column(HEADINGS.name);
  const name = named >= 0 ? named : fullestColumn(rows, (cell) => cell !== "" && !isNumber(cell) && !isSum(cell));
  const after = Math.max(...costs) + 1;
  const [kind, level] = header ? [column(HEADINGS.kind), column(HEADINGS.level)] : [after, after + 1];
  const unit = column(/^(?:currency|coin|unit)$/);
  const unused = header?.cells.filter((cell, index) => cell && ![name, kind, level, unit, ...costs].includes(index));
  for (const heading of unused ?? []) warnings.push(`The column ${quoted(heading)} was left out.`);

  return rows.flatMap(({ number, cells }) => {
    const cell = (index: number): string => (/^[-–—]$/.test(cells[index] ?? "") ? "" : (cells[index] ?? ""));
    const spilt = header ? cells.length > headings.length : isNumber(cell(after - 1)) && /^\d{3}\b/.test(cell(after));
    if (delimiter === "," && spilt) {
      throw badRow(number, 'a comma splits a cell in two. Put quotes around it, as in "1,200 gp".');
    }
    const coin = (index: number): string => (isSum(`1 ${cell(unit)}`) ? cell(unit) : coinOf(index));
    const sums = costs
      .filter(cell)
      .map((index) => (isNumber(cell(index)) ? `${cell(index)} ${coin(index)}` : cell(index)));
    const cost = /^free$/i.test(sums.join()) ? "0" : sums.join(" ");
    if (/^(?:grand |sub)?totals?:?$/i.test(cell(name))) return [];
    if (/\d/.test(cost)) {
      return [
        { number, name: cell(name), cost, kind: cell(kind), level: header || isNumber(cell(level)) ? cell(level) : "" },
      ];
    }
    if (header || cost || /\d/.test(cells.join())) warnings.push(noPrice(number, cells.filter(Boolean).join(" ")));
    return [];
  });
}

export function listingsOf(lines: readonly string[], warnings: string[]): Listing[] {
  const priced = (line: string): boolean => splitLine(line) !== undefined;
  const headed = delimiterOf(lines, isHeader);
  const delimiter =
    headed ?? delimiterOf(lines, (cells) => cells.some((cell) => isSum(cell) || isNumber(cell)), priced);
  // In "Rope, silk, 1,200 gp" the commas part no columns.
  const typed =
    !headed && delimiter === "," && lines.every((line) => !line.includes(",") || (priced(line) && !line.includes('"')));
  return delimiter && !typed ? fromGrid(gridOf(lines, delimiter), delimiter, warnings) : fromLines(lines, warnings);
}
