// Finds the fields of a definition that hold an expression.

import type { Refusal } from "../../engine/refusal.ts";
import { type Amount, isMoney } from "../../engine/sheet/amounts.ts";
import type { Adapter } from "./adapter.ts";
import { amountsNamed, type Consequences, type Definition } from "./definition.ts";
import { type Expression, readCoins, readExpression, type Written } from "./expression.ts";

export type Path = readonly (string | number)[];

/** What an expression stands for. That decides how it is read, and which values it may have. */
export type Meaning =
  "count" | "halves" | "duration" | "coins" | "cost" | "spends" | "goal" | "dice" | "dc" | "plus" | "chance";

export interface ExpressionField {
  readonly meaning: Meaning;
  readonly written: Written;
  /** Where it is in its definition. */
  readonly path: Path;
}

export function readField({ meaning, written }: ExpressionField): Expression | Refusal {
  return meaning === "coins" || meaning === "cost" ? readCoins(written) : readExpression(written);
}

function field(meaning: Meaning, written: Written | boolean | undefined, ...path: Path): ExpressionField[] {
  return written === undefined || typeof written === "boolean" ? [] : [{ meaning, written, path }];
}

function fieldsOfRecord(meaning: Meaning, record: Record<string, Written> = {}, ...path: Path): ExpressionField[] {
  return Object.entries(record).flatMap(([key, written]) => field(meaning, written, ...path, key));
}

function meaningOf(amount: Amount): Meaning {
  if (isMoney(amount)) return "coins";
  return amount.step < 1 ? "halves" : "count";
}

export interface PlacedConsequences {
  readonly given: Consequences;
  readonly path: Path;
}

/** A definition's consequences, in groups. An attempt meets at most one of each group. */
export function consequenceGroups(definition: Definition): PlacedConsequences[][] {
  const { always, outcomes = [], stages = [], complication } = definition;
  return [
    always ? [{ given: always, path: ["always"] }] : [],
    outcomes.map((given, at) => ({ given, path: ["outcomes", at] })),
    (complication?.rows ?? []).map((given, at) => ({ given, path: ["complication", "rows", at] })),
    stages.flatMap(({ reward }, at) => (reward ? { given: reward, path: ["stages", at, "reward"] } : [])),
  ];
}

export function fieldsOfConsequences({ given, path }: PlacedConsequences, { amounts }: Adapter): ExpressionField[] {
  return [
    ...amountsNamed(given, amounts).flatMap(([amount, written]) =>
      field(meaningOf(amount), written, ...path, amount.key),
    ),
    ...field("count", given.progress, ...path, "progress"),
    ...fieldsOfRecord("count", given.counters, ...path, "counters"),
    ...(given.items ?? []).flatMap(({ quantity }, at) => field("count", quantity, ...path, "items", at, "quantity")),
  ];
}

export function fieldsWithExpressions(definition: Definition, adapter: Adapter): ExpressionField[] {
  const { cost, spends, time, complication, uses, requires, rolls = [], stages = [] } = definition;
  return [
    ...rolls.flatMap((roll, at) =>
      (["dice", "dc", "plus"] as const).flatMap((key) => field(key, roll[key], "rolls", at, key)),
    ),
    ...stages.flatMap(({ goal }, at) => field("goal", goal, "stages", at, "goal")),
    ...field("cost", cost, "cost"),
    ...field("spends", spends, "spends"),
    ...fieldsOfRecord("duration", time, "time"),
    ...field("chance", complication?.chance, "complication", "chance"),
    ...fieldsOfRecord("count", uses?.counters, "uses", "counters"),
    ...fieldsOfRecord("count", requires?.counters, "requires", "counters"),
    ...consequenceGroups(definition)
      .flat()
      .flatMap((placed) => fieldsOfConsequences(placed, adapter)),
  ];
}
