// Decides whether a typed line acts, asks first or is only answered.

import { GM_ONLY } from "../../campaign/access.ts";
import { ownCharacters } from "../../campaign/characters/find.ts";
import { EVERYONE } from "../../campaign/characters/groups.ts";
import { entryMessage } from "../../campaign/chat-links/entry-message.ts";
import type { Answers } from "../../campaign/menu/contract.ts";
import { OUT_OF_DATE } from "../../campaign/menu/offers.ts";
import { characterFor } from "../../campaign/overview/view.ts";
import { SECRET_REASON } from "../../campaign/refusals.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { name as nameField } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { isRecord } from "../../engine/records.ts";
import { orRefusal, orThrow, Refusal } from "../../engine/refusal.ts";
import { fitsEverywhere, MESSAGE_LIMITS, type Message } from "../../present/messages/message.ts";
import { inPlainWords } from "../command/line.ts";
import { findSlot } from "../command/slots.ts";
import { onlyHelp, takeWord } from "../command/subject.ts";
import { type Term, typedValue, withoutEnding } from "../command/terms.ts";
import { confirmationMessage, menuMessage } from "../flow/flow.ts";
import { showScreen } from "../flow/screens.ts";
import { stepScreen } from "../flow/step-screen.ts";
import { type Candidate, matchLine, type TypedLine } from "./candidates.ts";
import { type Chat, type Intent, type OfferToOpen, perform } from "./chat.ts";
import { talkIn } from "./doubts.ts";
import { help } from "./help.ts";
import { characterOf, playedBy } from "./names.ts";
import { runIntent } from "./results.ts";
import type { VerbResult } from "./verb.ts";
import { briefOf } from "./verbs/sheets.ts";

/** These refusals can name places that the players have not found. */
const ABOUT_THE_MAP = ["unknown-place", "ambiguous-place"];

function nearestOffers(chat: Chat, terms: readonly Term[]): Message {
  return menuMessage(chat, { near: terms.map(({ value }) => value.toLowerCase()) });
}

/** Shows the sender's sheet in brief and the nearest offers. A line that began like a command also gets an example. */
function notUnderstood(chat: Chat, terms: readonly Term[], begun: Candidate | undefined): Message {
  const { call, sender } = chat;
  const text = begun
    ? `That doesn't fit the command, so nothing was changed. Here is an example: ${sender.prefix}${begun.example}`
    : "That is not a command, so nothing was changed.";
  const menu = nearestOffers(chat, terms);
  const sheets = ownCharacters(call, 3);
  const lines = sheets.map((own) => `${own.sheet.name}: ${briefOf(chat, characterFor(call, own))}`);
  return { ...menu, text, sections: [{ heading: "Your sheet", lines }, ...(menu.sections ?? [])] };
}

function doubtIn(outcome: VerbResult): string | undefined {
  return "operation" in outcome ? outcome.doubt : undefined;
}

function asksWho({ code, field }: Refusal): boolean {
  return code === "say-who" || (code === "missing-field" && (field === "character" || field === "characters"));
}

/** Asks whom a line is for. Each button is the same line with one name added, so a long line gets none. */
function whoQuestion(
  { call }: Chat,
  { grammar: { slots } }: Candidate,
  typed: readonly Term[],
  groups: boolean,
): Message | undefined {
  const [terms, isQuestion] = withoutEnding(typed);
  const key = ["character", "characters"].find((each) => findSlot(slots, each));
  const line = terms
    .map(({ key, value, isQuoted }) => (key ? `${key}=${typedValue(value)}` : isQuoted ? `"${value}"` : value))
    .join(" ");
  const own = playedBy(call, MESSAGE_LIMITS.buttons + 1);
  const choices = [...(groups ? [...call.store.state.parties(), { id: EVERYONE, name: "Everyone" }] : []), ...own];
  const buttons = choices.map(({ id, name }) => ({
    label: name,
    command: `${line} ${key}=${id}${isQuestion ? "?" : ""}`,
  }));
  const isNamed = terms.some((term) => term.key === key);
  if (!key || isNamed || own.length === 0 || !buttons.every(fitsEverywhere)) return undefined;
  const footer = buttons.length > MESSAGE_LIMITS.buttons ? `For anyone else, add ${key}=Name to the line.` : undefined;
  return { text: "Who is that for?", buttons, footer, aside: true };
}

/** Opens an offer of the menu. The id of an offer for one character ends in that character's id. */
function goOnWith(chat: Chat, { offer, character, answers = {} }: OfferToOpen, terms: readonly Term[]): Message {
  const isPersonal = character !== undefined || /^(?:do|give|spend)-/.test(offer);
  const subject = isPersonal ? `@${characterOf(chat.call, character).id}` : "";
  const given = Object.entries(answers).filter(([, value]) => value !== undefined);
  const step = { to: "step", offer: offer + subject, answers: Object.fromEntries(given) as Answers } as const;
  const question = orRefusal(() => showScreen(chat, stepScreen(chat, step)));
  if (!(question instanceof Refusal)) return question;
  if (question.code !== OUT_OF_DATE) throw question;
  return { ...nearestOffers(chat, terms), text: `That can't be done as it stands. ${question.detail}` };
}

/** Whether the request was refused only because it leaves out a value. */
function lacksValue({ code, field = "" }: Refusal, { input: { options } }: Intent): boolean {
  const [, option] = /^options\.(\w+)$/.exec(field) ?? [];
  return code === "say-party" || (option !== undefined && (!isRecord(options) || options[option] === undefined));
}

