import { LIMITS } from "../limits.ts";
import { type DiceTerm, operate, type Span, type Term, within } from "./formula.ts";

export interface FaceSupply {
  face(sides: number, label: string): number;
}

/** One throw of a formula. Each term throws all its dice, then their explosions, then their rerolls. */
export class Throw {
  readonly faces: number[] = [];
  /** The places in `faces` of the dice that were dropped or rerolled. */
  readonly discarded: number[] = [];
  readonly total: number;
  private extraLeft: number = LIMITS.extraDice;

  constructor(
    root: Term,
    private readonly supply: FaceSupply,
    private readonly label = "",
  ) {
    this.total = this.totalOf(root);
  }

  private totalOf(term: Term): number {
    switch (term.kind) {
      case "number":
        return term.min;
      case "dice":
        return this.totalOfDice(term);
      case "name":
      case "call":
      case "pool":
        throw new TypeError("A formula with named values is evaluated, not thrown.");
      default:
        return operate(term.kind, this.totalOf(term.left), this.totalOf(term.right));
    }
  }

  private totalOfDice({ count, sides, explode, reroll, select }: DiceTerm): number {
    const first = this.faces.length;
    let total = 0;
    for (let die = 0; die < count; die++) total += this.throwOne(sides);
    if (explode) for (let die = first; die < first + count; die++) total += this.explosionsOf(die, sides, explode);
    if (!reroll && !select) return total;

    const places: number[] = [];
    for (let place = first, end = this.faces.length; place < end; place++) {
      places.push(reroll ? this.rerolled(place, sides, reroll) : place);
    }
    if (reroll) total = places.reduce((sum, place) => sum + this.faceAt(place), 0);
    if (!select) return total;
    const drops = select.action === "drop" ? select.count : places.length - select.count;
    for (const place of this.worst(places, drops, select.lowest === (select.action === "drop"))) {
      this.discarded.push(place);
      total -= this.faceAt(place);
    }
    return total;
  }

  private faceAt(place: number): number {
    return this.faces[place] as number;
  }

  private throwOne(sides: number): number {
    const face = this.supply.face(sides, this.label);
    this.faces.push(face);
    return face;
  }

  private explosionsOf(place: number, sides: number, explode: Span): number {
    let added = 0;
    for (let face = this.faceAt(place); within(explode, face) && this.extraLeft-- > 0; added += face) {
      face = this.throwOne(sides);
    }
    return added;
  }

  /** Gives the index of the die that counts. */
  private rerolled(first: number, sides: number, reroll: Span & { readonly once: boolean }): number {
    let place = first;
    while (within(reroll, this.faceAt(place)) && (place === first || !reroll.once) && this.extraLeft-- > 0) {
      this.discarded.push(place);
      place = this.faces.length;
      this.throwOne(sides);
    }
    return place;
  }

  /** The places of the lowest or the highest faces. Of equal faces, the later comes first. */
  private worst(places: number[], count: number, lowest: boolean): number[] {
    const sign = lowest ? 1 : -1;
    // Nearly every roll drops one die, which needs no sorting.
    if (count === 1) return [places.reduce((a, b) => (this.compare(a, b, sign) < 0 ? a : b))];
    return places.sort((a, b) => this.compare(a, b, sign)).slice(0, count);
  }

  private compare(a: number, b: number, sign: number): number {
    return sign * (this.faceAt(a) - this.faceAt(b)) || b - a;
  }
}

/** Gives the faces of a finished roll again, and notes the sides of each. If they are too few, the rest are 1. */
export class KnownFaces implements FaceSupply {
  readonly sides: number[] = [];

  constructor(private readonly faces: readonly number[]) {}

  face(sides: number): number {
    return this.faces[this.sides.push(sides) - 1] ?? 1;
  }
}

export function totalOf(term: Term, faces: readonly number[]): number {
  return new Throw(term, new KnownFaces(faces)).total;
}
