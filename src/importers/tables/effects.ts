import * as z from "zod";
import { read } from "../../engine/input/input.ts";
import { rowEffects } from "../../engine/input/tables.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { plainPunctuation, quoted } from "../../engine/words.ts";
import { fitting } from "../text.ts";
import { badRow } from "./grid.ts";
import type { Draft } from "./ranges.ts";

export type RowEffects = z.output<z.ZodObject<typeof rowEffects>>;

const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const AMOUNT = String.raw`(\d{1,3}(?:,\d{3})?|\d{4,6}|${NUMBERS.join("|")})`;
const GAIN = String.raw`\b(?:gain|earn|get|receive|win|find|make|awarded|granted|given)(?:s|ed)?\b`;
const LOSS = String.raw`\b(?:los[est]+|fined?|pay|paid|spend|spent|costs?|forfeit|robbed|stolen|steals?|donate[sd]?|squander(?:s|ed)?|(?:gambled?|give|gave) away)\b`;
const WEALTH = "(?:of )?(?:all )?(?:your |their |the )?(?:total |carried )?(?:wealth|coins?|gold|money|purse|gp)";
/** A sentence with one of these leaves something to a roll, a choice or a condition. */
const HEDGED =
  /\b(?:if|unless|or|may|might|can|could|would|chance|either|otherwise|instead|per|for each|for every|(?:each|every) (?:day|night|week|time)|when|until|next|check|save|on a)\b/;
const DENIED = /\b(?:no|not|never|without|cannot|nobody)\b|n't\b/;
const SOMEONE_ELSE =
  /\b(?:he|she|it|rival|enemy|foe|opponent|ally|friend|who) (?:gain|get|earn|lose|receive|win|pay)s\b/;

const XP = new RegExp(
  String.raw`(?<![\w.,/*×-]|\d ?[-+x] ?|\d to )\+?${AMOUNT} ?(?:xp|experience(?: points?)?)\b|\bxp ?[:+=] ?\+?(\d{1,6})(?![\w-])`,
);
const PERCENT = new RegExp(
  String.raw`(?<![\w.,-])(\d{1,3}(?:\.\d{1,2})?) ?(?:%|percent|per cent)(?: ${WEALTH}\b|$| (?=lost))`,
);
const LUCK = /\b(?:a|one|1) luck token\b|^\+?(?:1 )?luck token$/;
// Stopping at the next such verb keeps the search linear.
const GAINING = `${GAIN}(?:(?!${GAIN}).){0,60}?`;
const CONTACT = new RegExp(`${GAINING}\\ban? (?:[a-z-]+ ){0,2}?(ally|friend|enemy|foe|patron)(?![\\w'])`);
const MAGIC_ITEM = new RegExp(`${GAINING}\\b(?:a|one|1) (?:random )?magic(?:al)? item\\b`);
const LAST_VERB = new RegExp(`^.*(?:(${GAIN})|${LOSS}|\\b(?:gives? up|needs?|worth)\\b)`);
const LOSES = new RegExp(LOSS);
const ATTITUDES: Record<string, string> = { ally: "friend", enemy: "foe" };
/** A row that comes back to an effect in more sentences is not plain about it. */
const MOST_MENTIONS = 4;
const MENTIONS: readonly (readonly [keyof RowEffects, RegExp, string])[] = [
  ["xp", /\bxp\b/, "XP"],
  ["losePercent", new RegExp(`% ${WEALTH}`), "a share of the purse"],
  ["luck", /\bluck tokens?\b/, "a luck token"],
];

/** Whether the last verb before a place in the sentence gives or takes. */
function verbBefore(sentence: string, index: number): "gain" | "loss" | undefined {
  const verb = LAST_VERB.exec(sentence.slice(0, index));
  return verb ? (verb[1] ? "gain" : "loss") : undefined;
}

/** A match that is neither denied nor ruled by the wrong verb. */
function plain(sentence: string, pattern: RegExp, unless: "gain" | "loss"): RegExpExecArray | undefined {
  const found = pattern.exec(sentence);
  if (!found || verbBefore(sentence, found.index + found[0].length) === unless) return undefined;
  const clauses = sentence.slice(0, found.index).split(/,|\bbut\b|\band\b/);
  return DENIED.test(`${clauses.at(-1)}${found[0]}`) ? undefined : found;
}

