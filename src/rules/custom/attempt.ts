import { rowFor } from "../../engine/input/tables.ts";
import type { Play, Resolution, Time } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { counted, listed } from "../../engine/words.ts";
import { sentence } from "../common/sentences.ts";
import {
  amountsOf,
  type Consequences,
  countsSuccesses,
  type Definition,
  type Kit,
  type RollRule,
  type Row,
  timesOf,
} from "./definition.ts";
import { Reckoning } from "./reckoning.ts";
import { type Bearing, makeRolls } from "./rolls.ts";
import { advance, type Work } from "./stages.ts";
import { outcomeOf } from "./wording.ts";

const UNITS = ["days", "hours", "minutes"] as const;

/** A definition's rule, with what can be worked out before any attempt. */
export class Rule {
  private readonly rows: readonly Row[];
  readonly outcomes: readonly string[];
  /** One for each time that it is rolled. */
  private readonly rolls: readonly RollRule[];
  private readonly counting: boolean;
  /** No consequence gives progress, so the rolls do. */
  readonly rollsAdvance: boolean;
  private readonly bearing: Bearing | undefined;

  constructor(
    private readonly definition: Definition,
    private readonly kit: Kit,
  ) {
    const { outcomes, always, stages = [] } = definition;
    this.rolls = (definition.rolls ?? []).flatMap((rule) => Array<RollRule>(rule.times ?? 1).fill(rule));
    this.counting = countsSuccesses(definition);
    const counts = Array.from({ length: this.counting ? this.rolls.length + 1 : 1 }, (_, min) => ({ min }));
    this.rows = outcomes?.toSorted((a, b) => a.min - b.min) ?? counts;
    this.outcomes = this.rows.map((row) => outcomeOf(definition, row, row === this.rows.at(-1)));
    this.rollsAdvance = stages.length > 0 && [always, ...this.rows].every((given) => given?.progress === undefined);

    const all: (Consequences | undefined)[] = [always, ...this.rows, ...stages.map(({ reward }) => reward)];
    const amounts = [...all.flatMap((given) => amountsOf(given, kit)), ...timesOf(definition)];
    if (amounts.some(({ total }) => total) || (this.rollsAdvance && !this.counting)) this.bearing = (total) => total;
    else if (outcomes && !this.counting) this.bearing = (total) => rowFor(this.rows, total).min;
  }

  rested(who: Character): Pick<Character, "hp" | "rations"> {
    return (this.definition.spends !== 0 && this.kit.rested?.(who)) || who;
  }

  attempt(play: Play, work: Work | undefined): Resolution {
    const { definition, kit, counting } = this;
    const { title, uses, always, stages = [] } = definition;
    const { actor } = play;
    const stage = work && stages[work.stage];
    const { total, successes, dc, effects: spent } = makeRolls(play, kit, this.rolls, stage?.dc, this.bearing);
    const rolls = this.rolls.length;
    const score = counting ? successes : total;
    const row = rowFor(this.rows, score);

    const reckoning = new Reckoning(play, kit, this.rested(actor), total);
    if (uses) {
      const items = uses.items?.map(({ name, quantity = 1 }) => ({ name, quantity: -quantity }));
      reckoning.add({ xp: uses.xp && -uses.xp, rations: uses.rations && -uses.rations, items });
      // A price paid is no part of the story.
      reckoning.words.length = 0;
    }
    let gained = this.rollsAdvance ? (rolls > 0 ? Math.max(score, 0) : 1) : 0;
    for (const given of always ? [row, always] : [row]) {
      reckoning.add(given);
      if (given.progress !== undefined) gained += reckoning.amountOf("Progress", given.progress, false);
    }
    const headway = work && advance(actor, work, definition, gained);
    if (headway?.stageDone && stage?.reward) reckoning.add(stage.reward);
    reckoning.close();
    const time: Time = {};
    for (const unit of UNITS) {
      const written = definition.time?.[unit];
      if (written !== undefined) time[unit] = reckoning.amountOf(`Time, in ${unit}`, written);
    }

    return {
      outcome: headway?.finished ? "finished" : (this.outcomes[this.rows.indexOf(row)] as string),
      effects: [...spent, ...reckoning.effects, ...(headway ? [headway.effect] : [])],
      time,
      finished: headway?.finished,
      measures: work && headway && { progress: headway.progress - work.progress },
      tell() {
        const tally = rolls === 1 ? `${total} against DC ${dc}` : undefined;
        const shown = counting ? (tally ?? `${counted(successes, "success", "successes")} in ${rolls}`) : total;
        const sentences = [
          `${actor.name}: ${title}${rolls > 0 ? ` (${shown})` : ""}.`,
          row.text && sentence(row.text),
          reckoning.words.length > 0 && `${actor.name} ${listed(reckoning.words)}.`,
          headway?.sentence,
        ];
        return {
          summary: sentences.filter(Boolean).join(" "),
          details: {
            ...(rolls > 0 && { total }),
            ...(counting && { successes }),
            ...(row.text && { text: row.text }),
            ...(work && { project: work.name, stage: work.stage + 1, progress: headway?.progress, goal: work.goal }),
          },
        };
      },
    };
  }
}
