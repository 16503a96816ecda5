import { describeValue } from "../../engine/input/describe.ts";
import { LIMITS } from "../../engine/limits.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import { changesOf } from "../../engine/sheet/changes.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { differenceBetween } from "../../engine/sheet/difference.ts";
import { formatMoney, worth } from "../../engine/sheet/money.ts";
import { clipped } from "../../engine/words.ts";
import { type Merged, type MergeOptions, mergeImport, type Take } from "./merge.ts";

export type Side = Take[string];

/** A field in which a file differs from the sheet. "both" is among its sides if play and the file have both changed it. */
export interface FieldDifference {
  readonly field: string;
  readonly title: string;
  readonly sides: { readonly side: Side; readonly text: string }[];
  readonly taken: Side;
}

export interface Comparison extends Merged {
  readonly differences: FieldDifference[];
}

/** A single value is given whole. A list or a record is given as what would change, because it can be long. */
function describeSide(ruleset: Ruleset, field: string, sheet: Character, changes: readonly string[]): string {
  if (field === "coins") return formatMoney(worth(sheet.coins));
  if (field === "hp") return `${sheet.hp.current} of ${sheet.hp.max}`;
  const value: unknown = Reflect.get(sheet, field);
  if (typeof value !== "object")
    return clipped(describeValue(ruleset.fields[field], value ?? "") || "none", LIMITS.name);
  return (
    clipped(changes.map((line) => line.replace(`${ruleset.titles[field]}: `, "")).join(", "), LIMITS.text) ||
    "No change"
  );
}

/** Merges a newer file into a sheet, and lists each choice that was made on the way. */
export function compareImport(ruleset: Ruleset, here: Character, file: Character, options: MergeOptions): Comparison {
  const rules = { ruleset, house: ruleset.defaultHouse };
  const both = mergeImport(ruleset, here, file, { lastImport: options.lastImport }).character;
  const differences = Object.keys(file).flatMap((field): FieldDifference | [] => {
    const changesTo = (sheet: Character): string[] =>
      changesOf(rules, "", differenceBetween(rules, here, { ...here, [field]: Reflect.get(sheet, field) })).map(
        ({ text }) => text,
      );
    const [toFile, toBoth] = [changesTo(file), changesTo(both)];
    if (toFile.length === 0 && toBoth.length === 0) return [];
    const isSame = toBoth.toSorted().join() === toFile.toSorted().join();
    const usual = toBoth.length === 0 ? "here" : isSame ? "file" : "both";
    const sides: FieldDifference["sides"] = [
      { side: "here", text: describeSide(ruleset, field, here, []) },
      { side: "file", text: describeSide(ruleset, field, file, toFile) },
    ];
    if (usual === "both") sides.push({ side: usual, text: describeSide(ruleset, field, both, toBoth) });
    return { field, title: ruleset.titles[field] ?? field, sides, taken: options.take?.[field] ?? usual };
  });
  return { ...mergeImport(ruleset, here, file, options), differences };
}
