import { LIMITS } from "../engine/limits.ts";
import { findNamed, fold } from "../engine/names.ts";
import { malformed } from "../engine/refusal.ts";
import { clipped, counted, listed, quoted } from "../engine/words.ts";
import { IMPORT_LIMITS } from "./text.ts";

/** The most names that one warning lists. */
const MAX_NAMES = 8;

/** The user's answers to questions, each under its question's `word`. */
export type Words = Readonly<Record<string, string>>;

/** Something in a file that only its owner can settle. */
export interface Question {
  readonly word: string;
  /** The question itself, as in 'What does "glimmer" mean?'. */
  readonly label: string;
  /** What happens while it is unanswered. The same sentence is among the warnings until then. */
  readonly text: string;
  readonly choices: readonly string[];
  /** The choice that was made by the user or, failing that, assumed. */
  readonly answer?: string;
}

/** What every import says beside its result. */
export interface Report {
  readonly warnings: string[];
  readonly questions?: Question[];
}

/** Parts of a file, such as its columns. An importer takes out those that it uses or that it knows don't matter. */
export class Parts<T> {
  constructor(public left: readonly T[]) {}

  take(test: (part: T) => unknown): T[] {
    const [taken, left]: [T[], T[]] = [[], []];
    for (const part of this.left) (test(part) ? taken : left).push(part);
    this.left = left;
    return taken;
  }

  takeFirst(test: (part: T) => unknown): T | undefined {
    const index = this.left.findIndex(test);
    const part = this.left[index];
    if (index >= 0) this.left = this.left.toSpliced(index, 1);
    return part;
  }
}

/** Lists distinct names, and only counts those after the first few. */
export function someOf(names: Iterable<string>): string {
  const distinct = [...new Set(names)];
  const more = distinct.length - MAX_NAMES;
  return listed(more > 1 ? [...distinct.slice(0, MAX_NAMES), `${more} more`] : distinct);
}

/**
 * Collects the warnings and questions about one file. An importer hands the file's columns, lines or entries to `track`,
 * and whatever it has not taken by the end is reported. So nothing is left out without a warning.
 */
export class Reporter {
  private readonly warnings = new Set<string>();
  private readonly questions = new Map<string, Question>();
  private readonly leftovers: (() => string | false)[] = [];
  private readonly answers: Map<string, string>;

  constructor(words: Words = {}) {
    this.answers = new Map(Object.entries(words).map(([word, answer]) => [fold(word), answer]));
  }

  /** Whether further warnings will only be counted, so that their wording does not matter. */
  get isFull(): boolean {
    return this.warnings.size >= IMPORT_LIMITS.warnings;
  }

  warn(warning: string): void {
    this.warnings.add(warning);
  }

  /** `sentence` tells the user of the parts that are left, given a list of their names. */
  track<T>(parts: readonly T[], nameOf: (part: T) => string, sentence: (names: string) => string): Parts<T> {
    const tracked = new Parts(parts);
    this.leftovers.push(() => tracked.left.length > 0 && sentence(someOf(tracked.left.map(nameOf))));
    return tracked;
  }

  /** What the user has said that a word means, whether or not they were asked. */
  answerTo<Choice extends string>(word: string, choices: readonly Choice[]): Choice | undefined {
    const typed = this.answers.size > 0 ? this.answers.get(fold(clipped(word, LIMITS.name))) : undefined;
    const answer = typed === undefined ? undefined : findNamed(choices, typed);
    if (typed === undefined || answer !== undefined) return answer;
    const detail = `${quoted(word)} can't mean ${quoted(typed)}. Choose ${listed(choices.map(quoted), "or")}.`;
    throw malformed("invalid-value", detail, "words");
  }

  /** Returns the user's answer or, until they give one, what is `assumed`. */
  ask<Choice extends string>(
    question: Omit<Question, "choices" | "answer"> & { readonly choices: readonly Choice[] },
    assumed?: NoInfer<Choice>,
  ): Choice | undefined {
    const answer = this.answerTo(question.word, question.choices) ?? assumed;
    const word = clipped(question.word, LIMITS.name);
    this.questions.set(fold(word), { ...question, word, ...(answer && { answer }) });
    return answer;
  }

  /** Adds all that another reporter has collected, such as the one for a table among several. */
  include(other: Reporter): void {
    for (const warning of other.warnings) this.warn(warning);
    for (const [key, question] of other.questions) this.questions.set(key, question);
    this.leftovers.push(...other.leftovers);
  }

  /** The questions come first, because they matter most. */
  report(): Report {
    const open = [...this.questions].flatMap(([key, { text }]) => (this.answers.has(key) ? [] : text));
    const left = this.leftovers.map((leftover) => leftover()).filter((warning) => warning !== false);
    const all = [...new Set([...open, ...left, ...this.warnings])];
    const shown = all.slice(0, IMPORT_LIMITS.warnings - 1);
    const more = `And ${counted(all.length - shown.length, "more warning")}.`;
    return {
      warnings: all.length > IMPORT_LIMITS.warnings ? [...shown, more] : all,
      ...(this.questions.size > 0 && { questions: [...this.questions.values()].slice(0, IMPORT_LIMITS.questions) }),
    };
  }
}
