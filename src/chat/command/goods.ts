// Reads what changes hands, such as "4 xp, 250 gp and 2 torches at 5 sp each".

import { Refusal } from "../../engine/refusal.ts";
import { amountNamed } from "../../engine/sheet/amounts.ts";
import { readItem } from "../../engine/sheet/item-text.ts";
import { entriesIn, isName, moneyIn } from "./blanks.ts";
import { type Blank, combined, type Reading, type Vocabulary } from "./patterns.ts";
import { spelt, type Token, tokensOfText } from "./tokens.ts";

const LIST_TOKENS = 200;
const AMOUNT_TOKENS = 11;
const ARTICLES = ["a", "an", "the", "my", "our", "some", "another"];
/** The price in "Lantern 5gp". */
const BARE_PRICE = /(?<! (?:at|@|for|worth|costing)|\d ?[gs]p) (\d+ ?[gsc]p)$/i;
const METALS = ["gold", "silver", "copper", "platinum", "electrum"];

/** The text that the item reader takes: without an article, and with "three" as 3. */
function itemText([first, ...rest]: readonly Token[]): string {
  if (!first || rest.length === 0) return first?.text ?? "";
  if (ARTICLES.includes(first.word)) return spelt(rest);
  return first.kind === "word" && first.number ? `${first.number} ${spelt(rest)}` : spelt([first, ...rest]);
}

/** Only in a purchase does "for" give a price. Elsewhere it is a word of the pattern. */
function itemsIn(
  entries: readonly (readonly Token[])[],
  field: string,
  { ruleset }: Vocabulary,
  isPurchase = false,
): Reading | undefined {
  const hasForPrice = (entry: readonly Token[]): boolean => /\bfor \d/i.test(spelt(entry));
  if (!entries.every(isName) || (!isPurchase && entries.some(hasForPrice))) return undefined;
  const items = [];
  const unquoted = [];
  for (const entry of entries) {
    const item = readItem(isPurchase ? itemText(entry).replace(BARE_PRICE, " for $1") : itemText(entry), ruleset);
    if (item instanceof Refusal) return { values: {}, problem: item };
    items.push(item);
    if (entry.every(({ kind }) => kind !== "quoted")) unquoted.push(tokensOfText(item.name));
  }
  return { values: items.length > 0 ? { [field]: items } : {}, unquoted };
}

function itemList(isPurchase: boolean): Blank {
  return {
    most: LIST_TOKENS,
    isFree: true,
    read(tokens, field, vocabulary) {
      const entries = entriesIn(tokens);
      return entries.length > 0 ? itemsIn(entries, field, vocabulary, isPurchase) : undefined;
    },
  };
}

/** "250 gp", "4 xp" or "a luck token". */
function amountIn(tokens: readonly Token[], { amounts }: Vocabulary): Reading | undefined {
  const coins = moneyIn(tokens);
  if (coins) return { values: { coins } };
  const [count, ...unit] = tokens;
  const number = /^an?$/.test(count?.word ?? "") ? 1 : count?.number;
  const amount = unit.every(({ kind }) => kind === "word") && amountNamed(amounts, spelt(unit));
  if (number === undefined || !amount || amount.form === "purse") return undefined;
  return { values: { [amount.key]: amount.form === "token" ? number > 0 : number } };
}

/** The amounts that the tokens begin with, and the tokens after them. */
function leadingAmounts(tokens: readonly Token[], vocabulary: Vocabulary): [Reading[], readonly Token[]] {
  for (let length = Math.min(tokens.length, AMOUNT_TOKENS); length > 1; length--) {
    const next = tokens[length];
    // In "3 silver daggers", "3 silver" is not money.
    const isOver = !next || next.number !== undefined || next.kind === "quoted" || ARTICLES.includes(next.word);
    const amount = isOver && amountIn(tokens.slice(0, length), vocabulary);
    if (!amount) continue;
    const [more, rest] = leadingAmounts(tokens.slice(length), vocabulary);
    return [[amount, ...more], rest];
  }
  return [[], tokens];
}

const goods: Blank = {
  most: LIST_TOKENS,
  isFree: true,
  read(tokens, _field, vocabulary) {
    const entries = entriesIn(tokens).map((entry) => leadingAmounts(entry, vocabulary));
    const rests = entries.flatMap(([, rest]) => (rest.length > 0 ? [rest] : []));
    // Neither a number nor an amount with stray words after it is an item.
    const isStray = (rest: readonly Token[]): boolean =>
      rest.every(({ number }) => number !== undefined) ||
      (!METALS.includes(rest[1]?.word ?? "") && amountIn(rest.slice(0, 2), vocabulary) !== undefined);
    const items = entries.length > 0 && !rests.some(isStray) && itemsIn(rests, "items", vocabulary);
    if (!items) return undefined;
    return entries
      .flatMap(([amounts]) => amounts)
      .reduce<Reading | undefined>((all, amount) => all && combined(all, amount), items);
  },
};

export const GOODS_BLANKS = {
  goods,
  amount: { most: AMOUNT_TOKENS, read: (tokens, _field, vocabulary) => amountIn(tokens, vocabulary) },
  items: itemList(false),
  wares: itemList(true),
} satisfies Record<string, Blank>;
