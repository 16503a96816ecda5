import * as z from "zod";
import { ownCharacterField } from "../../campaign/characters/find.ts";
import type { SheetInput } from "../../engine/run/ruleset.ts";
import type { Message } from "../../present/messages/message.ts";
import type { Pattern, Vocabulary } from "../command/patterns.ts";
import type { Term } from "../command/terms.ts";
import type { Chat, Handover, Intent } from "./chat.ts";

export type Outcome = Message | Intent | Handover;

/** What a line holds besides a verb's options. */
export interface Extras {
  /** The names that were typed without quotes. */
  readonly bare: readonly string[];
  /** Whether any value was typed as name=value, which is never table talk. */
  readonly hasPairs: boolean;
  /** The pairs that the verb's options don't name. */
  readonly pairs: readonly Term[];
  /** The fields of a sheet, for a verb that takes one. */
  readonly sheet: SheetInput;
  readonly file?: string;
}

/** A command of a linked channel that is not an activity. */
export interface Verb<Options extends z.ZodObject = z.ZodObject> {
  /** It can always be typed alone, or with its options as name=value. */
  readonly id: string;
  /** At most 100 characters. */
  readonly summary: string;
  /** The first that fits the whole line is taken. Its blanks fill `options`. Default: the id alone. */
  readonly patterns: readonly Pattern[];
  readonly blanks?: Vocabulary["blanks"];
  /** Default: the id. */
  readonly example: string;
  /** Take each field from the input of the operation that the verb calls. Default: none. */
  readonly options: Options;
  /** What its other pairs are: a new sheet, changes to a sheet, or an activity's options. By default it takes none. */
  readonly takes?: "sheet" | "fields" | "options";
  /** Help lists it for the GM. It forbids nothing, because the campaign decides who may do what. */
  readonly gm?: boolean;
  /** Someone who is not yet a member joins by typing it. */
  readonly joins?: boolean;
  /** `run` itself changes something, so it is not called for a question. Other verbs only look, or return an `Intent`. */
  readonly actsItself?: boolean;
  run(chat: Chat, options: z.output<Options>, extras: Extras): Outcome;
}

type Defaulted = "patterns" | "example" | "options";

export function verb<Options extends z.ZodObject>(
  declared: Omit<Verb<Options>, Defaulted> & Partial<Pick<Verb<Options>, Defaulted>>,
): Verb {
  return { patterns: [declared.id], example: declared.id, options: z.strictObject({}), ...declared };
}

/** A private reply that lists some lines, or that says `ifEmpty` if there are none. */
export function listing(heading: string, lines: readonly string[], ifEmpty: string): Message {
  return { text: lines.length === 0 ? ifEmpty : undefined, sections: [{ heading, lines }], aside: true };
}

export const OF_CHARACTER = z.strictObject({ character: ownCharacterField });
