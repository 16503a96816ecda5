import { badCommand } from "./terms.ts";
import type { Words } from "./words.ts";
import { keywordOf, numberIn } from "./words.ts";

/** What a line such as "3 xp 120 gp" gives. Coins stay as text, for the money reader to check. */
export interface Amounts extends Partial<Record<CountedUnit, number>> {
  coins?: string;
}

type CountedUnit = "xp" | "hp" | "rations" | "days" | "hours" | "minutes" | "hexes" | "repeat";
export type Unit = CountedUnit | "coins";

/** Each spelling, with its unit and how many of that unit it is. */
const SPELLINGS: readonly [RegExp, Unit, number][] = [
  [/^(?:[gsc]ps?|[gsc]|gold|silver|copper|coppers)$/, "coins", 1],
  [/^(?:xp|exp|experience)$/, "xp", 1],
  [/^(?:hp|health|hitpoints?)$/, "hp", 1],
  [/^rations?$/, "rations", 1],
  [/^days?$/, "days", 1],
  [/^weeks?$/, "days", 7],
  [/^(?:hours?|hrs?|h)$/, "hours", 1],
  [/^(?:minutes?|mins?)$/, "minutes", 1],
  [/^hex(?:es)?$/, "hexes", 1],
  [/^(?:times?|periods?|nights?)$/, "repeat", 1],
];
const METAL = /^(?:gold|silver|copper)$/;
const SEVERAL_COINS = /^[-+]?(?:\d+[gsc]p?,?){2,}$/;
const AFTER_AN_AMOUNT = ["", "and", "to", "with", "for", "from", "on", "each", "total", "in", "back"];
const BEFORE_AN_AMOUNT = ["and", "&", "plus", "for"];
/** These put a price on the item before them. */
export const PRICE_WORDS = ["at", "@", "worth"];

interface Found {
  readonly unit: Unit;
  readonly value: number | string;
  /** How many words it takes. */
  readonly length: number;
}

function amountAt(words: readonly string[], at: number, hasItems: boolean): Found | undefined {
  const word = words[at] ?? "";
  if (SEVERAL_COINS.test(word)) return { unit: "coins", value: word, length: 1 };
  if (/^x\d+$/.test(word)) return { unit: "repeat", value: Number(word.slice(1)), length: 1 };
  const [, digits = word, attached] = /^([-+]?[\d.,]*\d)([a-z]+)$/.exec(word) ?? [];
  const typedUnit = attached ?? words[at + 1] ?? "";
  const [, unit, scale = 1] = SPELLINGS.find(([pattern]) => pattern.test(typedUnit)) ?? [];
  const count = /^an?$/.test(word) && typedUnit.length > 2 ? 1 : numberIn(digits);
  if (!unit || (count === undefined && !(unit === "coins" && /^[-+]?[\d.,]+$/.test(digits)))) return undefined;
  const length = attached ? 1 : 2;
  if (unit !== "coins") return { unit, value: (count as number) * scale, length };
  const next = words[at + length] ?? "";
  const saysCoins = /^(?:pieces?|coins?)$/.test(next);
  // "3 silver daggers" is no sum of money.
  if (hasItems && METAL.test(typedUnit) && !saysCoins && !AFTER_AN_AMOUNT.includes(next) && !/^\d/.test(next))
    return undefined;
  return { unit, value: `${/\d/.test(digits) ? digits : count} ${typedUnit}`, length: length + Number(saysCoins) };
}

interface AmountRules {
  /** The words may also list items, whose names and prices must be left alone. */
  readonly hasItems?: boolean;
  /** The words are free text, so only amounts at their end count. */
  readonly onlyAtEnd?: boolean;
}

/** Takes the amounts that are in these units, in any order. */
export function takeAmounts(
  words: Words,
  units: readonly Unit[],
  { hasItems = false, onlyAtEnd }: AmountRules = {},
): Amounts {
  const { keywords, terms } = words;
  let found: (Found & { at: number })[] = [];
  let isPrice = false;
  for (let at = 0; at < keywords.length; ) {
    const amount = amountAt(keywords, at, hasItems);
    const word = keywords[at] as string;
    if (amount && units.includes(amount.unit) && !(isPrice && amount.unit === "coins")) found.push({ ...amount, at });
    else if (onlyAtEnd && !BEFORE_AN_AMOUNT.includes(word)) found = [];
    if (!amount) isPrice = hasItems && PRICE_WORDS.includes(word);
    at += amount?.length ?? 1;
  }

  const amounts: Amounts = {};
  const taken = new Set<number>();
  for (const { unit, value, at, length } of found) {
    if (unit === "coins") amounts.coins = `${amounts.coins ?? ""} ${value}`.trim();
    else if (amounts[unit] !== undefined && unit !== "days") throw badCommand(`The line gives ${unit} twice.`);
    else amounts[unit] = (amounts[unit] ?? 0) + (value as number);
    const isIntroduced = [...BEFORE_AN_AMOUNT, ...PRICE_WORDS].includes(keywords[at - 1] ?? "");
    for (let index = at - Number(isIntroduced); index < at + length; index++) taken.add(index);
  }
  words.terms = terms.filter((_, index) => !taken.has(index));
  return amounts;
}

/** Takes a number that has no unit from the start of the words. */
export function takeBareNumber(words: Words): number | undefined {
  const number = numberIn(keywordOf(words.terms[0]));
  if (number !== undefined) words.terms.shift();
  return number;
}
