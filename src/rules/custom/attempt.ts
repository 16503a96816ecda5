import { rowFor } from "../../engine/input/tables.ts";
import { orThrow } from "../../engine/refusal.ts";
import type { Narration, Plan, Play, Resolution, Time, Veiled } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { isOnEverySheet } from "../../engine/sheet/character.ts";
import type { Effect } from "../../engine/sheet/effects.ts";
import type { Copper } from "../../engine/sheet/money.ts";
import { split } from "../../engine/sheet/money.ts";
import { counted, listed, namesOf, sentence } from "../../engine/words.ts";
import { readCoins } from "./amounts.ts";
import type { Consequences, Definition, Kit, RollRule, Row } from "./definition.ts";
import { countsSuccesses, DEGREES } from "./definition.ts";
import { EffectBuilder } from "./effect-builder.ts";
import { keyOf } from "./inputs.ts";
import type { Grid } from "./lookups.ts";
import { readGrid } from "./lookups.ts";
import type { Bearing } from "./rolls.ts";
import { adjusted, makeRolls } from "./rolls.ts";
import { Scope } from "./scope.ts";
import type { Work } from "./stages.ts";
import { advance } from "./stages.ts";
import { outcomeOf } from "./wording.ts";
import { writtenAmounts } from "./written-amounts.ts";

const UNITS = ["days", "hours", "minutes"] as const;

export interface AttemptPlan extends Plan {
  /** For each who takes part. */
  readonly cost: readonly Copper[];
  readonly spends: number;
  readonly work?: Work;
}

/** What one character, or one group that acts together, comes away with. */
interface Result {
  readonly outcome: string;
  readonly effects: readonly Effect[];
  /** Those of the effects that pay for the attempt, whatever came of it. */
  readonly costs: readonly Effect[];
  readonly time: Time;
  readonly finished?: boolean;
  readonly measures: Record<string, number>;
  tell(): Narration;
  /** A sentence for each who paid something. */
  tellCosts(): string[];
}

/** The consequences that fall on every member of a group. Items, contacts and the like are its leader's. */
function personalPart(given: Consequences, { amounts }: Kit): Consequences {
  const { losePercent, conditions, lift, counters } = given;
  const personal = amounts.filter((amount) => isOnEverySheet(amount) && amount.form !== "purse");
  return {
    ...Object.fromEntries(personal.map(({ key }) => [key, given[key]])),
    losePercent,
    conditions,
    lift,
    counters,
  };
}

/** A definition's rule, with what can be worked out before any attempt. */
export class Rule {
  readonly outcomes: readonly string[];
  readonly grids: ReadonlyMap<string, Grid>;
  /** One for each time that it is rolled. */
  readonly rolls: readonly RollRule[];

  /** No consequence gives progress, so the rolls do. */
  readonly rollsAdvance: boolean;
  private readonly rows: readonly Row[];
  private readonly counting: boolean;
  private usesTotal?: boolean;

  constructor(
    readonly definition: Definition,
    readonly kit: Kit,
  ) {
    const { outcomes, always, stages = [], lookups = [], degrees } = definition;
    this.grids = new Map(lookups.map((lookup) => [keyOf(lookup), orThrow(readGrid(lookup.grid))]));
    this.rolls = (definition.rolls ?? []).flatMap((rule) => Array<RollRule>(rule.times ?? 1).fill(rule));
    this.counting = countsSuccesses(definition);
    const length = degrees ? DEGREES.length : this.counting ? this.rolls.length + 1 : 1;
    this.rows = outcomes?.toSorted((a, b) => a.min - b.min) ?? Array.from({ length }, (_, min) => ({ min }));
    this.outcomes = this.rows.map((row) => outcomeOf(definition, row, row === this.rows.at(-1)));
    this.rollsAdvance = stages.length > 0 && [always, ...this.rows].every((given) => given?.progress === undefined);
  }

  /** Only the odds ask for this. It reads every row, and a link keeps each row that its roll has read. */
  get bearing(): Bearing | undefined {
    const { definition, kit, counting } = this;
    this.usesTotal ??= writtenAmounts(definition, kit).some(({ written }) => /total/i.test(`${written}`));
    if (this.usesTotal || (this.rollsAdvance && !counting)) return (total) => total;
    return definition.outcomes && !counting ? (total) => rowFor(this.rows, total).min : undefined;
  }

  rested(who: Character): Pick<Character, "hp" | "rations"> {
    return (this.definition.spends !== 0 && this.kit.rested?.(who)) || who;
  }

  attempt(play: Play, plan: AttemptPlan): Resolution {
    const { group, secret, title } = this.definition;
    const party = group ? play.party : [play.actor];
    const plays = party.map((actor, index): Play => {
      // Odds are the first character's, on which the others' own attempts have no bearing.
      const aside = group === "each" && index > 0;
      const dice =
        secret || aside ? adjusted(play.dice, (how) => ({ ...how, secret, aside: aside || how.aside })) : play.dice;
      return { ...play, actor, dice };
    });
    const results =
      group === "each"
        ? plays.map((own, index) => this.resultFor([own], { ...plan, cost: plan.cost.slice(index) }))
        : [this.resultFor(plays, plan)];
    const [first] = results as [Result];
    const veiled = (): Veiled => ({
      outcome: "secret",
      summary: [
        `${namesOf(party)}: ${title}.`,
        ...results.flatMap((result) => result.tellCosts()),
        "Only the GM knows how it went.",
      ].join(" "),
    });
    const { outcome, time, finished, measures } = first;
    return {
      outcome,
      time,
      finished,
      measures,
      effects: results.flatMap(({ effects }) => effects),
      secretEffects: secret
        ? results.flatMap(({ effects, costs }) => effects.filter((effect) => !costs.includes(effect)))
        : undefined,
      tell() {
        const told = results.map((result) => result.tell());
        return {
          summary: told.map(({ summary }) => summary).join(" "),
          details: told[0]?.details,
          veiled: secret ? veiled : undefined,
        };
      },
    };
  }