/** Some refusals have a next step: seeing the request as it is now, or following a suggestion such as undoing later entries too. */
function nextStepAfter(
  chat: Chat,
  { operation, input }: Intent,
  { code, detail, field, suggestion }: Refusal,
): Message | undefined {
  if (code === "request-changed") {
    const revised = entryMessage(perform(chat.call, "entry", { entry: Number(input.entry) }));
    return {
      ...revised,
      footer: "This request has changed since it was shown, so it has not been approved yet.",
      aside: true,
    };
  }
  if (!suggestion) return undefined;
  const options = { ...(isRecord(input.options) && input.options), ...suggestion.options };
  const amended = {
    ...input,
    ...(operation === "act" || field?.startsWith("options.") ? { options } : suggestion.options),
  };
  const { buttons = [], ...question } = confirmationMessage(chat, { operation, input: amended }, detail);
  return { ...question, buttons: buttons.map((button) => ({ ...button, label: suggestion.label })) };
}

/** Goes on with what a verb or an activity returned. With a `doubt`, it asks before anything is changed. */
function replyFor(chat: Chat, wanted: VerbResult, doubt: string | undefined, terms: readonly Term[]): Message {
  if ("offer" in wanted) return goOnWith(chat, wanted, terms);
  if (!("operation" in wanted)) return wanted;
  const reply = orRefusal(() => (doubt ? confirmationMessage(chat, wanted, doubt) : runIntent(chat, wanted)));
  if (!(reply instanceof Refusal)) return reply;
  if (reply.code === SECRET_REASON.code && chat.secretCall.seesSecrets) {
    // The refusal goes to the GM alone, so it can give the reason. Throwing it rolls back whatever this does.
    chat.secretCall.perform(operationNamed(wanted.operation), wanted.input);
  }
  const instead = orRefusal(() => nextStepAfter(chat, wanted, reply));
  if (instead && !(instead instanceof Refusal)) return instead;
  const { ifIncomplete: next } = wanted;
  const question = next && lacksValue(reply, wanted) && orRefusal(() => goOnWith(chat, next, terms));
  if (!question) throw reply;
  if (!(question instanceof Refusal)) return question;
  throw asksWho(question) ? question : reply;
}

/** Does the work. If that is refused, it asks for what is missing, or else words the refusal for someone who typed. */
function orFollowUp<Reply>(chat: Chat, chosen: Candidate, terms: readonly Term[], work: () => Reply): Reply | Message {
  const result = orRefusal(work);
  if (!(result instanceof Refusal)) return result;
  const { call, sender } = chat;
  if (ABOUT_THE_MAP.includes(result.code) && call.member.role === "gm" && !sender.repliesInPrivate) throw SECRET_REASON;
  const question = asksWho(result) && whoQuestion(chat, chosen, terms, result.code === "say-who");
  if (question) return question;
  throw inPlainWords(result, chosen.grammar.slots, sender.prefix + chosen.example);
}

/** The help that the line asks for, if it does. */
function helpIn(chat: Chat, terms: readonly Term[]): Message | undefined {
  const [isHelp, topic] = takeWord(terms, "help");
  if (isHelp) return help(chat, topic);
  return terms.length > 1 && onlyHelp(terms.slice(-1)) ? help(chat, terms.slice(0, -1)) : undefined;
}

/** Throws a `Refusal`. */
export function onLine(chat: Chat, typed: TypedLine): Message {
  const [terms, isQuestion] = withoutEnding(typed.terms);
  if (terms.length === 0) return menuMessage(chat);
  const helped = helpIn(chat, terms);
  if (helped) return helped;
  const { chosen, line } = matchLine(chat, { ...typed, terms });
  if (!chosen || !line) return notUnderstood(chat, terms, chosen);
  if (isQuestion && chosen.verb?.actsItself) {
    const { id, summary } = chosen.verb;
    return {
      text: `Nothing has been done yet. "${id}" does this: ${summary}`,
      buttons: [{ label: "Do it", command: id }],
      aside: true,
    };
  }
  return orFollowUp(chat, chosen, typed.terms, () => {
    const outcome = chosen.run(chat, line);
    if ("offer" in outcome && chosen.verb?.gm && chat.call.member.role !== "gm") throw GM_ONLY;
    const asked = isQuestion ? "Nothing has been done yet. This is what would happen." : undefined;
    return replyFor(chat, outcome, doubtIn(outcome) ?? asked ?? talkIn(line), terms);
  });
}

/**
 * Someone who is not a member can ask for help, or join with a line that leaves no doubt. `join` makes them a member.
 * Any other line gives undefined, and the caller must then roll back.
 */
export function onStrangersLine(stranger: Chat, typed: TypedLine, join: (name?: string) => Chat): Message | undefined {
  const [terms, isQuestion] = withoutEnding(typed.terms);
  const helped = helpIn(stranger, terms);
  if (helped) return helped;
  const { chosen, line } = matchLine(stranger, { ...typed, terms });
  if (!chosen?.verb?.joins || !line || isQuestion || talkIn(line)) return undefined;
  return orFollowUp(stranger, chosen, terms, () => {
    const { name } = chosen.verb?.id === "join" ? line.fill().options : {};
    const chat = join(typeof name === "string" ? orThrow(read(nameField, name, "name")) : undefined);
    const outcome = chosen.run(chat, line);
    return doubtIn(outcome) ? undefined : replyFor(chat, outcome, undefined, terms);
  });
}
