import { LIMITS } from "../limits.ts";
import { orRefusal, orThrow, pastLimit, Refusal } from "../refusal.ts";
import { plainPunctuation } from "../words.ts";
import type { Formula } from "./formula.ts";
import { Parser } from "./parser.ts";
import { Scanner } from "./scanner.ts";
import { KnownFaces, Throw } from "./throw.ts";

export function checkLength(typed: string): Refusal | undefined {
  if (typed.length <= LIMITS.notation) return undefined;
  return pastLimit(`Dice notation is at most ${LIMITS.notation} characters.`, "notation");
}

/** Undoes what phones and word processors do to dashes and spaces. */
export function plainText(typed: string): string {
  return /[^!-~]/.test(typed) ? plainPunctuation(typed).replace(/\s+/g, " ").trim() : typed;
}

/** Reads text that is a formula and nothing else. `parseLine` reads what a player types. */
export function parseNotation(typed: string, { allowsNames = false } = {}): Formula | Refusal {
  return (
    checkLength(typed) ??
    orRefusal(() => {
      const scanner = new Scanner(plainText(typed));
      const formula = new Parser(scanner, allowsNames).formula();
      return scanner.peek() ? scanner.unexpected() : formula;
    })
  );
}

/** For notation that a rule wrote or a schema has already checked. */
export function formulaOf(notation: string): Formula {
  return orThrow(parseNotation(notation));
}

interface StoredRoll {
  readonly notation: string;
  readonly faces: readonly number[];
}

export interface Die {
  readonly sides: number;
  readonly face: number;
  /** False if it was dropped or rerolled. */
  readonly kept: boolean;
}

/** Each die of a finished roll, in the order of its faces. */
export function diceOf({ notation, faces }: StoredRoll): Die[] {
  const known = new KnownFaces(faces);
  const discarded = new Set(new Throw(formulaOf(notation).root, known).discarded);
  return known.sides.map((sides, place) => ({ sides, face: faces[place] ?? 1, kept: !discarded.has(place) }));
}

/** Whether the notation throws exactly these faces. */
export function facesFit(roll: StoredRoll): boolean {
  if (parseNotation(roll.notation) instanceof Refusal) return false;
  const dice = diceOf(roll);
  return dice.length === roll.faces.length && dice.every(({ face, sides }) => face >= 1 && face <= sides);
}
