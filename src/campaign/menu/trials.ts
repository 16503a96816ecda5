// The menu knows no rule. It finds out what is possible by trying requests, and stopping each before it changes anything.

import { read } from "../../engine/input/input.ts";
import { orThrow, Refusal, refuse } from "../../engine/refusal.ts";
import type { Waiting } from "../contract/entries.ts";
import type { Call, Operation } from "../operation.ts";
import { namesSecret } from "../overview/visible.ts";
import { SECRET_REASON } from "../refusals.ts";
import type { Answers, Choice, Value } from "./contract.ts";
import { bodyOf, fieldIn, type Job } from "./job.ts";
import { allChoicesOf, choicesOf, type Question } from "./questions.ts";

/** Stands for text that has not been typed yet. */
export const ANY_TEXT = "Something";

/** How many of a question's choices are tried before a job counts as not possible. */
const MAX_TRIES = 40;

/** No other answer can get round a refusal with one of these codes, so none is tried. */
const FINAL = new Set([
  "no-downtime",
  "wrong-place",
  "dead",
  "retired",
  "arrested",
  "gm-only",
  "nobody",
  "on-a-journey",
  "past-limit",
]);

const NO_CHOICE = "There is nothing to choose from.";

/** These refusals blame a whole list of items, although only this field of an item is missing. */
const LACKING: Readonly<Record<string, string>> = { "no-price": ".cost", "no-level": ".level" };

/** A request that got past its checks. It is thrown to stop the operation there. */
class Allowed {
  constructor(readonly waiting?: Waiting) {}
}

function stop(waiting: Waiting | undefined): never {
  throw new Allowed(waiting);
}

/** Runs a request as far as its checks. It opens no transaction, to be quick, so call it inside `tentatively`. */
export function tryRequest(call: Call, operation: Operation, input: unknown): Allowed | Refusal {
  const trial: Call = {
    ...call,
    stopOnceChecked: stop,
    rehearse: ({ waiting }) => stop(waiting),
    perform: (inner, typed) => inner.run(trial, orThrow(read(inner.input, typed))),
  };
  try {
    trial.perform(operation, input);
    return new Allowed();
  } catch (thrown) {
    if (thrown instanceof Allowed) return thrown;
    if (!(thrown instanceof Refusal)) throw thrown;
    const isPublic = call.member.role === "gm" && !call.seesSecrets;
    return isPublic && namesSecret(call.store, thrown.detail) ? SECRET_REASON : thrown;
  } finally {
    call.store.state.unstage();
  }
}

/** One way to finish a job. */
export interface Way {
  /** The questions that it has still to answer. */
  readonly questions: readonly Question[];
  /** The answers that were tried for them. */
  readonly tried: Answers;
  /** Whom the request would wait for, with those answers. */
  readonly waiting?: Waiting;
}

function unanswered(job: Job, answers: Answers, questions: readonly Question[] = []): Question[] {
  const body = bodyOf(job, answers);
  return questions.filter(({ field }) => !(field in answers) && fieldIn(body, field) === undefined);
}

/** Whether a refusal is about this field, or about the list that holds it. */
export function blames({ field: blamed }: Refusal, field: string): boolean {
  return blamed !== undefined && `${field}.`.startsWith(`${blamed}.`);
}

/** The extra whose answer may get round a refusal. If the refusal suggests a value for it, that is among its choices. */
function extraFor(refusal: Refusal, extras: readonly Question[]): Question | undefined {
  const [[key, value] = []] = Object.entries(refusal.suggestion?.options ?? {});
  const suggested = extras.find(({ field }) => field.endsWith(`.${key}`));
  if (suggested && (typeof value === "number" || typeof value === "string")) {
    const others = (): Choice[] => allChoicesOf(suggested).filter((choice) => choice.value !== value);
    return { ...suggested, choices: () => [...choicesOf([value]), ...others()] };
  }
  const ending = LACKING[refusal.code];
  if (ending) return extras.find(({ field }) => field.endsWith(ending));
  return extras.find(
    ({ field }) => field === refusal.field || field === `${refusal.field}.0` || field === `${refusal.field}.0.name`,
  );
}

/** The answer that picks this one choice. */
export function answerOf({ kind }: Question, value: Value): Value {
  return kind === "several" ? [value] : value;
}

function* answersToTry(question: Question): Generator<Value> {
  const { standIn, kind, min = 1 } = question;
  if (standIn !== undefined) return yield standIn;
  let tries = 0;
  for (const { value } of question.choices?.() ?? []) {
    yield answerOf(question, value);
    if (++tries === MAX_TRIES) break;
  }
  if (kind === "money") yield "1 cp";
  if (kind === "number") yield Math.max(min, 1);
  if (kind === "text" || kind === "long-text") yield ANY_TEXT;
}

/** Tries answers to one question until one lets the job be finished. It returns nothing if there is no answer to try. */
function wayThrough(call: Call, job: Job, answers: Answers, question: Question): Way | Refusal | undefined {
  const { field } = question;
  let first: Refusal | undefined;
  for (const value of answersToTry(question)) {
    const given = { ...answers, [field]: value };
    const way = findWay(call, job, given);
    if (!(way instanceof Refusal))
      return { ...way, questions: [question, ...way.questions], tried: { [field]: value, ...way.tried } };
    if (FINAL.has(way.code)) return way;
    // The rules may take only certain words, such as the name of a language, which the member will have to type.
    if (value === ANY_TEXT && way.field === field && way.code !== "cannot-afford")
      return { questions: [question, ...unanswered(job, given, job.asks)], tried: {} };
    first ??= way;
  }
  return first;
}

/** Finds answers to a job's remaining questions with which it is not refused. Failing that, it returns the first refusal. */
export function findWay(call: Call, job: Job, answers: Answers): Way | Refusal {
  const [next] = unanswered(job, answers, job.asks);
  const through = next && wayThrough(call, job, answers, next);
  if (through) return through;
  if (next && job.onlyIfPossible) return refuse("no-choice", next.ifNone ?? NO_CHOICE);

  const result = tryRequest(call, job.operation, bodyOf(job, answers));
  if (result instanceof Refusal && FINAL.has(result.code)) return result;
  if (next) return refuse("no-choice", next.ifNone ?? NO_CHOICE);
  if (result instanceof Allowed) return { questions: [], tried: {}, waiting: result.waiting };

  const extra = (result.field ?? result.suggestion) && extraFor(result, unanswered(job, answers, job.extras?.()));
  const way = extra && wayThrough(call, job, answers, extra);
  // If the answers that the menu tried for the extra were refused too, the first refusal is the more useful.
  return !way || (way instanceof Refusal && blames(way, extra.field) && way.code !== "cannot-afford") ? result : way;
}
