// Reads the words with which a line begins: "odds", "help", a rule set, and the name of an activity.

import { closeMatch, fold } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { RULESETS } from "../../rules/index.ts";
import { beginsWithSynonym } from "./activities.ts";
import { leadingWords, type Term } from "./terms.ts";

/** An activity, with the rule set that it belongs to. */
export interface RulesetActivity {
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

/** Finds the longest run of opening words that names an entry, such as "forced march". Returns the matches and the remaining terms. */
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
  return terms.length === 1 && !terms[0]?.isQuoted && takeWord(terms, "help")[0];
}

interface Opening {
  readonly odds: boolean;
  readonly ruleset: Ruleset | undefined;
  readonly rest: readonly Term[];
}

/** Reads the word "odds" and the name of a rule set, which may begin a line in either order. */
export function openingOf(terms: readonly Term[]): Opening {
  const [before, afterOdds] = takeWord(terms, "odds");
  const [[ruleset], afterRuleset] = takeNamed(afterOdds, RULESETS, (entry) => entry);
  const [after, rest] = takeWord(afterRuleset, "odds");
  return { odds: before || after, ruleset, rest };
}

export function withRuleset(ruleset: Ruleset, activities: readonly Activity[] = ruleset.activities): RulesetActivity[] {
  return activities.map((activity) => ({ ruleset, activity }));
}

/** The activities that a line may be for. */
export interface ActivitiesFound {
  readonly matches: readonly RulesetActivity[];
  /** The line begins with their name, and not with a word such as "buy" that stands for them. */
  readonly isNamed: boolean;
  /** The line, without their name. */
  readonly terms: readonly Term[];
}

export function findActivities(line: readonly Term[], known: readonly RulesetActivity[]): ActivitiesFound {
  const [named, terms] = takeNamed(line, known, ({ activity }) => activity);
  const isNamed = named.length > 0;
  return {
    matches: isNamed ? named : known.filter(({ activity }) => beginsWithSynonym(activity, line)),
    isNamed,
    terms,
  };
}

/** `others` are the words besides activities that could have stood here. */
export function unknownActivity(
  terms: readonly Term[],
  known: readonly RulesetActivity[],
  others: readonly string[],
): Refusal {
  const [word] = leadingWords(terms);
  const words = [...known.map(({ activity }) => activity.id), ...others];
  const guess = word && closeMatch(word, words);
  const advice = guess ? `Did you mean "${guess}"?` : '"help" lists them.';
  const detail =
    word === undefined ? `Name an activity. ${advice}` : `There is no activity or command ${quoted(word)}. ${advice}`;
  return new Refusal(404, "unknown-activity", detail, "text");
}
