import * as z from "zod";
import { read } from "../../engine/input/input.ts";
import { rowEffects } from "../../engine/input/tables.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { plainPunctuation, quoted } from "../../engine/words.ts";
import { badRow } from "../documents/grid.ts";
import { fitting } from "../text.ts";
import type { Draft } from "./ranges.ts";

export type RowEffects = z.output<z.ZodObject<typeof rowEffects>>;

const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");
const AMOUNT = String.raw`(\d{1,3}(?:,\d{3})?|\d{4,6}|${NUMBERS.join("|")})`;
const GAIN = String.raw`\b(?:gain|earn|get|receive|win|find|make|awarded|granted|given)(?:s|ed)?\b`;
const LOSS = String.raw`\b(?:los[est]+|losing|fined?|pay(?:s|ing)?|paid|spen[dt](?:s|ing)?|costs?|forfeit(?:s|ed)?|rob(?:s|bed)?|stolen?|steals?|takes?|taken|took|(?:donat|squander|wast|bilk|swindl|cheat|fleec|confiscat|tax|tith)(?:e?[sd]?|ing)|(?:gambled?|give|gave) away)\b`;
const MONEY = "(?:wealth|coins?|gold|money|purse|gp|silver|savings|treasure|cash)";
const WEALTH = `(?:of )?(?:all )?(?:your |their |the )?(?:total |carried |current |remaining )?${MONEY}`;
/** These make the rest of the sentence depend on a roll, a choice or a condition. */
const CONDITION =
  /\b(?:if|unless|may|might|chance|either|otherwise|instead|whenever|(?:each|every) (?:day|night|week|time)|next time|check|save|on an? (?:\d+|success|failure|roll))\b/;
/** These leave only their own clause open. */
const OPEN_CLAUSE = /\b(?:or|can|could|would|per(?! cent)|for each|for every|when|until|next)\b/;
/** A choice or a condition after a comma still belongs to the clause before it. */
const CLAUSE_END = /(?:, | and | but )(?!(?:only )?(?:or|if|unless|when|until|but only)\b)/;
const DENIED = /\b(?:no|not|never|without|cannot|nobody)\b|n't\b/;
const SOMEONE_ELSE =
  /\b(?:he|she|it|rival|enemy|foe|opponent|ally|friend|who) (?:gain|get|earn|lose|receive|win|pay)s\b/;

