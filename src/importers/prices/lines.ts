import { quoted } from "../../engine/words.ts";
import { plainText } from "../documents/markup.ts";
import { BULLET } from "../documents/sections.ts";
import type { Reporter } from "../report.ts";
import { isSumOfAnyCoin } from "./coins.ts";

/** A line of a price list, as typed. One with an empty `cost` is a subheading. */
export interface Listing {
  readonly number: number;
  readonly name: string;
  readonly cost: string;
  /** How many the cost is the total for. */
  readonly quantity?: string;
  /** How many are sold together for the cost. */
  readonly bundle?: string;
  /** The cost is followed by "each". */
  readonly isEach?: boolean;
  /** The coin of a cost that is a bare number, if the list states one. */
  readonly coin?: string;
  /** Its cells under headings such as Kind and Category. */
  readonly kinds?: readonly string[];
  readonly level?: string;
  /** It is indented under a subheading. */
  readonly indented?: boolean;
}

const COIN = String.raw`(?:[gscpe]ps?|gold|silver|copper|platinum|electrum|[gsc])(?: (?:piece|coin)s?)?(?![\p{L}])\.?`;
const SUM = String.raw`(?:\d{1,3}(?:[,.']\d{3}){1,2}|\d{1,9})(?:[.,]\d{1,2})? ?${COIN}`;
const PRICE = new RegExp(String.raw`(?<![\p{L}\d]|\d[.,'–-])${SUM}(?:,? ?(?:and )?${SUM}){0,2}`, "giu");
const ONLY_PRICE = new RegExp(String.raw`^\(?${PRICE.source}\)?(?: each)?$`, "iu");
const EXCHANGE_RATE = new RegExp(`${SUM} ?= ?${SUM}`, "iu");
const BARE = /(?:[:=]| [-–—]|\.\.) ?(\d[\d,.]{0,12})$/;
const ENDS_IN_A_WORD = / (\d[\d,.]{0,12} ?[\p{L}\p{Sc}]{1,3}|\p{Sc} ?\d[\d,.]{0,12})$/u;
const WEIGHT = /^[,;]? ?(?:[-–—](?= |$)|\(?[\d/.,½¼¾ ]{1,9}(?:lbs?|kg|oz|slots?)\b\.?\)?)/i;
const PER_SERVING = /^ (?:per|a) (?:bottle|bowl|cup|flask|glass|jar|loaf|mug|pint|plate|sheet|tankard|vial)\b/i;
/** A long text with the end of a sentence in it is not an item's name. */
const PROSE = /^.{40,}\p{Ll}\. \p{Lu}/u;
/** What may follow a price without changing it: nothing, a note after a comma, or further columns. */
const HARMLESS_TAIL = /^(?: each|\.)?$|^[,;] (?!per|or|plus)|^ [-–—(](?!\d|per)|^ [\d½¼¾]/i;
export const INDENT = /^(?:[~•↳]|[-–—](?= )) ?/;

export const isSum = (cell: string): boolean => cell.length <= 60 && ONLY_PRICE.test(cell);

/** As "1 sp per day" does. */
export const startsWithSum = (cell: string): boolean => cell.slice(0, 60).search(PRICE) === 0;

export const saysEach = (text: string): boolean => / each\.?$/i.test(text);

export function noPrice(number: number, text: string): string {
  return `Row ${number} has no price, and was left out: ${quoted(text)}.`;
}

function trimmedName(text: string): string {
  let end = text.length;
  while (end > 0 && " .…:=,;-–—(".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end).trim();
}

/** The items on a line such as "Rope 1 gp", "Rope: 1", "Rope (1 gp)", "Rope 1 gp 10 lb." or "Rope 1 gp Sack 1 cp". */
export function splitLine(typed: string): Pick<Listing, "name" | "cost">[] {
  const thousands = typed.replace(/(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))/g, ",");
  const line = plainText(thousands.replace(BULLET, "").replace(/^\s*\d{1,3}[.)] /, "")).replace(INDENT, "");
  const items: Pick<Listing, "name" | "cost">[] = [];
  if (line.includes("=") && EXCHANGE_RATE.test(line)) return items;
  const prices = [...line.matchAll(PRICE)].slice(0, 10);
  let start = 0;
  for (const [index, { 0: cost, index: at }] of prices.entries()) {
    const name = trimmedName(line.slice(start, at));
    const tail = line
      .slice(at + cost.length, prices[index + 1]?.index)
      .replace(/^\)/, "")
      .replace(PER_SERVING, "");
    const nextName = tail.replace(WEIGHT, "");
    const isLast = index === prices.length - 1;
    // Otherwise the sum is part of a name, as in "Gem (50 gp value) 60 gp", or is no plain price.
    if (!name || isSum(name) || PROSE.test(name) || !(isLast ? HARMLESS_TAIL.test(tail) : /^ \p{Lu}/u.test(nextName)))
      continue;
    items.push({ name, cost });
    start = (prices[index + 1]?.index ?? 0) - nextName.length;
  }
  if (prices.length > 0) return items;
  const ending = line.slice(-80);
  const foreign = ENDS_IN_A_WORD.exec(ending);
  const [whole, cost = ""] = BARE.exec(ending) ?? (foreign && isSumOfAnyCoin(foreign[1] ?? "", true) ? foreign : []);
  return whole ? [{ name: trimmedName(line.slice(0, -whole.length)), cost }] : [];
}

export function listingsOfLines(lines: readonly string[], firstLine: number, reporter: Reporter): Listing[] {
  const listings: Listing[] = [];
  const isIndented = (line = ""): boolean => /^\s+[-*+•] |^\s*~/.test(line);
  lines.forEach((line, index) => {
    const number = firstLine + index;
    const items = splitLine(line);
    for (const { name, cost } of items) {
      listings.push({ number, name, cost, indented: isIndented(line), isEach: saysEach(line.trimEnd()) });
      if (/ \d{1,3}$/.test(name) && line.includes(`${name.slice(-1)} ${cost}`) && /^\d{3}(?![\d,])/.test(cost)) {
        reporter.warn(`Row ${number} was read as ${quoted(name)} at ${cost}. Write thousands as in 1,200.`);
      }
    }
    if (items.length > 0 || line.trim() === "") return;
    const text = trimmedName(plainText(line.replace(BULLET, "")));
    const isSubheading = isIndented(lines[index + 1]) ? !isIndented(line) : !/\d/.test(text) && text.length <= 40;
    if (isSubheading) listings.push({ number, name: text, cost: "" });
    else if (listings.length > 0 || /\d/.test(line)) reporter.warn(noPrice(number, line.trim()));
  });
  return listings;
}
