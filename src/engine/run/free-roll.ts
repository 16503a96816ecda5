import * as z from "zod";
import type { Roll } from "../dice/dice.ts";
import { type Line, parseLine } from "../dice/line.ts";
import { type DiceInput, sourceOf } from "../dice/sources.ts";
import { read } from "../input/input.ts";
import { orRefusal, Refusal } from "../refusal.ts";
import { listed } from "../words.ts";
import type { freeRollSchema } from "./answers.ts";
import { diceFields, readDiceInput } from "./request.ts";

/** Dice rolled for their own sake. */
export type FreeRoll = z.output<typeof freeRollSchema>;

export const freeRollRequest = z.strictObject({
  notation: z.string().meta({
    description: "Such as 2d6+3, d66, 4d6dl1, 2d6!, 2d6ro1, 1d6[fire], 6x 3d6 or 1d20+5 adv stealth.",
  }),
  ...diceFields,
});

export function rollLine({ times, shown, formula, comment }: Line, diceInput: DiceInput): FreeRoll | Refusal {
  const source = sourceOf(diceInput);
  const rolls = orRefusal(() =>
    Array.from({ length: times }, (_, index): Roll => {
      const { faces, natural: total } = source.cast(formula, shown, {});
      const label = `${comment ?? "Roll"}${times > 1 ? ` ${index + 1}` : ""}`;
      return { label, notation: formula.notation, faces, modifier: 0, total };
    }),
  );
  if (rolls instanceof Refusal) return rolls;
  const notation = times > 1 ? `${times}x ${shown}` : shown;
  const total = rolls.reduce((sum, roll) => sum + roll.total, 0);
  const totals = listed(rolls.map((roll) => String(roll.total)));
  const summary = `${notation} comes to ${totals}${comment ? ` (${comment})` : ""}.`;
  const rolled: FreeRoll = { notation, total, summary, rolls };
  if (comment) rolled.comment = comment;
  if ("seed" in diceInput) rolled.seed = diceInput.seed;
  return source.finish?.() ?? rolled;
}

export function freeRoll(typed: unknown): FreeRoll | Refusal {
  const request = read(freeRollRequest, typed);
  if (request instanceof Refusal) return request;
  const line = parseLine(request.notation);
  if (line instanceof Refusal) return line;
  const diceInput = readDiceInput(request);
  return diceInput instanceof Refusal ? diceInput : rollLine(line, diceInput);
}
