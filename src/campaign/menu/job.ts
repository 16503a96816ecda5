// A job is a request with gaps in it. The menu turns each job into an offer, or into the reason why there is none.

import { malformed } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import type { Operation } from "../operation.ts";
import type { Answers, Body, Offer, Value } from "./contract.ts";
import type { Question } from "./questions.ts";

export interface Job
  extends Pick<Offer, "name" | "title" | "group" | "description" | "warning" | "activity" | "entry" | "about"> {
  readonly operation: Operation;
  /** What is already known, including the parameters of the operation's path. */
  readonly input: Body;
  readonly asks?: readonly Question[];
  /** The optional questions. One of them is asked unprompted only if the request is refused without it. */
  extras?(): readonly Question[];
  /** What its id ends in, if not the id of its entry or its subject. */
  readonly key?: number;
  /** What refusals call it, if not `title`. */
  readonly activityTitle?: string;
  /** While it is not possible it is left out of `unavailable` too, because nobody would look for it then. */
  readonly onlyIfPossible?: boolean;
  /** It never belongs on a first screen. */
  readonly neverFirst?: boolean;
  /** It is on a first screen exactly if the offer before it is. */
  readonly followsPrevious?: boolean;
}

function valueIn(held: Value | undefined, key: string): Value | undefined {
  if (Array.isArray(held)) return held[Number(key)];
  return held && typeof held === "object" && Object.hasOwn(held, key) ? held[key] : undefined;
}

export function fieldIn(body: Value | undefined, field: string): Value | undefined {
  return field.split(".").reduce(valueIn, body);
}

/** A copy of `held` with the value at this path. A digit in the path is a position in a list. */
function withValue(held: Value | undefined, [key, ...rest]: readonly string[], value: Value): Value {
  if (key === undefined) return value;
  const inner = withValue(valueIn(held, key), rest, value);
  if (/^\d$/.test(key)) return Object.assign(Array.isArray(held) ? [...held] : [], { [key]: inner });
  return { ...(typeof held === "object" && !Array.isArray(held) && held), [key]: inner };
}

const FIELD = /^[^.\d][^.]*(\.[^.]+){0,5}$/;

/** The job's input with the answers in their places. */
export function bodyOf({ input }: Job, answers: Answers): Body {
  // An item is put in place before its quantity, whichever was answered first.
  const outermostFirst = Object.entries(answers).sort(([a], [b]) => a.length - b.length);
  const body = { ...input };
  for (const [field, value] of outermostFirst) {
    if (!FIELD.test(field)) throw malformed("invalid-value", `No ask has the field ${quoted(field)}.`, "answers");
    const [key = field, ...rest] = field.split(".");
    body[key] = withValue(valueIn(body, key), rest, value);
  }
  return body;
}