  private resultFor(plays: readonly Play[], { cost, spends, work }: AttemptPlan): Result {
    const { definition, kit, counting } = this;
    const { title, always, stages = [], degrees } = definition;
    const stage = work && stages[work.stage];
    const rolled = makeRolls(
      this,
      plays.map((play) => ({ play, scope: new Scope(this, play) })),
      stage?.dc,
    );
    const { total, successes, dc } = rolled;
    const score = degrees ? rolled.degree : counting ? successes : total;
    const row = rowFor(this.rows, score);

    const leader = plays[0] as Play;
    const scope = new Scope(this, leader, rolled);
    const builders = plays.map(
      (play) => new EffectBuilder(play, kit, this.rested(play.actor), new Scope(this, play, rolled)),
    );
    const give = (given: Consequences): void => this.give(given, builders, scope);
    for (const [index, builder] of builders.entries())
      builder.pay(cost[index] ?? 0, index === 0 ? definition.uses : {});
    let gained = this.rollsAdvance ? (this.rolls.length > 0 ? Math.max(degrees ? score - 1 : score, 0) : 1) : 0;
    for (const given of always ? [row, always] : [row]) {
      give(given);
      if (given.progress !== undefined) gained += scope.amountOf("Progress", given.progress, false);
    }
    const complication = this.complicationFor(leader, scope);
    if (complication) give(complication);
    if (complication?.progress !== undefined) gained += scope.amountOf("Progress", complication.progress, false);
    const headway = work && advance(leader.actor, work, definition, gained, scope);
    if (headway?.stageDone && stage?.reward) give(stage.reward);
    for (const builder of builders) builder.close();

    const time: Time = {};
    for (const unit of UNITS) {
      const written = definition.time?.[unit];
      if (written !== undefined) time[unit] = Math.max(scope.amountOf(`Time, in ${unit}`, written), 0);
    }
    if (time.days !== undefined && kit.days?.areSpent(leader.house)) {
      time.days = Math.max(time.days, spends);
      for (const builder of builders) builder.liveFor(time.days - spends);
    }
    const rolls = this.rolls.length;
    const tellEach = (words: (builder: EffectBuilder) => readonly string[]): string[] =>
      builders.flatMap((builder) =>
        words(builder).length > 0 ? `${builder.who.name} ${listed(words(builder))}.` : [],
      );
    return {
      costs: builders.flatMap(({ costs }) => costs),
      tellCosts: () => tellEach(({ costWords }) => costWords),
      outcome: headway?.finished ? "finished" : (this.outcomes[this.rows.indexOf(row)] as string),
      effects: [...rolled.effects, ...builders.flatMap(({ effects }) => effects), ...(headway ? [headway.effect] : [])],
      time,
      finished: headway?.finished,
      measures: {
        ...(work && headway && { progress: headway.progress - work.progress }),
        ...(definition.complication && { chanceOfComplication: Number(complication !== undefined) }),
      },
      tell() {
        const tally =
          rolls === 1 ? `${total} against DC ${dc}` : `${counted(successes, "success", "successes")} in ${rolls}`;
        const shown = degrees ? `${tally}, a ${DEGREES[score]}` : counting ? tally : total;
        const sentences = [
          `${namesOf(plays.map(({ actor }) => actor))}: ${title}${rolls > 0 ? ` (${shown})` : ""}.`,
          row.text && sentence(row.text),
          complication && `A complication${complication.text ? `: ${sentence(complication.text)}` : " follows."}`,
          ...tellEach(({ costWords, words }) => [...costWords, ...words]),
          headway?.sentence,
        ];
        return {
          summary: sentences.filter(Boolean).join(" "),
          details: {
            ...(rolls > 0 && { total }),
            ...(counting && { successes }),
            ...(degrees && { degree: score }),
            ...(row.text && { text: row.text }),
            ...(complication && { complication: complication.text ?? true }),
            ...(work && { project: work.name, stage: work.stage + 1, progress: headway?.progress, goal: work.goal }),
          },
        };
      },
    };
  }

  /** A group splits coins evenly. */
  private give(given: Consequences, builders: readonly EffectBuilder[], scope: Scope): void {
    const coins = builders.length > 1 && given.coins !== undefined ? orThrow(readCoins(given.coins)) : undefined;
    const shares = coins && split(scope.sizeOf(`Coins, in ${coins.coin}`, coins, false), builders.length);
    for (const [index, builder] of builders.entries()) {
      if (shares) builder.coins(shares[index] as Copper, coins?.coin);
      builder.add(index > 0 ? personalPart(given, this.kit) : shares ? { ...given, coins: undefined } : given);
    }
  }

  private complicationFor({ dice, actor: by }: Play, scope: Scope): Row | undefined {
    const { complication } = this.definition;
    if (!complication) return undefined;
    const { rows } = complication;
    const chance = scope.amountOf("Chance of a complication", complication.chance, false);
    const check = dice.roll("Complication", "1d100", {
      by,
      passes: (total) => total > chance,
      verdicts: ["none", "complication"],
    });
    if (check.success) return undefined;
    const sides = Math.max(...rows.map(({ min, max = min }) => max));
    const { total } = dice.roll("Which complication", `1d${sides}`, { by, group: (face) => rowFor(rows, face).min });
    return rowFor(rows, total);
  }
}
