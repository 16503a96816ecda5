import type * as z from "zod";
import { Dice } from "../dice/dice.ts";
import { Throw } from "../dice/throw.ts";
import { orRefusal, refuse } from "../refusal.ts";
import type { oddsSchema } from "./answers.ts";
import type { ActivityInput } from "./request.ts";
import { takeTurns } from "./turn.ts";

/** A die that an activity asks for. */
export type NeededDie = NonNullable<z.output<typeof oddsSchema>["dice"]>[number];

/** How many dice are listed beyond those that have been given. */
const LOOK_AHEAD = 24;
const ENOUGH = refuse("enough-dice", "No more dice are listed.");

/**
 * The dice in the order in which `faces` takes them. Later dice can depend on earlier ones, so each die that has not
 * been given is taken to show a middling face.
 */
export function diceNeeded(input: ActivityInput, faces: readonly number[] = []): NeededDie[] {
  const needed: NeededDie[] = [];
  const dice = new Dice({
    cast(formula, label, { by }) {
      const face = (sides: number): number => {
        if (needed.length >= faces.length + LOOK_AHEAD) throw ENOUGH;
        const given = faces[needed.push({ label, by: by?.name, sides }) - 1];
        return given !== undefined && given >= 1 && given <= sides ? given : Math.floor(sides / 2) + 1;
      };
      const { faces: thrown, total: natural } = new Throw(formula.root, { face });
      return { faces: thrown, natural };
    },
  });
  orRefusal(() => takeTurns(input, dice, () => undefined));
  return needed;
}
