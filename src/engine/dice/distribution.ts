import { type DiceTerm, type Formula, type Operator, operate, type Term, totalOf } from "./notation.ts";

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

function everyThrow(term: DiceTerm): Distribution | undefined {
  const throws = term.sides ** term.count;
  if (throws * term.count > MAX_WORK * 2) return undefined;
  const chances = new Map<number, number>();
  const alone = { ...term, offset: 0 };
  for (let index = 0; index < throws; index++) {
    const faces: number[] = [];
    for (let die = 0; die < term.count; die++) faces.push((Math.floor(index / term.sides ** die) % term.sides) + 1);
    addChance(chances, totalOf(alone, faces), 1 / throws);
  }
  return chances;
}

function ofTerm(term: Term): Distribution | undefined {
  if (term.kind === "number") return new Map([[term.min, 1]]);
  if (term.kind !== "dice") return combine(term.kind, ofTerm(term.left), ofTerm(term.right));
  if (term.keep < term.count) return everyThrow(term);
  if ((term.count - 1) * term.sides ** 2 * term.count > MAX_WORK * 4) return undefined;
  const die = everyThrow({ ...term, count: 1, keep: 1 });
  let sum = die;
  for (let added = 1; added < term.count; added++) sum = combine("+", sum, die);
  return sum;
}

/** The exact chance of each total, unless that is too much work. */
export function distributionOf(formula: Formula): Distribution | undefined {
  return ofTerm(formula.root);
}
