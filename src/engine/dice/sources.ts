import { sha256 } from "@noble/hashes/sha2.js";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { LIMITS } from "../limits.ts";
import { Refusal, RefusalError } from "../refusal.ts";
import { counted } from "../words.ts";
import type { DiceSource, RolledDice } from "./dice.ts";
import { type Formula, totalOf } from "./notation.ts";

abstract class DieByDie implements DiceSource {
  protected abstract face(sides: number, label: string): number;

  cast(formula: Formula, label: string): RolledDice {
    // An array that grew would take room for 17.
    const faces = new Array<number>(formula.count);
    for (const { offset, count, sides } of formula.dice) {
      for (let die = offset; die < offset + count; die++) faces[die] = this.face(sides, label);
    }
    return { faces, natural: totalOf(formula.root, faces) };
  }
}

const encoder = new TextEncoder();
/** Used again for every seed, as making a buffer costs more than hashing it. */
const seedBytes = new Uint8Array(3 * LIMITS.seed);

/** xoroshiro128+, keyed by the first 16 bytes of the seed's SHA-256. Roll links depend on this never changing. */
export class SeededSource extends DieByDie {
  private generator?: RandomGenerator;

  constructor(private readonly seed: string) {
    super();
  }

  protected face(sides: number): number {
    this.generator ??= this.keyed();
    // Draws from the last, partial run of faces are thrown back, as they would favour the low ones.
    for (;;) {
      const draw = this.generator.next() + 2 ** 31;
      const run = Math.floor(draw / sides) * sides;
      if (run + sides <= 2 ** 32) return ((draw - run) | 0) + 1;
    }
  }

  private keyed(): RandomGenerator {
    const hash = sha256(seedBytes.subarray(0, encoder.encodeInto(this.seed, seedBytes).written));
    const state = [0, 0, 0, 0];
    for (let at = 0; at < 16; at++) state[at >> 2] = ((state[at >> 2] as number) << 8) | (hash[at] as number);
    return xoroshiro128plusFromState(state);
  }
}

/** Dice rolled at the table, used in order. */
class TypedSource extends DieByDie {
  private used = 0;

  constructor(private readonly faces: readonly number[]) {
    super();
  }

  protected face(sides: number, label: string): number {
    const face = this.faces[this.used++];
    if (face !== undefined && face >= 1 && face <= sides) return face;
    const die = `die ${this.used}, a d${sides} for ${label}`;
    throw new RefusalError(
      face === undefined
        ? new Refusal(422, "too-few-faces", `Too few dice were given: roll ${die}.`, "faces")
        : new Refusal(422, "impossible-face", `${face} is not a face of ${die}.`, "faces"),
    );
  }

  finish(): Refusal | undefined {
    if (this.used >= this.faces.length) return undefined;
    const detail = `Too many dice were given: this takes ${counted(this.used, "die", "dice")}, so die ${this.used + 1} (the ${this.faces[this.used]}) is left over.`;
    return new Refusal(422, "too-many-faces", detail, "faces");
  }
}

const SEEDS_PER_DRAW = 64;
const SEED_BYTES = 16;
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
let pool: Uint8Array = new Uint8Array(0);
let drawn = 0;

/** 80 random bits. They are fetched in bulk, as each call into the runtime costs as much as a roll. */
export function freshSeed(): string {
  if (drawn === pool.length) {
    pool = crypto.getRandomValues(new Uint8Array(SEEDS_PER_DRAW * SEED_BYTES));
    drawn = 0;
  }
  const codes: number[] = [];
  while (codes.length < SEED_BYTES) codes.push(ALPHABET.charCodeAt((pool[drawn++] as number) & 31));
  return String.fromCharCode(...codes);
}

/** Where a request's dice come from. */
export type DiceInput = { readonly seed: string } | { readonly faces: readonly number[] };

export function sourceOf(diceInput: DiceInput): DiceSource {
  return "seed" in diceInput ? new SeededSource(diceInput.seed) : new TypedSource(diceInput.faces);
}
