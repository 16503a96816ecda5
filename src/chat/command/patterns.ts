// A pattern describes a whole line, such as "give <goods> to <holder:to> [for <note>]".
//
//   word          that word, in any letter case
//   <kind>        a blank, which reads a value and stores it under the name of its kind
//   <kind:field>  the same, stored under `field`
//   (a|b)         one of these
//   [a|b]         one of these, or nothing
//   {a|b}         any of these, in any order
//
// The kinds of blank are defined in blanks.ts, in goods.ts and, for a campaign's own names, in linked/names.ts.
// A verb can add kinds of its own.

import { pastLimit, type Refusal } from "../../engine/refusal.ts";
import type { Amount } from "../../engine/sheet/amounts.ts";
import type { ItemWords } from "../../engine/sheet/item-text.ts";
import { COMMAND_LIMITS } from "../limits.ts";
import { GAP, type Token } from "./tokens.ts";

/** What was read from a line, by the name of the field that each value is for. No schema has checked it yet. */
export type Values = Record<string, unknown>;

/** A pattern, perhaps with values that it gives besides those of its blanks. */
export type Pattern = string | readonly [pattern: string, values: Values];

export interface Reading {
  readonly values: Values;
  /** The names and notes that were typed without quotes, which a campaign may want to ask about. */
  readonly unquoted?: readonly (readonly Token[])[];
  /** Why the line is refused, if this reading turns out to be the one that accounts for all of it. */
  readonly problem?: Refusal;
}

/** What the words of a line can stand for. */
export interface Vocabulary {
  readonly blanks: Readonly<Record<string, Blank>>;
  readonly amounts: readonly Amount[];
  readonly ruleset: ItemWords;
}

export interface Blank {
  /** The most tokens that it can take. */
  readonly most: number;
  /** It is free text, so it takes the fewest tokens with which the line matches. Other blanks take as many as they can. */
  readonly isFree?: boolean;
  /** It is given one token or more, and must account for all of them or give undefined. */
  read(tokens: readonly [Token, ...Token[]], field: string, vocabulary: Vocabulary): Reading | undefined;
}

type Part =
  | { readonly word: string }
  | { readonly blank: string; readonly field: string }
  | { readonly bracket: string; readonly choices: readonly Part[][] };

function choicesIn(pieces: string[]): Part[][] {
  const choices: Part[][] = [[]];
  for (let piece = pieces.shift(); piece && !")]}".includes(piece); piece = pieces.shift()) {
    const [, blank, field] = /^<(.+?)(?::(.+))?>$/.exec(piece) ?? [];
    if (piece === "|") choices.push([]);
    else if ("([{".includes(piece)) choices.at(-1)?.push({ bracket: piece, choices: choicesIn(pieces) });
    else choices.at(-1)?.push(blank ? { blank, field: field ?? blank } : { word: piece });
  }
  return choices;
}

function textOf(pattern: Pattern): string {
  return typeof pattern === "string" ? pattern : pattern[0];
}

function partsOf(pattern: string): Part[] {
  return choicesIn(pattern.match(/<[^>]+>|[()[\]{}|]|[^\s()[\]{}|]+/g) ?? [])[0] ?? [];
}

/** Gives undefined if both readings fill the same field, because no value may be typed twice. */
export function combined(first: Reading, second: Reading): Reading | undefined {
  if (Object.keys(second.values).some((field) => Object.hasOwn(first.values, field))) return undefined;
  return {
    values: { ...first.values, ...second.values },
    unquoted: [...(first.unquoted ?? []), ...(second.unquoted ?? [])],
    problem: first.problem ?? second.problem,
  };
}

/** Matches patterns against one line. */
export class Matcher {
  private tokensTried = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly vocabulary: Vocabulary,
  ) {}

  /** The reading of the first pattern that accounts for every token. */
  match(patterns: readonly Pattern[]): Reading | undefined {
    for (const pattern of patterns) {
      const [text, values] = typeof pattern === "string" ? [pattern, {}] : pattern;
      for (const [at, reading] of this.sequence(partsOf(text), 0, { values })) {
        if (at === this.tokens.length) return reading;
      }
    }
    return undefined;
  }

  /** Every way in which these parts can match from here, with where each ends. */
  private *sequence([part, ...rest]: readonly Part[], from: number, soFar: Reading): Generator<[number, Reading]> {
    let at = from;
    while (this.tokens[at] === GAP) at++;
    if (!part) yield [at, soFar];
    else for (const [next, reading] of this.part(part, at, soFar)) yield* this.sequence(rest, next, reading);
  }

  private *part(part: Part, at: number, soFar: Reading): Generator<[number, Reading]> {
    if ("blank" in part) return yield* this.blank(part.blank, part.field, at, soFar);
    if ("word" in part) {
      if (this.tokens[at]?.word === part.word) yield [at + 1, soFar];
      return;
    }
    const again = part.bracket === "{" ? [part] : [];
    for (const choice of part.choices) yield* this.sequence([...choice, ...again], at, soFar);
    if (part.bracket !== "(") yield [at, soFar];
  }

  private *blank(kind: string, field: string, at: number, soFar: Reading): Generator<[number, Reading]> {
    const blank = this.vocabulary.blanks[kind];
    // Without a campaign, there are no blanks for its names.
    if (!blank) return;
    const [first, ...others] = this.tokens.slice(at, at + blank.most);
    if (!first) return;
    const room = others.includes(GAP) ? others.indexOf(GAP) : others.length;
    for (let tried = 0; tried <= room; tried++) {
      const more = blank.isFree ? tried : room - tried;
      this.tokensTried += more + 1;
      if (this.tokensTried > COMMAND_LIMITS.tries)
        throw pastLimit("That line is too long to read. Split it up.", "text");
      const read = blank.read([first, ...others.slice(0, more)], field, this.vocabulary);
      const reading = read && combined(soFar, read);
      if (reading) yield [at + more + 1, reading];
    }
  }
}

/** A pattern as help and the docs show it. */
export function usageOf(pattern: Pattern): string {
  return textOf(pattern).replace(/<([^:>]+):[^>]+>/g, "<$1>");
}

export function kindsOfBlankIn(pattern: Pattern): string[] {
  return textOf(pattern).match(/(?<=<)[^:>]+/g) ?? [];
}

/** The words with which a line that fits the pattern can begin. An empty one stands for a blank. */
export function firstWordsOf(pattern: Pattern): string[] {
  const firstIn = ([part, ...rest]: readonly Part[]): string[] => {
    if (!part || "blank" in part) return [""];
    if ("word" in part) return [part.word];
    return [...part.choices.flatMap(firstIn), ...(part.bracket === "(" ? [] : firstIn(rest))];
  };
  return firstIn(partsOf(textOf(pattern)));
}
