import { expect, test } from "vitest";
import { odds, resolve } from "../../../src/index.ts";
import { refusalOf } from "../../support/rules.ts";

const mira = { name: "Mira", stats: { int: 14 } };
const learn = (faces, sheet = {}, options = {}, more = {}) =>
  resolve("shadowdark", "learn", {
    character: { ...mira, ...sheet },
    options: { skill: "Elvish", ...options },
    faces,
    ...more,
  });

test("an INT check that meets DC 18 adds the skill", () => {
  expect(learn([16])).toMatchObject({ outcome: "success", character: { skills: ["Elvish"] }, time: { activities: 1 } });
  expect(learn([15]).outcome).toBe("failure");
});

test("a failure reads as the API promises", () => {
  expect(learn([9])).toMatchObject({
    summary: "Mira makes no headway in trying to learn Elvish (11 against DC 18). The next try is DC 15.",
    rolls: [
      {
        label: "Intelligence",
        by: "Mira",
        notation: "1d20+2",
        faces: [9],
        modifier: 2,
        total: 11,
        dc: 18,
        success: false,
      },
    ],
    changes: [{ by: "Mira", text: "Elvish: DC 18 → 15" }],
    character: { learning: { Elvish: 15 } },
  });
});

test("each failure lowers the DC a step, to 9 at least", () => {
  expect(learn([2, 2, 2, 2, 2], {}, {}, { repeat: 5 }).rolls.map((roll) => roll.dc)).toEqual([18, 15, 12, 9, 9]);
});

test("the lowered DC keeps, under any spelling, and only for that skill", () => {
  const learning = { ELVISH: 12, Juggling: 15 };
  expect(learn([10], { learning }).character).toMatchObject({ skills: ["Elvish"] });
  expect(learn([10], { learning }).character.learning).toEqual({ Juggling: 15 });
  expect(learn([10], { learning }, { skill: "Sailing" }).rolls[0].dc).toBe(18);
});

test("house rules change the floor, the steps and whether a DC keeps", () => {
  const after = (learning, houseRules) => learn([2], { learning }, {}, { houseRules }).character.learning;
  expect(after({ Elvish: 15 }, { learnLowestDc: 15 })).toEqual({ Elvish: 15 });
  expect(after({}, { dcSteps: [10, 14, 18] })).toEqual({ Elvish: 14 });
  expect(after({ Juggling: 9 }, { learnDcKeeps: false })).toEqual({ Elvish: 15 });
});

test("repeat stops once the skill is learned", () => {
  expect(learn([2, 13], {}, {}, { repeat: 9 })).toMatchObject({
    repeats: 2,
    outcome: "success",
    time: { activities: 2 },
  });
});

test("a known skill is refused", () => {
  expect(refusalOf(() => learn([20], { skills: ["elvish"] }))).toMatchObject({
    code: "already-known",
    field: "options.skill",
  });
});

test("the instructor is named in the result", () => {
  expect(learn([20], {}, { instructor: "Old Wen" }).summary).toContain("under Old Wen");
});

test("a natural 20 succeeds and a natural 1 fails, unless house rules say otherwise", () => {
  expect(learn([20], { stats: { int: 3 } }).outcome).toBe("success");
  expect(learn([1], {}, { bonus: 30 }).outcome).toBe("failure");
  expect(learn([1], {}, { bonus: 30 }, { houseRules: { naturals: false } }).outcome).toBe("success");
});

test.each([
  [1, -4],
  [3, -4],
  [4, -3],
  [9, -1],
  [10, 0],
  [11, 0],
  [12, 1],
  [18, 4],
  [22, 4],
])("a score of %i has the modifier %i", (int, modifier) =>
  expect(learn([5], { stats: { int } }).rolls[0].modifier).toBe(modifier),
);

test("advantage keeps the higher die and disadvantage the lower", () => {
  expect(learn([3, 16], {}, { advantage: "advantage" }).outcome).toBe("success");
  expect(learn([3, 16], {}, { advantage: "disadvantage" }).outcome).toBe("failure");
});

test("a luck token rerolls a failure only when it is held and asked for", () => {
  expect(learn([3, 16], { luck: true }, { luck: true })).toMatchObject({
    outcome: "success",
    character: { luck: false },
  });
  expect(learn([16], { luck: true }, { luck: true }).character.luck).toBe(true);
  expect(learn([3], { luck: true }).character.luck).toBe(true);
  expect(learn([3], {}, { luck: true }).rolls).toHaveLength(1);
});

test("the odds are 5 in 20 at +2, and 7 in 16 with a reroll", () => {
  const chances = (luck) =>
    odds("shadowdark", "learn", { character: { ...mira, luck }, options: { skill: "Elvish", luck } });
  expect(chances(false)).toMatchObject({ exact: true, outcomes: { success: 0.25, failure: 0.75 } });
  expect(chances(true).outcomes.success).toBe(7 / 16);
});

test("an instructor may be a plain yes, and a no is refused", () => {
  expect(learn([16], {}, { instructor: true }).summary).toBe("Mira learns Elvish (18 against DC 18).");
  expect(refusalOf(() => learn([], {}, { instructor: false })).code).toBe("no-instructor");
});
