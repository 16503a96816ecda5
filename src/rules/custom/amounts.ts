import * as z from "zod";
import type { Formula } from "../../engine/dice/formula.ts";
import { isNamed, termsIn } from "../../engine/dice/formula.ts";
import { parseNotation } from "../../engine/dice/notation.ts";
import { LIMITS } from "../../engine/limits.ts";
import { malformed, orThrow, pastLimit, Refusal } from "../../engine/refusal.ts";
import { COPPER_IN, type Coin, readMoney } from "../../engine/sheet/money.ts";
import { grouped, plainPunctuation } from "../../engine/words.ts";
import { CUSTOM_LIMITS } from "./limits.ts";

/** As a GM writes it: 3, "-1d4", "total/2", "level*days" or, for coins, "2d6x10 sp". */
export type Written = number | string;

/** `factor` times the dice, or times the formula, or alone. */
export interface Expression {
  readonly factor: number;
  readonly dice?: Formula;
  /** Notation that holds named values, and perhaps dice. */
  readonly formula?: Formula;
  /** Of coins: the one that was named. `factor` is in copper. */
  readonly coin?: Coin;
}

// "1/2" is a half, which dice notation would round to 0. "1.000" may be a thousand, so it is no number.
const NUMBER = /^([-+]?) ?(\d+|\d*\.\d{1,2})(?: ?\/ ?([1-9]\d*))?$/;
/** "-total/2" loses half of the total, rounded down. So its sign is applied last. */
const LOSS = /^- ?([\p{L}][^-+]*)$/u;
const COIN = / ?(?<![a-z_])(?:(g)(?:p|old)|(s)(?:p|ilver)|(c)(?:p|opper))(?: (?:piece|coin)s?)?$/;
const HAS_DICE = /(?<![a-wyz])d ?[\d%]/;

function plain(written: string): string {
  const text = plainPunctuation(written).toLowerCase().replace(/\s+/g, " ").trim();
  // Between the brackets of a function, a comma parts the arguments.
  return /\p{L}\(/u.test(text) ? text : text.replace(/(?<=\d),(?=\d{3})/g, "");
}

function readAmount(written: Written): Expression | Refusal {
  if (typeof written === "number") return { factor: written };
  const text = plain(written);
  const number = NUMBER.exec(text);
  if (number) return { factor: Number(`${number[1]}${number[2]}`) / Number(number[3] ?? 1) };
  const dice = parseNotation(text);
  if (!(dice instanceof Refusal)) return dice.dice.length > 0 ? { factor: 1, dice } : { factor: dice.root.min };
  const [, lost] = LOSS.exec(text) ?? [];
  const formula = parseNotation(lost ?? text, { allowsNames: true });
  if (formula instanceof Refusal) return formula;
  return isNamed(formula.root) ? { factor: lost ? -1 : 1, formula } : dice;
}

export function readCoins(written: Written): Expression | Refusal {
  const sum = readMoney(written);
  if (!(sum instanceof Refusal)) return { factor: sum };
  const text = plain(`${written}`);
  const [unit, gold, silver, copper] = COIN.exec(text) ?? [""];
  const coin = `${gold ?? silver ?? copper ?? "g"}p` as Coin;
  const amount = readAmount(text.slice(0, text.length - unit.length));
  if (amount instanceof Refusal) return HAS_DICE.test(text) || /[(*]/.test(text) ? amount : sum;
  return amount.dice || amount.formula ? { ...amount, factor: amount.factor * COPPER_IN[coin], coin } : sum;
}

export function namesIn({ formula }: Expression): string[] {
  return formula ? termsIn(formula.root).flatMap((term) => (term.kind === "name" ? term.name : [])) : [];
}

/** For what a schema has already checked. */
export function amountIn(written: Written): Expression {
  return orThrow(readAmount(written));
}

/** The least and the most that it can be. A formula is kept within the limits when it is worked out. */
export function spanOf({ factor, dice }: Expression): [number, number] {
  return dice ? [factor * dice.root.min, factor * dice.root.max] : [factor, factor];
}

/** The most dice that it rolls. */
export function diceIn({ dice, formula }: Expression): number {
  const pools = formula ? termsIn(formula.root).filter(({ kind }) => kind === "pool").length : 0;
  return ((dice ?? formula)?.count ?? 0) + pools * CUSTOM_LIMITS.pool;
}

/** Only its type. `checkAmount` reads it. */
export const amount = z.union([z.number(), z.string().max(LIMITS.notation)]).meta({ control: "notation" });

type Problem = (amount: Expression) => string | false;

const fractional: Problem = ({ factor }) => !Number.isInteger(factor) && "It must be a whole number, or dice.";
const duration: Problem = (read) => fractional(read) || (spanOf(read)[0] < 0 && "It cannot be negative.");

const MAX_DC = 1_000;

export function readField(field: string, written: Written): Expression | Refusal {
  return field === "coins" || field === "cost" ? readCoins(written) : readAmount(written);
}

/** The fields that hold an amount, with what can be wrong with it. A rule set's own are whole. */
export const AMOUNT_FIELDS: ReadonlyMap<string, Problem> = new Map([
  ...["xp", "hp", "progress", "quantity"].map((field) => [field, fractional] as const),
  ...["days", "hours", "minutes"].map((field) => [field, duration] as const),
  ["coins", () => false],
  ["cost", ({ factor }) => factor < 0 && "It cannot be negative."],
  ["spends", duration],
  ["goal", (read) => fractional(read) || (read.factor < 1 && "It must be at least 1.")],
  [
    "dc",
    (read) =>
      fractional(read) ||
      (!read.dice && (read.factor < 1 || read.factor > MAX_DC) && `It must be from 1 to ${grouped(MAX_DC)}.`),
  ],
  ["plus", fractional],
  ["chance", (read) => fractional(read) || ((read.factor < 0 || read.factor > 100) && "It must be from 0 to 100.")],
  ["rations", ({ factor }) => !Number.isInteger(factor * 2) && "Rations come whole or in halves."],
  ["dice", ({ dice }) => !dice && "It needs a die, such as 2d6."],
]);

export function checkAmount(field: string, written: Written): Refusal | undefined {
  const read = readField(field, written);
  const unit = field === "cost" ? Infinity : field === "coins" ? COPPER_IN.gp : 1;
  if (read instanceof Refusal) return read;
  if (spanOf(read).some((end) => Math.abs(end) > CUSTOM_LIMITS.amount * unit)) {
    return pastLimit(`An amount is at most ${grouped(CUSTOM_LIMITS.amount)}.`);
  }
  const problem = (AMOUNT_FIELDS.get(field) ?? fractional)(read);
  return problem ? malformed("invalid-value", problem) : undefined;
}
