import * as z from "zod";
import * as operations from "../../campaign/operations.ts";
import { read } from "../../engine/input/input.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Message } from "../../present/messages/message.ts";
import { fill } from "../command/fill.ts";
import { findSlot, formOf } from "../command/slots.ts";
import type { Term } from "../command/terms.ts";
import type { Words } from "../command/words.ts";
import { keywordOf, pairsFor, wordsAndPairs } from "../command/words.ts";
import type { Chat } from "./channel-campaign.ts";

interface Declaration<O extends z.ZodObject> {
  readonly id: string;
  /** Other words for it. Several verbs may share one, and then `fits` decides. */
  readonly synonyms?: readonly string[];
  /** At most 100 characters. */
  readonly summary: string;
  readonly example: string;
  /** Take each field from the input of the operation that the verb calls. */
  readonly options: O;
  /** The option that goes without its name. An `entry` always can. */
  readonly main?: keyof z.input<O> & string;
  /** What its other pairs are, which `run` gets as `rest`. A whole sheet may also come as a file. Default: none. */
  readonly takes?: "sheet" | "fields" | "options";
  /** Only for sorting help: the campaign decides who may do what. */
  readonly gm?: boolean;
  /** Whether the line is for this verb. `word` is the id or the synonym that was typed. Default: it is. */
  fits?(words: Words, chat: Chat, word: string): boolean;
  /** Takes options from words such as "10 gp to Wren". */
  phrase?(words: Words, chat: Chat, word: string): Fields;
  run(chat: Chat, options: z.output<O>, rest: readonly Term[]): Promise<Message>;
}

/** A command of a linked channel that is no activity. */
export type Verb = Declaration<z.ZodObject>;

export function verb<O extends z.ZodObject>(declaration: Declaration<O>): Verb {
  return declaration as unknown as Verb;
}

export const NO_OPTIONS = z.strictObject({});
export const OF_CHARACTER = operations.sheetOf.input;

/** A verb as a line names it, with the terms that follow. */
export interface Chosen {
  readonly verb: Verb;
  readonly word: string;
  readonly terms: readonly Term[];
}

/** Splits off the pairs that the verb doesn't name, each with the words that follow it. */
function ownAndRest(chosen: Verb, terms: readonly Term[]): [Term[], Term[]] {
  const [own, rest]: [Term[], Term[]] = [[], []];
  let current = own;
  for (const term of terms) {
    if (term.key !== undefined) current = findSlot(formOf(chosen), term.key) ? own : rest;
    current.push(term);
  }
  return [own, rest];
}

function takeEntry(words: Words): string | undefined {
  if (words.terms.length > 1) words.takeFirst("entry", "request", "#");
  const [, digits] = /^#?(\d+)$/.exec(keywordOf(words.terms[0])) ?? [];
  if (digits) words.terms.shift();
  return digits;
}

export function perform(chat: Chat, { verb: chosen, word, terms: typed }: Chosen): Promise<Message> {
  const { options, takes } = chosen;
  const [words, pairs] = wordsAndPairs(typed);
  const found = chosen.phrase?.(words, chat, word) ?? {};
  if (options.shape.entry) found.entry ??= takeEntry(words);
  const terms = [...words.terms, ...pairsFor(found), ...pairs];
  const [own, rest] = takes ? ownAndRest(chosen, terms) : [terms, []];
  return chosen.run(chat, orThrow(read(options, fill(formOf(chosen), own).options, "options")), rest);
}

/** Takes whose sheet a line is about: "for Mira", "Mira's", or a name at either end. */
export function takeCharacter(words: Words, { names }: Chat): string | undefined {
  const clause = words.takeClause(["for", "as", "to", "from", "of"], { accepts: ({ text }) => names.isName(text) });
  const isOwner = (text: string): boolean => names.isWhole(text.replace(/'s$/, ""));
  return clause?.text ?? words.takeName(isOwner)?.replace(/'s$/, "") ?? words.takeName(names.isWhole, "end");
}
