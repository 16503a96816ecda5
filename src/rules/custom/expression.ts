// An expression is a number in a custom activity, which the GM may write as dice or as a formula.

import { type Formula, isNamed, termsIn } from "../../engine/dice/formula.ts";
import { parseNotation } from "../../engine/dice/notation.ts";
import { orThrow, Refusal } from "../../engine/refusal.ts";
import { COPPER_IN, type Coin, readMoney } from "../../engine/sheet/money.ts";
import { plainPunctuation } from "../../engine/words.ts";
import { CUSTOM_LIMITS } from "./limits.ts";

/** As a GM writes it: 3, "-1d4", "total/2", "level*days" or, for coins, "2d6x10 sp". */
export type Written = number | string;

/** Its value is `factor`, times the dice or the formula if it has one. */
export interface Expression {
  readonly factor: number;
  readonly dice?: Formula;
  /** Notation that holds named values, and perhaps dice. */
  readonly formula?: Formula;
  /** For a sum of money: the coin that was named. `factor` is then in copper. */
  readonly coin?: Coin;
}

// "1/2" is a half, which dice notation would round to 0. "1.000" may be a thousand, so it is not accepted.
const NUMBER = /^([-+]?) ?(\d+|\d*\.\d{1,2})(?: ?\/ ?([1-9]\d*))?$/;
/** "-total/2" loses half of the total, rounded down. So its sign is applied last. */
const LOSS = /^- ?([\p{L}][^-+]*)$/u;
const COIN = / ?(?<![a-z_])(?:g(?:p|old)|(s)(?:p|ilver)|(c)(?:p|opper))(?: (?:piece|coin)s?)?$/;
const HAS_DICE = /(?<![a-wyz])d ?[\d%]/;

function plain(written: string): string {
  const text = plainPunctuation(written).toLowerCase().replace(/\s+/g, " ").trim();
  // Between the brackets of a function, a comma separates the arguments.
  return /\p{L}\(/u.test(text) ? text : text.replace(/(?<=\d),(?=\d{3})/g, "");
}

export function readExpression(written: Written): Expression | Refusal {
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
  const [unit, silver, copper] = COIN.exec(text) ?? [""];
  const coin = silver ? "sp" : copper ? "cp" : "gp";
  const expression = readExpression(text.slice(0, text.length - unit.length));
  if (expression instanceof Refusal) return HAS_DICE.test(text) || /[(*]/.test(text) ? expression : sum;
  return expression.dice || expression.formula
    ? { ...expression, factor: expression.factor * COPPER_IN[coin], coin }
    : sum;
}

export function namesIn({ formula }: Expression): string[] {
  return formula ? termsIn(formula.root).flatMap((term) => (term.kind === "name" ? term.name : [])) : [];
}

/** Reads an expression that the schema has already checked. */
export function expressionOf(written: Written): Expression {
  return orThrow(readExpression(written));
}

/** The least and the most that it can be. A formula has no known span, so it is clamped when it is worked out. */
export function spanOf({ factor, dice }: Expression): [number, number] {
  return dice ? [factor * dice.root.min, factor * dice.root.max] : [factor, factor];
}

/** The most dice that it rolls. */
export function diceIn({ dice, formula }: Expression): number {
  const pools = formula ? termsIn(formula.root).filter(({ kind }) => kind === "pool").length : 0;
  return ((dice ?? formula)?.count ?? 0) + pools * CUSTOM_LIMITS.pool;
}
