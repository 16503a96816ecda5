import * as z from "zod";
import type { Roll } from "../dice/dice.ts";
import { parseNotation } from "../dice/notation.ts";
import { sourceOf } from "../dice/sources.ts";
import { read } from "../input/input.ts";
import { orRefusal, Refusal } from "../refusal.ts";
import { diceFields, readDiceInput } from "./request.ts";

/** Dice rolled for their own sake. */
export interface FreeRoll {
  notation: string;
  /** Absent when the dice were typed in. */
  seed?: string;
  total: number;
  summary: string;
  rolls: Roll[];
}

export const freeRollRequest = z.strictObject({
  notation: z.string().meta({ description: "NdM, d%, kh, kl, + - * / and brackets. Division rounds down." }),
  ...diceFields,
});

export function freeRoll(typed: unknown): FreeRoll | Refusal {
  const request = read(freeRollRequest, typed);
  if (request instanceof Refusal) return request;
  const formula = parseNotation(request.notation);
  if (formula instanceof Refusal) return formula;
  const diceInput = readDiceInput(request);
  if (diceInput instanceof Refusal) return diceInput;

  const source = sourceOf(diceInput);
  const thrown = orRefusal(() => source.cast(formula, formula.notation, {}));
  if (thrown instanceof Refusal) return thrown;
  const { notation } = formula;
  const { faces, natural: total } = thrown;
  const rolls = [{ label: "Roll", notation, faces, modifier: 0, total }];
  const rolled: FreeRoll = { notation, total, summary: `${notation} comes to ${total}.`, rolls };
  if ("seed" in diceInput) rolled.seed = diceInput.seed;
  return source.finish?.() ?? rolled;
}
