import { type DiceTerm, type Formula, type Operator, operate, type Term, within } from "./formula.ts";
import { totalOf } from "./throw.ts";

/** Total → chance. */
export type Distribution = ReadonlyMap<number, number>;

const MAX_WORK = 4_000;

export function addChance<K>(chances: Map<K, number>, key: K, chance: number): void {
  chances.set(key, (chances.get(key) ?? 0) + chance);
}

function combine(operator: Operator, left?: Distribution, right?: Distribution): Distribution | undefined {
  if (!left || !right || left.size * right.size > MAX_WORK) return undefined;
  const chances = new Map<number, number>();
  for (const [a, chanceOfA] of left) {
    for (const [b, chanceOfB] of right) addChance(chances, operate(operator, a, b), chanceOfA * chanceOfB);
  }
  return chances;
}

/** The chance of each face that one die ends on. */
function ofDie({ sides, reroll }: DiceTerm): Distribution {
  const again = reroll ? (reroll.max - reroll.min + 1) / sides : 0;
  const chances = new Map<number, number>();
  for (let face = 1; face <= sides; face++) {
    const stands = within(reroll, face) ? 0 : 1;
    const chance = (reroll?.once ? stands + again : stands / (1 - again)) / sides;
    if (chance > 0) chances.set(face, chance);
  }
  return chances;
}

function everyThrow(term: DiceTerm, die: Distribution): Distribution | undefined {
  if (die.size ** term.count * term.count > MAX_WORK * 2) return undefined;
  const chances = new Map<number, number>();
  // The chances of the faces already allow for rerolls.
  const settled = { ...term, reroll: undefined };
  const extend = (faces: readonly number[], chance: number): void => {
    if (faces.length < term.count) {
      for (const [face, chanceOfFace] of die) extend([...faces, face], chance * chanceOfFace);
      return;
    }
    addChance(chances, totalOf(settled, faces), chance);
  };
  extend([], 1);
  return chances;
}

function ofTerm(term: Term): Distribution | undefined {
  if (term.kind === "number") return new Map([[term.min, 1]]);
  if ("left" in term) return combine(term.kind, ofTerm(term.left), ofTerm(term.right));
  // Exploding dice have no last total.
  if (term.kind !== "dice" || term.explode || term.sides > MAX_WORK * 2) return undefined;
  const die = ofDie(term);
  if (term.select) return everyThrow(term, die);
  if ((term.count - 1) * term.sides ** 2 * term.count > MAX_WORK * 4) return undefined;
  let sum: Distribution | undefined = die;
  for (let added = 1; added < term.count; added++) sum = combine("+", sum, die);
  return sum;
}

/** The exact chance of each total, unless that is too much work. */
export function distributionOf(formula: Formula): Distribution | undefined {
  return ofTerm(formula.root);
}
