// All that is settled or refused before the first die.
import type * as z from "zod";
import { LIMITS } from "../limits.ts";
import { fold } from "../names.ts";
import { Refusal, refuse } from "../refusal.ts";
import type { Character } from "../sheet/character.ts";
import { type Copper, formatMoney, worth } from "../sheet/money.ts";
import { counted } from "../words.ts";
import { type Plan, type Scene, spendsOf, takingPart } from "./activity.ts";
import { noAllowance } from "./allowance.ts";
import type { ActivityInput, BetweenTurns } from "./request.ts";
import type { Expense } from "./ruleset.ts";

const MAX_SUGGESTED_DAYS = 4_096;

/** A rule's plan, with what the rule set charges for the time spent, such as living costs. */
interface Bill {
  readonly plan: Plan;
  readonly spends: number;
  /** There is one for each who takes part. */
  readonly expenses: readonly (Expense | undefined)[];
  /** What each member pays in all. */
  readonly costs: readonly Copper[];
}

export function costsOf({ cost = 0 }: Plan): readonly Copper[] {
  return typeof cost === "number" ? [cost] : cost;
}

export function cannotAfford(who: Character, cost: Copper): Refusal | undefined {
  const held = worth(who.coins);
  if (held >= cost) return undefined;
  return refuse("cannot-afford", `${who.name} needs ${formatMoney(cost)} and has ${formatMoney(held)}.`);
}

export function allowanceLeftOf({ activity }: ActivityInput, { allowances = [] }: BetweenTurns): number {
  return Math.min(...takingPart(activity, allowances));
}

/** What a rule sees of its input before the first turn. */
export function sceneOf(input: ActivityInput): Scene {
  const { party, options, house } = input;
  return { actor: party[0] as Character, party, options, house, allowanceLeft: allowanceLeftOf(input, input) };
}

/** The key under which a character's day notes a plan's `once`. */
export function onceKey(once: string): string {
  return `once:${fold(once)}`;
}

function billFor({ ruleset, activity }: ActivityInput, { party, house }: Scene, plan: Plan): Bill {
  const spends = plan.spends ?? spendsOf(activity, house);
  if (!ruleset.expense || spends === 0) return { plan, spends, expenses: [], costs: costsOf(plan) };
  const expenses = takingPart(activity, party).map((who) => ruleset.expense?.(who, spends, plan));
  const costs = party.map((_, index) => (costsOf(plan)[index] ?? 0) + (expenses[index]?.cost ?? 0));
  return { plan, spends, expenses, costs };
}

function checkAllowance(input: ActivityInput, scene: Scene, state: BetweenTurns, plan: Plan): Refusal | undefined {
  const left = scene.allowanceLeft;
  const shortest = scene.party.find((_, index) => state.allowances?.[index] === left);
  if (!shortest || plan.spends === undefined || plan.spends <= left) return undefined;
  const { ruleset, activity } = input;
  return noAllowance(ruleset.allowance, { name: shortest.name, title: activity.title, left, needed: plan.spends });
}

function checkCoins({ party }: Scene, { plan, costs }: Bill): Refusal | undefined {
  const refusal = party.map((who, index) => costs[index] && cannotAfford(who, costs[index])).find(Boolean);
  return refusal ? (plan.ifShort?.(refusal) ?? refusal) : undefined;
}

function checkDay({ activity }: ActivityInput, scene: Scene, { today }: BetweenTurns, plan: Plan): Refusal | undefined {
  if (!today) return undefined;
  const { party, house } = scene;
  // An activity that spends allowance is exempt from the limit, because spending it is how the next day is reached.
  const isLimited = spendsOf(activity, house) === 0 && !activity.gm;
  const full = isLimited && party.find((_, index) => Object.keys(today[index] ?? {}).length >= LIMITS.dailyRecord);
  if (full) {
    const detail = `${full.name} has made ${LIMITS.dailyRecord} once-a-day rolls, which is all that one day holds.`;
    return refuse("day-full", detail);
  }
  const { once } = plan;
  const again = once && takingPart(activity, party).find((_, index) => today[index]?.[onceKey(once)]);
  return again ? refuse("once-a-day", `${again.name} has already ${once} today.`) : undefined;
}

/** Asks the rule for its plan, and checks that the party has the time and the coins for it. */
export function quoteTurn(input: ActivityInput, scene: Scene, state: BetweenTurns): Bill | Refusal {
  const { ruleset, activity, earlierPlan } = input;
  const barred = activity.gm ? undefined : ruleset.admit?.(scene, activity);
  const plan: Plan | Refusal = barred ?? activity.quote?.(scene, earlierPlan) ?? {};
  if (plan instanceof Refusal) return plan;
  const bill = billFor(input, scene, plan);
  return (
    checkAllowance(input, scene, state, plan) ?? checkCoins(scene, bill) ?? checkDay(input, scene, state, plan) ?? bill
  );
}

function quoteFirstTurn(input: ActivityInput): Bill | Refusal {
  return quoteTurn(input, sceneOf(input), input);
}

/** The plan of the first turn. Its `cost` includes any expenses. */
export function quote(input: ActivityInput): Plan | Refusal {
  const bill = quoteFirstTurn(input);
  return bill instanceof Refusal ? withFewerDays(input, bill) : { ...bill.plan, cost: bill.costs };
}

/** If the coins would last for only some of the days, the refusal suggests that many. */
export function withFewerDays(input: ActivityInput, refusal: Refusal): Refusal {
  const field: z.ZodType | undefined = input.activity.options.shape.days;
  if (refusal.code !== "cannot-afford" || refusal.suggestion || !field) return refusal;
  let affordable = 0;
  let tooMany = typeof input.options.days === "number" ? input.options.days : MAX_SUGGESTED_DAYS;
  while (tooMany - affordable > 1) {
    const days = Math.floor((affordable + tooMany) / 2);
    if (quoteFirstTurn({ ...input, options: { ...input.options, days } }) instanceof Refusal) tooMany = days;
    else affordable = days;
  }
  if (affordable === 0 || !field.safeParse(affordable).success) return refusal;
  const label = `${input.activity.title} for ${counted(affordable, "day")}`;
  return refuse(refusal.code, refusal.detail, undefined, { label, options: { days: affordable } });
}
