// Turns an offer of the menu into questions, shows the cost and the odds, and does it. It knows nothing of the rules
// or of any platform: the campaign says what can be done, and each platform draws the messages.

import type { Answers } from "../../campaign/menu/contract.ts";
import { previewOf } from "../../campaign/menu/preview.ts";
import { operationNamed } from "../../campaign/registry.ts";
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import type { Message } from "../../present/messages/message.ts";
import { DONE_ALREADY } from "../buttons.ts";
import type { Tap } from "../delivery.ts";
import { type Chat, type Intent, perform } from "../linked/chat.ts";
import { resultFor, runIntent } from "../linked/results.ts";
import { menuOf, menuScreen, nearestScreen, othersScreen } from "./menu-screen.ts";
import { findTapped, markDone, type Screen, searchScreen, showScreen, type Target } from "./screens.ts";
import { previewSections, stepScreen, withAnswers } from "./step-screen.ts";

const NOT_KNOWN = "That button is out of date, or it was meant for someone else. Here is your own menu.";
const CHANGED = "Something has changed since you saw this, so nothing was done. This is how it stands now.";

function withNotice(notice: string, screen: Screen): Screen {
  return { ...screen, text: [notice, screen.text].filter(Boolean).join(" ") };
}

function intentScreen({ secretCall }: Chat, intent: Intent): Screen {
  const preview = previewOf(secretCall, operationNamed(intent.operation), intent.input);
  const target: Target = { to: "intent", intent, seal: preview.seal };
  return { sections: previewSections(preview), buttons: [{ label: preview.button, target }] };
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

function screenFor(chat: Chat, target: Target, typed?: readonly string[]): Screen {
  switch (target.to) {
    case "menu":
      return menuScreen(chat, target);
    case "others":
      return othersScreen(chat, target);
    case "step":
      return stepScreen(chat, target);
    case "answer":
      return stepScreen(chat, withAnswers(target.step, { [target.field]: target.value }));
    case "form":
      if (!typed || !target.fields) return stepScreen(chat, target.step, { typing: true });
      return stepScreen(chat, withAnswers(target.step, answersIn(target.fields, typed)));
    case "search":
      if (!typed) return searchScreen(target.within);
      return screenFor(chat, { ...target.within, search: typed[0]?.trim() ?? "", offset: 0 });
    case "take":
      return stepScreen(chat, target.step);
    case "intent":
      return intentScreen(chat, target.intent);
  }
}

/** Carries out a request that was previewed. It returns nothing if the request would now do something else. */
function doIfUnchanged(chat: Chat, target: Extract<Target, { seal: string }>): Message | undefined {
  const { call, secretCall } = chat;
  if (target.to === "intent") {
    const { operation, input } = target.intent;
    const isAsShown = previewOf(secretCall, operationNamed(operation), input).seal === target.seal;
    return isAsShown ? runIntent(chat, target.intent) : undefined;
  }
  const { offer, answers } = target.step;
  const { preview } = perform(secretCall, "menuStep", { offer, answers, limit: 1 });
  // The channel sees the result, so it is carried out without the GM's secrets.
  return preview?.seal === target.seal ? resultFor(chat, perform(call, "menuTake", { offer, answers })) : undefined;
}

export function onTap(chat: Chat, { key, typed }: Tap): Message {
  const next = (screen: Screen): Message => ({ ...showScreen(chat, screen), isNextScreen: true });
  const backAtMenu = (notice: string): Message => next(withNotice(notice, menuScreen(chat, { to: "menu" })));
  const { screen, target } = findTapped(chat, key);
  if (!screen || !target) return backAtMenu(NOT_KNOWN);
  if (screen.isDone) return DONE_ALREADY;
  const answer = orRefusal(() => {
    if (!("seal" in target)) return next(screenFor(chat, target, typed));
    const result = doIfUnchanged(chat, target);
    if (result) markDone(chat, screen);
    return result ?? next(withNotice(CHANGED, screenFor(chat, target)));
  });
  return answer instanceof Refusal
    ? backAtMenu(`That button is out of date, so nothing was done. ${answer.detail}`)
    : answer;
}

interface MenuWanted {
  /** Whose menu it is. Default: the sender's own. */
  readonly character?: string;
  /** The menu of this entry instead. */
  readonly entry?: number;
  /** The words of a line that was not understood. If some offers are close to them, only those are shown. */
  readonly near?: readonly string[];
}

export function menuMessage(chat: Chat, { character, entry, near }: MenuWanted = {}): Message {
  const ofCharacter = character === undefined ? undefined : ({ kind: "character", id: character } as const);
  const about = entry === undefined ? ofCharacter : ({ kind: "entry", id: entry } as const);
  const menu = menuOf(chat, about);
  return showScreen(chat, (near && nearestScreen(menu, near)) ?? menuScreen(chat, { to: "menu", about }, menu));
}

/** Says what a request would do, with one button that does it. */
export function confirmationMessage(chat: Chat, intent: Intent, text: string): Message {
  return showScreen(chat, withNotice(text, intentScreen(chat, intent)));
}
