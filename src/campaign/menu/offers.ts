import { dequal } from "dequal";
import { fold } from "../../engine/names.ts";
import { malformed, Refusal } from "../../engine/refusal.ts";
import { capitalised, listed, quoted } from "../../engine/words.ts";
import type { Call } from "../operation.ts";
import { conflict } from "../refusals.ts";
import type { Answers, Ask, Choice, Offer, Step, Unavailable, Value } from "./contract.ts";
import { bodyOf, fieldIn, type Job } from "./job.ts";
import { previewOf, waitOf } from "./preview.ts";
import { allChoicesOf, type Question, takesOnlyChoices } from "./questions.ts";
import { ANY_TEXT, answerOf, blames, findWay, type Way } from "./trials.ts";

/** The code of the refusal for an offer that is no longer possible, or that would now do something else. */
export const OUT_OF_DATE = "out-of-date";

/** How many choices are tried, at least, before an offer says that it waits whatever the answers. */
const FEW_CHOICES = 5;

export interface Page {
  readonly search?: string;
  readonly offset: number;
  readonly limit: number;
}

/** Those whose label has the search text in it. The earlier it is in the label, the earlier they come. */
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

function listingOf(job: Job): Omit<Unavailable, "reason"> {
  const { name, title, group, about, activity, entry } = job;
  return { id: idOf(job), name, title, group, about, activity, entry };
}

function withoutChoices({ field, title, description, kind, min, max, first }: Question): Ask {
  return { field, title, description, kind, min, max, first, choices: [], total: 0 };
}

/** A question with one page of its choices, less those that would be refused or that lead to a way that is not `isWanted`. */
function askOf(
  call: Call,
  job: Job,
  answers: Answers,
  question: Question,
  { search, offset, limit }: Page,
  isWanted: (way: Way) => boolean = () => true,
): Ask {
  if (limit === 0) return withoutChoices(question);
  const all = matching(allChoicesOf(question), search, ({ label }) => label);
  const page = all.slice(offset, offset + limit);
  const choices = page.flatMap((choice): Choice | [] => {
    if (question.standIn !== undefined) return choice;
    const way = findWay(call, job, { ...answers, [question.field]: answerOf(question, choice.value) });
    if (way instanceof Refusal || !isWanted(way)) return [];
    return way.waiting ? { ...choice, waits: true } : choice;
  });
  return { ...withoutChoices(question), choices, total: page.length === all.length ? choices.length : all.length };
}

function isAmong(questions: readonly Question[], { field }: Question): boolean {
  return questions.some((question) => question.field === field);
}

/** The questions that a way has still to answer. `known` is one whose choices have been tried already. */
function asksOf(call: Call, job: Job, answers: Answers, { questions, tried }: Way, limit: number, known?: Ask): Ask[] {
  const needsNoMore = (way: Way): boolean => way.questions.every((next) => isAmong(questions, next));
  return questions.map((question, index) => {
    if (question.field === known?.field) return known;
    if (index > 0 && question.later) return { ...withoutChoices(question), later: true };
    const earlier = Object.fromEntries(Object.entries(tried).slice(0, index));
    return askOf(call, job, { ...answers, ...earlier }, question, { offset: 0, limit }, needsNoMore);
  });
}

function offerOf(job: Job, answers: Answers, { waiting, tried }: Way, asks: Ask[]): Offer {
  const [method = "", route = ""] = job.operation.route?.split(" ") ?? [];
  const body = bodyOf(job, answers);
  const path = route.replace(/\{(\w+)\}/g, (_, param) => {
    const value = `${body[param]}`;
    delete body[param];
    return encodeURIComponent(value);
  });
  const wait = waiting && waitOf(waiting);
  // The GM's reasons may quote the answers that were tried.
  const waits =
    wait?.gm.length && Object.keys(tried).length > 0
      ? { ...wait, gm: ["your request"], text: "This waits for the GM." }
      : wait;
  return { ...listingOf(job), description: job.description, warning: job.warning, method, path, body, asks, waits };
}

/** An offer says that it waits only if none of these choices would let it go ahead at once. */
function withWaitChecked(offer: Offer, choices: readonly Choice[] = []): Offer {
  return choices.every(({ waits }) => waits) ? offer : { ...offer, waits: undefined };
}

