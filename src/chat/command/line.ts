import { metaOf } from "../../engine/input/schemas.ts";
import { Refusal } from "../../engine/refusal.ts";
import { typedDetail } from "../../present/messages/results.ts";
import { BLANKS } from "./blanks.ts";
import { checkLastWord, type Filled, fill, withWholePairs } from "./fill.ts";
import { GOODS_BLANKS } from "./goods.ts";
import { Matcher, type Pattern, type Vocabulary } from "./patterns.ts";
import { findSlot, type Slots } from "./slots.ts";
import { badCommand, type Term } from "./terms.ts";
import { spelt, type Token, tokensOf } from "./tokens.ts";

/** The blanks that every pattern can use. */
export const COMMON_BLANKS = { ...BLANKS, ...GOODS_BLANKS };

/** All that one command can be typed as. */
export interface Grammar {
  readonly patterns: readonly Pattern[];
  readonly slots: Slots;
  /** Blanks of its own. */
  readonly blanks?: Vocabulary["blanks"];
}

/** A line in which every word is accounted for. */
export interface MatchedLine {
  /** Its name=value pairs. */
  readonly pairs: readonly Term[];
  /** The names and notes that were typed without quotes. */
  readonly unquoted: readonly (readonly Token[])[];
  /** Sorts the values of its words and of `pairs` into a request. Throws a `Refusal`. */
  fill(pairs?: readonly Term[]): Filled;
}

/** Gives undefined if no pattern fits the whole line. */
export function readLine(
  { patterns, slots, blanks }: Grammar,
  terms: readonly Term[],
  vocabulary: Vocabulary,
): MatchedLine | undefined {
  const whole = withWholePairs(slots, terms);
  const tokens = tokensOf(whole);
  const all = { ...COMMON_BLANKS, ...vocabulary.blanks, ...blanks };
  const reading = new Matcher(tokens, { ...vocabulary, blanks: all }).match(patterns);
  if (!reading) return undefined;
  const { values, unquoted = [], problem } = reading;
  const pairs = whole.filter(({ key }) => key !== undefined);
  return {
    pairs,
    unquoted,
    fill(used = pairs) {
      if (problem) throw problem;
      for (const text of unquoted.map(spelt)) if (text === values[slots.main ?? ""]) checkLastWord(slots, text);
      const misplaced = Object.keys(values).find((key) => !findSlot(slots, key));
      if (misplaced) throw badCommand(`"${slots.title}" can't be used for ${misplaced.replace("counters.", "")}.`);
      return fill(slots, used, values);
    },
  };
}

/** Rewords a schema's refusal, which names a field by its path, for someone who typed a line like `example`. */
export function inPlainWords(refusal: Refusal, slots: Slots, example: string): Refusal {
  const { status, code, field } = refusal;
  if (!field || !refusal.detail.startsWith(field)) return refusal;
  const path = field.replace(/^(?:options|character)\./, "");
  const key = path.split(".").findLast((step) => !/^\d+$/.test(step)) ?? path;
  const schema = findSlot(slots, path)?.schema;
  const title = ((schema && metaOf(schema).title) ?? key).toLowerCase();
  const rest = refusal.detail.slice(field.length);
  const detail =
    code === "missing-field"
      ? `That line leaves out a value: ${title}. Here is an example: ${example}`
      : rest.startsWith(": ")
        ? rest.slice(2)
        : rest.startsWith(" has no field")
          ? typedDetail(refusal)
          : `The value for ${title}${rest.replace("true or false", "yes or no")}`;
  return new Refusal(status, code, detail, field, refusal.suggestion);
}
