// The menu knows no rule. It finds out what is possible by trying requests, and stopping each before it changes anything.
import { orRefusal, Refusal } from "../../engine/refusal.ts";
import type { EntryDraft } from "../log/ledger.ts";
import type { Call, Operation } from "../operation.ts";
import type { Answers, Value } from "./contract.ts";
import { bodyOf, type Job, type Question, valueAt } from "./job.ts";

/** Stands for text that has not been typed yet. */
export const ANY_TEXT = "Something";

/** How many of a question's choices are tried before a job counts as not possible. */
const MAX_TRIES = 40;

/** No other answer can get round a refusal with one of these codes, so none is tried. */
const FINAL = new Set(["no-downtime", "wrong-place", "dead", "retired", "arrested", "gm-only", "nobody"]);

/** These refusals name a list of items, and mean this field of its line. */
const LACKING: Readonly<Record<string, string>> = { "no-price": ".cost", "no-level": ".level" };

class Stopped {
  constructor(readonly entry: EntryDraft) {}
}

/** The entry that a request would write, or its refusal. */
export function rehearse(call: Call, operation: Operation, input: unknown): EntryDraft | Refusal {
  const { store } = call;
  const heard = store.news.length;
  try {
    return store.atomically(() => {
      call.perform(operation, input);
      const [entry] = store.news.slice(heard).flatMap((item) => ("stored" in item ? item.stored.entry : []));
      throw new Stopped(entry ?? { kind: "settings", title: operation.summary, summary: `${operation.summary}.` });
    });
  } catch (thrown) {
    if (thrown instanceof Stopped) return thrown.entry;
    if (thrown instanceof Refusal) return thrown;
    throw thrown;
  }
}

/** One way to finish a job. */
export interface Way {
  /** The questions that it has still to answer. */
  readonly questions: readonly Question[];
  /** The answers that were tried for them. */
  readonly tried: Answers;
  /** Absent if the way ends in text that only the member can supply. */
  readonly entry?: EntryDraft;
}

export function unanswered(job: Job, answers: Answers, questions: readonly Question[] = []): Question[] {
  const body = bodyOf(job, answers);
  return questions.filter(({ field }) => !(field in answers) && valueAt(body, field) === undefined);
}

/** Whether a refusal is about this field, or about the list that holds it. */
export function blames({ field: blamed }: Refusal, field: string): boolean {
  return blamed !== undefined && `${field}.`.startsWith(`${blamed}.`);
}

function extraFor(refusal: Refusal, extras: readonly Question[]): Question | undefined {
  const ending = LACKING[refusal.code];
  if (ending) return extras.find(({ field }) => field.endsWith(ending));
  return extras.find(({ field }) => field === refusal.field || field === `${refusal.field}.0.name`);
}

function typedSample({ kind, min = 1 }: Question): Value[] {
  if (kind === "one" || kind === "several") return [];
  return [kind === "money" ? "1 cp" : kind === "number" ? Math.max(min, 1) : ANY_TEXT];
}

/** The answer that picks this one choice. */
export function answerOf({ kind }: Question, value: Value): Value {
  return kind === "several" ? [value] : value;
}

function wayThrough(call: Call, job: Job, answers: Answers, question: Question): Way | Refusal | undefined {
  const { field, standIn } = question;
  const choices = standIn === undefined ? (question.choices?.(bodyOf(job, answers)) ?? []) : [];
  const offered = choices.slice(0, MAX_TRIES).map(({ value }) => answerOf(question, value));
  const samples = standIn === undefined ? typedSample(question) : [standIn];
  let first: Refusal | undefined;
  for (const value of [...offered, ...samples]) {
    const way = findWay(call, job, { ...answers, [field]: value });
    if (!(way instanceof Refusal))
      return { ...way, questions: [question, ...way.questions], tried: { [field]: value, ...way.tried } };
    if (FINAL.has(way.code)) return way;
    // The rules may take only certain words, such as the name of a language.
    if (value === ANY_TEXT && way.field === field && way.code !== "cannot-afford")
      return { questions: [question, ...unanswered(job, { ...answers, [field]: value }, job.asks)], tried: {} };
    first ??= way;
  }
  return first;
}

/** Finds answers to a job's remaining questions with which it is not refused. Failing that, it returns the first refusal. */
export function findWay(call: Call, job: Job, answers: Answers): Way | Refusal {
  const [next] = unanswered(job, answers, job.asks);
  if (next) {
    const way = orRefusal(() => wayThrough(call, job, answers, next));
    if (way) return way;
    const without = rehearse(call, job.operation, bodyOf(job, answers));
    return without instanceof Refusal && FINAL.has(without.code)
      ? without
      : new Refusal(422, "no-choice", `There is nothing to choose for "${next.title}".`);
  }
  const entry = rehearse(call, job.operation, bodyOf(job, answers));
  if (!(entry instanceof Refusal)) return { questions: [], tried: {}, entry };
  const extra = extraFor(entry, unanswered(job, answers, job.extras));
  const way = extra && wayThrough(call, job, answers, extra);
  return way && (!(way instanceof Refusal) || way.code === "cannot-afford") ? way : entry;
}
