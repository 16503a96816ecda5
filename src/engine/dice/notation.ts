import { LIMITS } from "../limits.ts";
import { malformed, orRefusal, orThrow, pastLimit, type Refusal } from "../refusal.ts";
import { grouped, plainPunctuation, quoted } from "../words.ts";

export type Operator = "+" | "-" | "*" | "/";

interface Span {
  readonly min: number;
  readonly max: number;
}

export interface DiceTerm extends Span {
  readonly kind: "dice";
  readonly count: number;
  readonly sides: number;
  readonly keep: number;
  readonly lowest: boolean;
  /** Where this term's faces start among the formula's. */
  readonly offset: number;
}

export type Term =
  | DiceTerm
  | (Span & { readonly kind: "number" })
  | (Span & { readonly kind: Operator; readonly left: Term; readonly right: Term });

export interface Formula {
  readonly notation: string;
  readonly root: Term;
  readonly dice: readonly DiceTerm[];
  /** How many dice it rolls in all. */
  readonly count: number;
}

/** Division rounds down, as at the table. */
export function operate(operator: Operator, left: number, right: number): number {
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  return (operator === "*" ? left * right : Math.floor(left / right)) + 0;
}

class Parser {
  readonly dice: DiceTerm[] = [];
  count = 0;
  private at = 0;

  constructor(private readonly text: string) {}

  expression(): Term {
    const term = this.sum();
    return this.at < this.text.length ? this.unexpected() : term;
  }

  private sum(): Term {
    let term = this.product();
    for (let next = this.text[this.at]; next === "+" || next === "-"; next = this.text[this.at]) {
      this.at++;
      term = this.join(next, term, this.product());
    }
    return term;
  }

  private product(): Term {
    let term = this.factor();
    for (let next = this.text[this.at]; next === "*" || next === "/"; next = this.text[this.at]) {
      this.at++;
      term = this.join(next, term, this.factor());
    }
    return term;
  }

  private factor(): Term {
    const next = this.text[this.at];
    if (next === "-" || next === "+") {
      this.at++;
      return this.join(next, { kind: "number", min: 0, max: 0 }, this.factor());
    }
    if (next !== "(") return this.atom();
    this.at++;
    const inner = this.sum();
    if (this.text[this.at] !== ")") this.unexpected();
    this.at++;
    return inner;
  }

  private take(character: string): boolean {
    if (this.text[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private number(): number | undefined {
    const [digits] = /^\d+/.exec(this.text.slice(this.at)) ?? [];
    if (digits === undefined) return undefined;
    this.at += digits.length;
    return Number(digits);
  }

  private atom(): Term {
    const leading = this.number();
    if (!this.take("d")) {
      return leading === undefined ? this.unexpected() : this.bounded({ kind: "number", min: leading, max: leading });
    }
    const count = leading ?? 1;
    const sides = this.take("%") ? 100 : (this.number() ?? this.unexpected());
    const keeping = this.take("k");
    const lowest = keeping && !this.take("h") && this.take("l");
    const keep = keeping ? (this.number() ?? 1) : count;
    const offset = this.count;
    this.count += count;
    if (this.count > LIMITS.dice) this.tooMuch(`A roll has at most ${grouped(LIMITS.dice)} dice`);
    if (sides > LIMITS.sides) this.tooMuch(`A die has at most ${grouped(LIMITS.sides)} sides`);
    if (sides === 0) this.fail("has a die with no sides");
    if (count === 0) this.fail("rolls zero dice");
    if (keep === 0 || keep > count) this.fail(`keeps ${keep} of ${count} dice`);
    const term: DiceTerm = { kind: "dice", min: keep, max: keep * sides, count, sides, keep, lowest, offset };
    this.dice.push(term);
    return term;
  }

  // Knowing each term's span lets a zero divisor or a runaway total be refused before any die.
  private join(kind: Operator, left: Term, right: Term): Term {
    if (kind === "/" && right.min <= 0 && right.max >= 0) {
      this.fail(right.min === right.max ? "divides by zero" : "could divide by zero");
    }
    const a = operate(kind, left.min, right.min);
    const b = operate(kind, left.min, right.max);
    const c = operate(kind, left.max, right.min);
    const d = operate(kind, left.max, right.max);
    return this.bounded({ kind, min: Math.min(a, b, c, d), max: Math.max(a, b, c, d), left, right });
  }

  private bounded(term: Term): Term {
    if (term.max > LIMITS.total || term.min < -LIMITS.total)
      this.tooMuch(`A total is at most ${grouped(LIMITS.total)}`);
    return term;
  }

  private unexpected(): never {
    const rest = this.text.slice(this.at);
    return this.fail(`${rest ? `can't be read from ${quoted(rest)}` : "ends too soon"}. Write dice like 2d20kh1+3`);
  }

  private fail(why: string): never {
    throw malformed("bad-notation", `${quoted(this.text)} ${why}.`, "notation");
  }

  private tooMuch(limit: string): never {
    throw pastLimit(`${limit}: ${quoted(this.text)} is past that.`, "notation");
  }
}

function tidied(typed: string): string {
  // A space between two numbers stays, so that "1d6 2" is refused, not read as 1d62.
  return plainPunctuation(typed)
    .toLowerCase()
    .replace(/[x×]/g, "*")
    .replace(/÷/g, "/")
    .replace(/\s+/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");
}

export function parseNotation(typed: string): Formula | Refusal {
  if (typed.length > LIMITS.notation) {
    return pastLimit(`Dice notation is at most ${LIMITS.notation} characters.`, "notation");
  }
  const notation = tidied(typed);
  const parser = new Parser(notation);
  return orRefusal(() => ({ notation, root: parser.expression(), dice: parser.dice, count: parser.count }));
}

/** For notation that a rule wrote or a schema has already checked. */
export function formulaOf(notation: string): Formula {
  return orThrow(parseNotation(notation));
}

function keptFaces({ offset, count, keep, lowest }: DiceTerm, faces: readonly number[]): number[] {
  return faces
    .slice(offset, offset + count)
    .sort((a, b) => (lowest ? a - b : b - a))
    .slice(0, keep);
}

export function totalOf(term: Term, faces: readonly number[]): number {
  if (term.kind === "number") return term.min;
  if (term.kind === "dice") return keptFaces(term, faces).reduce((sum, face) => sum + face);
  return operate(term.kind, totalOf(term.left, faces), totalOf(term.right, faces));
}

export interface Die {
  readonly sides: number;
  readonly face: number;
  readonly kept: boolean;
}

/** Each die of a finished roll, for showing it. */
export function diceOf({ notation, faces }: { notation: string; faces: readonly number[] }): Die[] {
  return formulaOf(notation).dice.flatMap((term) => {
    const kept = keptFaces(term, faces);
    return faces.slice(term.offset, term.offset + term.count).map((face) => {
      const place = kept.indexOf(face);
      if (place >= 0) kept[place] = 0;
      return { sides: term.sides, face, kept: place >= 0 };
    });
  });
}
