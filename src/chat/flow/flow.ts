// Turns an offer of the menu into questions, shows the cost and the odds, and does it. It knows nothing of the rules
// or of any platform: the campaign says what can be done, and each platform draws the messages.
import type { Answers } from "../../campaign/menu/contract.ts";
import { previewOf } from "../../campaign/menu/preview.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import type { Message } from "../../present/messages/message.ts";
import type { Tap } from "../delivery.ts";
import { type Chat, type Intent, perform } from "../linked/chat.ts";
import { carryOut, tell } from "../linked/results.ts";
import { entriesScreen, menuScreen, nearestScreen, othersScreen } from "./menu-screen.ts";
import type { Move, Screen, ShowMenu } from "./screens.ts";
import { findTapped, markDone, searchScreen, show } from "./screens.ts";
import { previewSections, stepScreen, withAnswers } from "./step-screen.ts";

const NOT_KNOWN = "That button is out of date, or it was meant for someone else. Here is your own menu.";
const CHANGED = "Something has changed since you saw this, so nothing was done. This is how it stands now.";
const DONE_ALREADY: Message = { text: "That has been done already.", aside: true, isStale: true };

function withNotice(notice: string | undefined, screen: Screen): Screen {
  return { ...screen, text: [notice, screen.text].filter(Boolean).join(" ") };
}

function intentScreen({ secretCall }: Chat, intent: Intent): Screen {
  const preview = previewOf(secretCall, operationNamed(intent.operation), intent.input);
  const move: Move = { to: "intent", intent, seal: preview.seal };
  return { sections: previewSections(preview), buttons: [{ label: preview.button, move }] };
}

/** Where a platform has no forms, one text holds a line for each field. The last field takes all that is left. */
function linesFor(fields: readonly string[], text: string): string[] {
  const lines = text.split("\n");
  return [...lines.slice(0, fields.length - 1), lines.slice(fields.length - 1).join("\n")];
}

/** An empty field gives no answer, and so is asked for again if it is needed. */
function answersIn(fields: readonly string[], sent: readonly string[]): Answers {
  const typed = sent.length === 1 ? linesFor(fields, sent[0] ?? "") : sent;
  return Object.fromEntries(fields.map((field, place) => [field, typed[place]?.trim()]).filter(([, text]) => text));
}

function screenFor(chat: Chat, move: Move, typed?: readonly string[]): Screen {
  switch (move.to) {
    case "menu":
      return menuScreen(chat, move);
    case "others":
      return othersScreen(chat, move);
    case "entries":
      return entriesScreen(chat, move.before);
    case "step":
      return stepScreen(chat, move);
    case "answer":
      return stepScreen(chat, withAnswers(move.step, { [move.field]: move.value }));
    case "form":
      if (!typed || !move.fields) return stepScreen(chat, move.step, { typing: true });
      return stepScreen(chat, withAnswers(move.step, answersIn(move.fields, typed)));
    case "search":
      if (!typed) return searchScreen(move.within);
      return screenFor(chat, { ...move.within, search: typed[0]?.trim() ?? "", offset: 0 });
    case "take":
      return stepScreen(chat, move.step);
    case "intent":
      return intentScreen(chat, move.intent);
  }
}

/** Returns nothing if it would now do something other than what was shown. */
function act(chat: Chat, move: Extract<Move, { seal: string }>): Message | undefined {
  const { call, secretCall } = chat;
  if (move.to === "intent") {
    const { operation, input } = move.intent;
    const isAsShown = previewOf(secretCall, operationNamed(operation), input).seal === move.seal;
    return isAsShown ? carryOut(chat, move.intent) : undefined;
  }
  const { offer, answers } = move.step;
  const { preview } = perform(secretCall, "menuStep", { offer, answers, limit: 1 });
  // The channel sees the result, so it is carried out without the GM's secrets.
  return preview?.seal === move.seal ? tell(chat, perform(call, "menuTake", { offer, answers })) : undefined;
}

export function onTap(chat: Chat, { key, typed }: Tap): Message {
  const next = (screen: Screen): Message => ({ ...show(chat, screen), isNextScreen: true });
  const backAtMenu = (notice: string): Message => next(withNotice(notice, menuScreen(chat, { to: "menu" })));
  const { screen, move } = findTapped(chat, key);
  if (!screen || !move) return backAtMenu(NOT_KNOWN);
  if (screen.isDone) return DONE_ALREADY;
  const answer = orRefusal(() => {
    if (!("seal" in move)) return next(screenFor(chat, move, typed));
    const result = act(chat, move);
    if (result) markDone(chat, screen);
    return result ?? next(withNotice(CHANGED, screenFor(chat, move)));
  });
  return answer instanceof Refusal
    ? backAtMenu(`That button is out of date, so nothing was done. ${answer.detail}`)
    : answer;
}

interface MenuWanted {
  /** Whose menu it is. Default: the sender's own. */
  readonly character?: string;
  /** What to say first. */
  readonly text?: string;
  /** The words of a line that was not understood. If some offers are close to them, only those are shown. */
  readonly near?: readonly string[];
}

export function menuMessage(chat: Chat, { character, text, near }: MenuWanted = {}): Message {
  const about: ShowMenu["about"] = character === undefined ? undefined : { kind: "character", id: character };
  const screen = (near && nearestScreen(chat, about, near)) ?? menuScreen(chat, { to: "menu", about });
  return show(chat, withNotice(text, screen));
}

/** Asks for what a typed line left out of an offer. Throws a `Refusal` if the offer is not possible. */
export function ask(chat: Chat, offer: string, answers: Answers = {}): Message {
  return show(chat, stepScreen(chat, { to: "step", offer, answers }));
}

/** Says what a request would do, with one button that does it. */
export function confirm(chat: Chat, intent: Intent, text: string): Message {
  return show(chat, withNotice(text, intentScreen(chat, intent)));
}
