import { LIMITS } from "../../engine/limits.ts";
import { clipped } from "../../engine/words.ts";
import { Account } from "../account.ts";
import { checkRows } from "../documents/grid.ts";
import { plainText } from "../documents/markup.ts";
import { at, textAt } from "../json-paths.ts";
import { type Draft, type DraftTable, weighted } from "./ranges.ts";

/** Up to Foundry 12 a result has `text`. From 13 it has a `name` and a `description`. */
function textOf(result: unknown): string {
  const parts = ["name", "text", "description"].map((key) => plainText(textAt(result, key)));
  return [...new Set(parts)].filter(Boolean).join(": ");
}

function rangeOf(result: unknown): Draft["range"] | undefined {
  const range = at(result, "range");
  const [min, max] = Array.isArray(range) ? range : [];
  return [min, max].every((end) => Number.isInteger(end) && Math.abs(end) <= LIMITS.amount) ? { min, max } : undefined;
}

/** Foundry draws every result whose range holds the roll, so results with the same range make one row. */
function byRange(results: readonly unknown[]): Draft[] {
  const drafts = new Map<string, Draft>();
  results.forEach((result, index) => {
    const range = rangeOf(result) as Draft["range"];
    const key = `${range.min} ${range.max}`;
    const twin = drafts.get(key);
    if (twin) twin.text = `${twin.text}; ${textOf(result)}`;
    else drafts.set(key, { number: index + 1, range, text: textOf(result), columns: {} });
  });
  return [...drafts.values()];
}

/** Reads the JSON of a RollTable. */
export function readFoundryTable(file: unknown): DraftTable {
  const results = at(file, "results") as unknown[];
  checkRows(results);
  const drafts = results.every(rangeOf)
    ? byRange(results)
    : weighted(
        results.map((result, index) => ({
          number: index + 1,
          text: textOf(result),
          weight: Number(textAt(result, "weight") || 1),
        })),
      );
  const title = clipped(textAt(file, "name"), LIMITS.name);
  return { title, captions: [textAt(file, "formula")], drafts, account: new Account() };
}
