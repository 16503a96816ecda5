import type { DailyRecord, Dice } from "../dice/dice.ts";
import { LIMITS } from "../limits.ts";
import { fold } from "../names.ts";
import { Refusal, refuse } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import { type Effect, payCoins } from "../sheet/effects.ts";
import { type Copper, formatMoney, worth } from "../sheet/money.ts";
import { type Narration, type Plan, type Play, type Resolution, type Scene, spendsOf, takingPart } from "./activity.ts";
import { noAllowance } from "./allowance.ts";
import { draftsOf, enact, enactAll } from "./drafts.ts";
import type { ActivityInput } from "./request.ts";
import type { House } from "./ruleset.ts";
import { type UsedFields, watched } from "./watching.ts";

/** How the sheets stand between the turns of a `repeat`. */
export interface PartyState {
  readonly party: readonly Character[];
  readonly today?: readonly DailyRecord[];
  readonly allowances?: readonly number[];
}

export interface Turn extends PartyState {
  readonly resolution: Resolution;
  readonly narration: Narration | undefined;
  /** The allowance that it took from each who took part. */
  readonly spent: number;
  readonly effects: readonly Effect[];
  /** Entries of the lists that its effects changed, each of which is a copy to make. */
  readonly copied: number;
}

/** Whoever follows the turns. Odds have no use for one. */
export interface TurnObserver {
  note(sentence: string): void;
  readonly used?: UsedFields;
}

const COPIES_PER_EFFECT = 200;
const NO_PLAN: Plan = {};
const ignore = (): void => {};

/** The house rules, as a rule should see them when `used` is to get those that it reads. */
export function houseSeen({ ruleset, house }: ActivityInput, used: UsedFields | undefined): House {
  return used && house !== ruleset.defaultHouse ? watched(house, used.house) : house;
}

export function costsOf({ cost = 0 }: Plan): readonly Copper[] {
  return typeof cost === "number" ? [cost] : cost;
}

export function cannotAfford(who: Character, cost: Copper): Refusal | undefined {
  const held = worth(who.coins);
  if (held >= cost) return undefined;
  return refuse("cannot-afford", `${who.name} needs ${formatMoney(cost)} and has ${formatMoney(held)}.`);
}

function allowanceLeftOf({ activity }: ActivityInput, { allowances = [] }: PartyState): number {
  return Math.min(...takingPart(activity, allowances));
}

function quoteScene(
  { ruleset, activity, earlierPlan }: ActivityInput,
  scene: Scene,
  { today, allowances = [] }: PartyState,
): Plan | Refusal {
  const barred = activity.gm ? undefined : ruleset.admit?.(scene, activity);
  const plan = barred ?? activity.quote?.(scene, earlierPlan) ?? NO_PLAN;
  if (plan instanceof Refusal) return plan;
  const { allowanceLeft: left } = scene;
  if (plan.spends !== undefined && plan.spends > left) {
    const { name } = scene.party[allowances.indexOf(left)] as Character;
    return noAllowance(ruleset.allowance, { name, title: activity.title, left, needed: plan.spends });
  }
  const costs = costsOf(plan);
  for (let index = 0; index < costs.length; index++) {
    const short = costs[index] && cannotAfford(scene.party[index] as Character, costs[index] as Copper);
    if (short) return short;
  }
  const { once } = plan;
  const again = once && today && takingPart(activity, scene.party).find((_, index) => today[index]?.[onceKey(once)]);
  return again ? refuse("once-a-day", `${again.name} has already ${once} today.`) : plan;
}

/** Where a day's record notes a plan's `once`. */
export function onceKey(once: string): string {
  return `once:${fold(once)}`;
}

/** Everything that can be known, or refused, before the first die. */
export function quote(input: ActivityInput): Plan | Refusal {
  const { party, options, house } = input;
  const allowanceLeft = allowanceLeftOf(input, input);
  return quoteScene(input, { actor: party[0] as Character, party, options, house, allowanceLeft }, input);
}

/** Does the activity once: quote, pay, resolve, apply. The sheets handed in are left as they were. */
export function takeTurn(input: ActivityInput, state: PartyState, dice: Dice, observer?: TurnObserver): Turn | Refusal {
  const { ruleset, activity, options } = input;
  const drafts = draftsOf(ruleset, state.party, observer?.used);
  const { party } = drafts;
  const house = houseSeen(input, observer?.used);
  const today = state.today?.map((day) => ({ ...day }));
  if (today) dice.todayOf = (roller) => today[party.indexOf(roller as Character)];
  const play: Play = {
    actor: party[0] as Character,
    party,
    options,
    house,
    allowanceLeft: allowanceLeftOf(input, state),
    dice,
    note: observer?.note ?? ignore,
  };

  const plan = quoteScene(input, play, state);
  if (plan instanceof Refusal) return plan;
  if (today && plan.once) for (const day of takingPart(activity, today)) day[onceKey(plan.once)] = [];
  const costs = costsOf(plan);
  for (let index = 0; index < costs.length; index++) {
    const unpaid = costs[index] && enact(drafts, payCoins(party[index] as Character, costs[index] as Copper));
    if (unpaid) return unpaid;
  }

  const resolution = activity.resolve(play, plan);
  const narration = observer && resolution.tell();
  const spent = plan.spends ?? spendsOf(activity, house);
  const takers = takingPart(activity, party).length;
  const allowances = state.allowances?.map((left, index) => (index < takers ? left - spent : left));
  const upkeep = spent > 0 ? ruleset.upkeep?.(play, activity) : undefined;
  const overflow = (upkeep && enactAll(drafts, upkeep)) ?? enactAll(drafts, resolution.effects);
  return (
    overflow ?? {
      party: drafts.sheets,
      today,
      allowances,
      spent,
      resolution,
      narration,
      effects: drafts.effects,
      copied: drafts.copied,
    }
  );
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
  let madeBefore = 0;
  for (let left = input.repeat ?? 1; left > 0 && !last?.resolution.finished; left--) {
    if (last && allowanceLeftOf(input, last) < spendsOf(input.activity, input.house)) break;
    // The next turn may well take as many rolls as the last.
    if (dice.spent || 2 * dice.made - madeBefore > LIMITS.rolls || effects >= LIMITS.effects) {
      observer?.note("It stopped there, as that is all that one request may do.");
      break;
    }
    const rolled = dice.rolls.length;
    madeBefore = dice.made;
    const turn = takeTurn(input, last ?? input, dice, observer);
    if (turn instanceof Refusal) {
      if (!last) return turn;
      dice.rolls.length = rolled;
      observer?.note(`It stopped there: ${turn.detail}`);
      break;
    }
    each(turn);
    last = turn;
    effects += turn.effects.length + Math.floor(turn.copied / COPIES_PER_EFFECT);
  }
  return last as Turn;
}
