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

/** Every amount in a definition, as it was written. */
export function writtenAmounts(definition: Definition, kit: Kit): WrittenAmount[] {
  const { cost, spends, time, complication, rolls = [], stages = [] } = definition;
  const holders: [object | undefined, Path][] = [
    ...rolls.map((rule, at): [object, Path] => [rule, ["rolls", at]]),
    ...stages.map(({ goal }, at): [object, Path] => [{ goal }, ["stages", at]]),
    [{ cost, spends }, []],
    [time, ["time"]],
    [complication, ["complication"]],
  ];
  for (const [given, path] of consequenceGroups(definition).flat()) {
    holders.push([given, path]);
    for (const [at, { quantity }] of given?.items?.entries() ?? [])
      holders.push([{ quantity }, [...path, "items", at]]);
  }
  return holders.flatMap(([holder = {}, path]) =>
    Object.entries(holder)
      .filter(
        ([field, written]) =>
          ["string", "number"].includes(typeof written) && (AMOUNT_FIELDS.has(field) || kit.more?.fields[field]),
      )
      .map(([field, written]) => ({ field, written, path: [...path, field] })),
  );
}
