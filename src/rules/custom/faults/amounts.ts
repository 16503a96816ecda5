import type { Fields } from "../../../engine/run/activity.ts";
import { grouped } from "../../../engine/words.ts";
import { AMOUNT_FIELDS, amountIn, checkAmount, diceIn } from "../amounts.ts";
import { amountsOf, type Consequences, type Definition, type Kit, rollCount, timesOf } from "../definition.ts";
import { CUSTOM_LIMITS as MOST } from "../limits.ts";
import { type Fault, fault, type Path, tooMuch } from "./fault.ts";

const ROW_FIELDS = ["min", "max", "text", "outcome"];

function groupsOf({ always, outcomes = [], stages = [] }: Definition): [Consequences | undefined, Path][][] {
  return [
    [[always, ["always"]]],
    outcomes.map((row, at) => [row, ["outcomes", at]]),
    stages.map(({ reward }, at) => [reward, ["stages", at, "reward"]]),
  ];
}

/** The first amount that can't be read. `texts` collects those of every activity, as reading them is the dearest part. */
export function amountFault(definition: Definition, kit: Kit, texts: Set<string>): Fault | undefined {
  const { time, rolls = [] } = definition;
  const holders: [Fields | undefined, Path][] = rolls.map((rule, at) => [rule, ["rolls", at]]);
  holders.push([time, ["time"]]);
  for (const group of groupsOf(definition)) {
    for (const [given, path] of group) {
      holders.push([given, path]);
      for (const [at, item] of given?.items?.entries() ?? []) holders.push([item, [...path, "items", at]]);
    }
  }
  for (const [holder, path] of holders) {
    for (const field in holder) {
      const written = holder[field];
      if (typeof written !== "string" && typeof written !== "number") continue;
      if (!AMOUNT_FIELDS.has(field) && !kit.more?.fields[field]) continue;
      if (typeof written === "string" && texts.add(written).size > MOST.amountTexts) {
        const message = `The activities hold at most ${grouped(MOST.amountTexts)} different amounts that are written as text.`;
        return tooMuch(message, ...path, field);
      }
      const refusal = checkAmount(field, written);
      if (refusal) return { path: [...path, field], message: refusal.detail, params: refusal };
    }
  }
  return undefined;
}

function effectsIn(given: Consequences): number {
  let effects = 0;
  for (const field in given) {
    const value = given[field];
    if (!ROW_FIELDS.includes(field)) effects += Array.isArray(value) ? value.length : 1;
  }
  return effects;
}

export function consequenceFault(definition: Definition, kit: Kit): Fault | undefined {
  const { stages = [] } = definition;
  const rollless = rollCount(definition) === 0;
  const noTotal = '"total" is the sum of the rolls, and there are none.';
  const times = timesOf(definition);
  if (rollless && times.some(({ total }) => total)) return fault(noTotal, "time");

  let dice = times.reduce((sum, amount) => sum + diceIn(amount.dice), 0);
  for (const rule of definition.rolls ?? []) {
    dice += (rule.dice === undefined ? 1 : diceIn(amountIn(rule.dice).dice)) * (rule.times ?? 1);
  }
  const tooManyDice = `An attempt rolls at most ${MOST.dicePerAttempt} dice.`;
  if (dice > MOST.dicePerAttempt) return tooMuch(tooManyDice, "rolls");
  let effects = 0;
  // An attempt meets one of each group, so the dearest of each is what counts.
  for (const group of groupsOf(definition)) {
    const before = { dice, effects };
    for (const [given, path] of group) {
      if (!given) continue;
      const amounts = amountsOf(given, kit);
      if (rollless && amounts.some(({ total }) => total)) return fault(noTotal, ...path);
      if (given.progress !== undefined && stages.length === 0) {
        return fault("Progress needs a stage with a goal.", ...path, "progress");
      }
      dice = Math.max(dice, before.dice + amounts.reduce((sum, amount) => sum + diceIn(amount.dice), 0));
      effects = Math.max(effects, before.effects + effectsIn(given));
      if (dice > MOST.dicePerAttempt) return tooMuch(tooManyDice, ...path);
      if (effects > MOST.effectsPerAttempt) {
        return tooMuch(`An attempt has at most ${MOST.effectsPerAttempt} effects.`, ...path);
      }
    }
  }
  return undefined;
}
