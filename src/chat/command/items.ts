import { orThrow } from "../../engine/refusal.ts";
import { formatMoney, readMoney } from "../../engine/sheet/money.ts";
import { PRICE_WORDS, takeAmounts, takeBareNumber } from "./amounts.ts";
import { badCommand } from "./terms.ts";
import type { Words } from "./words.ts";
import { keywordOf } from "./words.ts";

export interface ItemLine {
  name: string;
  quantity?: number;
  cost?: string;
}

const ARTICLES = ["a", "an", "the", "my", "our", "some", "another"];

function takePrice(words: Words): { cost: string; opener: string } | undefined {
  const opener = words.keywords.findLast((word) => [...PRICE_WORDS, "for"].includes(word));
  const read = (clause: Words): string | undefined => {
    const cost = takeAmounts(clause, ["coins"]).coins ?? takeBareNumber(clause)?.toString();
    return clause.isEmpty ? cost : undefined;
  };
  const clause = opener && words.takeClause([opener], { until: [], accepts: (rest) => read(rest) !== undefined });
  const cost = clause ? read(clause) : takeAmounts(words, ["coins"], { onlyAtEnd: true }).coins;
  return cost === undefined ? undefined : { cost, opener: (clause && opener) || "for" };
}

/** The cost of one, from the cost of all. */
function costOfOne(total: string, quantity: number): string {
  const each = orThrow(readMoney(total)) / quantity;
  if (!Number.isInteger(each))
    throw badCommand(`${total} does not divide by ${quantity}. Give the price of one, after "at".`);
  return formatMoney(each);
}

function lineOf(words: Words): ItemLine {
  const basis = words.takeLast("each", "apiece", "ea", "total") ?? (words.take("in all") && "total");
  if (basis === "total") words.takeLast("in");
  const price = takePrice(words);
  if (words.terms.length > 1) words.takeFirst(...ARTICLES);
  if (words.keywords[0] === "contact")
    throw badCommand('A contact is no item. Write "contact add Bram", with "for Mira" if it is hers.');
  // "+1 dagger" is a name, while "+2 torches" is a number of them.
  if (/^\+\d$/.test(keywordOf(words.terms[0])) && !words.text.endsWith("s"))
    return { name: words.text, cost: price?.cost };
  const [, times] =
    /^(\d+)[x×]$/.exec(keywordOf(words.terms[0])) ?? /^[x×](\d+)$/.exec(keywordOf(words.terms.at(-1))) ?? [];
  if (times) words.take(`${times}x`, `x${times}`, `${times}×`, `×${times}`);
  const quantity = times ? Number(times) : words.terms.length > 1 ? takeBareNumber(words) : undefined;
  if (quantity !== undefined && words.terms.length > 1) words.takeFirst("x", "×", "more");
  if (quantity !== undefined && words.terms.length > 1 && words.takeFirst("of")) words.takeFirst(...ARTICLES);
  const line = { name: words.text, quantity };
  if (!price || (quantity ?? 1) === 1) return { ...line, cost: price?.cost };
  if (basis === "total") return { ...line, cost: costOfOne(price.cost, quantity as number) };
  if (basis || price.opener !== "for") return { ...line, cost: price.cost };
  throw badCommand(`Is ${price.cost} the price of each, or of all ${quantity}? Add "each" or "total" after it.`);
}

/** Takes all the words as items, such as "three torches at 5 sp each and a rope". Gives undefined if there are none. */
export function takeItems(words: Words): ItemLine[] | undefined {
  const lines = words.takeList().map(lineOf);
  return lines.length > 0 ? lines : undefined;
}
