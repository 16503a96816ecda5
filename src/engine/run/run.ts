import { Dice, type Roll } from "../dice/dice.ts";
import { type Chance, sourceOf } from "../dice/sources.ts";
import { orRefusal, Refusal } from "../refusal.ts";
import { type Change, changesBetween } from "../sheet/changes.ts";
import type { Character } from "../sheet/character.ts";
import type { Effect } from "../sheet/effects.ts";
import { type Fields, spendsOf, type Telling, type Time, type Veiled } from "./activity.ts";
import type { Job, Order } from "./request.ts";
import { houseSeen, type Standing, type Turn, takeTurns } from "./turn.ts";
import type { Used } from "./watching.ts";

/** What happened, without the sheets. */
export interface Report {
  ruleset: string;
  activity: string;
  /** Absent when the dice were typed in. */
  seed?: string;
  /** Of the last turn, when repeated. */
  outcome: string;
  summary: string;
  story?: readonly string[];
  rolls: Roll[];
  changes: Change[];
  details: Fields;
  time: Time;
  repeats?: number;
}

export interface Result<S = Character> extends Report {
  character?: S;
  party?: S[];
}

export interface Played extends Standing {
  readonly report: Report;
  /** What players are told while the secret rolls are the GM's alone. */
  veiled(): Veiled | undefined;
  readonly effects: readonly Effect[];
}

function addTime(time: Time, more: Time | undefined): void {
  for (const key in more) {
    const unit = key as keyof Time;
    time[unit] = (time[unit] ?? 0) + (more[unit] ?? 0);
  }
}

/** One summary and story for all the turns, each of which becomes a line of the story. */
function retold(title: string, tellings: readonly Telling[], notes: Iterable<string>): Omit<Telling, "veiled"> {
  const { summary: last, story, details } = tellings[tellings.length - 1] as Telling;
  let summary = tellings.length > 1 ? `${title}, ${tellings.length} times. The last: ${last}` : last;
  for (const note of notes) summary += ` ${note}`;
  return { summary, story: tellings.length > 1 ? tellings.map((telling) => telling.summary) : story, details };
}

function veilOver({ activity }: Job, turns: readonly Turn[], notes: Iterable<string>): Veiled | undefined {
  const veils = turns.map(({ telling }) => telling?.veiled?.());
  if (!veils.some(Boolean)) return undefined;
  const { outcome } = veils.at(-1) ?? (turns.at(-1) as Turn).resolution;
  const tellings = turns.map(({ telling }, turn) => veils[turn] ?? (telling as Telling));
  return { outcome, ...retold(activity.title, tellings, notes) };
}

/** Runs a job. `used` collects the sheet fields and house rules that the result depended on. */
export function play(job: Job, chance: Chance, used?: Used): Played | Refusal {
  const { ruleset, activity } = job;
  const source = sourceOf(chance);
  const dice = new Dice(source);
  const notes = new Set<string>();
  const turns: Turn[] = [];
  const witness = { note: (sentence: string): void => void notes.add(sentence), used };
  const last = orRefusal(() => takeTurns(job, dice, (turn) => turns.push(turn), witness));
  if (last instanceof Refusal) return last;
  const unused = source.finish?.();
  if (unused) return unused;

  const time: Time = {};
  const spends = spendsOf(activity, job.house);
  if (spends > 0) time[ruleset.allowance.unit] = spends * turns.length;
  const effects: Effect[] = [];
  const tellings: Telling[] = [];
  for (const turn of turns) {
    addTime(time, turn.resolution.time);
    for (const effect of turn.effects) effects.push(effect);
    tellings.push(turn.telling as Telling);
  }
  const changes: Change[] = [];
  const house = houseSeen(job, used);
  for (let seat = 0; seat < job.party.length; seat++) {
    const [before, after] = [job.party[seat] as Character, last.party[seat] as Character];
    for (const change of changesBetween(ruleset, house, before, after)) changes.push(change);
    const remark = ruleset.remark?.(before, after, house);
    if (remark) notes.add(remark);
  }

  const { summary, story, details = {} } = retold(activity.title, tellings, notes);
  const report: Report = {
    ruleset: ruleset.id,
    activity: activity.id,
    outcome: last.resolution.outcome,
    summary,
    rolls: dice.rolls,
    changes,
    details,
    time,
  };
  if ("seed" in chance) report.seed = chance.seed;
  if (story) report.story = story;
  if (job.repeat !== undefined) report.repeats = turns.length;
  return { report, veiled: () => veilOver(job, turns, notes), effects, party: last.party, today: last.today };
}

/** The public answer to a stateless request: the report, with the sheets in the field they came in. */
export function resultOf(order: Order, { report, party }: Played): Result {
  const result: Result = report;
  if (order.alone) result.character = party[0] as Character;
  else result.party = party as Character[];
  return result;
}
