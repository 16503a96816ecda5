// The screens between choosing an offer and doing it: a question for each missing value, and then the preview.

import { dequal } from "dequal";
import type { Ask, Choice, Preview, Step } from "../../campaign/menu/contract.ts";
import { takesOnlyChoices } from "../../campaign/menu/questions.ts";
import { fold } from "../../engine/names.ts";
import { type FormField, MESSAGE_LIMITS, type Section } from "../../present/messages/message.ts";
import { oddsMessage } from "../../present/messages/results.ts";
import { type Chat, perform } from "../linked/chat.ts";
import { backTo } from "./menu-screen.ts";
import {
  type Control,
  PAGE_SIZE,
  pageControls,
  pageFooter,
  type Screen,
  type ShowStep,
  searchScreen,
  type Target,
} from "./screens.ts";

/** Up to this many choices are buttons. More are a list. */
const FEW = 10;
/** Nobody turns this many pages, so a longer list starts with a search. */
const MANY = 5 * PAGE_SIZE;

export function withAnswers({ offer, answers }: ShowStep, more: ShowStep["answers"]): ShowStep {
  return { to: "step", offer, answers: { ...answers, ...more } };
}

function stepOf({ secretCall }: Chat, { offer, answers, ask, search, offset }: ShowStep): Step {
  return perform(secretCall, "menuStep", {
    offer,
    answers,
    ask,
    search: search || undefined,
    offset,
    limit: PAGE_SIZE,
  });
}

function isTyped(ask: Ask): boolean {
  return !takesOnlyChoices(ask);
}

function headOf({ offer, answered, problem }: Step): Screen {
  const title = offer.about ? `${offer.about.name}: ${offer.title}` : offer.title;
  const lines = answered.map(({ title, label }) => `${title}: ${label}`);
  return { title, text: problem, sections: [{ heading: "Your answers", lines }] };
}

function fieldOf({ title, description, kind }: Ask): FormField {
  return { label: title, hint: description, isLong: kind === "long-text" };
}

/** Asks for a typed value, and for the typed values that directly follow it. The optional ones come last. */
function formFor(at: ShowStep, step: Step, question: Ask): Screen {
  const { asks, title, about } = step.offer;
  const extras = step.extras.filter((extra) => isTyped(extra) && !(extra.field in at.answers));
  const isAlone = at.ask !== undefined || question.kind === "long-text";
  const others = (isAlone ? [] : [...asks, ...extras]).filter(({ field }) => field !== question.field);
  const end = others.findIndex((ask) => !isTyped(ask) || (asks.includes(ask) && ask.later));
  const following = (end < 0 ? others : others.slice(0, end)).slice(0, MESSAGE_LIMITS.fields - 1);
  const target: Target = { to: "form", step: at, fields: [question, ...following].map(({ field }) => field) };
  const fields = [fieldOf(question), ...following.map((ask) => ({ ...fieldOf(ask), isOptional: true }))] as const;
  return { ...headOf(step), form: { title, fields, target }, buttons: [backTo(about)] };
}

function choicesFor(at: ShowStep, step: Step, question: Ask): Screen {
  const { field, kind, title, description, choices, total } = question;
  const given = at.answers[field];
  const picked = at.picked ?? (Array.isArray(given) ? given : []);
  const controlOf = ({ label, value, waits, ...choice }: Choice): Control => {
    const hint = [choice.hint, waits && "needs approval"].filter(Boolean).join(", ") || undefined;
    if (kind !== "several") return { label, hint, target: { to: "answer", step: at, field, value } };
    const rest = picked.filter((other) => !dequal(other, value));
    if (rest.length < picked.length) return { label: `✓ ${label}`, hint, target: { ...at, picked: rest } };
    return { label, hint, target: { ...at, picked: [...picked, value] } };
  };
  const more: Control[] = [];
  if (kind === "several" && (picked.length > 0 || at.ask))
    more.push({ label: "Done", target: { to: "answer", step: at, field, value: [...picked] } });
  if (isTyped(question)) more.push({ label: "Type it instead", target: { to: "form", step: at } });
  const back = at.ask ? { label: "Back", target: withAnswers(at, {}) } : backTo(step.offer.about);
  const [controls, head] = [choices.map(controlOf), headOf(step)];
  const prompt = kind === "several" ? "Choose one or more, and then Done." : "Choose one.";
  return {
    ...head,
    sections: [...(head.sections ?? []), { heading: title, lines: [description ?? prompt] }],
    buttons: [...(total <= FEW ? controls : []), ...more, ...pageControls(at, total), back],
    list: total > FEW ? { label: title, choices: controls } : undefined,
    footer: pageFooter(at, total),
  };
}

export function previewSections({ lines, odds }: Preview): Section[] {
  return [{ heading: "What will happen", lines }, ...((odds && oddsMessage("", odds).sections) ?? [])];
}

function previewFor(at: ShowStep, step: Step, preview: Preview): Screen {
  const settled = withAnswers(at, {});
  const answered = step.answered.map(({ field, title }) => ({ field, title: `Change: ${title}` }));
  const unanswered = step.extras.filter(({ field }) => !(field in at.answers));
  const changes = [...unanswered, ...answered].slice(0, MESSAGE_LIMITS.choices);
  const head = headOf(step);
  return {
    ...head,
    text: step.offer.warning,
    sections: [...(head.sections ?? []), ...previewSections(preview)],
    buttons: [
      { label: preview.button, target: { to: "take", step: settled, seal: preview.seal } },
      backTo(step.offer.about),
    ],
    list: {
      label: "Add or change something",
      choices: changes.map(({ field, title }) => ({ label: title, target: { ...settled, ask: field } })),
    },
  };
}

/** The choice that a search leaves no doubt about. */
function soleMatch({ kind, choices, total }: Ask, search: string): Choice | undefined {
  if (kind === "several") return undefined;
  const [exact, another] = choices.filter(({ label }) => fold(label) === fold(search));
  return total === 1 ? choices[0] : another ? undefined : exact;
}

/** With `typing`, a question that has usual answers is shown as a form all the same. */
export function stepScreen(chat: Chat, at: ShowStep, { typing = false } = {}): Screen {
  const step = stepOf(chat, at);
  if (step.preview) return previewFor(at, step, step.preview);
  const { question } = step;
  // If most people add typed values to the last needed one, a form for them all is quicker than a tap for each.
  const isLast = !at.ask && step.offer.asks.length === 1;
  const prefersForm = question.total === 0 || (isLast && step.extras.some((extra) => extra.first && isTyped(extra)));
  if (isTyped(question) && (typing || (prefersForm && !at.search))) return formFor(at, step, question);
  if (question.total > MANY && at.search === undefined && !step.problem) return searchScreen(at, step.offer.title);
  const match = at.search ? soleMatch(question, at.search) : undefined;
  return match ? stepScreen(chat, withAnswers(at, { [question.field]: match.value })) : choicesFor(at, step, question);
}