const XP = new RegExp(
  String.raw`(?<![\w.,/*×-]|\d ?[-+x] ?|\d to )\+?${AMOUNT} ?(?:xp|experience(?: points?)?)\b|\bxp ?[:+=] ?\+?(\d{1,6})(?![\w-])`,
);
const FRACTIONS = new Map(Object.entries({ all: 100, half: 50, "a quarter": 25, "a fifth": 20, "a tenth": 10 }));
const SHARE = String.raw`(?<![\w.,-])(-?\d{1,3}(?:\.\d{1,2})?) ?(?:%|percent|per cent)|\b(${[...FRACTIONS.keys()].join("|")})\b`;
/** "10% of your gold", "half your coins", or a cell under its heading, as in "Wealth lost: 10%". */
const PERCENT = new RegExp(
  String.raw`(?:${SHARE})(?: ${WEALTH}\b| (?=lost))|(?:${MONEY}|loss|lost|lose)(?: lost| loss)?:? (?:${SHARE})$`,
);
/** A plain sum, and not a part of dice, a range or a multiplication. */
const COINS = new RegExp(
  String.raw`(?<![\w.,/*×-]|\d ?[-+x×*] ?|\d to )([-+]?)${AMOUNT} ?(gp|sp|cp|gold|silver|copper)(?: (?:piece|coin)s?)?(?=$|[,)]| (?:at|in|on|to|from|for|and|but|as|with|while|playing|\p{L}+ing)\b)`,
  "u",
);
const SUBJECT = "(?:^|, |\\b(?:you|and|but|then) )";
const GIVES_COINS = new RegExp(
  `${SUBJECT}(?:(?:gain|earn|get|receive|win|find|make|won|found)(?:ed|d)?|are (?:awarded|given|paid)) $`,
);
const TAKES_COINS = new RegExp(
  `${SUBJECT}(?:los[et]|pay|paid|spen[dt]|forfeit|(?:are |get )?(?:fined|robbed of)) $|\\bcosts you $`,
);
const ANY_SUM = /\d ?(?:[gsc]p|gold|silver|copper)\b/;
const LUCK = /\b(?:a|one|1) luck token\b|^\+?(?:1 )?luck token$/;
// Stopping at the next such verb keeps the search linear.
const GAINING = `${GAIN}(?:(?!${GAIN}).){0,60}?`;
const CONTACT = new RegExp(`${GAINING}\\ban? (?:[a-z-]+ ){0,2}?(ally|friend|enemy|foe|patron)(?![\\w'])`);
const MAGIC_ITEM = new RegExp(`${GAINING}\\b(?:a|one|1) (?:random )?magic(?:al)? item\\b`);
const LAST_VERB = new RegExp(
  `^.*(?:(${GAIN}|\\b(?:keeps?|kept|recovers?|doubles?|increases?)\\b)|${LOSS}|\\b(?:gives? up|needs?|worth)\\b)`,
);
const LOSES = new RegExp(LOSS);
const ATTITUDES: Record<string, string> = { ally: "friend", enemy: "foe" };
/** A row that comes back to an effect in more sentences is not plain about it. */
const MAX_MENTIONS = 4;
/** Words that should have given an effect, and what a warning calls it. */
const MENTIONS: readonly (readonly [keyof RowEffects, RegExp, string])[] = [
  ["xp", /\bxp\b/, "XP"],
  [
    "losePercent",
    new RegExp(
      `(?:%|\\bhalf|\\bthird) ${WEALTH}|${MONEY}(?: lost: | loss: |: -)|(?:wealth|coins?|gold|money): |${LOSS} (?:[^\\s\\d]+ ){0,3}?${MONEY}\\b`,
    ),
    "a loss of coins",
  ],
  [
    "coins",
    new RegExp(`(?:(?:^| )[-+]|(?:${GAIN}|${LOSS}) (?:\\S+ ){0,3}?)\\S{0,12}?${ANY_SUM.source}`),
    "a gain or loss of coins",
  ],
  ["luck", /\bluck tokens?\b/, "a luck token"],
  ["contact", /\b(?:ally|friend) or (?:an? )?(?:enemy|foe)\b/, "a contact"],
];

/** Whether the last verb before a place in the sentence gives or takes. */
function verbBefore(sentence: string, index: number): "gain" | "loss" | undefined {
  const verb = LAST_VERB.exec(sentence.slice(0, index));
  return verb ? (verb[1] ? "gain" : "loss") : undefined;
}

/** A match whose own clause states it outright, and that the wrong verb does not rule. */
function plain(sentence: string, pattern: RegExp, unless: "gain" | "loss"): RegExpExecArray | undefined {
  const found = pattern.exec(sentence);
  if (!found) return undefined;
  const end = found.index + found[0].length;
  if (verbBefore(sentence, end) === unless) return undefined;
  const before = sentence.slice(0, end);
  const start = before.split(CLAUSE_END).at(-1) ?? "";
  const clause = start + sentence.slice(end).split(CLAUSE_END, 1)[0];
  const isOpen = CONDITION.test(before) || CONDITION.test(clause) || OPEN_CLAUSE.test(clause);
  return isOpen || DENIED.test(start) || SOMEONE_ELSE.test(before) ? undefined : found;
}

function numberOf(amount: string): number {
  return NUMBERS.includes(amount) ? NUMBERS.indexOf(amount) : Number(amount.replace(",", ""));
}

