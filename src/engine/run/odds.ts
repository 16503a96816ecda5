import type * as z from "zod";
import { Dice, type DiceSource } from "../dice/dice.ts";
import { addChance } from "../dice/distribution.ts";
import { EnumeratingSource } from "../dice/enumerate.ts";
import { type DiceInput, SeededSource } from "../dice/sources.ts";
import { Refusal } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import { type Copper, worth } from "../sheet/money.ts";
import { spendsOf } from "./activity.ts";
import type { oddsSchema } from "./answers.ts";
import { diceNeeded } from "./dice-needed.ts";
import { costsOf, quote } from "./quote.ts";
import type { ActivityInput } from "./request.ts";
import { takeTurns } from "./turn.ts";

export type Odds = z.output<typeof oddsSchema>;

// Odds are limited by counting steps, not by a clock, so that the answer is the same on every machine.
// A step is one die thrown, one member in a turn or one effect, and each turn adds a fixed number.
const STEPS_PER_TURN = 16;
const MAX_EXACT_STEPS = 18_000;
const MAX_SAMPLED_STEPS = 9_000;
const MAX_SAMPLES = 2_000;

function rounded(value: number): number {
  return Math.round(value * 1e12) / 1e12 + 0;
}

/** Plays an activity over and over, and adds up what comes of it. */
class Trials {
  steps = 0;
  private weight = 0;
  private readonly outcomes = new Map<string, number>();
  private readonly measures = new Map<string, Map<number, number>>();

  constructor(
    private readonly input: ActivityInput,
    private readonly source: DiceSource,
  ) {}

  /** `weightOf` is called afterwards, because a path's chance is known only at its end. */
  playOnce(weightOf: () => number): Refusal | undefined {
    const measured: Record<string, number> = { cp: 0, xp: 0 };
    const dice = new Dice(this.source);
    const last = takeTurns(this.input, dice, (turn) => {
      const { measures = {} } = turn.resolution;
      this.steps += STEPS_PER_TURN + turn.party.length + turn.effects.length;
      for (const [key, amount] of Object.entries(measures)) measured[key] = (measured[key] ?? 0) + amount;
    });
    if (last instanceof Refusal) return last;
    this.steps += dice.thrown;
    const [before, after] = [this.input.party[0] as Character, last.party[0] as Character];
    measured.cp = worth(after.coins) - worth(before.coins);
    measured.xp = after.xp - before.xp;

    const weight = weightOf();
    this.weight += weight;
    addChance(this.outcomes, last.resolution.outcome, weight);
    for (const [key, amount] of Object.entries(measured)) {
      const values = this.measures.get(key) ?? new Map<number, number>();
      addChance(values, amount, weight);
      this.measures.set(key, values);
    }
    return undefined;
  }

  odds(exact: boolean, cost: Copper): Odds {
    const odds: Odds = { exact, outcomes: {}, expected: { cp: 0, xp: 0 }, distributions: {}, cost };
    const order = this.input.activity.outcomes;
    const outcomes = [...this.outcomes].sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    odds.outcomes = Object.fromEntries(outcomes.map(([outcome, weight]) => [outcome, rounded(weight / this.weight)]));
    for (const [key, values] of this.measures) {
      // If a play did not report a measure, that measure was 0.
      const unmeasured = this.weight - [...values.values()].reduce((sum, weight) => sum + weight);
      if (unmeasured > 1e-9) addChance(values, 0, unmeasured);
      const sorted = [...values].sort(([a], [b]) => a - b);
      odds.expected[key] = rounded(sorted.reduce((sum, [value, weight]) => sum + value * weight, 0) / this.weight);
      odds.distributions[key] = sorted.map(([value, weight]) => ({ value, chance: rounded(weight / this.weight) }));
    }
    return odds;
  }
}

/** Gives undefined if there are too many paths to try them all. */
function exactOdds(input: ActivityInput, cost: Copper): Odds | Refusal | undefined {
  const source = new EnumeratingSource((input.repeat ?? 1) > 1);
  const trials = new Trials(input, source);
  try {
    for (;;) {
      const refusal = trials.playOnce(() => source.chance);
      if (refusal) return refusal;
      if (!source.advance()) return trials.odds(true, cost);
      if (trials.steps > MAX_EXACT_STEPS) return undefined;
    }
  } catch (error) {
    if (source.overwhelmed) return undefined;
    throw error;
  }
}

function sampledOdds(input: ActivityInput, cost: Copper): Odds | Refusal {
  const trials = new Trials(input, new SeededSource("odds"));
  const { minSamples = 1 } = input.activity;
  let samples = 0;
  while (samples < minSamples || (samples < MAX_SAMPLES && trials.steps < MAX_SAMPLED_STEPS)) {
    const refusal = trials.playOnce(() => 1);
    if (refusal) return refusal;
    samples++;
  }
  return { ...trials.odds(false, cost), samples, margin: Math.ceil(980 / Math.sqrt(samples)) / 1000 };
}

/** Runs the rule itself over every path of its dice or, when those are too many, over a fixed sample. */
export function oddsOf(request: ActivityInput & { readonly diceInput?: DiceInput }): Odds | Refusal {
  const input = { ...request, options: { ...request.options, ...request.activity.oddsOptions } };
  const plan = quote(input);
  if (plan instanceof Refusal) return plan;
  const cost = costsOf(plan).reduce((sum, share) => sum + share, 0);
  const spends = plan.spends ?? spendsOf(input.activity, input.house);
  const quoted = { ...input, earlierPlan: plan };
  const odds = exactOdds(quoted, cost) ?? sampledOdds(quoted, cost);
  const faces = request.diceInput && "faces" in request.diceInput ? request.diceInput.faces : undefined;
  return odds instanceof Refusal ? odds : { ...odds, spends, dice: diceNeeded(request, faces) };
}