function xpIn(sentence: string): unknown {
  const xp = sentence.split(/\bxp\b/, 3).length <= 2 && plain(sentence, XP, "loss");
  if (!xp || /^ (?:is |are )?lost/.test(sentence.slice(xp.index + xp[0].length))) return undefined;
  const amount = xp[1] ?? xp[2] ?? "";
  return NUMBERS.includes(amount) ? NUMBERS.indexOf(amount) : Number(amount.replace(",", ""));
}

function percentIn(sentence: string): unknown {
  const percent = LOSES.test(sentence) && plain(sentence, PERCENT, "gain");
  return percent ? Number(percent[1]) : undefined;
}

function contactIn(sentence: string): unknown {
  const met = plain(sentence, CONTACT, "loss")?.[1];
  return met && (ATTITUDES[met] ?? met);
}

/** Each effect, a cue without which a sentence is not worth reading for it, and how to read it. */
const READERS: readonly (readonly [keyof RowEffects, RegExp, (sentence: string) => unknown])[] = [
  ["xp", /xp(?:\b|erience)/, xpIn],
  ["losePercent", /%|per ?cent/, percentIn],
  ["luck", /luck token/, (sentence) => plain(sentence, LUCK, "loss") && true],
  ["contact", / (?:ally|friend|enemy|foe|patron)\b/, contactIn],
  ["magicItem", /magic(?:al)? item/, (sentence) => plain(sentence, MAGIC_ITEM, "loss") && true],
];

/** What one sentence states, if no other does. */
function statedOnce(sentences: readonly string[], cue: RegExp, reader: (sentence: string) => unknown): unknown {
  const cued = sentences.filter((sentence) => cue.test(sentence));
  if (cued.length > MOST_MENTIONS) return undefined;
  let stated: unknown;
  for (const sentence of cued) {
    const value = reader(sentence);
    if (value === undefined || HEDGED.test(sentence.replace("per cent", "")) || SOMEONE_ELSE.test(sentence)) continue;
    if (stated !== undefined) return undefined;
    stated = value;
  }
  return stated;
}

/** The effects that a row's words give outright, for the GM to confirm. */
export function proposedEffects({ number, text, columns }: Draft, warnings: string[]): RowEffects {
  // In a paste, only a capital shows where the column of benefits began.
  const words = plainPunctuation(text)
    .replace(/(?<=[a-z)]) (?=(?:Gain|Lose|Earn) [^A-Z])/g, ". ")
    .toLowerCase();
  const sentences = words.split(/[.!?;](?: |$)/);
  const proposed: RowEffects = {};
  for (const [effect, cue, reader] of READERS) {
    const value = effect in columns || !cue.test(words) ? undefined : statedOnce(sentences, cue, reader);
    if (value !== undefined && z.validate(rowEffects[effect], value)) Object.assign(proposed, { [effect]: value });
  }
  for (const [effect, mention, what] of MENTIONS) {
    if (effect in proposed || effect in columns || !mention.test(words)) continue;
    warnings.push(`Row ${number} speaks of ${what}, but not plainly, so no effect is proposed for that.`);
  }
  return proposed;
}

/** The effects that have columns of their own. A contact column may also hold plain text. */
export function columnEffects(draft: Draft): RowEffects {
  const found: RowEffects = {};
  for (const [effect, cell] of Object.entries(draft.columns)) {
    const bare = cell.toLowerCase().replace(/ ?(?:xp|%)$/, "");
    const typed = /^[x✓✔]$/.test(bare) ? "yes" : Object.hasOwn(ATTITUDES, bare) ? ATTITUDES[bare] : bare;
    const schema: z.ZodType = rowEffects[effect as keyof RowEffects];
    const value = fitting(schema, typed);
    if (value !== undefined) Object.assign(found, { [effect]: value });
    else if (effect === "contact" || effect === "magicItem") draft.text = `${draft.text} ${cell}`.trim();
    else if (bare !== "") {
      const { detail } = read(schema, typed, effect) as Refusal;
      throw badRow(draft.number, `${detail.slice(0, -1)}, and the cell holds ${quoted(cell)}.`);
    }
  }
  return found;
}
