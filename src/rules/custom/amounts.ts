import * as z from "zod";
import type { Formula } from "../../engine/dice/formula.ts";
import { parseNotation } from "../../engine/dice/notation.ts";
import { malformed, orThrow, pastLimit, Refusal } from "../../engine/refusal.ts";
import { COPPER_IN, type Coin, readMoney } from "../../engine/sheet/money.ts";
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

// "1/2" is a half, which dice notation would round to 0. "1.000" may be a thousand, so it is no number.
const NUMBER = /^([-+]?) ?(\d+|\d*\.\d{1,2})(?: ?\/ ?([1-9]\d*))?$/;
const TOTAL = /^([-+]?) ?total(?: ?[*x×] ?(\d{1,4}))?(?: ?\/ ?([1-9]\d{0,3}))?$/;
const COIN = / ?(?<![a-z])(?:(g)(?:p|old)|(s)(?:p|ilver)|(c)(?:p|opper))(?: (?:piece|coin)s?)?$/;

function plain(written: string): string {
  return plainPunctuation(written)
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<=\d),(?=\d{3})/g, "")
    .trim();
}

function readAmount(written: Written): Amount | Refusal {
  if (typeof written === "number") return { factor: written };
  const text = plain(written);
  const number = NUMBER.exec(text);
  if (number) return { factor: Number(`${number[1]}${number[2]}`) / Number(number[3] ?? 1) };
  if (text.includes("total")) {
    const [found, sign, times = 1, over = 1] = TOTAL.exec(text) ?? [];
    if (found) return { factor: sign === "-" ? -1 : 1, total: { times: Number(times), over: Number(over) } };
    return malformed("bad-notation", `${quoted(written)} can't be read. Write total, total*2 or total/2.`);
  }
  const dice = parseNotation(text);
  if (dice instanceof Refusal) return dice;
  return dice.dice.length > 0 ? { factor: 1, dice } : { factor: dice.root.min };
}

export function readCoins(written: Written): Amount | Refusal {
  const text = typeof written === "string" ? plain(written) : "";
  const [unit, gold, silver, copper] = COIN.exec(text) ?? [""];
  const coin = `${gold ?? silver ?? copper ?? "g"}p` as Coin;
  if (!/total|(?<!gol|an)d ?[\d%]/.test(text)) {
    const sum = readMoney(written);
    return sum instanceof Refusal ? sum : { factor: sum };
  }
  const amount = readAmount(text.slice(0, text.length - unit.length));
  return amount instanceof Refusal ? amount : { ...amount, factor: amount.factor * COPPER_IN[coin], coin };
}

/** For what a schema has already checked. */
export function amountIn(written: Written): Amount {
  return orThrow(readAmount(written));
}

/** The least and the most that it can be, leaving aside the size of a total. */
export function spanOf({ factor, dice }: Amount): [number, number] {
  return dice ? [factor * dice.root.min, factor * dice.root.max] : [factor, factor];
}

export function diceIn(formula: Formula | undefined): number {
  return formula?.dice.reduce((sum, term) => sum + term.count, 0) ?? 0;
}

/** Only its type. `checkAmount` reads it. */
export const amount = z.union([z.number(), z.string().max(CUSTOM_LIMITS.title)]).meta({ control: "notation" });

type Problem = (amount: Amount) => string | false;

const fractional: Problem = ({ factor }) => !Number.isInteger(factor) && "It must be a whole number, or dice.";
const duration: Problem = (read) => fractional(read) || (spanOf(read)[0] < 0 && "It cannot be negative.");

/** The fields that hold an amount, with what can be wrong with it. A rule set's own are whole. */
export const AMOUNT_FIELDS: ReadonlyMap<string, Problem> = new Map([
  ...["xp", "hp", "progress", "quantity"].map((field) => [field, fractional] as const),
  ...["days", "hours", "minutes"].map((field) => [field, duration] as const),
  ["coins", () => false],
  ["rations", ({ factor }) => !Number.isInteger(factor * 2) && "Rations come whole or in halves."],
  ["dice", ({ dice }) => !dice && "It needs a die, such as 2d6."],
]);

export function checkAmount(field: string, written: Written): Refusal | undefined {
  const [read, unit] = field === "coins" ? [readCoins(written), COPPER_IN.gp] : [readAmount(written), 1];
  if (read instanceof Refusal) return read;
  if (spanOf(read).some((end) => Math.abs(end) > CUSTOM_LIMITS.amount * unit)) {
    return pastLimit(`An amount is at most ${grouped(CUSTOM_LIMITS.amount)}.`);
  }
  const problem = (AMOUNT_FIELDS.get(field) ?? fractional)(read);
  return problem ? malformed("invalid-value", problem) : undefined;
}
