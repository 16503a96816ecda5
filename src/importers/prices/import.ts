import { dequal } from "dequal";
import * as z from "zod";
import { integer, name as nameField } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { readJson } from "../../engine/input/json.ts";
import { choicesAt } from "../../engine/input/schemas.ts";
import { LIMITS } from "../../engine/limits.ts";
import { findNamed, fold } from "../../engine/names.ts";
import { malformed, orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { bundleIn, isRations, rationsIn } from "../../engine/sheet/items.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { listed, quoted } from "../../engine/words.ts";
import { findRuleset, RULESETS } from "../../rules/index.ts";
import { Account, type Report, someOf, type Words } from "../account.ts";
import type { GridRow } from "../documents/grid.ts";
import { delimiterOf, gridOf, linesOf, notATable, tooMany } from "../documents/grid.ts";
import { BULLET, type Section, sectionsOf } from "../documents/sections.ts";
import { describeJson, isJson } from "../identify.ts";
import { Exchange, isSumOfAnyCoin, standardIn } from "./coins.ts";
import { isForeignSum, isHeader, isNumber, listingsOfGrid, mayNotBeGoods } from "./columns.ts";
import { isSum, type Listing, listingsOfLines, splitLine, startsWithSum } from "./lines.ts";
import { withSubheadings } from "./subheadings.ts";

export interface PriceRow {
  name: string;
  cost: string;
  /** How many pieces the cost buys, if that is more than one. */
  bundle?: number;
  kind?: string;
  level?: number;
}

export interface PriceImport extends Report {
  readonly rows: PriceRow[];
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
  account: Account,
): string | undefined {
  // Only Town & Road reads levels, and there a level without a kind means magic.
  if (typed.some((kind) => MUNDANE.test(fold(kind)))) return level ? findNamed(kinds, "mundane") : undefined;
  const spelt = typed.map((kind) => (/^magic/i.test(kind) ? "magic" : /^alchem/i.test(kind) ? "alchemy" : kind));
  const known = spelt.map((kind) => findNamed(kinds, kind)).find(Boolean);
  if (known) return known;
  if (level && kinds.includes("magic")) return "magic";
  for (const kind of typed)
    account.warn(`The kind ${quoted(kind)} was left out: an item's kind is ${listed(kinds, "or")}.`);
  return undefined;
}

const MAX_BUNDLE = 1_000_000;

function countIn(typed = ""): number | undefined {
  const count = Number(typed.replace(/[x×,]|pcs?\.?|pieces|items|units/gi, "") || 1);
  return Number.isInteger(count) && count >= 1 && count <= MAX_BUNDLE ? count : undefined;
}

/** In "Torch (10), 1 cp each" the cost may be for one torch or for the ten. A name in the plural suggests the ten. */
function pricedName({ name, isEach }: Listing, account: Account): string {
  const bundle = isEach && bundleIn(name);
  if (!bundle) return name;
  const likely = bundle.name.endsWith("s") ? "bundle" : "piece";
  const text = `The cost of ${quoted(name)} is read as the cost of ${likely === "piece" ? "one" : `all ${bundle.size}`}.`;
  const question = {
    word: name,
    label: `What does the cost of ${quoted(name)} buy?`,
    text,
    choices: ["piece", "bundle"],
  };
  return account.ask(question, likely) === "piece" ? bundle.name : name;
}

/** The row, or why the listing can't be one. A listing in an unknown coin gives nothing. */
function rowOf(
  listing: Listing,
  kinds: readonly string[],
  exchange: Exchange,
  account: Account,
): PriceRow | string | undefined {
  const total = exchange.read(isNumber(listing.cost) ? `${listing.cost} ${listing.coin ?? "gp"}` : listing.cost);
  if (total === undefined) return undefined;
  if (total instanceof Refusal) return total.detail;
  if (total < 0) return "The cost is negative.";
  const [quantity, sold] = [countIn(listing.quantity), countIn(listing.bundle)];
  if (!quantity || !sold) return `${quoted((quantity ? listing.bundle : listing.quantity) ?? "")} is not a quantity.`;
  const fields = read(checked, {
    name: pricedName(listing, account),
    level: listing.level?.replace(/^l\w* ?|\+$/gi, "") || undefined,
  });
  if (fields instanceof Refusal) return fields.detail;
  const { name, level } = fields;
  // Pieces that cost a fraction of a copper stay together.
  const isEven = total % quantity === 0;
  const bundle = isEven ? sold : quantity;
  const kind = kindOf(listing.kinds ?? [], level, kinds, account);
  return {
    name,
    cost: formatMoney(isEven ? total / quantity : total),
    // "Rations (3)" with an amount of 3 counts them twice.
    ...(bundle > 1 && !(isRations(name) && rationsIn(name) === bundle) && { bundle }),
    ...(kind && { kind }),
    ...(level !== undefined && { level }),
  };
}

/** "Arrows (20)" becomes a bundle of 20 "Arrows", unless the list has those in another size too. */
function withBundles(rows: readonly PriceRow[]): PriceRow[] {
  const bundles = rows.map(({ name }) => bundleIn(name));
  const keys = rows.map(({ name }, index) => fold(bundles[index]?.name ?? name));
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return rows.map((row, index) => {
    const bundle = bundles[index];
    const isAlone = counts.get(keys[index] ?? "") === 1;
    return bundle && isAlone && bundle.size <= MAX_BUNDLE ? { ...row, name: bundle.name, bundle: bundle.size } : row;
  });
}

function listingsOfText({ lines, firstLine }: Section, account: Account): Listing[] {
  const priced = (line: string): boolean => splitLine(line).length > 0;
  const headed = delimiterOf(lines, isHeader);
  const delimiter =
    headed ??
    delimiterOf(lines, (cells) => cells.some((cell) => isSum(cell) || isNumber(cell) || isForeignSum(cell)), priced);
  // In "Rope, silk, 1,200 gp" the commas part no columns.
  const isTyped =
    delimiter === "," && lines.every((line) => !line.includes(",") || (priced(line) && !line.includes('"')));
  if (!delimiter || (!headed && (isTyped || lines.some((line) => BULLET.test(line))))) {
    return listingsOfLines(lines, firstLine, account);
  }
  return listingsOfGrid(gridOf(lines, delimiter, firstLine), delimiter, account);
}

/** Some pages leave a table's headings empty, and give each name a bare number. */
function isBarePriceTable(grid: readonly GridRow[], firstLine: number): boolean {
  return grid.every(
    ({ number, cells: [name = "", cost = ""] }) => number > firstLine && !isNumber(name) && isNumber(cost),
  );
}

/** On a page with tables, only those with prices and the lists of prices are read, and not the prose. */
function listingsOfSection(section: Section, sections: readonly Section[], account: Account): Listing[] {
  const { title, lines, firstLine, isMarkdownTable } = section;
  if (isMarkdownTable) {
    const grid = gridOf(lines, "|", firstLine);
    if (mayNotBeGoods(grid)) {
      const isOnlyTable = sections.filter((each) => each.isMarkdownTable).length === 1;
      const word = `table at row ${firstLine}`;
      const text = `The ${word} may not list goods, and was ${isOnlyTable ? "read as prices" : "left out"}: ${quoted(lines[0] ?? "")}.`;
      const question = { word, label: `Does the ${word} list goods?`, text, choices: ["yes", "no"] };
      if (account.ask(question, isOnlyTable ? "yes" : "no") === "no") return [];
    }
    const hasPrices =
      sections.length === 1 ||
      isBarePriceTable(grid, firstLine) ||
      grid.some(({ cells }) => isHeader(cells) || cells.some(isSum)) ||
      grid.slice(1).every(({ cells }) => cells.some((cell) => isSumOfAnyCoin(cell, true))) ||
      grid.filter(({ cells }) => cells.some(startsWithSum)).length * 2 >= grid.length ||
      (/\bprices?\b/i.test(title) && grid.some(({ cells }) => isNumber(cells[1] ?? "")));
    return hasPrices ? listingsOfGrid(grid, "|", account) : [];
  }
  if (!sections.some((each) => each.isMarkdownTable)) return listingsOfText(section, account);
  const isEntry = (line: string): boolean =>
    BULLET.test(line) ||
    /^\d+\. /.test(line) ||
    (line.length <= 50 && !line.endsWith(".") && splitLine(line).length > 0);
  const entries = lines.map((line) => (isEntry(line) ? line : ""));
  const costs = entries.filter(Boolean).map((line) => splitLine(line)[0]?.cost ?? "");
  // Among prose, "Armour class = 10" is no price.
  const isList = costs.some((cost) => cost && !isNumber(cost)) || (costs.length > 1 && costs.every(Boolean));
  return isList ? listingsOfLines(entries, firstLine, account) : [];
}

/** Every listing, with the coin of its bare number: the one that was last stated above it, or else anywhere. */
function listingsOf(lines: readonly string[], account: Account): Listing[] {
  const sections = sectionsOf(lines);
  const lists = sections
    .map((section) => ({ title: section.title, found: listingsOfSection(section, sections, account) }))
    .filter(({ found }) => found.length > 0);
  // A table that goes on under the same title, as after the end of a page, keeps its last subheading.
  const listings = lists.flatMap(({ title, found }, index) =>
    title && title === lists[index - 1]?.title ? found : [{ number: 0, name: title, cost: "" }, ...found],
  );
  if (!listings.some(({ cost }) => isNumber(cost))) return listings;
  const priced = new Set(listings.flatMap(({ number, cost }) => (cost ? number : [])));
  const prose = lines.map((line, index) => (priced.has(index + 1) ? "" : line));
  const stated = prose.map(standardIn);
  let coin = stated.find(Boolean);
  if (!coin && prose.some((line) => /(?<!\d ?)\b(?:silver|copper|[sc]p)\b/i.test(line) && !line.includes("|"))) {
    const text = "The list speaks of silver or copper, but doesn't say which coin a bare number is. It is read as gp.";
    coin = account.ask(
      { word: "bare numbers", label: "Which coin is a bare number?", text, choices: ["gp", "sp", "cp"] },
      "gp",
    );
  }
  const coins = stated.map((each) => {
    coin = each ?? coin;
    return coin;
  });
  return listings.map((listing) => ({ ...listing, coin: coins[listing.number - 1] }));
}

export interface PriceOptions {
  /** Keeps only that rule set's kinds of item, and reads its coins. */
  readonly ruleset?: string;
  /** With this, even if it is empty, a list whose coins are all unknown gives its questions and no refusal. */
  readonly words?: Words;
}

/** Reads a price list for the house rule `prices`. */
export function importPrices(text: string, { ruleset: id, words }: PriceOptions = {}): PriceImport | Refusal {
  return orRefusal(() => {
    const ruleset = id ? orThrow(findRuleset(id)) : undefined;
    const kinds = kindsOf(ruleset ? [ruleset] : RULESETS);
    if (isJson(text)) throw notATable(describeJson(readJson(text)) ?? "JSON");
    const account = new Account(words);
    const listings = withSubheadings(listingsOf(linesOf(text, account), account), account);
    if (listings.length > LIMITS.prices) throw tooMany("prices", LIMITS.prices);
    const exchange = new Exchange(account, ruleset?.otherCoins);
    const rows = new Map<string, PriceRow>();
    const faults: string[] = [];
    for (const listing of listings) {
      const row = rowOf(listing, kinds, exchange, account);
      const twin = typeof row === "object" && rows.get(fold(row.name));
      const leftOut = `${quoted(listing.name)} in row ${listing.number} was left out.`;
      if (typeof row === "string") faults.push(`${leftOut} ${row}`);
      else if (row && !twin) rows.set(fold(row.name), row);
      else if (row && !dequal({ ...row, name: "" }, { ...twin, name: "" })) {
        faults.push(`${leftOut} It is listed again, differently. Give each its own name.`);
      }
    }
    const [unknown] = exchange.unknown;
    if (rows.size === 0 && unknown === undefined) {
      return malformed("bad-table", `No price was found. ${faults[0] ?? 'Write each line like "Rope 1 gp".'}`);
    }
    if (rows.size === 0 && !words) {
      const advice = `Write the prices in gp, sp and cp, or say what each coin is worth, as in words={"${unknown}":"gp"}.`;
      return malformed(
        "unknown-coin",
        `The list has unknown coins: ${someOf([...exchange.unknown].map(quoted))}. ${advice}`,
        "words",
      );
    }
    for (const fault of faults) account.warn(fault);
    return { rows: withBundles([...rows.values()]), ...account.report() };
  });
}
