import { type Dice, type Roll, type RollOptions, succeeds } from "../../engine/dice/dice.ts";
import type { Play } from "../../engine/run/activity.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import type { RollRule } from "./definition.ts";
import { expressionOf } from "./expression.ts";
import type { Rule } from "./rule.ts";
import { Scope, type Score } from "./scope.ts";

export interface Rolled extends Score {
  /** The DC of the last roll. */
  readonly dc: number | undefined;
  /** What the checks used up, such as a luck token. */
  readonly effects: readonly Effect[];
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

/** The roll with the check that the player picked, if the GM left that to them. */
function asPicked(roll: RollRule, { adapter }: Rule, scope: Scope): RollRule {
  const input = roll.using === undefined ? undefined : scope.inputNamed(roll.using);
  return input ? { ...roll, ...adapter.checkNamed(`${scope.given(input)}`) } : roll;
}

/** Makes an attempt's rolls. If several characters act together, they take the rolls in turn. */
export function makeRolls(rule: Rule, plays: readonly Play[], stageDc?: number): Rolled {
  const { degrees, secret } = rule.definition;
  const rollers = plays.map((play): { play: Play; usedUp: Effect[] } => ({ play, usedUp: [] }));
  let score: Omit<Rolled, "effects"> = { total: 0, successes: 0, degree: 0, dc: undefined };

  for (const [index, written] of rule.rolls.entries()) {
    const { play, usedUp } = rollers[index % rollers.length] as (typeof rollers)[number];
    const scope = new Scope(rule, play);
    const picked = asPicked(written, rule, scope);
    const dc = stageDc ?? (picked.dc === undefined ? undefined : scope.count("DC", picked.dc));
    const plus = scope.count("Added to the roll", picked.plus ?? 0);
    const notation = expressionOf(picked.dice ?? 0).dice?.notation ?? "1d20";
    const degreeFor = (total: number, natural: number, against = 0): number =>
      degreeOf(total, against, /^1?d20$/.test(notation) ? natural : undefined);

    // Odds treat totals as one branch if they lead to the same result. Until the last roll, any total may matter.
    const isLast = index === rule.rolls.length - 1;
    const branchOf = (how: RollOptions, total: number, natural: number): string => {
      const group = rule.groupOfTotal(score.total + total);
      const success = succeeds(how.passes, how.dc, total, natural);
      return [
        success,
        group === undefined || isLast ? group : total,
        degrees && degreeFor(total, natural, how.dc),
      ].join();
    };
    const dice = adjusted(play.dice, (how) => ({
      ...how,
      modifier: (how.modifier ?? 0) + plus,
      group: (total, natural) => branchOf(how, total, natural),
    }));

    const check = rule.adapter.checkIn(picked);
    const label = picked.label ?? check?.title ?? "Roll";
    const roll = check
      ? check.roll({ ...play, dice }, { label, dc, secret, usedUp })
      : dice.roll(label, notation, { by: play.actor, dc });
    score = {
      total: score.total + roll.total,
      successes: score.successes + (roll.success ? 1 : 0),
      degree: degreeFor(roll.total, roll.total - roll.modifier, roll.dc),
      dc: roll.dc,
    };
  }
  return { ...score, effects: rollers.flatMap(({ usedUp }) => usedUp) };
}