function xpIn(sentence: string): unknown {
  const xp = sentence.split(/\bxp\b/, 3).length <= 2 && plain(sentence, XP, "loss");
  if (!xp || /^ (?:is |are )?lost/.test(sentence.slice(xp.index + xp[0].length))) return undefined;
  return numberOf(xp[1] ?? xp[2] ?? "");
}

/** Only a sum that follows its verb at once, as in "you lose 10 gp", or that has a sign. A gem "worth 50 gp" is no coins. */
function coinsIn(sentence: string): unknown {
  const found = sentence.split(ANY_SUM, 3).length <= 2 && COINS.exec(sentence);
  if (!found) return undefined;
  const [, sign, amount = "", coin] = found;
  const before = sentence.slice(0, found.index);
  const isLoss = sign === "-" || (!sign && TAKES_COINS.test(before));
  const isStated = sign || isLoss || GIVES_COINS.test(before);
  if (!isStated || !(sign ? !CONDITION.test(sentence) : plain(sentence, COINS, isLoss ? "gain" : "loss")))
    return undefined;
  return formatMoney(copper(`${numberOf(amount)} ${coin}`) * (isLoss ? -1 : 1));
}

function percentIn(sentence: string): unknown {
  const found = plain(sentence, PERCENT, "gain");
  if (!found) return undefined;
  const [digits, fraction] = [found[1] ?? found[3], found[2] ?? found[4]];
  // A percentage of "your" wealth is a loss whatever the verb, unless the verb gives or keeps.
  const isOwnShare =
    digits !== undefined && / your /.test(found[0]) && !/\b(?:bet|wager|invest|worth|left|only)/.test(sentence);
  if (!LOSES.test(sentence) && !digits?.startsWith("-") && !isOwnShare) return undefined;
  return fraction ? FRACTIONS.get(fraction) : Math.abs(Number(digits));
}

function contactIn(sentence: string): unknown {
  const met = plain(sentence, CONTACT, "loss")?.[1];
  return met && (ATTITUDES[met] ?? met);
}

/** Each effect, a cue without which a sentence is not worth reading for it, and how to read it. */
const READERS: readonly (readonly [keyof RowEffects, RegExp, (sentence: string) => unknown])[] = [
  ["xp", /xp(?:\b|erience)/, xpIn],
  ["coins", /\b[gsc]p\b|\d[gsc]p|gold|silver|copper/, coinsIn],
  ["losePercent", /%|per ?cent|\b(?:all|half|quarter|fifth|tenth)\b/, percentIn],
  ["luck", /luck token/, (sentence) => plain(sentence, LUCK, "loss") && true],
  ["contact", / (?:ally|friend|enemy|foe|patron)\b/, contactIn],
  ["magicItem", /magic(?:al)? item/, (sentence) => plain(sentence, MAGIC_ITEM, "loss") && true],
];

/** What one sentence states, if no other does. */
function statedOnce(sentences: readonly string[], cue: RegExp, reader: (sentence: string) => unknown): unknown {
  const cued = sentences.filter((sentence) => cue.test(sentence));
  if (cued.length > MAX_MENTIONS) return undefined;
  let stated: unknown;
  for (const sentence of cued) {
    const value = reader(sentence);
    if (value === undefined) continue;
    if (stated !== undefined) return undefined;
    stated = value;
  }
  return stated;
}

/** The effects that a row's words give outright, for the GM to confirm, and what else its words hint at. */
export function proposedEffects({ text, columns }: Draft): { effects: RowEffects; doubts: string[] } {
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
  // A sum that was read is what the row's words of loss were about.
  const isSettled = (effect: string): boolean =>
    effect in proposed ||
    effect in columns ||
    (effect === "coins" && !ANY_SUM.test(words)) ||
    (effect === "losePercent" && "coins" in proposed && !/%|half/.test(words));
  const doubts = MENTIONS.filter(([effect, mention]) => !isSettled(effect) && mention.test(words)).map(
    ([, , what]) => `speaks of ${what}, but not plainly, so no effect is proposed for that`,
  );
  return { effects: proposed, doubts };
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
