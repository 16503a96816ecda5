import type * as z from "zod";
import { Dice } from "../dice/dice.ts";
import { type DiceInput, sourceOf } from "../dice/sources.ts";
import { nameOf } from "../names.ts";
import { orRefusal, Refusal } from "../refusal.ts";
import { type Change, changesOf } from "../sheet/changes.ts";
import type { Character } from "../sheet/character.ts";
import { type Difference, differenceBetween } from "../sheet/difference.ts";
import type { Effect } from "../sheet/effects.ts";
import type { Details, Narration, Time, Veiled } from "./activity.ts";
import type { reportSchema } from "./answers.ts";
import type { ActivityInput, BetweenTurns, ParsedRequest } from "./request.ts";
import { retold } from "./retelling.ts";
import { houseSeen, openEffects, type Turn, takeTurns } from "./turn.ts";
import type { UsedFields } from "./watching.ts";

/** What happened, without the sheets. */
export interface Report extends Omit<z.output<typeof reportSchema>, "details" | "time"> {
  details: Details;
  time: Time;
}

export interface Result<S = Character> extends Report {
  character?: S;
  party?: S[];
}

export interface Played extends BetweenTurns {
  readonly report: Report;
  /** What players are told while the secret rolls are the GM's alone. */
  veiled(): Veiled | undefined;
  readonly effects: readonly Effect[];
  /** The allowance that it took from each who took part. */
  readonly spent: number;
  /** For each turn whose secret effects were withheld, what they will do to each member. */
  readonly withheld: readonly (readonly Difference[])[];
  /** The project that those effects changed, which the actor's sheet shows all the same. */
  readonly withheldProject?: string;
}

/** Lists the allowance spent beside the elapsed time. If both have the same unit, only the elapsed time is listed. */
function timeOf(turns: readonly Turn[], unit: string, spent: number): Time {
  const elapsed: Time = {};
  for (const { resolution } of turns) {
    for (const [key, amount] of Object.entries(resolution.time ?? {})) elapsed[key] = (elapsed[key] ?? 0) + amount;
  }
  return spent > 0 ? { [unit]: spent, ...elapsed } : elapsed;
}

function veilOver(input: ActivityInput, turns: readonly Turn[], notes: Iterable<string>): Veiled | undefined {
  const veils = turns.map(({ narration }) => narration?.veiled?.());
  if (!veils.some(Boolean)) return undefined;
  const { outcome } = veils.at(-1) ?? (turns.at(-1) as Turn).resolution;
  const narrations = turns.map(({ narration }, turn) => veils[turn] ?? (narration as Narration));
  const openTurns = turns.map((turn) => ({
    ...turn,
    effects: openEffects(turn.effects, turn.resolution),
    resolution: { ...turn.resolution, finished: false },
  }));
  return { outcome, ...retold(input, openTurns, narrations, { notes }) };
}

function secretProjectOf(turns: readonly Turn[]): string | undefined {
  const effect = turns
    .flatMap(({ resolution }) => resolution.secretEffects ?? [])
    .find(({ field }) => field === "projects");
  return effect?.kind === "put" ? nameOf(effect.entry) : effect?.kind === "drop" ? effect.name : undefined;
}

/** Plays an activity. `used` collects the sheet fields and house rules that the result depended on. */
export function play(input: ActivityInput, diceInput: DiceInput, used?: UsedFields): Played | Refusal {
  const { ruleset, activity } = input;
  const source = sourceOf(diceInput);
  const dice = new Dice(source);
  const notes = new Set<string>();
  const turns: Turn[] = [];
  const observer = { note: (sentence: string): void => void notes.add(sentence), used };
  const last = orRefusal(() => takeTurns(input, dice, (turn) => turns.push(turn), observer));
  if (last instanceof Refusal) return last;
  const unused = source.finish?.();
  if (unused) return unused;

  const spent = turns.reduce((sum, turn) => sum + turn.spent, 0);
  const time = timeOf(turns, ruleset.allowance.unit, spent);
  const effects = turns.flatMap((turn) => turn.effects);
  const narrations = turns.map((turn) => turn.narration as Narration);
  const changes: Change[] = [];
  const house = houseSeen(input, used);
  const rules = { ruleset, house };
  for (const [index, before] of input.party.entries()) {
    const after = last.party[index] as Character;
    changes.push(...changesOf(rules, after.name, differenceBetween(rules, before, after)));
    const remark = ruleset.remark?.(before, after, house);
    if (remark) notes.add(remark);
  }

  const outcomes = turns.map(({ resolution }) => resolution.outcome);
  const { summary, story, details = {} } = retold(input, turns, narrations, { notes, outcomes });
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
  if ("seed" in diceInput) report.seed = diceInput.seed;
  if (story) report.story = story;
  if (input.repeat !== undefined) report.repeats = turns.length;
  return {
    report,
    veiled: () => veilOver(input, turns, notes),
    effects,
    spent,
    withheld: turns.flatMap(({ withheld }) => (withheld ? [withheld] : [])),
    withheldProject: secretProjectOf(turns),
    party: last.party,
    today: last.today,
    allowances: last.allowances,
  };
}

/** The public answer to a stateless request: the report, with the sheets in the field they came in. */
export function resultOf(parsed: ParsedRequest, { report, party }: Played): Result {
  return parsed.alone ? { ...report, character: party[0] } : { ...report, party: [...party] };
}
