// Checks each expression of a definition, and how much work they come to in one attempt.

import { type Term, termsIn } from "../../../engine/dice/formula.ts";
import { didYouMean, hasNamed } from "../../../engine/names.ts";
import { malformed, orThrow, pastLimit, Refusal } from "../../../engine/refusal.ts";
import { COPPER_IN } from "../../../engine/sheet/money.ts";
import { grouped, quoted } from "../../../engine/words.ts";
import type { Adapter } from "../adapter.ts";
import { type Consequences, type Definition, rollCount } from "../definition.ts";
import { diceIn, type Expression, expressionOf, namesIn, spanOf, type Written } from "../expression.ts";
import {
  consequenceGroups,
  fieldsOfConsequences,
  fieldsWithExpressions,
  type Meaning,
  readField,
} from "../expression-fields.ts";
import { isChoice, keyOf } from "../inputs.ts";
import { CUSTOM_LIMITS } from "../limits.ts";
import { type Grid, readGrid } from "../lookups.ts";
import { FUNCTIONS, isScoreName } from "../scope.ts";
import { type Fault, fault, faultOf, tooMuch } from "./fault.ts";

const MAX_DC = 1_000;
/** These are worked out before any die is rolled, so that nothing is refused after one. */
const WITHOUT_DICE: readonly Meaning[] = ["cost", "spends", "goal"];
const BEFORE_THE_OUTCOME: readonly Meaning[] = [...WITHOUT_DICE, "dc", "plus"];
/** The fields of a row that are not effects. */
const ROW_FIELDS = ["min", "max", "text", "outcome"];

/** Why an expression's value does not suit what it stands for. */
function valueProblem(meaning: Meaning, expression: Expression): string | false {
  const { factor, dice } = expression;
  const fractional = !Number.isInteger(factor) && "It must be a whole number, or dice.";
  switch (meaning) {
    case "coins":
      return false;
    case "cost":
      return factor < 0 && "It cannot be negative.";
    case "halves":
      return !Number.isInteger(factor * 2) && "Rations come whole or in halves.";
    case "dice":
      return !dice && "It needs a die, such as 2d6.";
    case "count":
    case "plus":
      return fractional;
    case "duration":
    case "spends":
      return fractional || (spanOf(expression)[0] < 0 && "It cannot be negative.");
    case "goal":
      return fractional || (factor < 1 && "It must be at least 1.");
    case "dc":
      return fractional || (!dice && (factor < 1 || factor > MAX_DC) && `It must be from 1 to ${grouped(MAX_DC)}.`);
    case "chance":
      return fractional || ((factor < 0 || factor > 100) && "It must be from 0 to 100.");
  }
}

function valueRefusal(meaning: Meaning, expression: Expression): Refusal | undefined {
  const max = CUSTOM_LIMITS.amount * (meaning === "coins" ? COPPER_IN.gp : 1);
  if (meaning !== "cost" && spanOf(expression).some((end) => Math.abs(end) > max)) {
    return pastLimit(`An amount is at most ${grouped(CUSTOM_LIMITS.amount)}.`);
  }
  const problem = valueProblem(meaning, expression);
  return problem ? malformed("invalid-value", problem) : undefined;
}

function countProblem(name: string, { length }: readonly Term[], min: number, max: number): string | undefined {
  if (length >= min && length <= max) return undefined;
  return `${name} takes ${min === max ? min : `${min} to ${max}`} values, not ${length}.`;
}

/** A choice that is passed to a lookup needs a row, or a column, for each thing that can be chosen. */
function keyProblem({ inputs = [] }: Definition, name: string, grid: Grid, args: readonly Term[]): string | undefined {
  for (const [at, arg] of args.entries()) {
    const [side, keys] = at === 0 ? ["row", grid.keys] : ["column", grid.columns];
    const input = inputs.find((each) => arg.kind === "name" && keyOf(each) === arg.name && isChoice(each));
    const absent = input?.choices?.find((choice) => !hasNamed(keys, choice));
    if (absent) return `${name} has no ${side} for ${quoted(absent)}. Its row comes first, and then its column.`;
  }
  return undefined;
}

function callProblem(definition: Definition, name: string, args: readonly Term[]): string | undefined {
  const { lookups = [] } = definition;
  const lookup = lookups.find((each) => keyOf(each) === name);
  if (lookup) {
    const grid = orThrow(readGrid(lookup.grid));
    return countProblem(name, args, Math.min(grid.columns.length, 2), 2) ?? keyProblem(definition, name, grid, args);
  }
  const builtIn = FUNCTIONS.get(name);
  if (builtIn) return countProblem(name, args, builtIn.min, builtIn.max);
  const advice = didYouMean(name, [...lookups.map(keyOf), ...FUNCTIONS.keys()]);
  return `There is no lookup or function ${quoted(name)}.${advice}`;
}

