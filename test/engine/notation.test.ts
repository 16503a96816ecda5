import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import fc from "fast-check";
import { expect, test } from "vitest";
import { distributionOf } from "../../src/engine/dice/distribution.ts";
import { diceOf, facesFit, formulaOf, parseNotation } from "../../src/engine/dice/notation.ts";
import { Refusal } from "../../src/engine/refusal.ts";
import { roll } from "../../src/index.ts";
import { answerRoll } from "../../src/links/answers.ts";
import { replay } from "../../src/links/replay.ts";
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
  ["2d20 kh 1", [4, 17], 17],
  ["d66", [3, 5], 35],
  ["1d66+1", [3, 5], 36],
  ["d066", [60], 60],
  ["d00", [100], 100],
  ["2d6 x 1,000", [1, 2], 3000],
  ["3x1d20", [5], 15],
  ["3 x 1d20", [5], 15],
  ["4d6dl1", [1, 6, 2, 3], 11],
  ["4d6d1", [1, 6, 2, 3], 11],
  ["4d6dh", [1, 6, 2, 3], 6],
  ["2d6!", [6, 2, 6, 1], 15],
  ["1d6!x10", [6, 2], 80],
  ["2d6r<3", [1, 4, 2, 5], 9],
  ["2d6ro1", [1, 4, 1], 5],
  ["4d6r1kh3", [1, 2, 3, 4, 6], 13],
  ["1d20+1 adv", [4, 17], 18],
  ["d20adv+1", [4, 17], 18],
  ["1d20 DIS +2", [4, 17], 6],
  ["1d20+2 stealth with disadvantage", [4, 17], 6],
  ["1d4+1d20 advantage", [1, 4, 17], 18],
  ["1d20 adv dis", [4], 4],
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
  ["1d6!!", 400, "explodes the same dice twice"],
  ["1d1!", 400, "explodes on every face"],
  ["1d6r<7", 400, "rerolls on every face"],
  ["1d100r<100", 400, "nearly every face"],
  ["1d6r7", 400, "no face of a d6"],
  ["1000d6r<6", 413, "Exploding and rerolling add at most"],
  ["2d6dl2", 400, "drops 2 of 2"],
  ["+d20", 400, "d20 adv"],
  ["-d20", 400, "d20 dis"],
  ["2d6 adv", 400, "a single d20"],
  ["2d66", 400, "2x d66"],
  ["0x 1d6", 400, "zero times"],
  ["11x 100d6", 413, "1,000 dice in all"],
  ["1d20 + dex", 400, 'from "dex"'],
  ["1d20 dex +3", 400, 'from "dex +3"'],
  ["1d20 1d4", 400, 'from "1d4"'],
  ["4d6 drop lowest", 400, 'from "drop lowest"'],
  ["5d10>7", 400, 'from ">7"'],
  ["1d6*1.5", 400, 'from ".5"'],
  ["(1d6", 400, "ends too soon"],
  ["", 400, "ends too soon"],
])("%s is refused, naming the cause", (notation, status, cause) => {
  expect(refusalOf(() => roll(notation))).toMatchObject({
    status,
    field: "notation",
    detail: expect.stringContaining(cause),
  });
});

test.each([
  ["1d20+6 dex save", "1d20+6", "dex save"],
  ["1d20 Knowledge", "1d20", "Knowledge"],
  ["1d20 ranged", "1d20", "ranged"],
  ["1d6 xp", "1d6", "xp"],
  ["1d20 keep watch", "1d20", "keep watch"],
  ["1d20 to gain advantage", "1d20", "to gain advantage"],
  ["1d20 disarm the adversary", "1d20", "disarm the adversary"],
  ["1d20+5 adv Stealth", "2d20kh1+5", "Stealth"],
  ["1d20 # 2nd try, adv +1", "1d20", "2nd try, adv +1"],
  ["1d8 [Cold Iron] + 1D6[d66 adv #1] smite", "1d8[Cold Iron]+1d6[d66 adv #1]", "smite"],
])("%s keeps its comment and tags", (line, notation, comment) => {
  expect(roll(line)).toMatchObject({ notation, comment, rolls: [{ notation, label: comment }] });
});