/** Many activities share these refusals. With "this" in place of each title, a list can show the reason once for them all. */
const SHARED_REASONS = new Set(["wrong-place", "on-a-journey", "no-allowance"]);

function questionsOf({ asks = [], extras }: Job): Question[] {
  return [...asks, ...(extras?.() ?? [])];
}

/** A refusal in the words of the menu, which calls a field by its title. */
function reasonOf(job: Job, { code, field, detail }: Refusal): string {
  if (SHARED_REASONS.has(code)) return capitalised(detail.replace(job.activityTitle ?? job.title, "this"));
  const isNamed = field !== undefined && detail.startsWith(field);
  const title = isNamed && questionsOf(job).find((question) => `${field}.`.startsWith(`${question.field}.`))?.title;
  return capitalised((title ? detail.replace(field, title) : detail).replaceAll(ANY_TEXT, "something"));
}

/** The job as an offer whose asks have at most `limit` choices each, or the reason why it is not possible. */
export function offerOrReason(call: Call, job: Job, limit: number): Offer | Unavailable {
  const way = findWay(call, job, {});
  if (way instanceof Refusal) return { ...listingOf(job), reason: reasonOf(job, way) };
  const offer = offerOf(job, {}, way, asksOf(call, job, {}, way, limit));
  const [first] = way.questions;
  // A journey waits wherever it goes, and each goal would take a search of the map.
  if (!offer.waits || !first || job.group === "travel") return offer;
  const ask = limit < FEW_CHOICES ? askOf(call, job, {}, first, { offset: 0, limit: FEW_CHOICES }) : offer.asks[0];
  return withWaitChecked(offer, ask?.choices);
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
  const isPicked = takesOnlyChoices(question) || question.standIn !== undefined;
  const choices = isPicked ? allChoicesOf(question) : [];
  const values = question.kind === "several" && Array.isArray(value) ? value : [value];
  return listed(
    values.map((one) => choices.find((choice) => dequal(choice.value, one))?.label ?? `${fieldIn(one, "name") ?? one}`),
  );
}

/** An extra's choices are not tried until it is asked. One that takes only a choice, and has none, is left out. */
function extraAsk(extra: Question, limit: number): Ask[] {
  const choices = allChoicesOf(extra);
  if (choices.length === 0 && takesOnlyChoices(extra)) return [];
  return [{ ...withoutChoices(extra), choices: choices.slice(0, limit), total: choices.length }];
}

/** The next question of a job or, when none is left, its preview. `wanted` is the field of a question to ask now. */
export function stepOf(call: Call, job: Job, given: Answers, wanted: string | undefined, page: Page): Step {
  const questions = questionsOf(job);
  const questionAt = (field: string | undefined): Question | undefined => questions.find((one) => one.field === field);
  if (wanted !== undefined && !questionAt(wanted))
    throw malformed("invalid-value", `${job.title} does not ask for ${quoted(wanted)}.`, "ask");

  const { answers, way, refused } = accept(call, job, wanted === undefined ? given : without(given, wanted));
  const next = questionAt(refused?.field) ?? questionAt(wanted) ?? way.questions[0];
  const question = next && askOf(call, job, answers, next, page);
  const offer = offerOf(job, answers, way, asksOf(call, job, answers, way, page.limit, question));
  const extras = questions.slice(job.asks?.length).filter((extra) => !isAmong(way.questions, extra));
  return {
    offer: withWaitChecked(offer, question?.choices),
    answered: Object.entries(answers).flatMap(([field, value]) => {
      const asked = questionAt(field);
      return asked ? { field, title: asked.title, label: labelOf(asked, value) } : [];
    }),
    problem: refused?.problem,
    extras: extras.flatMap((extra) => extraAsk(extra, page.limit)),
    ...(question ? { question } : { preview: previewOf(call, job.operation, bodyOf(job, answers), verbOf(job)) }),
  };
}

/** "Approve: Mira joins…" gives "Approve". */
function verbOf({ title }: Job): string {
  return title.split(/[:,(]/)[0]?.trim() ?? title;
}
