// The kinds of value that a pattern can hold. Those that need a campaign's names are in linked/names.ts.

import { fold } from "../../engine/names.ts";
import type { Blank, Reading } from "./patterns.ts";
import { isLinkingWord, spelt, type Token } from "./tokens.ts";

const NAME_TOKENS = 24;
const TEXT_TOKENS = 500;
const COINS = /^(?:[gsc]ps?|[pe]p|[gsc]|gold|silver|coppers?|platinum|electrum)$/;
const SECRETLY = /^(?:secretly|privately|in secret|in private)$/i;
const COMPASS: Readonly<Record<string, string>> = { n: "north", s: "south", e: "east", w: "west" };

/** A blank that gives one value. */
export function blank(most: number, valueIn: (tokens: readonly [Token, ...Token[]]) => unknown): Blank {
  return {
    most,
    read(tokens, field) {
      const value = valueIn(tokens);
      return value === undefined ? undefined : { values: { [field]: value } };
    },
  };
}

function endsCleanly(tokens: readonly Token[]): boolean {
  const last = tokens.at(-1);
  return last?.kind !== "mark" || !",;:.?!".includes(last.text);
}

/** Divides tokens at commas and "and", except inside brackets. It gives no entries if one would be empty. */
export function entriesIn(tokens: readonly Token[]): [Token, ...Token[]][] {
  const entries: Token[][] = [[]];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    depth += Number(token.word === "(") - Number(token.word === ")");
    if (depth > 0 || ![",", ";", "and", "&"].includes(token.word)) entries.at(-1)?.push(token);
    else if (token.word !== "and" || tokens[at - 1]?.word !== ",") entries.push([]);
  }
  return entries.every((entry): entry is [Token, ...Token[]] => entry.length > 0) ? entries : [];
}

/** "3 gp 5 sp" or "ten gold pieces", as text for the money reader to check. */
export function moneyIn(tokens: readonly Token[]): string | undefined {
  const parts = /^(?:pieces?|coins?)$/.test(tokens.at(-1)?.word ?? "") ? tokens.slice(0, -1) : tokens;
  const words = parts.map(({ kind, word, number }, at) =>
    at % 2 === 1 ? COINS.test(word) && word : kind === "number" ? word : number?.toString(),
  );
  return words.length > 0 && words.length % 2 === 0 && words.every(Boolean) ? words.join(" ") : undefined;
}

/** "3 days" or "a week". `units` gives the size of each unit. */
function measure(units: Readonly<Record<string, number>>): Blank {
  const sizes = new Map(Object.entries(units));
  return blank(2, ([count, unit]) => {
    const number = /^an?$/.test(count.word) ? 1 : count.number;
    const size = sizes.get(unit?.word.replace(/(?<=..)s$/, "") ?? "");
    return number === undefined || size === undefined ? undefined : number * size;
  });
}

/** Reads free text. Text without quotes must also be accepted by `mayBe`. */
function freeText(most: number, mayBe: (tokens: readonly [Token, ...Token[]]) => boolean): Blank {
  return {
    most,
    isFree: true,
    read(tokens, field): Reading | undefined {
      const values = { [field]: spelt(tokens) };
      if (tokens.some(({ kind }) => kind === "quoted")) return tokens.length === 1 ? { values } : undefined;
      return endsCleanly(tokens) && mayBe(tokens) ? { values, unquoted: [tokens] } : undefined;
    },
  };
}

/** A name can't end in a comma, or in a word such as "of". */
export function isName(tokens: readonly Token[]): boolean {
  return endsCleanly(tokens) && !tokens.slice(1).slice(-1).some(isLinkingWord);
}

export const name = freeText(NAME_TOKENS, isName);

/** "#12", "entry 12" or "12". */
function entryIn(tokens: readonly Token[]): number | undefined {
  const [, digits] = /^(?:entry |request )?#? ?(\d+)$/i.exec(spelt(tokens)) ?? [];
  return digits ? Number(digits) : undefined;
}

export const BLANKS = {
  number: blank(1, ([{ number }]) => number),
  entry: blank(3, entryIn),
  entries: blank(100, (tokens) =>
    /^#?\d+(?:(?:,| and|, and)? ?#?(?<!\d)\d+)+$/.test(spelt(tokens))
      ? spelt(tokens).match(/\d+/g)?.map(Number)
      : undefined,
  ),
  money: blank(11, moneyIn),
  /** Money, or a bare number of gp. */
  sum: blank(11, (tokens) => {
    const [{ kind, text, number }, more] = tokens;
    return more ? moneyIn(tokens) : (number ?? (kind === "number" ? text : undefined));
  }),
  days: measure({ day: 1, week: 7 }),
  hours: measure({ hour: 1, hr: 1, h: 1 }),
  minutes: measure({ minute: 1, min: 1 }),
  hexes: measure({ hex: 1, hexe: 1 }),
  times: measure({ time: 1, period: 1, night: 1 }),
  direction: blank(2, (tokens) => {
    const typed = fold(spelt(tokens));
    const whole = /^(?:[ns][ew]?|[ew])$/.test(typed) ? [...typed].map((letter) => COMPASS[letter]).join("") : typed;
    return /^(?:(?:north|south)(?:east|west)?|east|west)$/.exec(whole)?.[0];
  }),
  /** A line of dice with any comment, which the dice reader checks. */
  dice: {
    ...blank(TEXT_TOKENS, (tokens) =>
      /^(?:\d+ ?[x×#]? ?)?[-+*/(\d ]*d[\d%]/i.test(spelt(tokens)) ? spelt(tokens) : undefined,
    ),
    isFree: true,
  },
  /** "roll 1d20 secret doors" asks for no secret roll. So if a comment follows, only an adverb hides the roll. */
  secretly: blank(2, (tokens) => SECRETLY.test(spelt(tokens)) || undefined),
  secret: blank(
    2,
    (tokens) => SECRETLY.test(spelt(tokens)) || /^(?:secret|private|hidden)$/i.test(spelt(tokens)) || undefined,
  ),
  quoted: blank(1, ([{ kind, text }]) => (kind === "quoted" ? text : undefined)),
  name,
  /** A name that begins with a capital letter. */
  Name: freeText(NAME_TOKENS, (tokens) => isName(tokens) && /^\p{Lu}/u.test(tokens[0].text)),
  /** Names with commas between them, each of which is checked alone. */
  names: {
    most: TEXT_TOKENS,
    isFree: true,
    read(tokens, field) {
      const entries = entriesIn(tokens);
      if (entries.length === 0 || !endsCleanly(tokens) || !entries.every(isName)) return undefined;
      return { values: { [field]: entries.map(spelt).join("; ") }, unquoted: entries };
    },
  },
  /** A few words on what something was for. */
  note: freeText(TEXT_TOKENS, ([{ kind }]) => kind === "word"),
  /** Whatever is left of the line. */
  text: blank(Number.POSITIVE_INFINITY, (tokens) => spelt(tokens) + (tokens.at(-1)?.ending ?? "")),
} satisfies Record<string, Blank>;
