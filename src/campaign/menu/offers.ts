import { dequal } from "dequal";
import { fold } from "../../engine/names.ts";
import { malformed, Refusal } from "../../engine/refusal.ts";
import { capitalised, listed, quoted } from "../../engine/words.ts";
import type { Call } from "../operation.ts";
import { conflict } from "../refusals.ts";
import type { Answers, Ask, Choice, Offer, Step, Unavailable, Value } from "./contract.ts";
import { bodyOf, type Job, type Question, valueAt } from "./job.ts";
import { previewOf, waitOf } from "./preview.ts";
import { ANY_TEXT, answerOf, blames, findWay, type Way } from "./ways.ts";

/** The code of the refusal for an offer that is no longer possible, or that would now do something else. */
export const OUT_OF_DATE = "out-of-date";

/** How many choices are tried, at least, before an offer says that it waits whatever the answers. */
const FEW_CHOICES = 5;

export interface Page {
  readonly search?: string;
  readonly offset: number;
  readonly limit: number;
}

export function matching<T>(list: readonly T[], search: string | undefined, labelOf: (one: T) => string): readonly T[] {
  if (!search) return list;
  const wanted = fold(search);
  const found = list.map((one) => ({ one, at: fold(labelOf(one)).indexOf(wanted) })).filter(({ at }) => at >= 0);
  return found.sort((a, b) => a.at - b.at).map(({ one }) => one);
}

function idOf({ name, key, entry, about }: Job): string {
  const subject = key ?? entry ?? about?.id;
  return subject === undefined ? name : `${name}@${subject}`;
}

function headingOf(job: Job): Omit<Unavailable, "reason"> {
  const { name, title, group, about, activity, entry } = job;
  return { id: idOf(job), name, title, group, about, activity, entry };
}

function withoutChoices({
  choices: _choices,
  standIn: _standIn,
  later: _later,
  ifNone: _ifNone,
  ...rest
}: Question): Ask {
  return { ...rest, choices: [], total: 0 };
}

function choicesFor(question: Question): Choice[] {
  return [...(question.choices?.() ?? [])];
}

/** A question with one page of the choices that are not refused. `fits` can turn down a choice for the way that follows it. */
function askOf(
  call: Call,
  job: Job,
  answers: Answers,
  question: Question,
  { search, offset, limit }: Page,
  fits: (way: Way) => boolean = () => true,
): Ask {
  if (limit === 0) return withoutChoices(question);
  const all = matching(choicesFor(question), search, ({ label }) => label);
  const page = all.slice(offset, offset + limit);
  const choices = page.flatMap((choice): Choice | [] => {
    if (question.standIn !== undefined) return choice;
    const way = findWay(call, job, { ...answers, [question.field]: answerOf(question, choice.value) });
    if (way instanceof Refusal || !fits(way)) return [];
    return way.end?.waiting ? { ...choice, waits: true } : choice;
  });
  return { ...withoutChoices(question), choices, total: page.length === all.length ? choices.length : all.length };
}

function isAmong(questions: readonly Question[], { field }: Question): boolean {
  return questions.some((question) => question.field === field);
}

function asksOf(call: Call, job: Job, answers: Answers, { questions, tried }: Way, page: Page): Ask[] {
  const needsNoMore = (way: Way): boolean => way.questions.every((next) => isAmong(questions, next));
  return questions.map((question, index) => {
    if (index > 0 && question.later) return { ...withoutChoices(question), later: true };
    const earlier = Object.fromEntries(Object.entries(tried).slice(0, index));
    return askOf(call, job, { ...answers, ...earlier }, question, page, needsNoMore);
  });
}

function offerOf(job: Job, answers: Answers, { end, tried }: Way, asks: Ask[]): Offer {
  const [method = "", route = ""] = job.operation.route?.split(" ") ?? [];
  const body = { ...bodyOf(job, answers) };
  const path = route.replace(/\{(\w+)\}/g, (_, param) => {
    const value = `${body[param]}`;
    delete body[param];
    return encodeURIComponent(value);
  });
  const wait = end?.waiting && waitOf(end.waiting);
  // The GM's reasons may quote the answers that were tried.
  const waits =
    wait?.gm.length && Object.keys(tried).length > 0
      ? { ...wait, gm: ["your request"], text: "This waits for the GM." }
      : wait;
  const { description, warning = end?.outdated } = job;
  return { ...headingOf(job), description, warning, method, path, body, asks, waits };
}

/** Many activities share a refusal with one of these codes. Without their titles, a list can show it once for all. */
const SHARED_REASONS = new Set(["wrong-place", "on-a-journey", "no-allowance"]);

function questionsOf({ asks = [], extras }: Job): Question[] {
  return [...asks, ...(extras?.() ?? [])];
}

