import { isRecord } from "../../../engine/records.ts";
import { orThrow } from "../../../engine/refusal.ts";
import { grouped } from "../../../engine/words.ts";
import type { Written } from "../amounts.ts";
import { amountIn, checkAmount, diceIn, readField } from "../amounts.ts";
import type { Consequences, Definition, Kit } from "../definition.ts";
import { CUSTOM_LIMITS } from "../limits.ts";
import { amountsInConsequences, consequenceGroups, writtenAmounts } from "../written-amounts.ts";
import { type Fault, fault, tooMuch } from "./fault.ts";
import { formulaProblem } from "./formulas.ts";

const ROW_FIELDS = ["min", "max", "text", "outcome"];

/** The first amount that can't be read. `texts` collects those of every activity, as reading them is the dearest part. */
export function amountFault(definition: Definition, kit: Kit, texts: Set<string>): Fault | undefined {
  for (const each of writtenAmounts(definition, kit)) {
    const { field, written, path } = each;
    if (typeof written === "string" && texts.add(written).size > CUSTOM_LIMITS.amountTexts) {
      return tooMuch(
        `The activities hold at most ${grouped(CUSTOM_LIMITS.amountTexts)} different amounts that are written as text.`,
        ...path,
      );
    }
    const refusal = checkAmount(field, written);
    if (refusal) return { path, message: refusal.detail, params: refusal };
    const problem = formulaProblem(definition, kit, each);
    if (problem) return fault(problem, ...path);
  }
  return undefined;
}

function effectsIn(given: Consequences): number {
  let effects = 0;
  for (const field in given) {
    const value = given[field];
    if (!ROW_FIELDS.includes(field)) effects += Array.isArray(value) || isRecord(value) ? Object.keys(value).length : 1;
  }
  return effects;
}

export function consequenceFault(definition: Definition, kit: Kit): Fault | undefined {
  const { stages = [] } = definition;
  const diceOf = (...written: (Written | undefined)[]): number =>
    written.reduce<number>((sum, each) => sum + (each === undefined ? 0 : diceIn(amountIn(each))), 0);
  const { time = {}, complication } = definition;
  let dice = diceOf(...Object.values(time)) + (complication ? 2 + diceOf(complication.chance) : 0);
  for (const rule of definition.rolls ?? []) {
    dice += (Number(rule.dice === undefined) + diceOf(rule.dice, rule.dc, rule.plus)) * (rule.times ?? 1);
  }
  const tooManyDice = `An attempt rolls at most ${CUSTOM_LIMITS.dicePerAttempt} dice.`;
  if (dice > CUSTOM_LIMITS.dicePerAttempt) return tooMuch(tooManyDice, "rolls");
  let effects = 0;
  // An attempt meets one of each group, so the dearest of each is what counts.
  for (const group of consequenceGroups(definition)) {
    const before = { dice, effects };
    for (const [given, path] of group) {
      if (!given) continue;
      const amounts = amountsInConsequences(given, path, kit).map(({ field, written }) =>
        orThrow(readField(field, written)),
      );
      if (given.progress !== undefined && stages.length === 0) {
        return fault("Progress needs a stage with a goal.", ...path, "progress");
      }
      dice = Math.max(dice, before.dice + amounts.reduce((sum, amount) => sum + diceIn(amount), 0));
      effects = Math.max(effects, before.effects + effectsIn(given));
      if (dice > CUSTOM_LIMITS.dicePerAttempt) return tooMuch(tooManyDice, ...path);
      if (effects > CUSTOM_LIMITS.effectsPerAttempt) {
        return tooMuch(`An attempt has at most ${CUSTOM_LIMITS.effectsPerAttempt} effects.`, ...path);
      }
    }
  }
  return undefined;
}
