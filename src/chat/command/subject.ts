import { closeMatch, fold } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { RULESETS } from "../../rules/index.ts";
import { leadingWords, type Term } from "./terms.ts";

export interface Subject {
  readonly ruleset: Ruleset;
  readonly activity: Activity;
}

interface Titled {
  readonly id: string;
  readonly title?: string;
}

const MAX_WORDS = 12;

function keyOf(name: string): string {
  return fold(name).replaceAll("&", "and");
}

/** Those that the longest run of opening words names, such as "forced march", and the terms after it. */
export function takeNamed<T>(
  terms: readonly Term[],
  known: readonly T[],
  titled: (entry: T) => Titled,
): [T[], readonly Term[]] {
  const words = leadingWords(terms.slice(0, MAX_WORDS));
  const byKey = (key: string, field: keyof Titled): T[] =>
    known.filter((entry) => keyOf(titled(entry)[field] ?? titled(entry).id) === key);
  // Ids come first: in "train a skill", a title must not swallow the words that follow an id.
  for (const field of ["id", "title"] as const) {
    for (let length = words.length; length > 0; length--) {
      const found = byKey(keyOf(words.slice(0, length).join(" ")), field);
      if (found.length > 0) return [found, terms.slice(length)];
    }
  }
  return [[], terms];
}

export function takeWord(terms: readonly Term[], word: string): [boolean, readonly Term[]] {
  const [first] = terms;
  const found = first !== undefined && first.key === undefined && fold(first.value) === word;
  return [found, found ? terms.slice(1) : terms];
}

/** Whether all that follows a rule set, an activity or a verb is "help". */
export function onlyHelp(terms: readonly Term[]): boolean {
  return terms.length === 1 && !terms[0]?.closed && takeWord(terms, "help")[0];
}

interface Opening {
  readonly odds: boolean;
  readonly ruleset: Ruleset | undefined;
  readonly rest: readonly Term[];
}

/** `odds` and the rule set, in either order. */
export function openingOf(terms: readonly Term[]): Opening {
  const [before, afterOdds] = takeWord(terms, "odds");
  const [[ruleset], afterRuleset] = takeNamed(afterOdds, RULESETS, (entry) => entry);
  const [after, rest] = takeWord(afterRuleset, "odds");
  return { odds: before || after, ruleset, rest };
}

export function subjectsOf(ruleset: Ruleset, activities: readonly Activity[] = ruleset.activities): Subject[] {
  return activities.map((activity) => ({ ruleset, activity }));
}

/** The activities that the opening words name, and the terms after those words. */
export function takeSubjects(terms: readonly Term[], known: readonly Subject[]): [Subject[], readonly Term[]] {
  return takeNamed(terms, known, ({ activity }) => activity);
}

/** `others` are the words besides activities that could have stood here. */
export function unknownSubject(terms: readonly Term[], known: readonly Subject[], others: readonly string[]): Refusal {
  const [word] = leadingWords(terms);
  const words = [...known.map(({ activity }) => activity.id), ...others];
  const guess = word && closeMatch(word, words);
  const advice = guess ? `Did you mean "${guess}"?` : '"help" lists them.';
  const detail =
    word === undefined ? `Name an activity. ${advice}` : `There is no activity or command ${quoted(word)}. ${advice}`;
  return new Refusal(404, "unknown-activity", detail, "text");
}
