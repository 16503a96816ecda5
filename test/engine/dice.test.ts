import { describe, expect, test } from "vitest";
import { freshSeed } from "../../src/engine/dice/sources.ts";
import { resolve, roll } from "../../src/index.ts";
import streams from "../fixtures/dice-streams.json";
import { refusalOf } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const facesOf = (notation, seed) => roll(notation, { seed }).rolls[0].faces;

// The fixture comes from a separate implementation of SHA-256 and xoroshiro128+ in 64-bit arithmetic.
test.each(streams)(
  "the stream of a seed never changes ($notation), in Node or workerd",
  async ({ seed, notation, faces }) => {
    expect(facesOf(notation, seed)).toEqual(faces);
    expect((await worker.post("/v1/roll", { notation, seed })).body.rolls[0].faces).toEqual(faces);
  },
);

describe("the dice are fair by chi-square, at p = 0.001", () => {
  const CRITICAL = { 4: 16.27, 6: 20.52, 8: 24.32, 20: 43.82, 36: 66.62, 100: 148.23 };

  function expectFair(faces, sides) {
    const counts = new Array(sides).fill(0);
    for (const face of faces) counts[face - 1]++;
    const even = faces.length / sides;
    expect(counts).toHaveLength(sides);
    expect(counts.reduce((sum, count) => sum + (count - even) ** 2 / even, 0)).toBeLessThan(CRITICAL[sides]);
  }
  const seeds = (count) => Array.from({ length: count }, (_, at) => String(at + 1));

  test.each([4, 6, 8, 20, 100])("along a stream of d%i", (sides) => {
    expectFair(
      seeds(60).flatMap((seed) => facesOf(`1000d${sides}`, seed)),
      sides,
    );
  });

  test.each([6, 20, 100])('for the first d%i of the seeds "1", "2", …', (sides) => {
    expectFair(
      seeds(10_000).map((seed) => facesOf(`1d${sides}`, seed)[0]),
      sides,
    );
  });

  test("for the first dice of neighbouring seeds, in pairs", () => {
    const first = seeds(20_000).map((seed) => facesOf("1d6", seed)[0]);
    expectFair(
      first.flatMap((face, at) => (at % 2 ? [] : (face - 1) * 6 + first[at + 1])),
      36,
    );
  });
});

test("drawn seeds do not repeat", () => {
  expect(new Set(Array.from({ length: 1000 }, freshSeed)).size).toBe(1000);
});

describe("typed dice", () => {
  const learn = (more) => () =>
    resolve("shadowdark", "learn", { character: { name: "Mira" }, options: { skill: "Elvish" }, ...more });

  test.each([
    [[], "too-few-faces", "die 1, a d20 for Intelligence"],
    [[21], "impossible-face", "21 is not a face of die 1, a d20"],
    [[0], "impossible-face", "0 is not a face"],
    [[4, 7], "too-many-faces", "die 2 (the 7)"],
  ])("%j is refused, naming the die", (faces, code, words) => {
    expect(refusalOf(learn({ faces }))).toMatchObject({ code, field: "faces", detail: expect.stringContaining(words) });
  });

  test("cannot come with a seed", () =>
    expect(refusalOf(learn({ faces: [3], seed: "oak" })).code).toBe("seed-and-faces"));
});
