import type { Dice } from "../dice/dice.ts";
import { LIMITS } from "../limits.ts";
import { Refusal } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import type { Difference } from "../sheet/difference.ts";
import { type Effect, payCoins } from "../sheet/effects.ts";
import { type Narration, type Play, type Resolution, spendsOf, takingPart } from "./activity.ts";
import { Drafts } from "./drafts.ts";
import { allowanceLeftOf, onceKey, quoteTurn, withFewerDays } from "./quote.ts";
import type { ActivityInput, BetweenTurns } from "./request.ts";
import type { Expense, House } from "./ruleset.ts";
import { type UsedFields, watched } from "./watching.ts";

export interface Turn extends BetweenTurns {
  readonly resolution: Resolution;
  readonly narration: Narration | undefined;
  /** The allowance that it took from each who took part. */
  readonly spent: number;
  /** What the rule set charged each of them for that time. */
  readonly expenses: readonly (Expense | undefined)[];
  readonly effects: readonly Effect[];
  /** For each member, what the secret effects will do once they are revealed. */
  readonly withheld?: readonly Difference[];
  /** Some of its effects did not fit on a sheet. */
  readonly overflowed: boolean;
}

/** Collects the notes of the turns and the fields that they read. Odds run without one. */
export interface TurnObserver {
  note(sentence: string): void;
  readonly used?: UsedFields;
}

/** The house rules to give to a rule. Any that it reads are added to `used`. */
export function houseSeen({ ruleset, house }: ActivityInput, used: UsedFields | undefined): House {
  return used && house !== ruleset.defaultHouse ? watched(house, used.house) : house;
}

export function openEffects(effects: readonly Effect[], { secretEffects = [] }: Resolution): Effect[] {
  return effects.filter((effect) => !secretEffects.includes(effect));
}

/** Does the activity once: quote, pay, resolve, apply. The sheets handed in are left as they were. */
export function takeTurn(
  input: ActivityInput,
  state: BetweenTurns,
  dice: Dice,
  observer?: TurnObserver,
): Turn | Refusal {
  const { ruleset, activity, options } = input;
  const drafts = new Drafts(input, state.party, observer?.used);
  const { party } = drafts;
  const house = houseSeen(input, observer?.used);
  const today = state.today?.map((day) => ({ ...day }));
  if (today) dice.todayOf = (roller) => today.find((_, index) => party[index] === roller);
  const play: Play = {
    actor: party[0] as Character,
    party,
    options,
    house,
    allowanceLeft: allowanceLeftOf(input, state),
    dice,
    gmOptions: input.gmOptions,
    note: (sentence) => observer?.note(sentence),
  };

  const bill = quoteTurn(input, play, state);
  if (bill instanceof Refusal) return bill;
  const { plan, spends: spent, expenses, costs } = bill;
  if (today && plan.once) for (const day of takingPart(activity, today)) day[onceKey(plan.once)] = [];
  const payments = party.flatMap((who, index) => (costs[index] ? payCoins(who, costs[index]) : []));
  const unpaid = drafts.applyAll(payments, { rolled: false });
  if (unpaid) return unpaid;

  const rollsBefore = dice.rolls.length;
  const resolution = activity.resolve(play, plan);
  const narration = observer && resolution.tell();
  const ofSpending = (spent > 0 && ruleset.onSpending?.(play, activity)) || [];
  const secrets = input.withholdsSecrets ? resolution.secretEffects : undefined;
  const open = secrets ? openEffects(resolution.effects, resolution) : resolution.effects;
  const refusal = drafts.applyAll([...ofSpending, ...open], { rolled: dice.rolls.length > rollsBefore });
  if (refusal) return refusal;

  const { sheets, withheld } = secrets ? drafts.withhold(secrets) : { sheets: drafts.sheets, withheld: undefined };
  const { effects, overflows } = drafts;
  for (const sentence of [...(plan.notes ?? []), ...overflows]) play.note(sentence);
  const overflowed = overflows.length > 0;
  const takers = takingPart(activity, party).length;
  const allowances = state.allowances?.map((left, index) => (index < takers ? left - spent : left));
  return { party: sheets, today, allowances, spent, expenses, resolution, narration, effects, withheld, overflowed };
}

function isFinal(input: ActivityInput, turn: Turn): boolean {
  const outOfTime = allowanceLeftOf(input, turn) < spendsOf(input.activity, input.house);
  return turn.resolution.finished === true || turn.overflowed || outOfTime;
}

/** Takes turns until `repeat` is reached, the work is finished, or it can't go on. Only the first may be refused. */
export function takeTurns(
  input: ActivityInput,
  dice: Dice,
  each: (turn: Turn) => void,
  observer?: TurnObserver,
): Turn | Refusal {
  let last: Turn | undefined;
  let effects = 0;
  let rollsOfLastTurn = 0;
  for (let count = 0; count < (input.repeat ?? 1); count++) {
    if (last && isFinal(input, last)) break;
    // The next turn may well take as many rolls as the last.
    if (dice.isAtLimit || dice.rolls.length + rollsOfLastTurn > LIMITS.rolls || effects >= LIMITS.effects) {
      observer?.note("It stopped there, as that is all that one request may do.");
      break;
    }
    const rollsBefore = dice.rolls.length;
    const turn = takeTurn(input, last ?? input, dice, observer);
    if (turn instanceof Refusal) {
      if (!last) return withFewerDays(input, turn);
      observer?.note(`It stopped there: ${turn.detail}`);
      break;
    }
    each(turn);
    last = turn;
    effects += turn.effects.length;
    rollsOfLastTurn = dice.rolls.length - rollsBefore;
  }
  return last as Turn;
}
