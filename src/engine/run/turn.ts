import type * as z from "zod";
import type { DailyRecord, Dice } from "../dice/dice.ts";
import { LIMITS } from "../limits.ts";
import { fold } from "../names.ts";
import { Refusal, refuse } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import type { Difference } from "../sheet/difference.ts";
import { type Effect, payCoins } from "../sheet/effects.ts";
import { type Copper, formatMoney, worth } from "../sheet/money.ts";
import { counted } from "../words.ts";
import { type Narration, type Plan, type Play, type Resolution, type Scene, spendsOf, takingPart } from "./activity.ts";
import { noAllowance } from "./allowance.ts";
import { Drafts } from "./drafts.ts";
import type { ActivityInput } from "./request.ts";
import type { Expense, House } from "./ruleset.ts";
import { type UsedFields, watched } from "./watching.ts";

const MAX_SUGGESTED_DAYS = 4_096;

/** The state of the party between the turns of a `repeat`. */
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

/** A rule's plan, with what the rule set charges for the time spent, such as living costs. */
interface Bill {
  readonly plan: Plan;
  readonly spends: number;
  /** For each who takes part. */
  readonly expenses: readonly (Expense | undefined)[];
  /** What each member pays in all. */
  readonly costs: readonly Copper[];
}

function billFor({ ruleset, activity }: ActivityInput, { party, house }: Scene, plan: Plan): Bill {
  const spends = plan.spends ?? spendsOf(activity, house);
  if (!ruleset.expense || spends === 0) return { plan, spends, expenses: [], costs: costsOf(plan) };
  const expenses = takingPart(activity, party).map((who) => ruleset.expense?.(who, spends, plan));
  const costs = party.map((_, index) => (costsOf(plan)[index] ?? 0) + (expenses[index]?.cost ?? 0));
  return { plan, spends, expenses, costs };
}

function quoteScene(input: ActivityInput, scene: Scene, { today, allowances = [] }: PartyState): Bill | Refusal {
  const { ruleset, activity, earlierPlan } = input;
  const barred = activity.gm ? undefined : ruleset.admit?.(scene, activity);
  const plan: Plan | Refusal = barred ?? activity.quote?.(scene, earlierPlan) ?? {};
  if (plan instanceof Refusal) return plan;
  const bill = billFor(input, scene, plan);
  const { allowanceLeft: left } = scene;
  if (plan.spends !== undefined && plan.spends > left) {
    const { name } = scene.party[allowances.indexOf(left)] as Character;
    return noAllowance(ruleset.allowance, { name, title: activity.title, left, needed: plan.spends });
  }
  for (const [index, cost] of bill.costs.entries()) {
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
  return again ? refuse("once-a-day", `${again.name} has already ${once} today.`) : bill;
}

/** The key under which a daily record notes a plan's `once`. */
export function onceKey(once: string): string {
  return `once:${fold(once)}`;
}

/** Everything that can be known, or refused, before the first die. The plan's `cost` includes any expenses. */
export function quote(input: ActivityInput): Plan | Refusal {
  const bill = firstBill(input);
  return bill instanceof Refusal ? withFewerDays(input, bill) : { ...bill.plan, cost: bill.costs };
}

function firstBill(input: ActivityInput): Bill | Refusal {
  const { party, options, house } = input;
  const allowanceLeft = allowanceLeftOf(input, input);
  return quoteScene(input, { actor: party[0] as Character, party, options, house, allowanceLeft }, input);
}

/** If the coins would last for some of the days, the refusal suggests the most that they would. */
function withFewerDays(input: ActivityInput, refusal: Refusal): Refusal {
  const field: z.ZodType | undefined = input.activity.options.shape.days;
  if (refusal.code !== "cannot-afford" || refusal.suggestion || !field) return refusal;
  let affordable = 0;
  let tooMany = typeof input.options.days === "number" ? input.options.days : MAX_SUGGESTED_DAYS;
  while (tooMany - affordable > 1) {
    const days = Math.floor((affordable + tooMany) / 2);
    if (firstBill({ ...input, options: { ...input.options, days } }) instanceof Refusal) tooMany = days;
    else affordable = days;
  }
  if (affordable === 0 || !field.safeParse(affordable).success) return refusal;
  const label = `${input.activity.title} for ${counted(affordable, "day")}`;
  return refuse(refusal.code, refusal.detail, undefined, { label, options: { days: affordable } });
}

export function openEffects(effects: readonly Effect[], { secretEffects = [] }: Resolution): Effect[] {
  return effects.filter((effect) => !secretEffects.includes(effect));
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

  const bill = quoteScene(input, play, state);
  if (bill instanceof Refusal) return bill;
  const { plan, spends: spent, expenses, costs } = bill;
  if (today && plan.once) for (const day of takingPart(activity, today)) day[onceKey(plan.once)] = [];
  const payments = costs.flatMap((cost, index) => (cost ? [payCoins(party[index] as Character, cost)] : []));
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
    if (dice.spent || dice.rolls.length + rollsOfLastTurn > LIMITS.rolls || effects >= LIMITS.effects) {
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
