import * as z from "zod";
import { LIMITS } from "../../engine/limits.ts";
import { COPPER_IN, type Coin, readMoney } from "../../engine/money.ts";
import { type Formula, parseNotation } from "../../engine/notation.ts";
import { malformed, pastLimit, Refusal } from "../../engine/refusal.ts";
import { remembering } from "../../engine/remembering.ts";
import { grouped, plainPunctuation, quoted } from "../../engine/words.ts";
import { CUSTOM_LIMITS } from "./limits.ts";

/** As a GM writes it: 3, "-1d4", "total/2" or, for coins, "2d6x10 sp". */
export type Written = number | string;

/** `factor` times the dice, or times the attempt's total, or alone. */
export interface Amount {
  readonly factor: number;
  readonly dice?: Formula;
  /** The total is scaled by `times / over`, rounded down. */
  readonly total?: { readonly times: number; readonly over: number };
  /** Of coins: the one that was named. `factor` is in copper. */
  readonly coin?: Coin;
}

const NUMBER = /^[-+]? ?(?:\d*\.)?\d+$/;
const TOTAL = /^([-+]?) ?total(?: ?[*x×] ?(\d{1,4}))?(?: ?\/ ?([1-9]\d{0,3}))?$/;
const COIN = / ?(?<![a-z])(?:(g)(?:p|old)|(s)(?:p|ilver)|(c)(?:p|opper))(?: (?:piece|coin)s?)?$/;

function plain(written: string): string {
  return plainPunctuation(written)
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .trim();
}

function parseAmount(written: Written): Amount | Refusal {
  if (typeof written === "number") return { factor: written };
  const text = plain(written);
  if (NUMBER.test(text)) return { factor: Number(text.replace(" ", "")) };
  if (text.includes("total")) {
    const [found, sign, times = 1, over = 1] = TOTAL.exec(text) ?? [];
    if (found) return { factor: sign === "-" ? -1 : 1, total: { times: Number(times), over: Number(over) } };
    return malformed("bad-notation", `${quoted(written)} can't be read. Write total, total*2 or total/2.`);
  }
  const dice = parseNotation(text);
  if (dice instanceof Refusal) return dice;
  return dice.dice.length > 0 ? { factor: 1, dice } : { factor: dice.root.least };
}

function parseCoins(written: Written): Amount | Refusal {
  const text = typeof written === "string" ? plain(written) : "";
  const [unit, gold, silver, copper] = COIN.exec(text) ?? [""];
  const coin = `${gold ?? silver ?? copper ?? "g"}p` as Coin;
  if (!/total|d ?[\d%]/.test(text.replace(/gold/g, ""))) {
    const sum = readMoney(written);
    return sum instanceof Refusal ? sum : { factor: sum };
  }
  const amount = readAmount(text.slice(0, text.length - unit.length));
  return amount instanceof Refusal ? amount : { ...amount, factor: amount.factor * COPPER_IN[coin], coin };
}

type Reader = (written: Written) => Amount | Refusal;

export const readAmount = remembering(parseAmount);
export const readCoins = remembering(parseCoins);

/** The least and the most that it can be, leaving aside the size of a total. */
export function spanOf({ factor, dice }: Amount): [number, number] {
  return dice ? [factor * dice.root.least, factor * dice.root.most] : [factor, factor];
}

export function diceIn(formula: Formula | undefined): number {
  return formula?.dice.reduce((sum, term) => sum + term.count, 0) ?? 0;
}

type Fault = (amount: Amount) => string | false;

function amountField(read: Reader, unit: number, fault?: Fault): z.ZodType<Written, Written> {
  const problemOf = (written: Written): Refusal | undefined => {
    const amount = read(written);
    if (amount instanceof Refusal) return amount;
    if (spanOf(amount).some((end) => Math.abs(end) > CUSTOM_LIMITS.amount * unit)) {
      return pastLimit(`An amount is at most ${grouped(CUSTOM_LIMITS.amount)}.`);
    }
    const problem = fault?.(amount);
    return problem ? malformed("invalid-value", problem) : undefined;
  };
  return z
    .union([z.number(), z.string().max(LIMITS.name)])
    .check(({ value, issues }) => {
      const problem = issues.length === 0 && problemOf(value);
      if (problem) issues.push({ code: "custom", message: problem.detail, input: value, params: problem });
    })
    .meta({ control: "notation" });
}

const fractional: Fault = ({ factor }) => !Number.isInteger(factor) && "It must be a whole number, or dice.";

export const amount = amountField(readAmount, 1, fractional);
export const coinAmount = amountField(readCoins, COPPER_IN.gp);
export const rationAmount = amountField(
  readAmount,
  1,
  ({ factor }) => !Number.isInteger(factor * 2) && "Rations come whole or in halves.",
);
export const duration = amountField(
  readAmount,
  1,
  (read) => fractional(read) || (spanOf(read)[0] < 0 && "It cannot be negative."),
);
/** Dice alone, with no `total` to stand on. */
export const rolled = amountField(readAmount, 1, ({ dice }) => !dice && "It needs a die, such as 2d6.");
