import { LIMITS } from "../limits.ts";
import { grouped } from "../words.ts";
import { extraDiceOf, readDice, readSides } from "./dice-term.ts";
import { type DiceTerm, type Formula, isNamed, type Operator, operate, type Term } from "./formula.ts";
import type { Scanner } from "./scanner.ts";

// An x multiplies only before a number, a bracket or dice, so that "1d6 xp" has a comment.
const X = / *x(?= *(?:[-+(\d]|d *[\d%]))/iy;
const X_BEFORE_NAME = / *x(?= )/iy;
const TAG = / *\[[^[\]]*\]/y;
const THOUSANDS = /(?:,\d{3})+(?!\d)/y;
// "1.000" may be a thousand, so it is no number.
const DECIMAL = / *\d*\.\d{1,2}(?!\d)/y;
const NAME = /\s*([\p{L}_]+?)(?=x\d|[^\p{L}_]|$)/iuy;

const UNBOUNDED = { min: -Infinity, max: Infinity };

/** Reads as much of the text as is a formula. Named values and functions are read only if `allowsNames`. */
export class Parser {
  private readonly dice: DiceTerm[] = [];
  private count = 0;
  private extra = 0;
  private openCalls = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly allowsNames = false,
  ) {}

  formula(): Formula {
    const root = this.sum();
    return { notation: this.scanner.tidied(), root, dice: this.dice, count: this.count, extra: this.extra };
  }

  private sum(): Term {
    let term = this.product();
    for (let sign = this.sign(); sign; sign = this.sign()) term = this.join(sign, term, this.product());
    return term;
  }

  private sign(): Operator | undefined {
    return this.scanner.skip("+") ? "+" : this.scanner.skip("-") ? "-" : undefined;
  }

  private product(): Term {
    let term = this.factor();
    for (let operator = this.timesOrOver(); operator; operator = this.timesOrOver()) {
      term = this.join(operator, term, this.factor());
    }
    return term;
  }

  private timesOrOver(): Operator | undefined {
    const { scanner } = this;
    switch (scanner.peek()) {
      case "*":
      case "×":
        scanner.skip(scanner.peek());
        return "*";
      case "/":
      case "÷":
        scanner.skip(scanner.peek());
        return "/";
      case "x":
        return scanner.take(X) || (this.allowsNames && scanner.take(X_BEFORE_NAME)) ? "*" : undefined;
      default:
        return undefined;
    }
  }

  private factor(): Term {
    const { scanner } = this;
    const sign = this.sign();
    if (sign) return this.join(sign, { kind: "number", min: 0, max: 0 }, this.factor());
    const term = this.diceTerm() ?? this.number() ?? this.bracketed() ?? this.named() ?? scanner.unexpected();
    if (scanner.peek() === "[") scanner.take(TAG);
    return term;
  }

  private diceTerm(): Term | undefined {
    const { scanner } = this;
    const term = readDice(scanner);
    if (!term) return undefined;
    this.dice.push(term);
    this.count += term.count;
    if (this.count > LIMITS.dice) scanner.tooMuch(`A roll has at most ${grouped(LIMITS.dice)} dice`);
    this.extra += extraDiceOf(term);
    if (this.extra > LIMITS.dice) {
      scanner.tooMuch(`Exploding and rerolling add at most ${grouped(LIMITS.dice)} dice on average`);
    }
    return term;
  }

  private number(): Term | undefined {
    const { scanner } = this;
    const decimal = this.allowsNames && scanner.take(DECIMAL);
    let value = decimal ? Number(decimal[0]) : scanner.digits();
    if (value === undefined) return undefined;
    // Between the brackets of a function, a comma separates the arguments.
    const thousands = this.openCalls === 0 && scanner.peek() === "," && scanner.take(THOUSANDS);
    if (thousands) value = Number(value + thousands[0].replaceAll(",", ""));
    return this.bounded({ kind: "number", min: value, max: value });
  }

  private bracketed(): Term | undefined {
    const { scanner } = this;
    if (!scanner.skip("(")) return undefined;
    const inner = this.sum();
    if (!scanner.skip(")")) scanner.unexpected();
    const sides = this.allowsNames && readSides(scanner);
    return sides ? { kind: "pool", count: inner, sides, ...UNBOUNDED } : inner;
  }

  private named(): Term | undefined {
    const { scanner } = this;
    const name = this.allowsNames && scanner.take(NAME)?.[1]?.toLowerCase();
    if (!name) return undefined;
    if (!scanner.skip("(")) return { kind: "name", name, ...UNBOUNDED };
    this.openCalls++;
    const args = [this.sum()];
    while (scanner.skip(",")) args.push(this.sum());
    if (!scanner.skip(")")) scanner.unexpected();
    this.openCalls--;
    return { kind: "call", name, args, ...UNBOUNDED };
  }

  // Knowing each term's span lets a zero divisor or a runaway total be refused before any die.
  private join(kind: Operator, left: Term, right: Term): Term {
    if (kind === "/" && !isNamed(right) && right.min <= 0 && right.max >= 0) {
      this.scanner.fail(right.min === right.max ? "divides by zero" : "could divide by zero");
    }
    if (isNamed(left) || isNamed(right)) return { kind, left, right, ...UNBOUNDED };
    const a = operate(kind, left.min, right.min);
    const b = operate(kind, left.min, right.max);
    const c = operate(kind, left.max, right.min);
    const d = operate(kind, left.max, right.max);
    return this.bounded({ kind, min: Math.min(a, b, c, d), max: Math.max(a, b, c, d), left, right });
  }

  private bounded(term: Term): Term {
    if (term.max > LIMITS.total || term.min < -LIMITS.total) {
      this.scanner.tooMuch(`A total is at most ${grouped(LIMITS.total)}`);
    }
    return term;
  }
}
