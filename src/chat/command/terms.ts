import { malformed, pastLimit, type Refusal } from "../../engine/refusal.ts";
import { grouped, plainPunctuation, quoted } from "../../engine/words.ts";
import { COMMAND_LIMITS } from "../limits.ts";

/** A word, or a name=value pair. */
export interface Term {
  readonly key?: string;
  readonly value: string;
  /** It was in quotes or in a field of its own, so no later word belongs to it. */
  readonly isQuoted?: boolean;
  /** The full stop or question mark that followed it at the end of the line. Only free text keeps that. */
  readonly ending?: string;
}

const KEY = /-{0,2}(\p{L}[\p{L}\p{N}_.'-]{0,150})(?: ?=|:(?=[^\s/]))/uy;
const DOUBLE_QUOTED = /"((?:[^"\\]|\\.)*)"/y;
// An apostrophe inside a word, as in Qu'arkh, closes nothing.
const SINGLE_QUOTED = /'(.*?)'(?= |$)/y;
const WORD = /[^ ]*/y;

export function badCommand(detail: string): Refusal {
  return malformed("bad-command", detail, "text");
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function termAt(text: string, start: number): [Term, end: number] {
  const named = matchAt(KEY, text, start);
  const key = named?.[1];
  let at = start + (named?.[0].length ?? 0);
  if (named && text[at] === " " && !matchAt(KEY, text, at + 1)) at++;

  const double = matchAt(DOUBLE_QUOTED, text, at);
  if (double)
    return [{ key, value: (double[1] ?? "").replace(/\\(["\\])/g, "$1"), isQuoted: true }, at + double[0].length];
  if (text[at] === '"') throw badCommand(`The quotation mark before ${quoted(text.slice(at + 1))} is never closed.`);
  const single = matchAt(SINGLE_QUOTED, text, at);
  if (single) return [{ key, value: single[1] ?? "", isQuoted: true }, at + single[0].length];
  const value = matchAt(WORD, text, at)?.[0] ?? "";
  return [{ key, value }, at + value.length];
}

export function termsOf(typed: string): Term[] {
  if (typed.length > COMMAND_LIMITS.text) {
    throw pastLimit(`A command is at most ${grouped(COMMAND_LIMITS.text)} characters long.`, "text");
  }
  const text = plainPunctuation(typed)
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^\/downtime(?: |$)/i, "");
  const terms: Term[] = [];
  for (let at = 0; at < text.length; ) {
    const [term, end] = termAt(text, at);
    if (terms.push(term) > COMMAND_LIMITS.terms) {
      throw pastLimit(`A command has at most ${grouped(COMMAND_LIMITS.terms)} words.`, "text");
    }
    at = text[end] === " " ? end + 1 : end;
  }
  return terms;
}

/** The words before the first pair. */
export function leadingWords(terms: readonly Term[]): string[] {
  const end = terms.findIndex(({ key }) => key !== undefined);
  return (end < 0 ? terms : terms.slice(0, end)).map(({ value }) => value);
}

/** A value as it must be typed to come back whole. */
export function typedValue(value: string): string {
  return /^[^\s"'=:][^\s=:]*$/.test(value) ? value : `"${value.replace(/["\\]/g, "\\$&")}"`;
}

/** Whether a line ends in a question mark, and the line without its final question mark or full stop. */
export function withoutEnding(terms: readonly Term[]): [terms: readonly Term[], isQuestion: boolean] {
  const last = terms.at(-1);
  const ending = last && !last.isQuoted && /(?<![?!？])!*[?？][?!？]*$|(?<!\.)\.$/.exec(last.value);
  if (!ending) return [terms, false];
  const value = last.value.slice(0, ending.index);
  return [
    value || last.key ? terms.with(-1, { ...last, value, ending: ending[0] }) : terms.slice(0, -1),
    ending[0] !== ".",
  ];
}
