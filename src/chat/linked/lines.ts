// Reads a typed line in a campaign, and decides whether it acts, asks or is only answered.

import { ownCharacters } from "../../campaign/characters/find.ts";
import { characterFor } from "../../campaign/overview/view.ts";
import { SECRET_REASON } from "../../campaign/refusals.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { name as nameField } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import type { Activity } from "../../engine/run/activity.ts";
import { activitiesOf } from "../../engine/run/request.ts";
import { quoted } from "../../engine/words.ts";
import type { Message } from "../../present/messages/message.ts";
import { activityGrammar, hasOpening } from "../command/activities.ts";
import { exampleOf } from "../command/examples.ts";
import { type Grammar, inPlainWords, readLine, type Understood } from "../command/line.ts";
import { firstWordsOf } from "../command/patterns.ts";
import { type Form, findSlot } from "../command/slots.ts";
import { onlyHelp, openingOf, subjectsOf, takeSubjects, takeWord } from "../command/subject.ts";
import { badCommand, type Term, withoutEnding } from "../command/terms.ts";
import { soundsLikeTalk, spelt } from "../command/tokens.ts";
import { ask, confirm, menuMessage } from "../flow/flow.ts";
import { activityForm, activityOutcome } from "./activities.ts";
import type { Chat } from "./chat.ts";
import { help } from "./help.ts";
import { vocabularyOf } from "./names.ts";
import { carryOut } from "./results.ts";
import type { Change, Outcome, Verb } from "./verb.ts";
import { CORE_VERBS, OTHER_VERBS } from "./verbs/index.ts";
import { briefOf } from "./verbs/sheets.ts";

interface Typed {
  readonly terms: readonly Term[];
  readonly file?: string;
}

/** A verb or an activity that a line may be for. */
interface Candidate {
  readonly grammar: Grammar;
  readonly terms: readonly Term[];
  readonly verb?: Verb;
  readonly example: string;
  /** The line begins with one of its words. */
  readonly isNamed: boolean;
  run(chat: Chat, line: Understood): Outcome;
}

function verbCandidate({ call }: Chat, verb: Verb, { terms, file }: Typed): Candidate[] {
  const patterns = [...verb.patterns, verb.id];
  const openings = patterns.flatMap(firstWordsOf);
  const isNamed = openings.includes(terms[0]?.value.toLowerCase().replace(/\W+$/, "") || " ");
  if (!isNamed && !openings.includes("")) return [];
  const own: Form = { title: verb.id, options: verb.options.shape };
  const form = { ...own, inline: verb.takes === "sheet" || verb.takes === "fields" ? call.store.ruleset : undefined };
  const run = (chat: Chat, line: Understood): Outcome => {
    const isOwn = ({ key = "" }: Term): boolean =>
      !verb.takes || verb.takes === "sheet" || findSlot(own, key) !== undefined;
    const { options, sheets, houseRules } = line.fill(line.pairs.filter(isOwn));
    if (sheets.length > 1 || Object.keys(houseRules).length > 0)
      throw badCommand(`"${verb.id}" takes one sheet's fields.`);
    const extras = {
      bare: line.bare.map(spelt),
      hasPairs: line.pairs.length > 0,
      pairs: line.pairs.filter((pair) => !isOwn(pair)),
      sheet: sheets[0] ?? {},
      file,
    };
    return verb.run(chat, orThrow(read(verb.options, options)), extras);
  };
  return [{ grammar: { patterns, form, blanks: verb.blanks }, terms, verb, example: verb.example, isNamed, run }];
}

function activityCandidate(activity: Activity, terms: readonly Term[], isNamed: boolean, odds: boolean): Candidate {
  return {
    grammar: activityGrammar(activity, activityForm(activity), isNamed),
    terms,
    example: exampleOf(activity),
    isNamed: isNamed || hasOpening(activity, terms),
    run: (chat, line) => activityOutcome(chat, activity, line.fill(), { odds, bare: line.bare.map(spelt) }),
  };
}

/** In the order in which they are tried. Of the verbs, only the core ones win over an activity of the GM's own. */
function candidatesFor(chat: Chat, typed: Typed): Candidate[] {
  const { ruleset, house } = chat.call.store;
  const { odds, ruleset: named = ruleset, rest } = openingOf(typed.terms);
  // A roll on made-up stats would pass for one of the campaign's.
  if (named !== ruleset) throw badCommand(`This channel's campaign plays ${ruleset.title}.`);
  const activities = activitiesOf(ruleset, house);
  const [subjects, ending] = takeSubjects(rest, subjectsOf(ruleset, activities));
  const among = (verbs: readonly Verb[]): Candidate[] =>
    rest.length === typed.terms.length ? verbs.flatMap((verb) => verbCandidate(chat, verb, typed)) : [];
  return [
    ...among(CORE_VERBS),
    ...subjects.slice(0, 1).map(({ activity }) => activityCandidate(activity, ending, true, odds)),
    ...among(OTHER_VERBS),
    ...activities
      .map((activity) => activityCandidate(activity, rest, false, odds))
      .filter(({ grammar }) => grammar.patterns.length > 0),
  ];
}

