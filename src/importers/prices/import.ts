import * as z from "zod";
import { integer, name as nameField } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { readJson } from "../../engine/input/json.ts";
import { choicesAt } from "../../engine/input/schemas.ts";
import { LIMITS } from "../../engine/limits.ts";
import { findNamed, fold } from "../../engine/names.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { formatMoney, readMoney } from "../../engine/sheet/money.ts";
import { listed, quoted } from "../../engine/words.ts";
import { findRuleset, RULESETS } from "../../rules/index.ts";
import type { GridRow } from "../documents/grid.ts";
import { delimiterOf, gridOf, linesOf, notATable, tooMany } from "../documents/grid.ts";
import { BULLET, type Section, sectionsOf } from "../documents/sections.ts";
import { describeJson, isJson } from "../identify.ts";
import { briefly } from "../text.ts";
import { isHeader, isNumber, listingsOfGrid } from "./columns.ts";
import { isSum, type Listing, listingsOfLines, splitLine } from "./lines.ts";
import { withSubheadings } from "./subheadings.ts";

export interface PriceRow {
  name: string;
  cost: string;
  kind?: string;
  level?: number;
}

export interface PriceImport {
  readonly rows: PriceRow[];
  readonly warnings: string[];
}

const checked = z.strictObject({ name: nameField, level: integer(0, 100).optional() });

function kindsOf(rulesets: readonly Ruleset[]): string[] {
  return [...new Set(rulesets.flatMap(({ fields }) => (fields.items ? choicesAt(fields.items, [0, "kind"]) : [])))];
}

/** Ways in which a list says that an item is not magic. */
const MUNDANE = /^(?:mundane|ordinary|no[nt]magic|(?:adventuring)?(?:gear|equipment)$)/;

/** An item with a level is magic, unless the list says otherwise. */
function kindOf(
  typed: readonly string[],
  level: number | undefined,
  kinds: readonly string[],
  warnings: string[],
): string | undefined {
  // Only Town & Road reads levels, and there a level without a kind means magic.
  if (typed.some((kind) => MUNDANE.test(fold(kind)))) return level ? findNamed(kinds, "mundane") : undefined;
  const spelt = typed.map((kind) => (/^magic/i.test(kind) ? "magic" : /^alchem/i.test(kind) ? "alchemy" : kind));
  const known = spelt.map((kind) => findNamed(kinds, kind)).find(Boolean);
  if (known) return known;
  if (level && kinds.includes("magic")) return "magic";
  for (const kind of typed)
    warnings.push(`The kind ${quoted(kind)} was left out: an item's kind is ${listed(kinds, "or")}.`);
  return undefined;
}

/** The row, or why the listing can't be one. */
function rowOf(listing: Listing, kinds: readonly string[], warnings: string[]): PriceRow | string {
  const total = readMoney(listing.cost);
  if (total instanceof Refusal) return total.detail;
  if (total < 0) return "The cost is negative.";
  const quantity = Number(listing.quantity?.replace(/[x×,]/gi, "") || 1);
  if (!Number.isInteger(quantity) || quantity < 1) return `${quoted(listing.quantity ?? "")} is not a quantity.`;
  const fields = read(checked, { name: listing.name, level: listing.level?.replace(/^l\w* ?|\+$/gi, "") || undefined });
  if (fields instanceof Refusal) return fields.detail;
  const { name, level } = fields;
  const cost = formatMoney(Math.ceil(total / quantity));
  if (total % quantity !== 0) warnings.push(`The cost of one ${quoted(name)} is rounded up to ${cost}.`);
  const kind = kindOf(listing.kinds ?? [], level, kinds, warnings);
  return { name, cost, ...(kind && { kind }), ...(level !== undefined && { level }) };
}

function listingsOfText({ lines, firstLine }: Section, warnings: string[]): Listing[] {
  const priced = (line: string): boolean => splitLine(line).length > 0;
  const headed = delimiterOf(lines, isHeader);
  const delimiter =
    headed ?? delimiterOf(lines, (cells) => cells.some((cell) => isSum(cell) || isNumber(cell)), priced);
  // In "Rope, silk, 1,200 gp" the commas part no columns.
  const isTyped =
    delimiter === "," && lines.every((line) => !line.includes(",") || (priced(line) && !line.includes('"')));
  if (!delimiter || (!headed && (isTyped || lines.some((line) => BULLET.test(line))))) {
    return listingsOfLines(lines, firstLine, warnings);
  }
  return listingsOfGrid(gridOf(lines, delimiter, firstLine), delimiter, warnings);
}

/** Some pages leave a table's headings empty, and give each name a bare number. */
function isBarePriceTable(grid: readonly GridRow[], firstLine: number): boolean {
  return grid.every(
    ({ number, cells: [name = "", cost = ""] }) => number > firstLine && !isNumber(name) && isNumber(cost),
  );
}

/** On a page with tables, only those with prices and the bulleted lists are read, and not the prose. */
function listingsOf(sections: readonly Section[], warnings: string[]): Listing[] {
  const hasTables = sections.some(({ isMarkdownTable }) => isMarkdownTable);
  return sections.flatMap((section) => {
    const { title, lines, firstLine, isMarkdownTable } = section;
    const heading = { number: firstLine, name: title, cost: "" };
    if (isMarkdownTable) {
      const grid = gridOf(lines, "|", firstLine);
      const hasPrices =
        sections.length === 1 ||
        isBarePriceTable(grid, firstLine) ||
        grid.some(({ cells }) => isHeader(cells) || cells.some(isSum));
      return hasPrices ? [heading, ...listingsOfGrid(grid, "|", warnings)] : [];
    }
    if (!hasTables) return [heading, ...listingsOfText(section, warnings)];
    const bullets = lines.map((line) => (BULLET.test(line) || /^\d+\. /.test(line) ? line : ""));
    const hasPrices = bullets.some((line) => splitLine(line).length > 0);
    return hasPrices ? [heading, ...listingsOfLines(bullets, firstLine, warnings)] : [];
  });
}

/** Reads a price list for the house rule `prices`. With `ruleset`, only that one's kinds of item are kept. */
export function importPrices(text: string, { ruleset }: { ruleset?: string } = {}): PriceImport | Refusal {
  return orRefusal(() => {
    const kinds = kindsOf(ruleset ? [orThrow(findRuleset(ruleset))] : RULESETS);
    if (isJson(text)) throw notATable(describeJson(readJson(text)) ?? "JSON");
    const warnings: string[] = [];
    const listings = withSubheadings(listingsOf(sectionsOf(linesOf(text, warnings)), warnings));
    if (listings.length > LIMITS.prices) throw tooMany("prices", LIMITS.prices);
    const rows = new Map<string, PriceRow>();
    const faults: string[] = [];
    for (const listing of listings) {
      const row = rowOf(listing, kinds, warnings);
      const twin = rows.get(fold(listing.name));
      const leftOut = `${quoted(listing.name)} in row ${listing.number} was left out.`;
      if (typeof row === "string") faults.push(`${leftOut} ${row}`);
      else if (!twin) rows.set(fold(row.name), row);
      else if (twin.cost !== row.cost || twin.kind !== row.kind || twin.level !== row.level) {
        faults.push(`${leftOut} It is listed again, differently. Give each its own name.`);
      }
    }
    if (rows.size === 0)
      return malformed("bad-table", `No price was found. ${faults[0] ?? 'Write each line like "Rope 1 gp".'}`);
    return { rows: [...rows.values()], warnings: briefly([...faults, ...warnings]) };
  });
}
