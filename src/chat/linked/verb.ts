import * as z from "zod";
import { ownCharacterField } from "../../campaign/characters/find.ts";
import type { Answers } from "../../campaign/menu/contract.ts";
import type { Fields } from "../../engine/run/activity.ts";
import type { Message } from "../../present/messages/message.ts";
import type { Pattern, Vocabulary } from "../command/patterns.ts";
import type { Term } from "../command/terms.ts";
import type { Chat, Request } from "./chat.ts";

/** An offer of the menu, with the answers that a line has already given. */
export interface Handover {
  readonly offer: string;
  readonly answers?: Answers;
}

/** A change that a line asks for. The line's reader decides whether to make it or to ask first. */
export interface Change extends Request {
  /** Why the sender must be asked first, as a sentence. */
  readonly doubt?: string;
  /** What to go on with if the request lacks a value. */
  readonly ifIncomplete?: Handover;
}

export type Outcome = Message | Change | Handover;

/** What a line holds besides a verb's options. */
export interface Extras {
  /** The names that were typed without quotes. */
  readonly bare: readonly string[];
  /** Whether any value was typed as name=value, which is never table talk. */
  readonly hasPairs: boolean;
  /** The pairs that the verb's options don't name. */
  readonly pairs: readonly Term[];
  /** The fields of a sheet, for a verb that takes one. */
  readonly sheet: Fields;
  readonly file?: string;
}

interface Declaration<Options extends z.ZodObject> {
  /** It can always be typed alone, or with its options as name=value. */
  readonly id: string;
  /** At most 100 characters. */
  readonly summary: string;
  /** The first that fits the whole line is taken. Its blanks fill `options`. */
  readonly patterns: readonly Pattern[];
  readonly blanks?: Vocabulary["blanks"];
  readonly example: string;
  /** Take each field from the input of the operation that the verb calls. */
  readonly options: Options;
  /** What its other pairs are: a new sheet, changes to a sheet, or an activity's options. By default it takes none. */
  readonly takes?: "sheet" | "fields" | "options";
  /** Only for sorting help: the campaign decides who may do what. */
  readonly gm?: boolean;
  /** Someone who is not yet a member joins by typing it. */
  readonly joins?: boolean;
  /** `run` itself changes something, so it is not called for a question. Other verbs only look, or return a `Change`. */
  readonly actsItself?: boolean;
  run(chat: Chat, options: z.output<Options>, extras: Extras): Outcome;
}

/** A command of a linked channel that is no activity. */
export type Verb = Declaration<z.ZodObject>;

export function verb<Options extends z.ZodObject>(declaration: Declaration<Options>): Verb {
  return declaration;
}

export const NO_OPTIONS = z.strictObject({});
export const OF_CHARACTER = z.strictObject({ character: ownCharacterField });
