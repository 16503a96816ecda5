import { sha256 } from "@noble/hashes/sha2.js";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { Refusal } from "../refusal.ts";
import { counted } from "../words.ts";
import type { DiceSource, RolledDice } from "./dice.ts";
import type { Formula } from "./formula.ts";
import { type FaceSupply, Throw } from "./throw.ts";

/** A source that gives one face at a time. */
abstract class FaceSource implements DiceSource, FaceSupply {
  abstract face(sides: number, label: string): number;

  cast(formula: Formula, label: string): RolledDice {
    const { faces, total } = new Throw(formula.root, this, label);
    return { faces, natural: total };
  }
}

/** xoroshiro128+, keyed by the first 16 bytes of the seed's SHA-256. Roll links depend on this never changing. */
export class SeededSource extends FaceSource {
  private readonly generator: RandomGenerator;

  constructor(seed: string) {
    super();
    const hash = new DataView(sha256(new TextEncoder().encode(seed)).buffer);
    this.generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => hash.getInt32(offset)));
  }

  face(sides: number): number {
    // A draw from the last, incomplete run of faces would favour the low ones, so it is made again.
    for (;;) {
      const draw = this.generator.next() + 2 ** 31;
      const startOfRun = Math.floor(draw / sides) * sides;
      if (startOfRun + sides <= 2 ** 32) return draw - startOfRun + 1;
    }
  }
}

/** Dice rolled at the table, used in order. */
class TypedSource extends FaceSource {
  private used = 0;

  constructor(private readonly faces: readonly number[]) {
    super();
  }

  face(sides: number, label: string): number {
    const face = this.faces[this.used++];
    if (face !== undefined && face >= 1 && face <= sides) return face;
    const die = `die ${this.used}, a d${sides} for ${label}`;
    throw face === undefined
      ? new Refusal(422, "too-few-faces", `Too few dice were given: roll ${die}.`, "faces")
      : new Refusal(422, "impossible-face", `${face} is not a face of ${die}.`, "faces");
  }

  finish(): Refusal | undefined {
    if (this.used >= this.faces.length) return undefined;
    const detail = `Too many dice were given: this takes ${counted(this.used, "die", "dice")}, so die ${this.used + 1} (the ${this.faces[this.used]}) is left over.`;
    return new Refusal(422, "too-many-faces", detail, "faces");
  }
}

const SEED_LENGTH = 16;
const SEED_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** 80 random bits, as text. */
export function freshSeed(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(SEED_LENGTH));
  return Array.from(bytes, (byte) => SEED_ALPHABET[byte % SEED_ALPHABET.length]).join("");
}

/** Where a request's dice come from. */
export type DiceInput = { readonly seed: string } | { readonly faces: readonly number[] };

export function sourceOf(diceInput: DiceInput): DiceSource {
  return "seed" in diceInput ? new SeededSource(diceInput.seed) : new TypedSource(diceInput.faces);
}
