import { LIMITS } from "../limits.ts";
import { grouped } from "../words.ts";
import type { DiceTerm, Span } from "./formula.ts";
import type { Scanner } from "./scanner.ts";

// After a space, a word may start a comment: "1d20 knowledge" keeps nothing.
const SPACED_MODIFIER = /(?= (?:k ?[hl]?|[dp][hl]|r[or]?)(?!\p{L}))/iuy;
const DOUBLE_ZERO = / *00(?!\d)/y;
/** A die that repeats more often than this would run into the limit on extra dice. */
const MAX_REPEAT_CHANCE = 0.95;

type Modifiers = { -readonly [Key in "explode" | "reroll" | "select"]?: DiceTerm[Key] };

/** Reads the faces of a modifier, such as "1", "<3" or ">=5". */
function readFaces(scanner: Scanner, sides: number, defaultFace: number): Span {
  if (scanner.isAtSpace) return { min: defaultFace, max: defaultFace };
  const below = scanner.skip("<");
  const above = !below && scanner.skip(">");
  const equal = scanner.skip("=");
  const face = scanner.digits() ?? (below || above || equal ? scanner.unexpected() : defaultFace);
  const step = (below || above) && !equal ? 1 : 0;
  const min = below ? 1 : face + step;
  const max = above ? sides : face - step;
  return { min: Math.max(min, 1), max: Math.min(max, sides) };
}

function chanceOf(faces: Span | undefined, sides: number): number {
  return faces ? (faces.max - faces.min + 1) / sides : 0;
}

function readModifiers(scanner: Scanner, sides: number): Modifiers {
  const modifiers: Modifiers = { explode: undefined, reroll: undefined, select: undefined };
  while (!scanner.isAtSpace || scanner.take(SPACED_MODIFIER)) {
    const letter = scanner.peek();
    if (letter === "!" || letter === "e") {
      scanner.skip(letter);
      if (modifiers.explode) scanner.fail("explodes the same dice twice");
      modifiers.explode = readFaces(scanner, sides, sides);
    } else if (letter === "r") {
      scanner.skip(letter);
      if (modifiers.reroll) scanner.fail("rerolls the same dice twice");
      const once = !scanner.isAtSpace && !scanner.skip("r") && scanner.skip("o");
      const { min, max } = readFaces(scanner, sides, 1);
      modifiers.reroll = { min, max, once };
    } else if (letter === "k" || letter === "d" || letter === "p") {
      scanner.skip(letter);
      if (modifiers.select) scanner.fail("keeps or drops the same dice twice");
      const lowest = !scanner.skip("h") && (scanner.skip("l") || letter !== "k");
      modifiers.select = { action: letter === "k" ? "keep" : "drop", lowest, count: scanner.digits() ?? 1 };
    } else break;
  }
  return modifiers;
}

function checkRepeats(scanner: Scanner, faces: Span | undefined, sides: number, verb: string, once = false): void {
  if (!faces) return;
  const chance = chanceOf(faces, sides);
  if (chance <= 0) scanner.fail(`${verb} on no face of a d${sides}`);
  if (chance > MAX_REPEAT_CHANCE && !once) scanner.fail(`${verb} on ${chance < 1 ? "nearly " : ""}every face`);
}

/** The least and the most that one die can end on. */
function spanOfDie({ reroll }: Modifiers, sides: number): Span {
  if (!reroll || reroll.once) return { min: 1, max: sides };
  return { min: reroll.min === 1 ? reroll.max + 1 : 1, max: reroll.max === sides ? reroll.min - 1 : sides };
}

/** Reads the "d6" of dice, if that comes next. */
export function readSides(scanner: Scanner): number | undefined {
  const start = scanner.at;
  const isDie = scanner.skip("d");
  const percentile = isDie && (scanner.skip("%") || (scanner.peek() === "0" && scanner.take(DOUBLE_ZERO)));
  const sides = percentile ? 100 : isDie ? scanner.digits() : undefined;
  if (sides === undefined) {
    scanner.at = start;
    return undefined;
  }
  if (sides > LIMITS.sides) scanner.tooMuch(`A die has at most ${grouped(LIMITS.sides)} sides`);
  if (sides === 0) scanner.fail("has a die with no sides");
  return sides;
}

/** Reads dice such as `4d6r1kh3`, if they come next. */
export function readDice(scanner: Scanner): DiceTerm | undefined {
  const start = scanner.at;
  const count = scanner.digits() ?? 1;
  const sides = readSides(scanner);
  if (sides === undefined) {
    scanner.at = start;
    return undefined;
  }
  if (count === 0) scanner.fail("rolls zero dice");
  const modifiers = readModifiers(scanner, sides);
  const { explode, reroll, select } = modifiers;
  checkRepeats(scanner, explode, sides, "explodes");
  checkRepeats(scanner, reroll, sides, "rerolls", reroll?.once);
  const kept = select?.action === "keep" ? select.count : count - (select?.count ?? 0);
  if (select && (kept <= 0 || kept > count)) scanner.fail(`${select.action}s ${select.count} of ${count} dice`);
  const mostKept = explode && select?.action !== "keep" ? kept + LIMITS.extraDice : kept;
  const die = spanOfDie(modifiers, sides);
  return {
    kind: "dice",
    notation: scanner.readSince(start),
    min: kept * die.min,
    max: mostKept * die.max,
    count,
    sides,
    explode,
    reroll,
    select,
  };
}

/** How many dice exploding and rerolling add, on average. */
export function extraDiceOf({ count, sides, explode, reroll }: DiceTerm): number {
  const afterExploding = count / (1 - chanceOf(explode, sides));
  const again = chanceOf(reroll, sides);
  return afterExploding * (reroll?.once ? 1 + again : 1 / (1 - again)) - count;
}
