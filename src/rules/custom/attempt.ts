// Plays one attempt at a custom activity.

import { rowFor } from "../../engine/input/tables.ts";
import type { Details, Elapsed, Plan, Play, Resolution, Veiled } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import { type Copper, split } from "../../engine/sheet/money.ts";
import { counted, listed, namesOf, sentence } from "../../engine/words.ts";
import { type Complication, type Consequences, DEGREES, type Definition, type Row, sidesOf } from "./definition.ts";
import { EffectBuilder, type Happening } from "./effect-builder.ts";
import { adjusted, makeRolls, type Rolled } from "./rolls.ts";
import type { Rule } from "./rule.ts";
import { Scope } from "./scope.ts";
import { advance, type Headway, type Work } from "./stages.ts";
import { outcomeOf } from "./wording.ts";

export interface AttemptPlan extends Plan {
  /** One for each character who takes part. */
  readonly cost: readonly Copper[];
  readonly spends: number;
  readonly work?: Work;
}

/** How an attempt went for one character, or for one group that acts together. */
interface Attempt {
  readonly rolled: Rolled;
  readonly row: Row;
  readonly complication: Row | undefined;
  readonly headway: Headway | undefined;
  readonly time: Elapsed;
  /** One for each character, the leader first. */
  readonly builders: readonly EffectBuilder[];
}

/** The number that picks the outcome's row. */
function resultOf({ definition, countsSuccesses }: Rule, { degree, successes, total }: Rolled): number {
  return definition.degrees ? degree : countsSuccesses ? successes : total;
}

/** The progress that the rolls make by themselves. With degrees, a success makes 1 and a critical success 2. */
function progressOfRolls(rule: Rule, result: number): number {
  if (!rule.rollsGiveProgress) return 0;
  return rule.rolls.length === 0 ? 1 : Math.max(rule.definition.degrees ? result - 1 : result, 0);
}

/** In a group, the coins are split evenly, and items, contacts and the rule set's own fields go to the leader. */
function give(given: Consequences, builders: readonly EffectBuilder[], scope: Scope): void {
  const { xp, hp, rations, losePercent, conditions, lift, counters } = given;
  const coins = builders.length > 1 && given.coins !== undefined ? scope.money(given.coins) : undefined;
  const shares = split(coins?.sum ?? 0, builders.length);
  for (const [index, builder] of builders.entries()) {
    if (coins) builder.gainCoins({ ...coins, sum: shares[index] ?? 0 });
    if (index > 0) builder.add({ xp, hp, rations, losePercent, conditions, lift, counters });
    else builder.add(coins ? { ...given, coins: undefined } : given);
  }
}

function rollComplication(complication: Complication, { dice, actor: by }: Play, scope: Scope): Row | undefined {
  const { rows } = complication;
  const chance = scope.count("Chance of a complication", complication.chance);
  const how = { by, passes: (total: number) => total > chance, verdicts: ["none", "complication"] as const };
  if (dice.roll("Complication", "1d100", how).success) return undefined;
  const group = (face: number): number => rowFor(rows, face).min;
  return rowFor(rows, dice.roll("Which complication", `1d${sidesOf(complication)}`, { by, group }).total);
}

function rollTime({ time = {} }: Definition, scope: Scope): Elapsed {
  const elapsed: Elapsed = {};
  for (const unit of ["days", "hours", "minutes"] as const) {
    const written = time[unit];
    if (written !== undefined) elapsed[unit] = Math.max(scope.count(`Time, in ${unit}`, written, { aside: true }), 0);
  }
  return elapsed;
}

function makeAttempt(rule: Rule, plays: readonly [Play, ...Play[]], { cost, spends, work }: AttemptPlan): Attempt {
  const { definition, adapter } = rule;
  const [leader] = plays;
  const stage = work && definition.stages?.[work.stage];
  const rolled = makeRolls(rule, plays, stage?.dc);
  const result = resultOf(rule, rolled);
  const row = rowFor(rule.rows, result);

  const scope = new Scope(rule, leader, rolled);
  const builders = plays.map((play) => new EffectBuilder(rule, play, rolled));
  for (const [index, builder] of builders.entries()) builder.pay(cost[index] ?? 0, index === 0 ? definition.uses : {});
  let progress = progressOfRolls(rule, result);
  const meet = (given: Consequences | undefined): void => {
    if (!given) return;
    give(given, builders, scope);
    progress += scope.count("Progress", given.progress ?? 0);
  };
  meet(row);
  meet(definition.always);
  const complication = definition.complication && rollComplication(definition.complication, leader, scope);
  meet(complication);
  const headway = work && advance(leader.actor, work, definition, progress, scope);
  if (headway?.stageDone) meet(stage?.reward);
  for (const builder of builders) builder.close();

  const time = rollTime(definition, scope);
  if (time.days !== undefined && adapter.days?.areSpent(leader.house)) {
    time.days = Math.max(time.days, spends);
    for (const builder of builders) builder.liveFor(time.days - spends);
  }
  return { rolled, row, complication, headway, time, builders };
}

