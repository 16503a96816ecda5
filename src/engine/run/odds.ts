import { Dice, type DiceSource } from "../dice/dice.ts";
import { addChance } from "../dice/distribution.ts";
import { EnumeratingSource } from "../dice/enumerate.ts";
import { SeededSource } from "../dice/sources.ts";
import { Refusal } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import { type Copper, worth } from "../sheet/money.ts";
import type { ActivityInput } from "./request.ts";
import { costsOf, quote, type Turn, takeTurns } from "./turn.ts";

export interface Odds {
  exact: boolean;
  /** Outcome → chance. Of the last turn, when repeated. */
  outcomes: Record<string, number>;
  /** The mean change for the first character, and the mean of the activity's own measures. */
  expected: { cp: number; xp: number } & Record<string, number>;
  distributions: Record<string, { value: number; chance: number }[]>;
  /** What the party pays before the first roll, in copper. */
  cost: Copper;
  samples?: number;
  /** Each sampled chance is within this of the true one, 19 times in 20. */
  margin?: number;
}

// Work is counted, not timed: a Worker's clock stands still, and the answer must not depend on the machine.
// The unit is one die.
const WORK_PER = { play: 6, turn: 6, member: 1, effect: 4, copied: 0.1 };
const EXACT_WORK = 18_000;
/** Less what the try at exact odds took, down to half. */
const SAMPLED_WORK = 18_000;
const SAMPLES = { min: 1, max: 2_000 };

function workOf({ party, effects, copied }: Turn): number {
  return WORK_PER.turn + party.length * WORK_PER.member + effects.length * WORK_PER.effect + copied * WORK_PER.copied;
}

function rounded(value: number): number {
  return Math.round(value * 1e12) / 1e12 + 0;
}

/** Plays a job over and over, and adds up what comes of it. */
class Tally {
  work = 0;
  private weight = 0;
  private readonly outcomes = new Map<string, number>();
  private readonly measures = new Map<string, Map<number, number>>();

  constructor(
    private readonly input: ActivityInput,
    private readonly source: DiceSource,
  ) {}

  /** `weigh` is asked afterwards, as a path's chance is known only at its end. */
  playOnce(weigh: () => number): Refusal | undefined {
    const measured: Record<string, number> = { cp: 0, xp: 0 };
    const dice = new Dice(this.source, false);
    const last = takeTurns(this.input, dice, (turn) => {
      const { measures } = turn.resolution;
      this.work += workOf(turn);
      for (const key in measures) measured[key] = (measured[key] ?? 0) + (measures[key] as number);
    });
    if (last instanceof Refusal) return last;
    this.work += WORK_PER.play + dice.work;
    const [before, after] = [this.input.party[0] as Character, last.party[0] as Character];
    measured.cp = worth(after.coins) - worth(before.coins);
    measured.xp = after.xp - before.xp;

    const weight = weigh();
    this.weight += weight;
    addChance(this.outcomes, last.resolution.outcome, weight);
    for (const key in measured) {
      const values = this.measures.get(key) ?? new Map<number, number>();
      addChance(values, measured[key] as number, weight);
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
      // A play that left a measure out had none of it.
      const unmeasured = this.weight - [...values.values()].reduce((sum, weight) => sum + weight);
      if (unmeasured > 1e-9) addChance(values, 0, unmeasured);
      const sorted = [...values].sort(([a], [b]) => a - b);
      odds.expected[key] = rounded(sorted.reduce((sum, [value, weight]) => sum + value * weight, 0) / this.weight);
      odds.distributions[key] = sorted.map(([value, weight]) => ({ value, chance: rounded(weight / this.weight) }));
    }
    return odds;
  }
}

function exactOdds(tally: Tally, source: EnumeratingSource, cost: Copper): Odds | Refusal | undefined {
  try {
    for (;;) {
      const refusal = tally.playOnce(() => source.chance);
      if (refusal) return refusal;
      if (!source.advance()) return tally.odds(true, cost);
      if (tally.work > EXACT_WORK) return undefined;
    }
  } catch (error) {
    if (source.overwhelmed) return undefined;
    throw error;
  }
}

function sampledOdds(input: ActivityInput, cost: Copper, budget: number): Odds | Refusal {
  const tally = new Tally(input, new SeededSource("odds"));
  const min = input.activity.minSamples ?? SAMPLES.min;
  let samples = 0;
  while (samples < min || (samples < SAMPLES.max && tally.work + tally.work / samples <= budget)) {
    const refusal = tally.playOnce(() => 1);
    if (refusal) return refusal;
    samples++;
  }
  return { ...tally.odds(false, cost), samples, margin: Math.ceil(980 / Math.sqrt(samples)) / 1000 };
}

/** Runs the rule itself over every path of its dice or, when those are too many, over a fixed sample. */
export function oddsOf(input: ActivityInput): Odds | Refusal {
  const plan = quote(input);
  if (plan instanceof Refusal) return plan;
  const cost = costsOf(plan).reduce((sum, share) => sum + share, 0);
  const source = new EnumeratingSource((input.repeat ?? 1) > 1);
  const tally = new Tally(input, source);
  const exact = exactOdds(tally, source, cost);
  return exact ?? sampledOdds(input, cost, Math.max(SAMPLED_WORK / 2, SAMPLED_WORK - tally.work));
}
