import * as z from "zod";
import { ownCharacterField } from "../../campaign/characters/find.ts";
import type { SheetInput } from "../../engine/run/ruleset.ts";
import type { Message } from "../../present/messages/message.ts";
import { COMMON_BLANKS } from "../command/line.ts";
import { kindsOfBlankIn, type Pattern, type Vocabulary } from "../command/patterns.ts";
import type { Term } from "../command/terms.ts";
import type { Chat, Intent, OfferToOpen } from "./chat.ts";
import { CAMPAIGN_BLANKS } from "./names.ts";

export type VerbResult = Message | Intent | OfferToOpen;

/** What a line holds besides a verb's options. */
export interface Extras {
  /** The names that were typed without quotes. */
  readonly unquoted: readonly string[];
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
  /** One sentence or two, of at most 100 characters in all. */
  readonly summary: string;
  /** The first that fits the whole line is taken. Its blanks fill `options`. Default: the id alone. */
  readonly patterns: readonly Pattern[];
  /** Kinds of blank that only this verb uses. command/patterns.ts explains patterns, and says where the others are. */
  readonly blanks?: Vocabulary["blanks"];
  /** Default: the id. */
  readonly example: string;
  /** Take each field from the input of the operation that the verb calls. Default: none. */
  readonly options: Options;
  /** What its other pairs are: a new sheet, changes to a sheet, or an activity's options. By default it takes none. */
  readonly takes?: "sheet" | "fields" | "options";
  /** Help lists it for the GM. The operation that it calls decides who may do it. */
  readonly gm?: boolean;
  /** Someone who is not yet a member joins by typing it. */
  readonly joins?: boolean;
  /**
   * Most verbs only look at the campaign, or return an `Intent`. Set this if `run` itself changes something. A line that
   * ends in a question mark then gets the summary and a button, and `run` is not called.
   */
  readonly actsItself?: boolean;
  run(chat: Chat, options: z.output<Options>, extras: Extras): VerbResult;
}

type Defaulted = "patterns" | "example" | "options";

export function verb<Options extends z.ZodObject>(
  declared: Omit<Verb<Options>, Defaulted> & Partial<Pick<Verb<Options>, Defaulted>>,
): Verb {
  const { id, patterns = [id], blanks } = declared;
  const kinds = [...Object.keys({ ...COMMON_BLANKS, ...blanks }), ...CAMPAIGN_BLANKS];
  const unknown = patterns.flatMap(kindsOfBlankIn).find((kind) => !kinds.includes(kind));
  if (unknown) throw new Error(`A pattern of "${id}" has <${unknown}>, which is no kind of blank.`);
  return { patterns, example: id, options: z.strictObject({}), ...declared };
}

/** A private reply that lists some lines, or that says `ifEmpty` if there are none. */
export function listing(heading: string, lines: readonly string[], ifEmpty: string): Message {
  return { text: lines.length === 0 ? ifEmpty : undefined, sections: [{ heading, lines }], aside: true };
}

export const characterOption = z.strictObject({ character: ownCharacterField });
