import type { DailyRecord, Dice } from "../dice/dice.ts";
import { LIMITS } from "../limits.ts";
import { fold } from "../names.ts";
import { Refusal, refuse } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import { type Effect, payCoins } from "../sheet/effects.ts";
import { type Copper, formatMoney, worth } from "../sheet/money.ts";
import { type Narration, type Plan, type Play, type Resolution, type Scene, spendsOf, takingPart } from "./activity.ts";
import { noAllowance } from "./allowance.ts";
import { Drafts } from "./drafts.ts";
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

/** Adds what the rule set charges for the time spent, such as living costs. */
function withExpenses({ ruleset, activity }: ActivityInput, { party, house }: Scene, plan: Plan): Plan {
  const spent = plan.spends ?? spendsOf(activity, house);
  if (!ruleset.expense || spent === 0) return plan;
  const expenses = takingPart(activity, party).map((who) => ruleset.expense?.(who, spent, plan));
  return {
    ...plan,
    cost: party.map((_, index) => (costsOf(plan)[index] ?? 0) + (expenses[index]?.cost ?? 0)),
    notes: [...(plan.notes ?? []), ...expenses.flatMap((expense) => expense?.sentence ?? [])],
  };
}

function quoteScene(input: ActivityInput, scene: Scene, { today, allowances = [] }: PartyState): Plan | Refusal {
  const { ruleset, activity, earlierPlan } = input;
  const barred = activity.gm ? undefined : ruleset.admit?.(scene, activity);
  const quoted: Plan | Refusal = barred ?? activity.quote?.(scene, earlierPlan) ?? {};
  if (quoted instanceof Refusal) return quoted;
  const plan = withExpenses(input, scene, quoted);
  const { allowanceLeft: left } = scene;
  if (plan.spends !== undefined && plan.spends > left) {
    const { name } = scene.party[allowances.indexOf(left)] as Character;
    return noAllowance(ruleset.allowance, { name, title: activity.title, left, needed: plan.spends });
  }
  for (const [index, cost] of costsOf(plan).entries()) {
    const refusal = cost > 0 && cannotAfford(scene.party[index] as Character, cost);
    if (refusal) return plan.ifShort?.(refusal) ?? refusal;
  }
  // An activity that spends allowance is exempt from this limit, because spending it is how the next day is reached.
  const full =
    spendsOf(activity, scene.house) === 0 &&
    !activity.gm &&
    today &&
    scene.party.find((_, index) => Object.keys(today[index] ?? {}).length >= LIMITS.dailyRecord);
  if (full)
    return refuse(
      "day-full",
      `${full.name} has made ${LIMITS.dailyRecord} once-a-day rolls, which is all that one day holds.`,
    );
  const { once } = plan;
  const again = once && today && takingPart(activity, scene.party).find((_, index) => today[index]?.[onceKey(once)]);
  return again ? refuse("once-a-day", `${again.name} has already ${once} today.`) : plan;
}

/** The key under which a daily record notes a plan's `once`. */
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
  const drafts = new Drafts(input, state.party, observer?.used);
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
    gmOptions: input.gmOptions,
    note: (sentence) => observer?.note(sentence),
  };

  const plan = quoteScene(input, play, state);
  if (plan instanceof Refusal) return plan;
  if (today && plan.once) for (const day of takingPart(activity, today)) day[onceKey(plan.once)] = [];
  const payments = costsOf(plan).flatMap((cost, index) => (cost ? [payCoins(party[index] as Character, cost)] : []));
  const unpaid = drafts.applyAll(payments, { rolled: false });
  if (unpaid) return unpaid;

  const rollsBefore = dice.rolls.length;
  const resolution = activity.resolve(play, plan);
  const narration = observer && resolution.tell();
  const spent = plan.spends ?? spendsOf(activity, house);
  const upkeep = (spent > 0 && ruleset.upkeep?.(play, activity)) || [];
  const refusal = drafts.applyAll([...upkeep, ...resolution.effects], { rolled: dice.rolls.length > rollsBefore });
  if (refusal) return refusal;

  const { sheets, effects, overflows } = drafts;
  for (const sentence of [...(plan.notes ?? []), ...overflows]) play.note(sentence);
  const takers = takingPart(activity, party).length;
  const allowances = state.allowances?.map((left, index) => (index < takers ? left - spent : left));
  return { party: sheets, today, allowances, spent, resolution, narration, effects, overflowed: overflows.length > 0 };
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
    if (dice.spent || dice.rolls.length + rollsOfLastTurn > LIMITS.rolls || effects >= LIMITS.effects) {
      observer?.note("It stopped there, as that is all that one request may do.");
      break;
    }
    const rollsBefore = dice.rolls.length;
    const turn = takeTurn(input, last ?? input, dice, observer);
    if (turn instanceof Refusal) {
      if (!last) return turn;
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
