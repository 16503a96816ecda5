import { rowFor } from "../../engine/input/tables.ts";
import { indexOfNamed } from "../../engine/names.ts";
import { malformed, mapOrRefusal, pastLimit, Refusal } from "../../engine/refusal.ts";
import { COPPER_IN, readMoney } from "../../engine/sheet/money.ts";
import { quoted } from "../../engine/words.ts";
import { CUSTOM_LIMITS } from "./limits.ts";

export interface Grid {
  readonly columns: readonly string[];
  readonly keys: readonly string[];
  /** A sum of money is in gp. */
  readonly values: readonly (readonly number[])[];
}

function cellsOf(line: string): string[] {
  const separator = [/\t/, /\|/, /;/, /,/].find((pattern) => pattern.test(line)) ?? /\s+/;
  return line
    .replace(/^ *\||\| *$/g, "")
    .split(separator)
    .map((cell) => cell.trim());
}

function bad(detail: string): Refusal {
  return malformed("bad-activity", detail);
}

export function readGrid(text: string): Grid | Refusal {
  const lines = text.split(/\r\n?|\n/).filter((line) => /[\p{L}\d]/u.test(line));
  const [heading = [], ...rows] = lines.map((line) => cellsOf(line.replace(/^ +| +$/g, "")));
  const width = (rows[0]?.length ?? 0) - 1;
  if (width < 1) return bad("Give a line of column keys, and then a line for each row with its key and its values.");
  if (rows.length * width > CUSTOM_LIMITS.cells)
    return pastLimit(`A lookup has at most ${CUSTOM_LIMITS.cells} values.`);
  // The corner above the row keys may be left out.
  if (heading.length < width || heading.length > width + 1) {
    return bad(`The first line has ${heading.length} keys, and the rows have ${width} values.`);
  }
  const values = mapOrRefusal(rows, ([key = "", ...cells]) => {
    if (cells.length !== width) return bad(`The row ${quoted(key)} has ${cells.length} values, not ${width}.`);
    return mapOrRefusal(cells, (cell) => {
      const sum = readMoney(/^\d+$/.test(cell) ? Number(cell) : cell);
      if (sum instanceof Refusal)
        return bad(`In the row ${quoted(key)}, ${quoted(cell)} is no number or sum of money.`);
      return sum / COPPER_IN.gp;
    });
  });
  return values instanceof Refusal
    ? values
    : { columns: heading.slice(-width), keys: rows.map(([key = ""]) => key), values };
}

/** A word finds the key of that name. A number finds the highest key that it reaches. Keys that are words count from 1. */
function indexIn(keys: readonly string[], wanted: number | string): number {
  if (typeof wanted === "string") return Math.max(indexOfNamed(keys, wanted), 0);
  const ranges = keys.map((key, index) => ({ min: /^-?\d/.test(key) ? Number.parseFloat(key) : index + 1, index }));
  return rowFor(ranges, wanted).index;
}

export function valueIn({ columns, keys, values }: Grid, row: number | string, column: number | string = 1): number {
  return values[indexIn(keys, row)]?.[indexIn(columns, column)] ?? 0;
}