/** The sender's sheet in brief and the nearest offers. If the line began like a command, also an example of that. */
function notUnderstood(chat: Chat, terms: readonly Term[], begun: Candidate | undefined): Message {
  const { call, sender } = chat;
  const text = begun
    ? `That doesn't fit the command, so nothing was changed. Here is an example: ${sender.prefix}${begun.example}`
    : "That is not a command, so nothing was changed.";
  const menu = menuMessage(chat, { near: terms.map(({ value }) => value.toLowerCase()) });
  const sheets = ownCharacters(call).slice(0, 3);
  const lines = sheets.map((own) => `${own.sheet.name}: ${briefOf(chat, characterFor(call, own))}`);
  return { ...menu, text, sections: [{ heading: "Your sheet", lines }, ...(menu.sections ?? [])] };
}

/** The first candidate that accounts for every word. If there is none, `line` is absent and it is the nearest. */
function readIn(chat: Chat, typed: Typed): { chosen?: Candidate; line?: Understood } {
  const vocabulary = vocabularyOf(chat.call);
  const candidates = candidatesFor(chat, typed);
  for (const chosen of candidates) {
    const line = readLine(chosen.grammar, chosen.terms, vocabulary);
    if (line) return { chosen, line };
  }
  return { chosen: candidates.find(({ isNamed }) => isNamed) };
}

function talkIn({ bare }: Understood): string | undefined {
  const talk = bare.find(soundsLikeTalk);
  return (
    talk && `${quoted(spelt(talk))} could be talk, so nothing has been done yet. Text in quotes is taken as it is.`
  );
}

/** Whether the request was refused only because it leaves out a value. */
function isIncomplete({ code, field = "" }: Refusal, { input }: Change): boolean {
  const [, option] = /^options\.(\w+)$/.exec(field) ?? [];
  return code === "missing-field" || (option !== undefined && Reflect.get(input, "options")?.[option] === undefined);
}

function make(chat: Chat, change: Change, doubt: string | undefined): Message {
  const reply = orRefusal(() => (doubt ? confirm(chat, change, doubt) : carryOut(chat, change)));
  if (!(reply instanceof Refusal)) return reply;
  if (reply.code === SECRET_REASON.code && chat.secretCall.seesSecrets) {
    // The refusal goes to the GM alone, so it can give the reason. Throwing it rolls back whatever this does.
    chat.secretCall.perform(operationNamed(change.operation), change.input);
  }
  const { ifIncomplete: next } = change;
  const question = next && isIncomplete(reply, change) && orRefusal(() => ask(chat, next.offer, next.answers ?? {}));
  if (!question || question instanceof Refusal) throw reply;
  return question;
}

/** Runs `work`, and rewords any refusal that names a field as a program would. */
function plainly<T>(chat: Chat, { grammar, example }: Candidate, work: () => T): T {
  const result = orRefusal(work);
  if (result instanceof Refusal) throw inPlainWords(result, grammar.form, chat.sender.prefix + example);
  return result;
}

/** The help that the line asks for, if it does. */
function helpIn(chat: Chat, terms: readonly Term[]): Message | undefined {
  const [isHelp, topic] = takeWord(terms, "help");
  if (isHelp) return help(chat, topic);
  return terms.length > 1 && onlyHelp(terms.slice(-1)) ? help(chat, terms.slice(0, -1)) : undefined;
}

/** Throws a `Refusal`. */
export function onLine(chat: Chat, typed: Typed): Message {
  const [terms, isQuestion] = withoutEnding(typed.terms);
  if (terms.length === 0) return menuMessage(chat, {});
  const helped = helpIn(chat, terms);
  if (helped) return helped;
  const { chosen, line } = readIn(chat, { ...typed, terms });
  if (!chosen || !line) return notUnderstood(chat, terms, chosen);
  if (isQuestion && chosen.verb?.actsItself) {
    const { id, summary } = chosen.verb;
    return {
      text: `Nothing has been done yet. "${id}" does this: ${summary}`,
      buttons: [{ label: "Do it", command: id }],
      aside: true,
    };
  }
  return plainly(chat, chosen, () => {
    const outcome = chosen.run(chat, line);
    if ("offer" in outcome) return ask(chat, outcome.offer, outcome.answers ?? {});
    if (!("operation" in outcome)) return outcome;
    const asked = isQuestion ? "Nothing has been done yet. This is what would happen." : undefined;
    return make(chat, outcome, outcome.doubt ?? asked ?? talkIn(line));
  });
}

/**
 * Someone who is not a member can ask for help, or join with a line that leaves no doubt. `join` makes them a member.
 * Any other line gives undefined, and the caller must then roll back.
 */
export function onStrangersLine(stranger: Chat, typed: Typed, join: (name?: string) => Chat): Message | undefined {
  const [terms, isQuestion] = withoutEnding(typed.terms);
  const helped = helpIn(stranger, terms);
  if (helped) return helped;
  const { chosen, line } = readIn(stranger, { ...typed, terms });
  if (!chosen?.verb?.joins || !line || isQuestion || talkIn(line)) return undefined;
  return plainly(stranger, chosen, () => {
    const { name } = chosen.verb?.id === "join" ? line.fill().options : {};
    const chat = join(typeof name === "string" ? orThrow(read(nameField, name, "name")) : undefined);
    const outcome = chosen.run(chat, line);
    if ("offer" in outcome) return ask(chat, outcome.offer, outcome.answers ?? {});
    if (!("operation" in outcome)) return outcome;
    return outcome.doubt ? undefined : carryOut(chat, outcome);
  });
}