function effectsOf({ rolled, builders, headway }: Attempt, only = (_: Happening): boolean => true): Effect[] {
  const happenings = builders.flatMap((builder) => builder.happenings.filter(only));
  return [...rolled.effects, ...happenings.flatMap(({ effects }) => effects), ...(headway ? [headway.effect] : [])];
}

/** "Mira pays 5 gp and gains 2 XP." Costs come first. */
function tellHappenings({ who, happenings }: EffectBuilder, { costsOnly = false } = {}): string[] {
  const [costs, others] = [happenings.filter(({ isCost }) => isCost), happenings.filter(({ isCost }) => !isCost)];
  const words = (costsOnly ? costs : [...costs, ...others]).flatMap((happening) => happening.words ?? []);
  return words.length > 0 ? [`${who.name} ${listed(words)}.`] : [];
}

/** "14", "14 against DC 12, a success" or "2 successes in 3". */
function describeRolls({ definition, rolls, countsSuccesses }: Rule, { total, dc, successes, degree }: Rolled): string {
  if (!countsSuccesses) return `${total}`;
  if (rolls.length > 1) return `${counted(successes, "success", "successes")} in ${rolls.length}`;
  return `${total} against DC ${dc}${definition.degrees ? `, a ${DEGREES[degree]}` : ""}`;
}

function summaryOf(rule: Rule, { rolled, row, complication, headway, builders }: Attempt): string {
  const rolls = rule.rolls.length > 0 ? ` (${describeRolls(rule, rolled)})` : "";
  const sentences = [
    `${namesOf(builders.map(({ who }) => who))}: ${rule.definition.title}${rolls}.`,
    row.text && sentence(row.text),
    complication && `A complication${complication.text ? `: ${sentence(complication.text)}` : " follows."}`,
    ...builders.flatMap((builder) => tellHappenings(builder)),
    headway?.sentence,
  ];
  return sentences.filter(Boolean).join(" ");
}

function detailsOf(rule: Rule, { rolled, row, complication, headway }: Attempt, work: Work | undefined): Details {
  return {
    ...(rule.rolls.length > 0 && { total: rolled.total }),
    ...(rule.countsSuccesses && { successes: rolled.successes }),
    ...(rule.definition.degrees && { degree: rolled.degree }),
    ...(row.text && { text: row.text }),
    ...(complication && { complication: complication.text ?? true }),
    ...(work && { project: work.name, stage: work.stage + 1, progress: headway?.progress, goal: work.goal }),
  };
}

/** What players are told of a secret activity: only what it cost. */
function veilOver({ title }: Definition, attempts: readonly Attempt[]): Veiled {
  const builders = attempts.flatMap((attempt) => attempt.builders);
  const costs = builders.flatMap((builder) => tellHappenings(builder, { costsOnly: true }));
  const heading = `${namesOf(builders.map(({ who }) => who))}: ${title}.`;
  return { outcome: "secret", summary: [heading, ...costs, "Only the GM knows how it went."].join(" ") };
}

export function resolveAttempt(rule: Rule, play: Play, plan: AttemptPlan): Resolution {
  const { definition } = rule;
  const { group, secret } = definition;
  const playOf = (actor: Character, aside = false): Play => {
    const dice = adjusted(play.dice, (how) => ({ ...how, secret, aside: aside || how.aside }));
    return { ...play, actor, dice };
  };
  const companions = play.party.slice(1);
  const together = group === "together" ? companions.map((who) => playOf(who)) : [];
  const first = makeAttempt(rule, [playOf(play.actor), ...together], plan);
  // Odds are those of the first character, so the dice of the others' own attempts are aside.
  const others = (group === "each" ? companions : []).map((who, index) =>
    makeAttempt(rule, [playOf(who, true)], { ...plan, cost: plan.cost.slice(index + 1) }),
  );
  const attempts = [first, ...others];
  const { headway, row, time, complication } = first;
  return {
    outcome: headway?.finished ? "finished" : outcomeOf(rule, row),
    time,
    finished: headway?.finished,
    measures: {
      ...(plan.work && headway && { progress: headway.progress - plan.work.progress }),
      ...(definition.complication && { chanceOfComplication: Number(complication !== undefined) }),
    },
    effects: attempts.flatMap((attempt) => effectsOf(attempt)),
    secretEffects: secret ? attempts.flatMap((attempt) => effectsOf(attempt, ({ isCost }) => !isCost)) : undefined,
    tell: () => ({
      summary: attempts.map((attempt) => summaryOf(rule, attempt)).join(" "),
      details: detailsOf(rule, first, plan.work),
      veiled: secret ? () => veilOver(definition, attempts) : undefined,
    }),
  };
}
