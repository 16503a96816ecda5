import type { Written } from "./amounts.ts";
import { AMOUNT_FIELDS } from "./amounts.ts";
import type { Consequences, Definition, Kit } from "./definition.ts";

export type Path = readonly (string | number)[];

export interface WrittenAmount {
  readonly field: string;
  readonly written: Written;
  /** Of the field, within its definition. */
  readonly path: Path;
}

/** A definition's consequences with their paths. An attempt meets at most one of each group. */
export function consequenceGroups({
  always,
  outcomes = [],
  stages = [],
  complication,
}: Definition): [Consequences | undefined, Path][][] {
  return [
    [[always, ["always"]]],
    outcomes.map((row, at) => [row, ["outcomes", at]]),
    (complication?.rows ?? []).map((row, at) => [row, ["complication", "rows", at]]),
    stages.map(({ reward }, at) => [reward, ["stages", at, "reward"]]),
  ];
}

/** The field of `AMOUNT_FIELDS` by whose rules a field is read, if it holds an amount at all. */
function readAs(field: string, { amounts }: Kit): string | undefined {
  if (AMOUNT_FIELDS.has(field)) return field;
  const amount = amounts.find(({ key }) => key === field);
  return amount && (amount.form === "worth" ? "coins" : amount.step < 1 ? "rations" : "xp");
}

function amountsAt(holder: object = {}, path: Path, kit: Kit): WrittenAmount[] {
  return Object.entries(holder).flatMap(([key, written]) => {
    const field = path.at(-1) === "counters" ? "xp" : readAs(key, kit);
    return field && ["string", "number"].includes(typeof written) ? [{ field, written, path: [...path, key] }] : [];
  });
}

export function amountsInConsequences(given: Consequences | undefined, path: Path, kit: Kit): WrittenAmount[] {
  return [
    ...amountsAt(given, path, kit),
    ...amountsAt(given?.counters, [...path, "counters"], kit),
    ...(given?.items ?? []).flatMap(({ quantity }, at) => amountsAt({ quantity }, [...path, "items", at], kit)),
  ];
}

/** Every amount in a definition, as it was written. */
export function writtenAmounts(definition: Definition, kit: Kit): WrittenAmount[] {
  const { cost, spends, time, complication, uses, requires, rolls = [], stages = [] } = definition;
  return [
    ...rolls.flatMap((rule, at) => amountsAt(rule, ["rolls", at], kit)),
    ...stages.flatMap(({ goal }, at) => amountsAt({ goal }, ["stages", at], kit)),
    ...amountsAt({ cost, spends }, [], kit),
    ...amountsAt(time, ["time"], kit),
    ...amountsAt(complication, ["complication"], kit),
    ...amountsAt(uses?.counters, ["uses", "counters"], kit),
    ...amountsAt(requires?.counters, ["requires", "counters"], kit),
    ...consequenceGroups(definition)
      .flat()
      .flatMap(([given, path]) => amountsInConsequences(given, path, kit)),
  ];
}
