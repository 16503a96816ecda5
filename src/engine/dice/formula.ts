export type Operator = "+" | "-" | "*" | "/";

/** The least and the most that something can be. */
export interface Span {
  readonly min: number;
  readonly max: number;
}

/** A number of like dice. The fields are in the order in which they apply. */
export interface DiceTerm extends Span {
  readonly kind: "dice";
  readonly notation: string;
  readonly count: number;
  readonly sides: number;
  /** The faces that add another die. */
  readonly explode?: Span;
  /** The faces that are thrown again. */
  readonly reroll?: Span & { readonly once: boolean };
  readonly select?: { readonly action: "keep" | "drop"; readonly lowest: boolean; readonly count: number };
}

/** These need values from outside the notation, so their span is unbounded. */
type NamedTerm =
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "call"; readonly name: string; readonly args: readonly Term[] }
  | { readonly kind: "pool"; readonly count: Term; readonly sides: number };

export type Term =
  | DiceTerm
  | (Span & { readonly kind: "number" })
  | (Span & { readonly kind: Operator; readonly left: Term; readonly right: Term })
  | (Span & NamedTerm);

export interface Formula {
  /** The text without spaces, in lower case apart from its tags. */
  readonly notation: string;
  readonly root: Term;
  readonly dice: readonly DiceTerm[];
  /** How many dice it rolls before any explodes or is rerolled. */
  readonly count: number;
  /** How many dice exploding and rerolling add, on average. */
  readonly extra: number;
}

/** Division rounds down, as at the table. */
export function operate(operator: Operator, left: number, right: number): number {
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  return (operator === "*" ? left * right : Math.floor(left / right)) + 0;
}

export function within(span: Span | undefined, value: number): boolean {
  return span !== undefined && value >= span.min && value <= span.max;
}

/** Whether it depends on a named value. */
export function isNamed(term: Span): boolean {
  return term.max === Infinity;
}

/** The term and all the terms inside it. */
export function termsIn(term: Term): Term[] {
  if (term.kind === "call") return [term, ...term.args.flatMap(termsIn)];
  if (term.kind === "pool") return [term, ...termsIn(term.count)];
  return "left" in term ? [term, ...termsIn(term.left), ...termsIn(term.right)] : [term];
}