/** A refusal in the words of the menu, which calls a field by its title. */
function reasonOf(job: Job, { code, field, detail }: Refusal): string {
  if (SHARED_REASONS.has(code)) return capitalised(detail.replace(job.called ?? job.title, "this"));
  const isNamed = field !== undefined && detail.startsWith(field);
  const title = isNamed && questionsOf(job).find((question) => `${field}.`.startsWith(`${question.field}.`))?.title;
  return capitalised((title ? detail.replace(field, title) : detail).replaceAll(ANY_TEXT, "something"));
}

/** The job as an offer whose asks have at most `choices` choices each, or the reason why it is not possible. */
export function judge(call: Call, job: Job, choices: number): Offer | Unavailable {
  const way = findWay(call, job, {});
  if (way instanceof Refusal) return { ...headingOf(job), reason: reasonOf(job, way) };
  const offer = offerOf(job, {}, way, asksOf(call, job, {}, way, { offset: 0, limit: choices }));
  // A journey waits wherever it goes, and each goal would take a search of the map.
  const first = offer.waits && job.group !== "travel" ? way.questions[0] : undefined;
  const some = first ? askOf(call, job, {}, first, { offset: 0, limit: Math.max(choices, FEW_CHOICES) }).choices : [];
  return some.every(({ waits }) => waits) ? offer : { ...offer, waits: undefined };
}

function without(answers: Answers, field: string): Answers {
  return Object.fromEntries(Object.entries(answers).filter(([key]) => key !== field));
}

interface Accepted {
  readonly answers: Answers;
  readonly way: Way;
  /** The field whose answer was refused, and why. */
  readonly refused?: { readonly field: string; readonly problem: string };
}

/** Drops answers until the job can be finished: first the one that the refusal names, and otherwise the latest. */
function accept(call: Call, job: Job, answers: Answers): Accepted {
  const way = findWay(call, job, answers);
  if (!(way instanceof Refusal)) return { answers, way };
  const fields = Object.keys(answers);
  const field = fields.findLast((given) => blames(way, given)) ?? fields.at(-1);
  if (field === undefined) throw conflict(OUT_OF_DATE, reasonOf(job, way));
  return { refused: { field, problem: reasonOf(job, way) }, ...accept(call, job, without(answers, field)) };
}

function labelOf(question: Question, value: Value): string {
  const isPicked = question.kind === "one" || question.kind === "several" || question.standIn !== undefined;
  const choices = isPicked ? choicesFor(question) : [];
  const values = question.kind === "several" && Array.isArray(value) ? value : [value];
  return listed(
    values.map((one) => choices.find((choice) => dequal(choice.value, one))?.label ?? `${valueAt(one, "name") ?? one}`),
  );
}

/** An extra's choices are not tried until it is asked. One that takes only a choice, and has none, is left out. */
function extraAsk(extra: Question, limit: number): Ask[] {
  const choices = choicesFor(extra);
  if (choices.length === 0 && (extra.kind === "one" || extra.kind === "several")) return [];
  return [{ ...withoutChoices(extra), choices: choices.slice(0, limit), total: choices.length }];
}

/** The next question of a job or, when none is left, its preview. `wanted` is the field of a question to ask now. */
export function stepOf(call: Call, job: Job, given: Answers, wanted: string | undefined, page: Page): Step {
  const questions = questionsOf(job);
  const questionFor = (field: string | undefined): Question | undefined => questions.find((one) => one.field === field);
  if (wanted !== undefined && !questionFor(wanted))
    throw malformed("invalid-value", `${job.title} does not ask for ${quoted(wanted)}.`, "ask");

  const { answers, way, refused } = accept(call, job, wanted === undefined ? given : without(given, wanted));
  const next = questionFor(refused?.field) ?? questionFor(wanted) ?? way.questions[0];
  const question = next && askOf(call, job, answers, next, page);
  const asks = way.questions.map((open, index): Ask => {
    if (open.field === question?.field) return question;
    const earlier = Object.fromEntries(Object.entries(way.tried).slice(0, index));
    return open.later
      ? { ...withoutChoices(open), later: true }
      : askOf(call, job, { ...answers, ...earlier }, open, { offset: 0, limit: page.limit });
  });
  const offer = offerOf(job, answers, way, asks);
  const extras = questions.slice(job.asks?.length).filter((extra) => !isAmong(way.questions, extra));
  return {
    offer: question
      ? { ...offer, waits: question.choices.every(({ waits }) => waits) ? offer.waits : undefined }
      : offer,
    answered: Object.entries(answers).flatMap(([field, value]) => {
      const asked = questionFor(field);
      return asked ? { field, title: asked.title, label: labelOf(asked, value) } : [];
    }),
    question,
    problem: refused?.problem,
    extras: extras.flatMap((extra) => extraAsk(extra, page.limit)),
    preview: question ? undefined : previewOf(call, job.operation, bodyOf(job, answers), buttonOf(job)),
  };
}

/** "Approve: Mira joins…" gives "Approve". */
function buttonOf({ title }: Job): string {
  return title.split(/[:,(]/)[0]?.trim() ?? title;
}
