import type { Dice } from "../../engine/dice/dice.ts";
import { operate, type Term, termsIn } from "../../engine/dice/formula.ts";
import { LIMITS } from "../../engine/limits.ts";
import { indexOfNamed } from "../../engine/names.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Scene } from "../../engine/run/activity.ts";
import { amountHeld, counterAmount, countersOf } from "../../engine/sheet/amounts.ts";
import { COPPER_IN, type Coin, type Copper, copper } from "../../engine/sheet/money.ts";
import { type Expression, expressionOf, readCoins, type Written } from "./expression.ts";
import { defaultOf, inputNamed, isChoice, keyOf } from "./inputs.ts";
import { CUSTOM_LIMITS } from "./limits.ts";
import { valueIn } from "./lookups.ts";
import type { Rule } from "./rule.ts";
import type { Input } from "./schema.ts";

/** The functions that a formula can call, each with the fewest and the most arguments that it takes. */
export const FUNCTIONS = new Map<string, { call(...values: number[]): number; min: number; max: number }>([
  ["min", { call: Math.min, min: 2, max: 9 }],
  ["max", { call: Math.max, min: 2, max: 9 }],
  ["floor", { call: Math.floor, min: 1, max: 1 }],
  ["ceil", { call: Math.ceil, min: 1, max: 1 }],
]);

/** The values that are known once the rolls are made. */
export interface Score {
  readonly total: number;
  readonly successes: number;
  /** From 0, a critical failure, to 3. */
  readonly degree: number;
}

export const SCORE_NAMES = ["total", "successes", "degree"];

export function isScoreName(name: string): name is keyof Score {
  return SCORE_NAMES.includes(name);
}

/** Drops the error that binary fractions leave, so that 0.1 × 30 is 3. */
function exact(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

function clamped(value: number, max: number): number {
  return Number.isNaN(value) ? 0 : Math.min(Math.max(value, -max), max);
}

interface Evaluation {
  /** The result has no effect on what odds measure, so they need not try every total of its dice. */
  readonly aside?: boolean;
  /** A formula's result is rounded down to a multiple of this. Default: 1. */
  readonly step?: number;
}

/** Works out a rule's expressions for one character. */
export class Scope {
  constructor(
    private readonly rule: Rule,
    /** A quote has no dice. */
    private readonly scene: Scene & { readonly dice?: Dice },
    private readonly score?: Score,
  ) {}

  /** `label` names the roll, if the expression has dice. */
  count(label: string, written: Written, how: Evaluation = {}): number {
    return this.evaluate(label, expressionOf(written), how);
  }

  /** A sum of money, and the coin that it was written in if it is not a plain sum. */
  money(written: Written, { label, aside }: { label?: string; aside?: boolean } = {}): { sum: Copper; coin?: Coin } {
    const expression = orThrow(readCoins(written));
    const { coin } = expression;
    return { sum: this.evaluate(label ?? `Coins, in ${coin}`, expression, { aside }), coin };
  }

  /** What was given for an input, or else its default. */
  given(input: Input): Written | undefined {
    const value = this.scene.options[keyOf(input)] ?? defaultOf(input);
    return typeof value === "number" || typeof value === "string" ? value : undefined;
  }

  inputNamed(name: string): Input | undefined {
    return inputNamed(this.rule.definition.inputs ?? [], name);
  }

  private evaluate(
    label: string,
    { factor, dice, formula }: Expression,
    { aside = false, step = 1 }: Evaluation,
  ): number {
    if (dice) return factor * this.roll(label, dice.notation, aside);
    if (!formula) return factor;
    const value = clamped(this.valueOfTerm(formula.root, label, aside), CUSTOM_LIMITS.amount);
    return Math.sign(factor) * Math.floor(exact((value * Math.abs(factor)) / step)) * step + 0;
  }

  private roll(label: string, notation: string, aside: boolean): number {
    const { dice, actor } = this.scene;
    if (!dice) throw new TypeError("An expression with dice can't be worked out in a quote.");
    return dice.roll(label, notation, { by: actor, aside }).total;
  }

  private valueOfTerm(term: Term, label: string, aside: boolean): number {
    const inner = (each: Term): number => this.valueOfTerm(each, label, aside);
    switch (term.kind) {
      case "number":
        return term.min;
      case "dice":
        return this.roll(label, term.notation, aside);
      case "name":
        return this.named(term.name);
      case "pool": {
        const count = Math.min(Math.floor(inner(term.count)), CUSTOM_LIMITS.pool);
        return count > 0 ? this.roll(label, `${count}d${term.sides}`, aside) : 0;
      }
      case "call":
        return this.called(term.name, term.args, inner);
      case "/": {
        const [left, right] = [inner(term.left), inner(term.right)];
        // Half of 15 gp is 7 gp 5 sp, while half of 15 is 7.
        return right === 0 ? 0 : this.isMoney(term.left) ? left / right : Math.floor(exact(left / right));
      }
      default:
        return clamped(operate(term.kind, inner(term.left), inner(term.right)), LIMITS.total);
    }
  }

  private called(name: string, args: readonly Term[], inner: (term: Term) => number): number {
    const grid = this.rule.grids.get(name);
    if (!grid) return FUNCTIONS.get(name)?.call(...args.map((arg) => exact(inner(arg)))) ?? 0;
    const [row = 1, column] = args.map((arg) => {
      const input = arg.kind === "name" ? this.inputNamed(arg.name) : undefined;
      return input && isChoice(input) ? `${this.given(input)}` : inner(arg);
    });
    return valueIn(grid, row, column);
  }

  private isMoney(term: Term): boolean {
    return termsIn(term).some(
      (each) =>
        (each.kind === "name" && this.inputNamed(each.name)?.type === "money") ||
        (each.kind === "call" && this.rule.grids.has(each.name)),
    );
  }

  private named(name: string): number {
    const { actor, party, house } = this.scene;
    const input = this.inputNamed(name);
    if (input) return this.valueOfInput(input);
    if (isScoreName(name)) return Math.max(this.score?.[name] ?? 0, 0);
    if (name === "level") return actor.level;
    const counter = countersOf(house).find((each) => keyOf(each) === name);
    if (counter) return amountHeld(actor, counterAmount(counter));
    return name === "party" ? party.length : (this.rule.adapter.valueNamed(this.scene, name) ?? 0);
  }

  /** Money counts in gp, a choice as its place in the list, and a check as the character's modifier. */
  private valueOfInput(input: Input): number {
    const given = this.given(input) ?? 0;
    switch (input.type) {
      case "money":
        return copper(given) / COPPER_IN.gp;
      case "choice":
        return indexOfNamed(input.choices ?? [], `${given}`) + 1;
      case "check":
        return this.rule.adapter.valueNamed(this.scene, `${given}`) ?? 0;
      default:
        return Number(given);
    }
  }
}
