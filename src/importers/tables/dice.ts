import { parseNotation } from "../../engine/dice/notation.ts";
import { digitDice, needsDigitDice } from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Reporter } from "../report.ts";
import type { TypedRange } from "./ranges.ts";

const DIE = String.raw`\d{0,2}d(?:\d{1,4}|%)`;
export const DICE = new RegExp(
  String.raw`(?<![\p{L}\d])${DIE}(?: ?\+ ?${DIE}| ?[-+] ?\d{1,3}(?![\dd])){0,4}(?![\p{L}\d])`,
  "iu",
);
const COMMON_SIDES = [4, 6, 8, 10, 12, 20, 100];

export interface TableDice {
  readonly dice: string;
  /** Whether the file names the dice, or they are worked out from the rows. */
  readonly diceFrom: "file" | "rows";
  /** The lowest total that they can give. */
  readonly least: number;
}

/** The first dice that a caption names, with their lowest and highest totals. */
export function statedDice(captions: readonly string[]): { dice: string; least: number; greatest: number } | undefined {
  const typed = captions.map((caption) => DICE.exec(caption.slice(0, LIMITS.notation))?.[0]).find(Boolean);
  if (!typed) return undefined;
  const dice = typed
    .toLowerCase()
    .replaceAll(" ", "")
    .replace(/d(?:%|00)/g, "d100")
    .replace(/(?<!\d)d/g, "1d");
  if (parseNotation(dice) instanceof Refusal) return undefined;
  let [least, greatest] = [0, 0];
  for (const term of dice.split(/(?=[-+])/)) {
    const [count = 0, sides = 1] = term.split("d").map(Number);
    least += count;
    greatest += count * sides;
  }
  return { dice, least, greatest };
}

/** 1–20 implies 1d20, and 2–12 implies 2d6. Rows that are open at the top imply nothing, as a bonus may reach them. */
function impliedDice(first: TypedRange, last: TypedRange): Omit<TableDice, "diceFrom"> | undefined {
  const counts = first.openBelow ? [1, first.min] : [first.min];
  const greatest = last.max;
  if (greatest === undefined || greatest > LIMITS.sides) return undefined;
  // "2 or less" above a last row of 12 is the usual way to write a 2d6 table.
  const count = (first.min === 2 && greatest === 12 ? [2] : counts).find(
    (each) => (each === 1 && greatest > 1) || (each > 1 && each <= 4 && COMMON_SIDES.includes(greatest / each)),
  );
  return count === undefined ? undefined : { dice: `${count}d${greatest / count}`, least: count };
}

/** `ranges` are in order, with no gap. If the dice that the file names can roll past the rows, the rows decide the dice. */
export function diceOfTable(
  captions: readonly string[],
  ranges: readonly TypedRange[],
  reporter: Reporter,
): TableDice | undefined {
  const [first, last] = [ranges[0], ranges.at(-1)];
  if (!first || !last) return undefined;
  const stated = statedDice(captions);
  const byDigits = digitDice(ranges);
  if (byDigits && (needsDigitDice(ranges) || !stated || stated.dice === `1${byDigits}`)) {
    return { dice: byDigits, diceFrom: stated ? "file" : "rows", least: first.min };
  }
  if (stated) {
    const { dice, least, greatest } = stated;
    const covered = (first.openBelow || first.min <= least) && (last.max ?? greatest) >= greatest;
    if (covered && (last.max ?? greatest) > greatest) {
      reporter.warn(`The rows go up to ${last.max}, so ${dice} needs a bonus to reach the last of them.`);
    }
    // To a dice roller, 1d66 means tens and units.
    if (covered && dice !== "1d66") return { dice, diceFrom: "file", least };
  }
  const implied = impliedDice(first, last);
  const usable = implied?.dice === "1d66" ? undefined : implied;
  if (stated && stated.dice !== implied?.dice) {
    const instead = usable ? `so ${usable.dice} is used` : "so those dice are not used";
    reporter.warn(
      `The file says ${stated.dice}, but the rows cover ${first.min} to ${last.max ?? last.min}, ${instead}.`,
    );
  }
  return usable && { ...usable, diceFrom: "rows" };
}
