import * as z from "zod";
import { read } from "../../engine/input/input.ts";
import { rowEffects } from "../../engine/input/tables.ts";
import { withoutUndefined } from "../../engine/records.ts";
import { Refusal } from "../../engine/refusal.ts";
import { copper, formatMoney } from "../../engine/sheet/money.ts";
import { plainPunctuation, quoted } from "../../engine/words.ts";
import { badRow } from "../documents/cells.ts";
import type { DraftRow, Effect, RowEffects } from "./draft.ts";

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
const CONTACTS = new Map(
  Object.entries({ ally: "friend", friend: "friend", enemy: "foe", foe: "foe", patron: "patron" } as const),
);
/** No effect is proposed if a row mentions it in more sentences than this. */
const MAX_MENTIONS = 4;
/** Words that hint at an effect, and what a warning calls that effect if none could be read. */
const MENTIONS: readonly (readonly [Effect, RegExp, string])[] = [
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

/** Finds the pattern, if its clause states it as a fact about the character. A verb of the kind `unless` before it rules it out. */
function statedOutright(sentence: string, pattern: RegExp, unless: "gain" | "loss"): RegExpExecArray | undefined {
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

function xpIn(sentence: string): number | undefined {
  const xp = sentence.split(/\bxp\b/, 3).length <= 2 && statedOutright(sentence, XP, "loss");
  if (!xp || /^ (?:is |are )?lost/.test(sentence.slice(xp.index + xp[0].length))) return undefined;
  return numberOf(xp[1] ?? xp[2] ?? "");
}

/** Only a sum that follows its verb at once, as in "you lose 10 gp", or that has a sign. A gem "worth 50 gp" is not coins. */
function coinsIn(sentence: string): string | undefined {
  const found = sentence.split(ANY_SUM, 3).length <= 2 && COINS.exec(sentence);
  if (!found) return undefined;
  const [, sign, amount = "", coin] = found;
  const before = sentence.slice(0, found.index);
  const isLoss = sign === "-" || (!sign && TAKES_COINS.test(before));
  const isStated = sign || isLoss || GIVES_COINS.test(before);
  if (!isStated || !(sign ? !CONDITION.test(sentence) : statedOutright(sentence, COINS, isLoss ? "gain" : "loss")))
    return undefined;
  return formatMoney(copper(`${numberOf(amount)} ${coin}`) * (isLoss ? -1 : 1));
}

function percentIn(sentence: string): number | undefined {
  const found = statedOutright(sentence, PERCENT, "gain");
  if (!found) return undefined;
  const [digits, fraction] = [found[1] ?? found[3], found[2] ?? found[4]];
  // A percentage of "your" wealth is a loss whatever the verb, unless the verb gives or keeps.
  const isOwnShare =
    digits !== undefined && / your /.test(found[0]) && !/\b(?:bet|wager|invest|worth|left|only)/.test(sentence);
  if (!LOSES.test(sentence) && !digits?.startsWith("-") && !isOwnShare) return undefined;
  return fraction ? FRACTIONS.get(fraction) : Math.abs(Number(digits));
}

function contactIn(sentence: string): RowEffects["contact"] {
  return CONTACTS.get(statedOutright(sentence, CONTACT, "loss")?.[1] ?? "");
}

/** The effects that a row's words state outright, apart from those that have columns of their own. */
function statedEffects(words: string, { effectCells }: DraftRow): RowEffects {
  const sentences = words.split(/[.!?;](?: |$)/);
  /** Gives what exactly one sentence states. Only the sentences that have the `cue` are read. */
  function stated<T>(effect: Effect, cue: RegExp, readIn: (sentence: string) => T | undefined): T | undefined {
    const cued = effectCells?.has(effect) ? [] : sentences.filter((sentence) => cue.test(sentence));
    if (cued.length > MAX_MENTIONS) return undefined;
    const [value, another] = cued.map(readIn).filter((each) => each !== undefined);
    return value !== undefined && another === undefined && z.validate(rowEffects[effect], value) ? value : undefined;
  }
  return withoutUndefined({
    xp: stated("xp", /xp(?:\b|erience)/, xpIn),
    coins: stated("coins", /\b[gsc]p\b|\d[gsc]p|gold|silver|copper/, coinsIn),
    losePercent: stated("losePercent", /%|per ?cent|\b(?:all|half|quarter|fifth|tenth)\b/, percentIn),
    luck: stated("luck", /luck token/, (sentence) => statedOutright(sentence, LUCK, "loss") && true),
    contact: stated("contact", / (?:ally|friend|enemy|foe|patron)\b/, contactIn),
    magicItem: stated(
      "magicItem",
      /magic(?:al)? item/,
      (sentence) => statedOutright(sentence, MAGIC_ITEM, "loss") && true,
    ),
  });
}

/** The effects that a row's words state, for the GM to confirm. Each doubt is about an effect that they only hint at. */
export function proposedEffects(draft: DraftRow): { effects: RowEffects; doubts: string[] } {
  // In a paste, only a capital shows where the column of benefits began.
  const words = plainPunctuation(draft.text)
    .replace(/(?<=[a-z)]) (?=(?:Gain|Lose|Earn) [^A-Z])/g, ". ")
    .toLowerCase();
  const effects = statedEffects(words, draft);
  const isSettled = (effect: Effect): boolean =>
    effect in effects ||
    draft.effectCells?.has(effect) ||
    (effect === "coins" && !ANY_SUM.test(words)) ||
    // If a sum was read, the row's words about a loss were about that sum.
    (effect === "losePercent" && "coins" in effects && !/%|half/.test(words));
  const doubts = MENTIONS.filter(([effect, mention]) => !isSettled(effect) && mention.test(words)).map(
    ([, , what]) => `speaks of ${what}, but not plainly, so no effect is proposed for that`,
  );
  return { effects, doubts };
}

/** Reads the cells of columns such as "XP". Other words in a column of contacts or magic items are added to the row's text. */
export function columnEffects({ number, text, effectCells }: DraftRow): { effects: RowEffects; text: string } {
  const effects: RowEffects = {};
  const texts = [text];
  for (const [effect, cell] of effectCells ?? []) {
    const bare = cell.toLowerCase().replace(/ ?(?:xp|%)$/, "");
    const value = read(rowEffects[effect], /^[x✓✔]$/.test(bare) ? "yes" : (CONTACTS.get(bare) ?? bare), effect);
    if (!(value instanceof Refusal)) Object.assign(effects, { [effect]: value });
    else if (effect === "contact" || effect === "magicItem") texts.push(cell);
    else if (bare !== "") throw badRow(number, `${value.detail.slice(0, -1)}, and the cell holds ${quoted(cell)}.`);
  }
  return { effects, text: texts.join(" ").trim() };
}
