import type { Dice } from "../../engine/dice/dice.ts";
import type { Term } from "../../engine/dice/formula.ts";
import { operate, termsIn } from "../../engine/dice/formula.ts";
import { LIMITS } from "../../engine/limits.ts";
import { indexOfNamed } from "../../engine/names.ts";
import type { Scene } from "../../engine/run/activity.ts";
import { amountHeld, counterAmount, countersOf } from "../../engine/sheet/amounts.ts";
import type { Price } from "../../engine/sheet/money.ts";
import { COPPER_IN, copper } from "../../engine/sheet/money.ts";
import type { Expression, Written } from "./amounts.ts";
import { amountIn } from "./amounts.ts";
import type { Definition, Kit } from "./definition.ts";
import type { Input } from "./inputs.ts";
import { defaultOf, isChoice, keyOf } from "./inputs.ts";
import { CUSTOM_LIMITS } from "./limits.ts";
import type { Grid } from "./lookups.ts";
import { valueIn } from "./lookups.ts";

type NumberFunction = (...values: number[]) => number;

/** Each function that formulas can call, with the least and the most arguments that it takes. */
export const FUNCTIONS: ReadonlyMap<string, [call: NumberFunction, min: number, max: number]> = new Map([
  ["min", [Math.min, 2, 9]],
  ["max", [Math.max, 2, 9]],
  ["floor", [Math.floor as NumberFunction, 1, 1]],
  ["ceil", [Math.ceil as NumberFunction, 1, 1]],
]);

/** The values that are known once the rolls are made. */
export interface Score {
  readonly total: number;
  readonly successes: number;
  /** From 0, a critical failure, to 3. */
  readonly degree: number;
}

export const SCORE_NAMES = ["total", "successes", "degree"];

/** Drops the error that binary fractions leave, so that 0.1 × 30 is 3. */
function exact(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

function clamped(value: number, max: number): number {
  return Number.isNaN(value) ? 0 : Math.min(Math.max(value, -max), max);
}

/** Works out the amounts of a definition for one character. Without dice it can work out only those that have none. */
export class Scope {
  constructor(
    private readonly context: {
      readonly definition: Definition;
      readonly kit: Kit;
      readonly grids: ReadonlyMap<string, Grid>;
    },
    private readonly scene: Scene & { readonly dice?: Dice },
    private readonly score?: Score,
  ) {}

  /** Odds need not branch on dice that are `aside`. A formula's result is rounded down to a whole `step`. */
  sizeOf(label: string, { factor, dice, formula }: Expression, aside: boolean, step = 1): number {
    if (dice) return factor * this.roll(label, dice.notation, aside);
    if (!formula) return factor;
    const value = clamped(this.valueOf(formula.root, label, aside), CUSTOM_LIMITS.amount);
    return Math.sign(factor) * Math.floor(exact((value * Math.abs(factor)) / step)) * step + 0;
  }

  amountOf(label: string, written: Written, aside = true, step = 1): number {
    return this.sizeOf(label, amountIn(written), aside, step);
  }

  /** The value of the input with this name, as it was given. */
  given(name: string): unknown {
    const input = this.inputNamed(name);
    return input && (this.scene.options[keyOf(input)] ?? defaultOf(input));
  }

  private inputNamed(name: string): Input | undefined {
    return this.context.definition.inputs?.find((input) => keyOf(input) === keyOf({ name }));
  }

  private roll(label: string, notation: string, aside: boolean): number {
    return (this.scene.dice as Dice).roll(label, notation, { by: this.scene.actor, aside }).total;
  }

  private valueOf(term: Term, label: string, aside: boolean): number {
    const inner = (each: Term): number => this.valueOf(each, label, aside);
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
    const grid = this.context.grids.get(name);
    if (!grid) return FUNCTIONS.get(name)?.[0](...args.map((arg) => exact(inner(arg)))) ?? 0;
    const [row = 1, column] = args.map((arg) => {
      const input = arg.kind === "name" ? this.inputNamed(arg.name) : undefined;
      return input && isChoice(input) ? `${this.given(input.name)}` : inner(arg);
    });
    return valueIn(grid, row, column);
  }

  private isMoney(term: Term): boolean {
    return termsIn(term).some(
      (each) =>
        (each.kind === "name" && this.inputNamed(each.name)?.type === "money") ||
        (each.kind === "call" && this.context.grids.has(each.name)),
    );
  }

  private named(name: string): number {
    const { kit } = this.context;
    const { actor, party } = this.scene;
    const input = this.inputNamed(name);
    const given = this.given(name);
    if (input?.type === "money") return copper(given as Price) / COPPER_IN.gp;
    if (input?.type === "choice") return indexOfNamed(input.choices ?? [], `${given}`) + 1;
    if (input) return input.type === "check" ? (kit.valueNamed(this.scene, `${given}`) ?? 0) : (given as number);
    if (SCORE_NAMES.includes(name)) return Math.max(this.score?.[name as keyof Score] ?? 0, 0);
    if (name === "level") return actor.level;
    const counter = countersOf(this.scene.house).find((each) => keyOf(each) === name);
    if (counter) return amountHeld(actor, counterAmount(counter));
    return name === "party" ? party.length : (kit.valueNamed(this.scene, name) ?? 0);
  }
}
