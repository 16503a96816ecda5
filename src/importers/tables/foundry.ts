import { describeRange, type Range } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { clipped } from "../../engine/words.ts";
import { plainText } from "../documents/markup.ts";
import { at, textAt } from "../json-paths.ts";
import { Reporter } from "../report.ts";
import { checkRows, type DraftRow, type DraftTable, weighted } from "./draft.ts";

/** Up to Foundry 12 a result has `text`. From 13 it has a `name` and a `description`. */
function textOf(result: unknown): string {
  const parts = ["name", "text", "description"].map((key) => plainText(textAt(result, key)));
  return [...new Set(parts)].filter(Boolean).join(": ");
}

function rangeOf(result: unknown): Range | undefined {
  const range = at(result, "range");
  const [min, max] = Array.isArray(range) ? range : [];
  return [min, max].every((end) => Number.isInteger(end) && Math.abs(end) <= LIMITS.amount) ? { min, max } : undefined;
}

/** Foundry draws every result whose range holds the roll, so results with the same range make one row. */
function oneForEachRange(results: readonly DraftRow[]): DraftRow[] {
  const drafts = new Map<string, DraftRow>();
  for (const result of results) {
    const twin = drafts.get(describeRange(result.range));
    if (twin) twin.text = `${twin.text}; ${result.text}`;
    else drafts.set(describeRange(result.range), result);
  }
  return [...drafts.values()];
}

/** Reads the JSON of a RollTable. Its results' weights are used only if one of them has no range. */
export function readFoundryTable(file: unknown): DraftTable {
  const listed = [at(file, "results")].flat();
  checkRows(listed);
  const results = listed.map((result, index) => ({
    number: index + 1,
    text: textOf(result),
    range: rangeOf(result),
    weight: Number(textAt(result, "weight") || 1),
  }));
  const ranged = results.flatMap(({ number, text, range }) => (range ? { number, text, range } : []));
  return {
    title: clipped(textAt(file, "name"), LIMITS.name),
    captions: [textAt(file, "formula")],
    drafts: ranged.length === results.length ? oneForEachRange(ranged) : weighted(results),
    reporter: new Reporter(),
  };
}
