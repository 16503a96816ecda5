import type { Term } from "./terms.ts";

/** The smallest part of a line that a pattern can match. "10gp" is two tokens, a number and a word. */
export interface Token {
  readonly kind: "number" | "dice" | "quoted" | "word" | "mark";
  /** As it was typed, without quotes. */
  readonly text: string;
  /** In lower case. It is empty for quoted text, which is never a keyword. */
  readonly word: string;
  /** The value of "12", "1,200", "-3" or "three". */
  readonly number?: number;
  /** No space came before it. */
  readonly isJoined?: boolean;
  /** The `ending` of its term. */
  readonly ending?: string;
}

const NUMBER_WORDS = new Map([
  ..."zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
    .split(" ")
    .map((word, number) => [word, number] as const),
  ...Object.entries({ thirty: 30, forty: 40, fifty: 50, sixty: 60, hundred: 100, dozen: 12 }),
]);
const PLAIN_NUMBER = /^[-+]?(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d{1,2})?$/;
const TOKEN =
  /(?<dice>^[-+*/(\d#x×]*d[\d%].*)|(?<number>(?:^[-+])?\d+(?:[.,]\d+)*)|(?<word>(?<=\d)\p{L}+|\p{L}[\p{L}\p{M}\p{N}'_-]*)|./giu;

function tokensIn({ value, isQuoted, ending }: Term): Token[] {
  if (isQuoted) return [{ kind: "quoted", text: value, word: "" }];
  return [...value.matchAll(TOKEN)].map(({ 0: text, groups = {}, index }) => {
    const word = text.toLowerCase();
    const kind = (["dice", "number", "word"] as const).find((each) => groups[each]) ?? "mark";
    const number = PLAIN_NUMBER.test(text) ? Number(text.replaceAll(",", "")) : NUMBER_WORDS.get(word);
    return { kind, text, word, number, isJoined: index > 0, ending };
  });
}

/** Stands where a name=value pair was, so that no value is made of words from both sides of it. */
export const GAP: Token = { kind: "mark", text: "", word: "" };

export function tokensOf(terms: readonly Term[]): Token[] {
  return terms.flatMap((term) => (term.key === undefined ? tokensIn(term) : GAP));
}

export function tokensOfText(text: string): Token[] {
  return text.split(" ").flatMap((value) => tokensIn({ value }));
}

export function spelt(tokens: readonly Token[]): string {
  return tokens.map(({ text, isJoined }, at) => (at === 0 || isJoined ? text : ` ${text}`)).join("");
}

function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}

/** These can be inside a name, but can't begin or end one. */
const LINKING_WORDS = wordSet(
  "a about after against all an another any as at before by down for from in into like more no of off on out over some the through to under up with without",
);
/** These belong to sentences, and hardly ever to names. */
const SENTENCE_WORDS = wordSet(
  "again already also always am and anyone anything are be because been but can cannot could did do does ever everything first had has have he her here him his how i if is it its just later maybe me might mine must my myself never next not nothing now or our please really she should so someone something soon still than that their them then there these they this those though today tomorrow tonight too unless until us very was we were what when where which while who why will would yet you your yourself",
);

export function isLinkingWord({ word }: Token): boolean {
  return LINKING_WORDS.has(word);
}

export function isSmallWord({ word }: Token): boolean {
  return (
    LINKING_WORDS.has(word) ||
    SENTENCE_WORDS.has(word) ||
    /n't$|'(?:ll|re|ve|m|d)$|^(?:it|that|let|he|she)'s$/.test(word)
  );
}

/** Whether words that stand where a name or a note belongs look like talk, as in "learn from your mistakes". */
export function soundsLikeTalk(tokens: readonly Token[]): boolean {
  return tokens.some((token, at) => {
    if (token.kind === "mark") return !"()+&/-'×".includes(token.text);
    if (isLinkingWord(token)) return at === 0 && token.word !== "the";
    // "Iron Will" is a name.
    return isSmallWord(token) && (at === 0 || token.word === "i" || token.text === token.word);
  });
}