test.each(["3x 1d20+5", "3#1d20+5", "3 1d20+5"])("%s is three rolls", (line) => {
  const { rolls, summary } = roll(line, { faces: [1, 10, 20] });
  expect(rolls.map(({ total }) => total)).toEqual([6, 15, 25]);
  expect(summary).toBe("3x 1d20+5 comes to 6, 15 and 25.");
});

test("exploding stops at the limit, however the dice fall", () => {
  expect(roll("1d6!", { faces: Array(4_001).fill(6) }).total).toBe(24_006);
});

test("a link replays repeats, tags and a comment, and a version 1 link keeps its die of 66 sides", () => {
  const { link, ...rolled } = answerRoll({ notation: "2x d66[loot] chest", faces: [1, 2, 3, 4] }, "");
  expect(replay(link.slice("/r/".length))).toMatchObject({ differs: false, result: rolled });
  expect(replay("1pWyJvYWsiLDIyLCJkNjYiXQ0sndr17")).toMatchObject({
    differs: false,
    result: { rolls: [{ faces: [22] }] },
  });
});

const term = fc
  .tuple(
    fc.integer({ min: 2, max: 4 }),
    fc.constantFrom(4, 6, 8),
    fc.constantFrom("", "", "!", "!>=3", "!<2"),
    fc.constantFrom("", "", "r", "ro", "r<3", "ro>2", "r=2"),
    fc.constantFrom("", "", "kh1", "kl2", "dl1", "dh1", "d1"),
  )
  .map(([count, sides, ...modifiers]) => `${count}d${sides}${modifiers.join("")}`);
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
      // A product of several exploding dice could pass the limit on totals.
      fc.pre(!(parseNotation(notation) instanceof Refusal && notation.split("*").length > 2));
      const { total, rolls } = roll(notation, { seed });
      const faces = [...rolls[0].faces];
      NumberGenerator.generator.integer = () => faces.shift();
      expect(total).toBe(new DiceRoll(notation).total + 0);
      expect(faces).toEqual([]);
    }),
    { seed: 1, numRuns: 1_000 },
  );
});

test("a distribution sums to 1, and gives the known chances", () => {
  expect(distributionOf(formulaOf("2d6")).get(7)).toBeCloseTo(6 / 36, 12);
  expect(distributionOf(formulaOf("2d20kh1")).get(20)).toBeCloseTo(39 / 400, 12);
  expect(distributionOf(formulaOf("4d6kh3")).get(18)).toBeCloseTo(21 / 1296, 12);
  expect(distributionOf(formulaOf("4d6dl1")).get(18)).toBeCloseTo(21 / 1296, 12);
  expect(distributionOf(formulaOf("1d6r1")).get(6)).toBeCloseTo(1 / 5, 12);
  expect(distributionOf(formulaOf("1d6ro1")).get(1)).toBeCloseTo(1 / 36, 12);
  expect(distributionOf(formulaOf("1d6ro1")).get(6)).toBeCloseTo(7 / 36, 12);
  expect([...distributionOf(formulaOf("3d6*10-1d4")).values()].reduce((a, b) => a + b)).toBeCloseTo(1, 12);
});

test("each die of a roll is shown with its sides, and dropped ones are marked", () => {
  expect(diceOf({ notation: "2d20kl1+1d4", faces: [7, 7, 2] })).toEqual([
    { sides: 20, face: 7, kept: true },
    { sides: 20, face: 7, kept: false },
    { sides: 4, face: 2, kept: true },
  ]);
});

test("a stored roll's faces are matched to its dice, through explosions and rerolls", () => {
  const stored = { notation: "1d6!r1+1d4", faces: [6, 1, 3, 4] };
  expect(diceOf(stored).map(({ sides, kept }) => `d${sides} ${kept}`)).toEqual([
    "d6 true",
    "d6 false",
    "d6 true",
    "d4 true",
  ]);
  expect(facesFit(stored)).toBe(true);
  expect(facesFit({ notation: "1d66", faces: [60] })).toBe(true);
  for (const faces of [[6], [5, 2], [7]]) expect(facesFit({ notation: "1d6!", faces })).toBe(false);
});
