// Finds the verb or the activity whose pattern fits a line.

import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import { activityGrammar, beginsWithSynonym } from "../command/activities.ts";
import { exampleOf } from "../command/examples.ts";
import { onlySheet } from "../command/fill.ts";
import { type Grammar, type MatchedLine, readLine } from "../command/line.ts";
import { firstWordsOf } from "../command/patterns.ts";
import { findSlot, type Slots } from "../command/slots.ts";
import { openingOf, takeNamed } from "../command/subject.ts";
import { badCommand, type Term } from "../command/terms.ts";
import { spelt } from "../command/tokens.ts";
import { activityRequest, activitySlots } from "./activities.ts";
import type { Chat } from "./chat.ts";
import { vocabularyOf } from "./names.ts";
import type { Verb, VerbResult } from "./verb.ts";
import { CORE_VERBS, OTHER_VERBS } from "./verbs/index.ts";

export interface TypedLine {
  readonly terms: readonly Term[];
  readonly file?: string;
}

/** A verb or an activity that a line may be for. */
export interface Candidate {
  readonly grammar: Grammar;
  readonly terms: readonly Term[];
  readonly verb?: Verb;
  readonly example: string;
  /** The line begins with one of its words. */
  readonly isNamed: boolean;
  run(chat: Chat, line: MatchedLine): VerbResult;
}

function verbCandidate({ call }: Chat, verb: Verb, { terms, file }: TypedLine): Candidate[] {
  const patterns = [...verb.patterns, verb.id];
  const openings = patterns.flatMap(firstWordsOf);
  const isNamed = openings.includes(terms[0]?.value.toLowerCase().replace(/\W+$/, "") || " ");
  if (!isNamed && !openings.includes("")) return [];
  const own: Slots = { title: verb.id, options: verb.options.shape };
  const slots = { ...own, inline: verb.takes === "sheet" || verb.takes === "fields" ? call.store.ruleset : undefined };
  const run = (chat: Chat, line: MatchedLine): VerbResult => {
    const isOwn = ({ key = "" }: Term): boolean =>
      !verb.takes || verb.takes === "sheet" || findSlot(own, key) !== undefined;
    const filled = line.fill(line.pairs.filter(isOwn));
    const extras = {
      unquoted: line.unquoted.map(spelt),
      hasPairs: line.pairs.length > 0,
      pairs: line.pairs.filter((pair) => !isOwn(pair)),
      sheet: onlySheet(filled, verb.id),
      file,
    };
    return verb.run(chat, orThrow(read(verb.options, filled.options)), extras);
  };
  return [{ grammar: { patterns, slots, blanks: verb.blanks }, terms, verb, example: verb.example, isNamed, run }];
}

function activityCandidate(activity: Activity, terms: readonly Term[], isNamed: boolean, odds: boolean): Candidate {
  return {
    grammar: activityGrammar(activity, activitySlots(activity), isNamed),
    terms,
    example: exampleOf(activity),
    isNamed: isNamed || beginsWithSynonym(activity, terms),
    run: (chat, line) => activityRequest(chat, activity, line.fill(), { odds, unquoted: line.unquoted.map(spelt) }),
  };
}

/** They come in the order in which they are tried. Only the core verbs win over an activity of the GM's own. */
function* candidatesFor(chat: Chat, typed: TypedLine): Generator<Candidate> {
  const { ruleset, house } = chat.call.store;
  const { odds, ruleset: named = ruleset, rest } = openingOf(typed.terms);
  // A roll on made-up stats would pass for one of the campaign's.
  if (named !== ruleset) throw badCommand(`This channel's campaign plays ${ruleset.title}.`);
  const activities = activitiesOf(ruleset, house);
  const [[activity], ending] = takeNamed(rest, activities, (each) => each);
  // After "odds" or the name of the rule set, only an activity can follow.
  const mayBeVerb = rest.length === typed.terms.length;
  if (mayBeVerb) for (const verb of CORE_VERBS) yield* verbCandidate(chat, verb, typed);
  if (activity) yield activityCandidate(activity, ending, true, odds);
  if (mayBeVerb) for (const verb of OTHER_VERBS) yield* verbCandidate(chat, verb, typed);
  for (const each of activities) if (each.shop || each.journey) yield activityCandidate(each, rest, false, odds);
}

/** The first candidate that accounts for every word. If there is none, it gives the one that the line names, and no `line`. */
export function matchLine(chat: Chat, typed: TypedLine): { chosen?: Candidate; line?: MatchedLine } {
  const vocabulary = vocabularyOf(chat.call);
  let named: Candidate | undefined;
  for (const chosen of candidatesFor(chat, typed)) {
    const line = readLine(chosen.grammar, chosen.terms, vocabulary);
    if (line) return { chosen, line };
    if (chosen.isNamed) named ??= chosen;
  }
  return { chosen: named };
}
