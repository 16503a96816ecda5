import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import fc from "fast-check";
import { expect, test } from "vitest";
import { distributionOf } from "../../src/engine/dice/distribution.ts";
import { diceOf, formulaOf } from "../../src/engine/dice/notation.ts";
import { roll } from "../../src/index.ts";
import { refusalOf } from "../support/rules.ts";

test.each([
  ["2-1d1", [1], 1],
  ["2d1-d1+4", [1, 1, 1], 5],
  ["1d1+4*10", [1], 41],
  ["1D6 + 2", [3], 5],
  ["1d6x10", [3], 30],
  ["1d6\u00a0×\u00a010 – 1", [3], 29],
  ["d%", [100], 100],
  ["2d20kh1+3", [4, 17], 20],
  ["2d20kl", [4, 17], 4],
  ["4d6kh3", [1, 6, 1, 3], 10],
  ["4d6kl3", [1, 6, 1, 3], 5],
  ["4d6k2", [1, 6, 1, 3], 9],
  ["(1d4+1)*(2-5)", [2], -9],
  ["1d6/2", [5], 2],
  ["-1d6/2", [5], -3],
  ["10-2-3", [], 5],
])("%s with %j comes to %i", (notation, faces, total) => expect(roll(notation, { faces }).total).toBe(total));

test.each([
  ["9999999d6", 413, "at most 1,000 dice"],
  ["600d6+401d6", 413, "at most 1,000 dice"],
  ["1d1000001", 413, "sides"],
  ["999999*999999*9", 413, "A total is at most"],
  ["1+".repeat(101), 413, "200 characters"],
  ["1d0", 400, "no sides"],
  ["0d6", 400, "zero dice"],
  ["1d6/0", 400, "divides by zero"],
  ["1d6/(1d2-1)", 400, "could divide by zero"],
  ["2d6kh3", 400, "keeps 3 of 2"],
  ["1d6 2", 400, "can't be read"],
  ["1d6!", 400, '"!"'],
  ["(1d6", 400, "ends too soon"],
  ["", 400, "ends too soon"],
])("%s is refused, naming the cause", (notation, status, cause) => {
  expect(refusalOf(() => roll(notation))).toMatchObject({
    status,
    field: "notation",
    detail: expect.stringContaining(cause),
  });
});

const term = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(2, 4, 6), fc.constantFrom("", "", "kh1", "kl1"))
  .map(([count, sides, keep]) => `${count}d${sides}${keep}`);
const { sum: expression } = fc.letrec((tie) => ({
  sum: fc.tuple(tie("part"), fc.constantFrom("+", "-", "*"), tie("part")).map((parts) => parts.join("")),
  part: fc.oneof(
    { maxDepth: 2 },
    term,
    fc.nat(9).map(String),
    tie("sum"),
    tie("sum").map((inner) => `(${inner})`),
  ),
}));

test("totals agree with rpg-dice-roller, given the same faces", () => {
  fc.assert(
    fc.property(expression, fc.string(), (notation, seed) => {
      const { total, rolls } = roll(notation, { seed });
      const faces = [...rolls[0].faces];
      NumberGenerator.generator.integer = () => faces.shift();
      expect(total).toBe(new DiceRoll(notation).total + 0);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("a distribution sums to 1, and gives the known chances", () => {
  expect(distributionOf(formulaOf("2d6")).get(7)).toBeCloseTo(6 / 36, 12);
  expect(distributionOf(formulaOf("2d20kh1")).get(20)).toBeCloseTo(39 / 400, 12);
  expect(distributionOf(formulaOf("4d6kh3")).get(18)).toBeCloseTo(21 / 1296, 12);
  expect([...distributionOf(formulaOf("3d6*10-1d4")).values()].reduce((a, b) => a + b)).toBeCloseTo(1, 12);
});

test("each die of a roll is shown with its sides, and dropped ones are marked", () => {
  expect(diceOf({ notation: "2d20kl1+1d4", faces: [7, 7, 2] })).toEqual([
    { sides: 20, face: 7, kept: true },
    { sides: 20, face: 7, kept: false },
    { sides: 4, face: 2, kept: true },
  ]);
});