/** Why an expression can't be worked out at the point of an attempt where it is needed. */
function useProblem(
  definition: Definition,
  { maxSpent }: Adapter,
  meaning: Meaning,
  expression: Expression,
): string | undefined {
  const { formula, factor } = expression;
  if (WITHOUT_DICE.includes(meaning) && diceIn(expression) > 0) {
    return "It is settled before any die is rolled, so it can't hold dice.";
  }
  if (!formula)
    return meaning === "spends" && factor > maxSpent ? `It must be at most ${grouped(maxSpent)}.` : undefined;
  for (const name of namesIn(expression).filter(isScoreName)) {
    if (BEFORE_THE_OUTCOME.includes(meaning)) return `"${name}" is not known until the rolls are made.`;
    if (rollCount(definition) === 0) return `"${name}" comes from the rolls, and there are none.`;
    if (name === "degree" && !definition.degrees) return '"degree" needs four degrees of success to be turned on.';
  }
  const calls = termsIn(formula.root).filter((term) => term.kind === "call");
  return calls.map(({ name, args }) => callProblem(definition, name, args)).find(Boolean);
}

/** The first expression that is wrong. `texts` collects the texts of all activities, because reading them is slow. */
export function expressionFault(definition: Definition, adapter: Adapter, texts: Set<string>): Fault | undefined {
  for (const field of fieldsWithExpressions(definition, adapter)) {
    const { meaning, written, path } = field;
    if (typeof written === "string" && texts.add(written).size > CUSTOM_LIMITS.amountTexts) {
      const limit = grouped(CUSTOM_LIMITS.amountTexts);
      return tooMuch(`The activities hold at most ${limit} different amounts that are written as text.`, ...path);
    }
    const expression = readField(field);
    if (expression instanceof Refusal) return faultOf(expression, ...path);
    const refusal = valueRefusal(meaning, expression);
    if (refusal) return faultOf(refusal, ...path);
    const problem = useProblem(definition, adapter, meaning, expression);
    if (problem) return fault(problem, ...path);
  }
  return undefined;
}

function effectsIn(given: Consequences): number {
  return Object.entries(given)
    .filter(([field]) => !ROW_FIELDS.includes(field))
    .reduce((sum, [, value]) => sum + (value instanceof Object ? Object.keys(value).length : 1), 0);
}

/** The most dice that an attempt rolls, apart from those of its consequences. */
function diceBeforeConsequences({ rolls = [], time = {}, complication }: Definition): number {
  const diceOf = (...all: (Written | undefined)[]): number =>
    all.reduce<number>((sum, written = 0) => sum + diceIn(expressionOf(written)), 0);
  const ofRolls = rolls.reduce(
    (sum, { dice = "1d20", dc, plus, times = 1 }) => sum + diceOf(dice, dc, plus) * times,
    0,
  );
  return ofRolls + diceOf(...Object.values(time)) + (complication ? 2 + diceOf(complication.chance) : 0);
}

/** Refuses progress that has no goal, and an attempt that could roll too many dice or have too many effects. */
export function consequenceFault(definition: Definition, adapter: Adapter): Fault | undefined {
  const tooManyDice = `An attempt rolls at most ${CUSTOM_LIMITS.dicePerAttempt} dice.`;
  let dice = diceBeforeConsequences(definition);
  if (dice > CUSTOM_LIMITS.dicePerAttempt) return tooMuch(tooManyDice, "rolls");
  let effects = 0;
  // An attempt meets one of each group, so the largest of each is what counts.
  for (const group of consequenceGroups(definition)) {
    const before = { dice, effects };
    for (const placed of group) {
      const { given, path } = placed;
      if (given.progress !== undefined && !definition.stages?.length) {
        return fault("Progress needs a stage with a goal.", ...path, "progress");
      }
      const fields = fieldsOfConsequences(placed, adapter);
      dice = Math.max(dice, before.dice + fields.reduce((sum, field) => sum + diceIn(orThrow(readField(field))), 0));
      effects = Math.max(effects, before.effects + effectsIn(given));
      if (dice > CUSTOM_LIMITS.dicePerAttempt) return tooMuch(tooManyDice, ...path);
      if (effects > CUSTOM_LIMITS.effectsPerAttempt) {
        return tooMuch(`An attempt has at most ${CUSTOM_LIMITS.effectsPerAttempt} effects.`, ...path);
      }
    }
  }
  return undefined;
}
