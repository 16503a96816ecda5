import { type Dice, type Roll, type RollOptions, succeeds } from "../../engine/dice/dice.ts";
import type { Play } from "../../engine/run/activity.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { amountIn } from "./amounts.ts";
import type { Kit, RollRule } from "./definition.ts";

export interface Rolled {
  readonly total: number;
  readonly successes: number;
  /** Of the last roll. */
  readonly dc: number | undefined;
  /** What the checks used up, such as a luck token. */
  readonly effects: readonly Effect[];
}

/** What of the sum of the rolls bears on the result. Sums with the same bearing are one path for the odds. */
export type Bearing = (total: number) => unknown;

/** The same dice, which tell the odds what matters here, however the rule set makes its checks. */
function branching(dice: Dice, bearing: Bearing): Dice {
  const roll = (label: string, notation: string, how: RollOptions = {}): Roll =>
    dice.roll(label, notation, {
      ...how,
      group: (total, natural) => `${succeeds(how.passes, how.dc, total, natural)} ${bearing(total)}`,
    });
  return { rolls: dice.rolls, roll } as Dice;
}

/** Makes an attempt's rolls. Without a `bearing`, only their successes matter. */
export function makeRolls(play: Play, kit: Kit, all: readonly RollRule[], stageDc?: number, bearing?: Bearing): Rolled {
  let [total, successes, left] = [0, 0, all.length];
  let met: number | undefined;
  const dice = bearing ? branching(play.dice, (own) => (left > 1 ? own : bearing(total + own))) : play.dice;
  const checker = kit.checker(bearing ? { ...play, dice } : play);
  for (const rule of all) {
    const dc = stageDc ?? rule.dc;
    const formula = rule.dice === undefined ? undefined : amountIn(rule.dice).dice;
    const roll = formula
      ? dice.roll(rule.label ?? "Roll", formula.notation, { by: play.actor, dc })
      : checker.make(rule, rule.label ?? (kit.checked(rule) as string), dc);
    total += roll.total;
    if (roll.success) successes++;
    met = roll.dc;
    left--;
  }
  return { total, successes, dc: met, effects: checker.effects?.() ?? [] };
}
