// Puts a custom activity's rule into words, as the catalogue gives it for a built-in activity.

import { describeRange } from "../../engine/input/tables.ts";
import { Refusal } from "../../engine/refusal.ts";
import { counterAmount } from "../../engine/sheet/amounts.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { copper, formatMoney, readMoney } from "../../engine/sheet/money.ts";
import { capitalised, counted, listed } from "../../engine/words.ts";
import type { Adapter } from "./adapter.ts";
import { amountsNamed, type Consequences, DEGREES, namesUnder, type RollRule, type Row } from "./definition.ts";
import type { Written } from "./expression.ts";
import { neededLists } from "./requirements.ts";
import type { Rule } from "./rule.ts";
import { stageName } from "./stages.ts";

/** Keeps the parts that are text, so that a part can be written as `condition && text`. */
function present(parts: readonly unknown[]): string[] {
  return parts.filter((part) => typeof part === "string").filter(Boolean);
}

function rangeOf({ definition, rows, rolls, countsSuccesses }: Rule, row: Row): string {
  const isOpenEnded = row === rows.at(-1) && row.max === undefined;
  if (!countsSuccesses) return `total ${describeRange(row)}${isOpenEnded ? "+" : ""}`;
  const [min, last] = [Math.max(row.min, 0), isOpenEnded ? Infinity : (row.max ?? row.min)];
  if (definition.degrees) return listed(DEGREES.slice(min, last + 1), "or");
  const max = Math.min(last, rolls.length);
  if (min !== max) return `${min}–${max} successes`;
  if (rolls.length > 1) return counted(min, "success", "successes");
  return min === 0 ? "failure" : "success";
}

/** What a result and the odds call a row. */
export function outcomeOf(rule: Rule, row: Row): string {
  const { outcomes, stages = [] } = rule.definition;
  if (row.outcome) return row.outcome;
  if (outcomes || rule.countsSuccesses) return rangeOf(rule, row);
  return stages.length > 0 ? "progress" : "done";
}

/** "1 day", "-1 day" or "1d4 days". */
function withUnit(written: Written, one: string, many: string): string {
  return `${written} ${Math.abs(Number(written)) === 1 ? one : many}`;
}

function amountWords(given: Pick<Consequences, "counters">, { amounts }: Adapter): string[] {
  const counters = Object.keys(given.counters ?? {}).map((name) => counterAmount({ name }));
  return amountsNamed(given, [...amounts, ...counters]).flatMap(([{ form, one, many }, written]) => {
    if (typeof written === "boolean") return written ? `a ${one}` : [];
    if (form === "purse") return typeof written === "number" ? formatMoney(copper(written)) : written;
    if (form === "worth") return `${typeof written === "number" ? `${written} gp` : written} of ${many}`;
    return written === 0 ? [] : withUnit(written, one, many);
  });
}

function consequenceWords(given: Consequences, adapter: Adapter): string {
  const { losePercent, items = [], conditions = [], lift = [], contact, magicItem, progress } = given;
  return present([
    ...amountWords(given, adapter),
    losePercent && `${losePercent}% of coins lost`,
    ...items.map(({ name, quantity = 1 }) => (quantity === 1 ? name : `${quantity} × ${name}`)),
    ...lift.map((condition) => `no longer ${condition}`),
    ...conditions,
    contact && `a ${contact}`,
    ...Object.keys(adapter.lists).flatMap((field) => namesUnder(given, field).map((entry) => `${entry} (${field})`)),
    magicItem && "a magic item",
    progress !== undefined && `${progress} progress`,
  ]).join(", ");
}

/** What an attempt takes, needs and costs. */
function termsOf({ definition, adapter }: Rule): string {
  const { spends = 1, time = {}, cost, uses = {}, requires = {} } = definition;
  const clause = (start: string, parts: readonly unknown[]): string | false =>
    present(parts).length > 0 && `${start} ${listed(present(parts))}.`;
  return present([
    clause("It takes", [
      typeof spends === "string"
        ? `as many ${adapter.unit[1]} as ${spends}`
        : spends && counted(spends, ...adapter.unit),
      ...Object.entries(time).map(([units, written]) => written && withUnit(written, units.slice(0, -1), units)),
    ]),
    clause("It needs", [
      requires.level && `level ${requires.level}`,
      ...amountWords(requires, adapter),
      ...neededLists(definition, adapter).flatMap(({ names }) => names),
    ]),
    clause("It is barred by", requires.without ?? []),
    clause("Each attempt costs", [
      cost && (readMoney(cost) instanceof Refusal ? cost : formatMoney(copper(cost))),
      ...amountWords(uses, adapter),
      ...(uses.items ?? []).map(({ name, quantity = 1 }) => describeItem({ name, quantity })),
    ]),
  ]).join(" ");
}

function describeRollRule(roll: RollRule, adapter: Adapter): string {
  const { dice, using, plus, dc, tier, times = 1 } = roll;
  return present([
    dice ?? adapter.checkIn(roll)?.title ?? `the check picked as ${using}`,
    plus && `plus ${plus}`,
    dc && `at DC ${dc}`,
    tier && `at the ${tier} DC`,
    times > 1 && `${times} times`,
  ]).join(" ");
}

function describeRow(rule: Rule, row: Row): string {
  const called = row.outcome ? ` (${row.outcome})` : "";
  return `${capitalised(rangeOf(rule, row))}${called}: ${consequenceWords(row, rule.adapter) || "no effect"}.`;
}

function describeStages({ definition: { stages = [] }, adapter, ...rule }: Rule): string[] {
  const ofRolls = rule.countsSuccesses ? "Each success adds 1" : "The total is added";
  const goals = stages.map(({ goal, dc, reward }, at) => {
    const gained = reward && consequenceWords(reward, adapter);
    return `${stageName(stages, at)}: ${goal} progress${dc ? ` at DC ${dc}` : ""}${gained ? `, for ${gained}` : ""}.`;
  });
  if (!rule.rollsGiveProgress) return goals;
  return [`${rule.rolls.length === 0 ? "Each attempt adds 1" : ofRolls} to progress.`, ...goals];
}

const GROUPS = {
  each: "Several can take part, each with their own cost and outcome.",
  together: "Several can take part. They take the rolls in turn, and split the cost and the coins.",
};

export function paragraphsOf(rule: Rule): string[] {
  const { adapter } = rule;
  const { description, rolls = [], group, secret, degrees, outcomes, complication, always } = rule.definition;
  const after = always && consequenceWords(always, adapter);
  return present([
    description,
    termsOf(rule),
    rolls.length > 0 && `Roll ${listed(rolls.map((roll) => describeRollRule(roll, adapter)))}.`,
    group && GROUPS[group],
    secret && "The rolls are secret.",
    degrees &&
      "Beating or missing the DC by 10 is critical. A natural 20 moves the result a step up, and a natural 1 a step down.",
    ...(outcomes ? rule.rows.map((row) => describeRow(rule, row)) : []),
    complication && `There is a ${complication.chance}% chance of a complication.`,
    after && `After every attempt: ${after}.`,
    ...describeStages(rule),
  ]);
}

/** What players may read of a secret activity: what it takes, and nothing about its outcomes. */
export function openParagraphsOf(rule: Rule): string[] {
  return present([rule.definition.description, termsOf(rule), "Only the GM knows its rolls and outcomes."]);
}
