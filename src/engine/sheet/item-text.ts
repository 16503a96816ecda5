// Reads an item that is typed as a line of text.

import { findNamed } from "../names.ts";
import { malformed, Refusal } from "../refusal.ts";
import { plainPunctuation } from "../words.ts";
import type { Item } from "./character.ts";
import { type Copper, formatMoney, type OtherCoins, readMoney } from "./money.ts";

/** An item with only the fields that were typed. */
export type TypedItem = Pick<Item, "name"> & Partial<Item>;

/** What the reader needs to know of a rule set. */
export interface ItemWords {
  readonly kinds: readonly string[];
  readonly otherCoins?: OtherCoins;
}

const PRICED =
  /^(?<goods>.+)(?: (?<word>at|for|worth|costing) | ?@ ?)(?<sum>[\d.].*?)(?: (?<basis>each|apiece|total|in total|in all))?$/i;
const COUNT_FIRST = /^(?<count>[-+]?\d{1,3}(?:,\d{3}){1,3}|[-+]?\d{1,10})(?: ?[x×])? (?<name>.+)$/i;
const COUNT_LAST = /^(?<name>.+) [x×] ?(?<count>\d{1,10})$/i;

/** The sum of money that a name such as "200 gp" is, if it is one. A bare number is not. */
export function moneyNamed(name: string, otherCoins?: OtherCoins): Copper | undefined {
  const sum = /\p{L}/u.test(name) ? readMoney(name, otherCoins) : undefined;
  return sum instanceof Refusal ? undefined : sum;
}

function detailIn(part: string, { kinds, otherCoins }: ItemWords): Partial<Item> | undefined {
  const [, word = "", value = part] = /^(kind|level|cost|worth|quantity)[\s=:]+(.+)$/i.exec(part) ?? [];
  const field = word.toLowerCase();
  if (field === "level" || field === "quantity")
    return /^\d{1,10}$/.test(value) ? { [field]: Number(value) } : undefined;
  const kind = findNamed(kinds, value);
  if (kind) return { kind };
  const sum = field === "cost" ? readMoney(value, otherCoins) : moneyNamed(value, otherCoins);
  return typeof sum === "number" ? { cost: formatMoney(sum) } : undefined;
}

/** Reads "magic, level 3". Brackets can also be part of a name, so it gives nothing unless every part is a detail. */
function detailsIn(text: string, words: ItemWords): Partial<Item> | undefined {
  const details = text.split(/;|,(?!\d{3})/).map((part) => detailIn(part.trim(), words));
  return details.every(Boolean) ? Object.assign({}, ...details) : undefined;
}

function withQuantity(text: string): TypedItem {
  // "+1 dagger" is a name, while "+2 torches" is a number of them.
  if (/^\+\d (?![x×] )/.test(text) && !text.endsWith("s")) return { name: text };
  const { name, count } = (COUNT_FIRST.exec(text) ?? COUNT_LAST.exec(text))?.groups ?? {};
  return name && count ? { name, quantity: Number(count.replaceAll(",", "")) } : { name: text };
}

/** Reads "rope x2", "3 torches at 5 sp each" or "Frost Sword (magic, level 3) for 680 gp". */
export function readItem(typed: string, words: ItemWords): TypedItem | Refusal {
  const details: Partial<Item> = {};
  const spaced = plainPunctuation(typed).replace(/\s+/g, " ").trim();
  const text = spaced.replace(/(?<=.) ?\(([^()]+)\)/g, (whole, inside: string) => {
    const found = detailsIn(inside, words);
    Object.assign(details, found);
    return found ? "" : whole;
  });
  if (moneyNamed(text, words.otherCoins) !== undefined) return { name: text };
  const { goods, word, sum = "", basis } = PRICED.exec(text)?.groups ?? {};
  const price = goods ? readMoney(sum, words.otherCoins) : undefined;
  // "Tent for 2 people" has no price.
  if (price instanceof Refusal && !/[\d ][gscpe]p\b/i.test(sum)) return { ...withQuantity(text), ...details };
  if (price instanceof Refusal) return price;
  const item = { ...withQuantity(goods?.trim() ?? text), ...details };
  if (price === undefined) return item;

  const count = Math.abs(item.quantity ?? 1);
  if (count > 1 && !basis && word?.toLowerCase() === "for") {
    const question = `Is ${formatMoney(price)} the price of each, or of all ${count}?`;
    return malformed("ambiguous-price", `${question} Add "each" or "total" after it.`);
  }
  const each = /total|all/i.test(basis ?? "") ? price / count : price;
  if (Number.isInteger(each)) return { ...item, cost: formatMoney(each) };
  return malformed(
    "bad-money",
    `${formatMoney(price)} does not divide by ${count}. Give the price of one, after "at".`,
  );
}
