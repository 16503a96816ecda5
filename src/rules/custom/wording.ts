import { metaOf } from "../../engine/input/schemas.ts";
import { describeRange } from "../../engine/input/tables.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Fields } from "../../engine/run/activity.ts";
import { counterAmount } from "../../engine/sheet/amounts.ts";
import { describeItem } from "../../engine/sheet/items.ts";
import { copper, formatMoney, readMoney } from "../../engine/sheet/money.ts";
import { capitalised, counted, listed } from "../../engine/words.ts";
import type { Written } from "./amounts.ts";
import {
  amountsNamed,
  type Consequences,
  countsSuccesses,
  DEGREES,
  type Definition,
  type Kit,
  type Row,
  rollCount,
} from "./definition.ts";
import { neededLists } from "./requirements.ts";
import { stageName } from "./stages.ts";

function rangeOf(definition: Definition, row: Row, last: boolean): string {
  const open = last && row.max === undefined;
  if (!countsSuccesses(definition)) return `total ${describeRange(row)}${open ? "+" : ""}`;
  if (definition.degrees)
    return listed(DEGREES.slice(Math.max(row.min, 0), open ? undefined : (row.max ?? row.min) + 1), "or");
  const rolls = rollCount(definition);
  const [min, max] = [Math.max(row.min, 0), open ? rolls : Math.min(row.max ?? row.min, rolls)];
  if (rolls === 1 && min === max) return min === 0 ? "failure" : "success";
  return min === max ? counted(min, "success", "successes") : `${min}–${max} successes`;
}

/** What a result and the odds call a row. */
export function outcomeOf(definition: Definition, row: Row, last: boolean): string {
  if (row.outcome) return row.outcome;
  if (definition.outcomes || countsSuccesses(definition)) return rangeOf(definition, row, last);
  return definition.stages?.length ? "progress" : "done";
}

function inUnit(amount: Written | undefined, units: string): string | undefined {
  if (amount === undefined) return undefined;
  return `${amount} ${Math.abs(Number(amount)) === 1 ? units.replace(/(?<!s)s$/, "") : units}`;
}

function amountWords(given: Fields, { amounts }: Kit): string[] {
  const counters = Object.keys(given.counters ?? {}).map((name) => counterAmount({ name }));
  return amountsNamed<Written | boolean>(given, [...amounts, ...counters]).flatMap(([amount, written]) => {
    if (typeof written === "boolean") return written ? `a ${amount.one}` : [];
    if (amount.form === "purse") return typeof written === "number" ? formatMoney(copper(written)) : written;
    if (amount.form === "worth") return `${typeof written === "number" ? `${written} gp` : written} of ${amount.many}`;
    return written === 0 ? [] : `${written} ${Math.abs(Number(written)) === 1 ? amount.one : amount.many}`;
  });
}

function consequenceWords(given: Consequences, kit: Kit): string {
  const { losePercent, items = [], conditions = [], lift = [], contact, progress } = given;
  const more = Object.entries(kit.more?.fields ?? {}).map(([field, schema]) => {
    const [value, title] = [given[field], metaOf(schema).title?.toLowerCase()];
    return value === true ? `a ${title}` : value !== false && inUnit(value as Written | undefined, title as string);
  });
  return [
    ...amountWords(given, kit),
    losePercent && `${losePercent}% of coins lost`,
    ...items.map(({ name, quantity = 1 }) => (quantity === 1 ? name : `${quantity} × ${name}`)),
    ...lift.map((condition) => `no longer ${condition}`),
    ...conditions,
    contact && `a ${contact}`,
    ...Object.keys(kit.lists).flatMap((field) =>
      ((given[field] ?? []) as string[]).map((entry) => `${entry} (${field})`),
    ),
    ...more,
    inUnit(progress, "progress"),
  ]
    .filter(Boolean)
    .join(", ");
}

function terms(definition: Definition, kit: Kit): string {
  const { spends = 1, time = {}, cost, uses = {}, requires = {} } = definition;
  const clause = (verb: string, parts: readonly unknown[]): string => {
    const words = parts.filter((part) => typeof part === "string");
    return words.length > 0 ? `${verb} ${listed(words)}. ` : "";
  };
  const takes = Object.entries(time).map(([units, amount]) => amount && inUnit(amount, units));
  const items = (uses.items ?? []).map(({ name, quantity = 1 }) => describeItem({ name, quantity }));
  const needs = neededLists(definition, kit).flatMap(([, names]) => names);
  return (
    clause("It takes", [
      typeof spends === "string" ? `as many ${kit.unit[1]} as ${spends}` : spends && counted(spends, ...kit.unit),
      ...takes,
    ]) +
    clause("It needs", [requires.level && `level ${requires.level}`, ...amountWords(requires, kit), ...needs]) +
    clause("It is barred by", requires.without ?? []) +
    clause("Each attempt costs", [
      cost && (readMoney(cost) instanceof Refusal ? cost : formatMoney(copper(cost))),
      ...amountWords(uses, kit),
      ...items,
    ])
  ).trim();
}

/** The rule in full, as the catalogue gives it for built-in activities. */
export function paragraphsOf(definition: Definition, kit: Kit, rollsAdvance: boolean): string[] {
  const { description, rolls = [], outcomes = [], always, stages = [] } = definition;
  const rolled = rolls.map(
    (rule) =>
      `${rule.dice ?? kit.checked(rule) ?? `the check picked as ${rule.using}`}${rule.plus ? ` plus ${rule.plus}` : ""}${rule.dc ? ` at DC ${rule.dc}` : ""}${rule.tier ? ` at the ${rule.tier} DC` : ""}${(rule.times ?? 1) > 1 ? ` ${rule.times} times` : ""}`,
  );
  const rows = outcomes
    .toSorted((a, b) => a.min - b.min)
    .map((row, at) => {
      const range = capitalised(rangeOf(definition, row, at === outcomes.length - 1));
      return `${range}${row.outcome ? ` (${row.outcome})` : ""}: ${consequenceWords(row, kit) || "no effect"}.`;
    });
  const after = always && consequenceWords(always, kit);
  const step =
    rolls.length === 0
      ? "Each attempt adds 1"
      : countsSuccesses(definition)
        ? "Each success adds 1"
        : "The total is added";
  const goals = stages.map((stage, at) => {
    const reward = stage.reward && consequenceWords(stage.reward, kit);
    return `${stageName(stage, at)}: ${stage.goal} progress${stage.dc ? ` at DC ${stage.dc}` : ""}${reward ? `, for ${reward}` : ""}.`;
  });
  return [
    description,
    terms(definition, kit),
    rolls.length > 0 && `Roll ${listed(rolled)}.`,
    definition.group === "each" && "Several can take part, each with their own cost and outcome.",
    definition.group === "together" &&
      "Several can take part. They take the rolls in turn, and split the cost and the coins.",
    definition.secret && "The rolls are secret.",
    definition.degrees &&
      "Beating or missing the DC by 10 is critical. A natural 20 moves the result a step up, and a natural 1 a step down.",
    ...rows,
    definition.complication && `There is a ${definition.complication.chance}% chance of a complication.`,
    after && `After every attempt: ${after}.`,
    rollsAdvance && `${step} to progress.`,
    ...goals,
  ].filter((paragraph): paragraph is string => !!paragraph);
}

/** What players may read of a secret activity: what it takes, and nothing of what comes of it. */
export function openParagraphsOf(definition: Definition, kit: Kit): string[] {
  const paragraphs = [definition.description, terms(definition, kit), "Only the GM knows its rolls and outcomes."];
  return paragraphs.filter((paragraph): paragraph is string => !!paragraph);
}
