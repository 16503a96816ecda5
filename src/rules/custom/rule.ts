import { rowFor } from "../../engine/input/tables.ts";
import { orThrow } from "../../engine/refusal.ts";
import { type Amount, EMPTY_STASH, type Holder } from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Adapter } from "./adapter.ts";
import { countsSuccesses, DEGREES, type Definition, type RollRule, type Row } from "./definition.ts";
import { fieldsWithExpressions } from "./expression-fields.ts";
import { keyOf } from "./inputs.ts";
import { type Grid, readGrid } from "./lookups.ts";

/** A definition, with everything that can be worked out before an attempt. */
export class Rule {
  readonly grids: ReadonlyMap<string, Grid>;
  /** A roll that is made several times is listed that many times. */
  readonly rolls: readonly RollRule[];
  /** The outcomes in order. If the GM wrote none, there is an empty row for each possible result. */
  readonly rows: readonly Row[];
  readonly countsSuccesses: boolean;
  /** The activity has stages, and no consequence gives progress, so the rolls do. */
  readonly rollsGiveProgress: boolean;
  private readsTotal?: boolean;

  constructor(
    readonly definition: Definition,
    readonly adapter: Adapter,
  ) {
    const { outcomes, always, rolls = [], stages = [], lookups = [], degrees } = definition;
    this.grids = new Map(lookups.map((lookup) => [keyOf(lookup), orThrow(readGrid(lookup.grid))]));
    this.rolls = rolls.flatMap((roll) => Array<RollRule>(roll.times ?? 1).fill(roll));
    this.countsSuccesses = countsSuccesses(definition);
    const length = degrees ? DEGREES.length : this.countsSuccesses ? this.rolls.length + 1 : 1;
    this.rows = outcomes?.toSorted((a, b) => a.min - b.min) ?? Array.from({ length }, (_, min) => ({ min }));
    this.rollsGiveProgress =
      stages.length > 0 && [always, ...this.rows].every((given) => given?.progress === undefined);
  }

  /**
   * For odds: totals that give the same value here have the same result. It is undefined if the total has no effect.
   * An attempt must not call this, because it reads every row, and a link keeps each row that its roll has read.
   */
  groupOfTotal(total: number): number | undefined {
    const { definition, adapter, countsSuccesses } = this;
    this.readsTotal ??= fieldsWithExpressions(definition, adapter).some(({ written }) => /total/i.test(`${written}`));
    if (this.readsTotal || (this.rollsGiveProgress && !countsSuccesses)) return total;
    return definition.outcomes && !countsSuccesses ? rowFor(this.rows, total).min : undefined;
  }

  /** Where to read how much of an amount a character has when the attempt starts, which may be after a rest. */
  holderOf(who: Character, { key }: Amount): Holder {
    const rested = (key === "hp" || key === "rations") && this.definition.spends !== 0 && this.adapter.rested?.(who);
    return rested ? { ...EMPTY_STASH, ...rested } : who;
  }
}
