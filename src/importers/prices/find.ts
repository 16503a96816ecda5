import { quoted } from "../../engine/words.ts";
import type { GridRow } from "../documents/cells.ts";
import { delimiterOf, gridOf } from "../documents/grid.ts";
import { BULLET, type Section, sectionsOf } from "../documents/sections.ts";
import type { Reporter } from "../report.ts";
import { isSumOfAnyCoin, statedCoinIn } from "./coins.ts";
import { isForeignSum, isHeader, isNumber, listingsOfGrid, mayNotBeGoods } from "./columns.ts";
import { isSum, type Listing, listingsOfLines, splitLine, startsWithSum } from "./lines.ts";

function listingsOfText({ lines, firstLine }: Section, reporter: Reporter): Listing[] {
  const priced = (line: string): boolean => splitLine(line).length > 0;
  const headed = delimiterOf(lines, isHeader);
  const delimiter =
    headed ??
    delimiterOf(lines, (cells) => cells.some((cell) => isSum(cell) || isNumber(cell) || isForeignSum(cell)), priced);
  // In "Rope, silk, 1,200 gp" the commas don't separate columns.
  const isTyped =
    delimiter === "," && lines.every((line) => !line.includes(",") || (priced(line) && !line.includes('"')));
  if (!delimiter || (!headed && (isTyped || lines.some((line) => BULLET.test(line))))) {
    return listingsOfLines(lines, firstLine, reporter);
  }
  return listingsOfGrid(gridOf(lines, delimiter, firstLine), delimiter, reporter);
}

/** Some pages leave a table's headings empty, and give each name a bare number. */
function isBarePriceTable(grid: readonly GridRow[], firstLine: number): boolean {
  return grid.every(
    ({ number, cells: [name = "", cost = ""] }) => number > firstLine && !isNumber(name) && isNumber(cost),
  );
}

/** Reads a Markdown table, if it has prices. */
function listingsOfTable(table: Section, page: readonly Section[], reporter: Reporter): Listing[] {
  const { title, lines, firstLine } = table;
  const grid = gridOf(lines, "|", firstLine);
  if (mayNotBeGoods(grid)) {
    const isOnlyTable = page.filter((each) => each.isMarkdownTable).length === 1;
    const word = `table at row ${firstLine}`;
    const text = `The ${word} may not list goods, and was ${isOnlyTable ? "read as prices" : "left out"}: ${quoted(lines[0] ?? "")}.`;
    const question = { word, label: `Does the ${word} list goods?`, text, choices: ["yes", "no"] };
    if (reporter.ask(question, isOnlyTable ? "yes" : "no") === "no") return [];
  }
  const hasPrices =
    page.length === 1 ||
    isBarePriceTable(grid, firstLine) ||
    grid.some(({ cells }) => isHeader(cells) || cells.some(isSum)) ||
    grid.slice(1).every(({ cells }) => cells.some((cell) => isSumOfAnyCoin(cell, true))) ||
    grid.filter(({ cells }) => cells.some(startsWithSum)).length * 2 >= grid.length ||
    (/\bprices?\b/i.test(title) && grid.some(({ cells }) => isNumber(cells[1] ?? "")));
  return hasPrices ? listingsOfGrid(grid, "|", reporter) : [];
}

/** Of the text between a page's tables, only the lists of prices are read. */
function listingsInProse({ lines, firstLine }: Section, reporter: Reporter): Listing[] {
  const isEntry = (line: string): boolean =>
    BULLET.test(line) ||
    /^\d+\. /.test(line) ||
    (line.length <= 50 && !line.endsWith(".") && splitLine(line).length > 0);
  const entries = lines.map((line) => (isEntry(line) ? line : ""));
  const costs = entries.filter(Boolean).map((line) => splitLine(line)[0]?.cost ?? "");
  // Among prose, "Armour class = 10" is not a price.
  const isList = costs.some((cost) => cost && !isNumber(cost)) || (costs.length > 1 && costs.every(Boolean));
  return isList ? listingsOfLines(entries, firstLine, reporter) : [];
}

/** For each line, the coin of a bare number: the one that was last stated above it, or else the first that is stated. */
function coinsByLine(prose: readonly string[], reporter: Reporter): (string | undefined)[] {
  const stated = prose.map(statedCoinIn);
  let coin = stated.find(Boolean);
  if (!coin && prose.some((line) => /(?<!\d ?)\b(?:silver|copper|[sc]p)\b/i.test(line) && !line.includes("|"))) {
    const text = "The list speaks of silver or copper, but doesn't say which coin a bare number is. It is read as gp.";
    coin = reporter.ask(
      { word: "bare numbers", label: "Which coin is a bare number?", text, choices: ["gp", "sp", "cp"] },
      "gp",
    );
  }
  return stated.map((each) => {
    coin = each ?? coin;
    return coin;
  });
}

/** Every price and every subheading in a file or a paste. */
export function findListings(lines: readonly string[], reporter: Reporter): Listing[] {
  const sections = sectionsOf(lines);
  const listingsOfOther = sections.some(({ isMarkdownTable }) => isMarkdownTable) ? listingsInProse : listingsOfText;
  const lists = sections
    .map((section) => ({
      title: section.title,
      found: section.isMarkdownTable
        ? listingsOfTable(section, sections, reporter)
        : listingsOfOther(section, reporter),
    }))
    .filter(({ found }) => found.length > 0);
  // A table that goes on under the same title, as after the end of a page, keeps its last subheading.
  const listings = lists.flatMap(({ title, found }, index) =>
    title && title === lists[index - 1]?.title ? found : [{ number: 0, name: title, cost: "" }, ...found],
  );
  if (!listings.some(({ cost }) => isNumber(cost))) return listings;
  const priced = new Set(listings.flatMap(({ number, cost }) => (cost ? number : [])));
  const prose = lines.map((line, index) => (priced.has(index + 1) ? "" : line));
  const coins = coinsByLine(prose, reporter);
  return listings.map((listing) => ({ ...listing, coin: coins[listing.number - 1] }));
}
