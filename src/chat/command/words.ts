import type { Fields } from "../../engine/run/activity.ts";
import type { Term } from "./terms.ts";

const NUMBER_WORDS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(
    " ",
  );
const ROUND_NUMBERS = new Map(Object.entries({ thirty: 30, forty: 40, fifty: 50, sixty: 60, hundred: 100, dozen: 12 }));
const PREPOSITIONS = ["to", "with", "for", "from"];
const MAX_NAME_WORDS = 8;

/** Reads "12", "1,200", "-3" or "three". */
export function numberIn(word: string): number | undefined {
  if (NUMBER_WORDS.includes(word)) return NUMBER_WORDS.indexOf(word);
  return /^[-+]?(?:\d+|\d{1,3}(?:,\d{3})+)(?:\.\d{1,2})?$/.test(word)
    ? Number(word.replaceAll(",", ""))
    : ROUND_NUMBERS.get(word);
}

/** A word in lower case, without the punctuation after it. A quoted word is never a keyword, so it gives "". */
export function keywordOf(term: Term | undefined): string {
  return !term || term.closed ? "" : term.value.toLowerCase().replace(/(?<=.)[,;:.!?]+$/, "");
}

interface ClauseRules {
  /** The words that end it. Default: the other prepositions. */
  readonly until?: readonly string[];
  accepts?(clause: Words): boolean;
}

/** The words of a line that are not name=value pairs. Each `take` method removes what it finds. */
export class Words {
  constructor(public terms: Term[]) {}

  get isEmpty(): boolean {
    return this.terms.length === 0;
  }

  get text(): string {
    return this.terms
      .map(({ value }) => value)
      .join(" ")
      .replace(/[,;:]$/, "");
  }

  get keywords(): string[] {
    return this.terms.map(keywordOf);
  }

  copy(): Words {
    return new Words([...this.terms]);
  }

  /** Gives undefined if nothing is left. */
  takeText(): string | undefined {
    const { text } = this;
    this.terms = [];
    return text || undefined;
  }

  takeFirst(...keywords: readonly string[]): string | undefined {
    return keywords.includes(keywordOf(this.terms[0])) ? keywordOf(this.terms.shift()) : undefined;
  }

  takeLast(...keywords: readonly string[]): string | undefined {
    return keywords.includes(keywordOf(this.terms.at(-1))) ? keywordOf(this.terms.pop()) : undefined;
  }

  /** Takes one of these phrases, wherever it stands. */
  take(...phrases: readonly string[]): string | undefined {
    const { keywords } = this;
    for (const phrase of phrases) {
      const wanted = phrase.split(" ");
      const at = keywords.findIndex((_, start) => wanted.every((word, offset) => keywords[start + offset] === word));
      if (at < 0) continue;
      this.terms.splice(at, wanted.length);
      return phrase;
    }
    return undefined;
  }

  /** Takes a label with the number after it, such as "level 2". */
  takeLabelled(...labels: readonly string[]): string | undefined {
    const { keywords } = this;
    const at = keywords.findIndex(
      (word, index) => labels.includes(word) && numberIn(keywords[index + 1] ?? "") !== undefined,
    );
    if (at < 0) return undefined;
    const typed = keywordOf(this.terms.splice(at, 2)[1]);
    return /\d/.test(typed) ? typed : String(numberIn(typed));
  }

  /** Takes the first clause that one of these words opens, and gives the words after the opener. */
  takeClause(openers: readonly string[], { until, accepts }: ClauseRules = {}): Words | undefined {
    const { keywords } = this;
    const stops = until ?? PREPOSITIONS.filter((word) => !openers.includes(word));
    for (const [start, word] of keywords.entries()) {
      if (!openers.includes(word)) continue;
      const stop = keywords.findIndex((later, index) => index > start && stops.includes(later));
      const clause = new Words(this.terms.slice(start + 1, stop < 0 ? undefined : stop));
      if (clause.isEmpty || accepts?.(clause.copy()) === false) continue;
      this.terms.splice(start, clause.terms.length + 1);
      return clause;
    }
    return undefined;
  }

  /** Takes the longest run of words, at the start or at the end, that `isName` accepts. */
  takeName(isName: (text: string) => boolean, side: "start" | "end" = "start"): string | undefined {
    for (let length = Math.min(this.terms.length, MAX_NAME_WORDS); length > 0; length--) {
      const at = side === "start" ? 0 : this.terms.length - length;
      const { text } = new Words(this.terms.slice(at, at + length));
      if (!isName(text)) continue;
      this.terms.splice(at, length);
      return text;
    }
    return undefined;
  }

  /** Takes all the words, as the entries of a list such as "Ann, Brim and Mira". */
  takeList(): Words[] {
    const entries: Term[][] = [[]];
    let depth = 0;
    for (const term of this.terms.splice(0)) {
      if (!term.closed) depth += term.value.split("(").length - term.value.split(")").length;
      const isConjunction = depth === 0 && ["and", "&", ",", "+"].includes(keywordOf(term));
      if (!isConjunction) entries.at(-1)?.push(term);
      if (isConjunction || (depth === 0 && !term.closed && /[,;]$/.test(term.value))) entries.push([]);
    }
    return entries.filter((terms) => terms.length > 0).map((terms) => new Words(terms));
  }
}

/**
 * Parts a line's own words from its pairs. A word after a pair belongs to that pair's value, unless the value is plainly
 * over and a preposition follows, as in `bonus=2 with Wren`.
 */
export function wordsAndPairs(terms: readonly Term[]): [Words, Term[]] {
  const [words, pairs]: [Term[], Term[]] = [[], []];
  let current = words;
  for (const term of terms) {
    const last = pairs.at(-1);
    if (term.key !== undefined) current = pairs;
    else if (last && (last.closed || /^[-+]?\d+$/.test(last.value)) && PREPOSITIONS.includes(keywordOf(term)))
      current = words;
    current.push(term);
  }
  return [new Words(words), pairs];
}

/** Values that were read from words, as the pairs that could have been typed for them. */
export function pairsFor(values: Fields): Term[] {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({ key, value: typeof value === "string" ? value : JSON.stringify(value), closed: true }));
}
