import type { Dice, Roll, RollOptions } from "../../engine/dice/dice.ts";
import { succeeds } from "../../engine/dice/dice.ts";
import type { Play } from "../../engine/run/activity.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { amountIn } from "./amounts.ts";
import type { Definition, Kit, RollRule } from "./definition.ts";
import type { Scope, Score } from "./scope.ts";

export interface Rolled extends Score {
  /** Of the last roll. */
  readonly dc: number | undefined;
  /** What the checks used up, such as a luck token. */
  readonly effects: readonly Effect[];
}

/** What of the sum of the rolls bears on the result. Sums with the same bearing are one path for the odds. */
export type Bearing = (total: number) => unknown;

/** One of those who roll, with the scope that their formulas are worked out in. */
export interface Participant {
  readonly play: Play;
  readonly scope: Scope;
}

interface Series {
  readonly definition: Definition;
  readonly kit: Kit;
  /** One for each time that it is rolled. */
  readonly rolls: readonly RollRule[];
  /** Without it, only the successes matter. */
  readonly bearing?: Bearing;
}

/** The same dice, with each roll's options changed. This reaches a check however the rule set makes it. */
export function adjusted(dice: Dice, change: (how: RollOptions) => RollOptions): Dice {
  const roll = (label: string, notation: string, how: RollOptions = {}): Roll =>
    dice.roll(label, notation, change(how));
  return { rolls: dice.rolls, roll } as Dice;
}

/** Missing or beating the DC by 10 is critical. A natural 20 moves the result a step up, and a natural 1 a step down. */
function degreeOf(total: number, dc: number, d20: number | undefined): number {
  const degree = total >= dc + 10 ? 3 : total >= dc ? 2 : total > dc - 10 ? 1 : 0;
  return Math.min(Math.max(degree + Number(d20 === 20) - Number(d20 === 1), 0), 3);
}

/** Makes an attempt's rolls. Several participants take them in turn. */
export function makeRolls(series: Series, participants: readonly Participant[], stageDc?: number): Rolled {
  const { definition, kit, rolls } = series;
  const { degrees, secret } = definition;
  let [total, successes, degree, plus, left] = [0, 0, 0, 0, rolls.length];
  let [met, isD20]: [number | undefined, boolean] = [undefined, true];
  const branchOf =
    (how: RollOptions): RollOptions["group"] =>
    (own, natural) =>
      [
        succeeds(how.passes, how.dc, own, natural),
        series.bearing && (left > 1 ? own : series.bearing(total + own)),
        degrees && degreeOf(own, how.dc ?? 0, isD20 ? natural : undefined),
      ].join();
  const rollers = participants.map(({ play, scope }) => {
    const dice = adjusted(play.dice, (how) => ({ ...how, modifier: (how.modifier ?? 0) + plus, group: branchOf(how) }));
    return { dice, scope, by: play.actor, checker: kit.checker({ ...play, dice }) };
  });

  for (const [index, typed] of rolls.entries()) {
    const { dice, scope, by, checker } = rollers[index % rollers.length] as (typeof rollers)[number];
    const rule = { ...typed, ...(typed.using && kit.checkNamed(`${scope.given(typed.using)}`)), secret };
    const dc = stageDc ?? (rule.dc === undefined ? undefined : scope.amountOf("DC", rule.dc, false));
    plus = rule.plus === undefined ? 0 : scope.amountOf("Added to the roll", rule.plus, false);
    const notation = rule.dice === undefined ? undefined : amountIn(rule.dice).dice?.notation;
    isD20 = notation === undefined || /^1?d20$/.test(notation);
    const roll = notation
      ? dice.roll(rule.label ?? "Roll", notation, { by, dc })
      : checker.make(rule, rule.label ?? (kit.checked(rule) as string), dc);
    total += roll.total;
    if (roll.success) successes++;
    degree = degreeOf(roll.total, roll.dc ?? 0, isD20 ? roll.total - roll.modifier : undefined);
    met = roll.dc;
    left--;
  }
  return { total, successes, degree, dc: met, effects: rollers.flatMap(({ checker }) => checker.effects?.() ?? []) };
}
