import fc from "fast-check";
import { expect, test } from "vitest";
import { RefusalError, resolve } from "../../../src/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";
import { run, weigh } from "./support.ts";

const RICH = { coins: { gp: 1_000 } };
const PAY = { name: "Pay", grid: "level, novice, master\n1, 2 sp, 5 sp\n5, 1 gp, 3 gp" };
const RANK = { name: "Rank", type: "choice", choices: ["novice", "master"] };

test.each([
  ["level*2+cha", 8],
  ["max(level-5, 1)", 1],
  ["level/2", 1],
  ["min(days, level)*10", 30],
  ["days*(cha+1)", 21],
])("The formula %s gives %i for a level 3 character with CHA 14 and seven days.", (xp, expected) => {
  const request = { character: { level: 3, stats: { cha: 14 } }, options: { days: 7 } };
  expect(run("shadowdark", { inputs: [{ name: "Days" }], always: { xp } }, request).character.xp).toBe(expected);
});

test("A stake is paid before the roll, and halves keep their silver.", () => {
  const wager = { inputs: [{ name: "Stake", type: "money", max: 50 }], cost: "stake", always: { coins: "stake/2" } };
  expect(cp(run("shadowdark", wager, { character: RICH, options: { stake: "15 gp" } }).character)).toBe(99_250);
  expect(refusalOf(() => run("shadowdark", wager, { options: { stake: 15 } })).code).toBe("cannot-afford");
  expect(refusalOf(() => run("shadowdark", wager, { options: { stake: 51 } })).field).toBe("options.stake");
});

test.each([
  [1, "novice", 20],
  [4, "master", 50],
  [9, "master", 300],
])("A lookup pays level %i, as a %s, from the highest row reached.", (level, rank, copper) => {
  const job = { inputs: [RANK], lookups: [PAY], always: { coins: "pay(level, rank)" } };
  expect(cp(run("shadowdark", job, { character: { level }, options: { rank } }).character)).toBe(copper);
});

test.each([
  [15, 5, "critical failure"],
  [15, 6, "failure"],
  [15, 15, "success"],
  [5, 15, "critical success"],
  [25, 20, "success"],
  [1, 1, "failure"],
])("Against DC %i, a die of %i is a %s.", (dc, face, outcome) => {
  expect(run("splat", { rolls: [{ dice: "1d20", dc }], degrees: true }, { faces: [face] }).outcome).toBe(outcome);
});

test("A rolled DC comes before the check, and its odds are exact.", () => {
  const fight = { rolls: [{ dice: "1d6", dc: "1d6" }] };
  expect(run("splat", fight, { faces: [4, 3] }).outcome).toBe("failure");
  expect(weigh("splat", fight)).toMatchObject({ exact: true, outcomes: { success: expect.closeTo(21 / 36, 9) } });
});

test("A complication comes on a low d100, and is rolled on its own table.", () => {
  const rows = [
    { min: 1, text: "A fine." },
    { min: 2, text: "A foe.", contact: "foe" },
  ];
  const risky = { always: { xp: 1 }, complication: { chance: 10, rows } };
  expect(run("splat", risky, { faces: [11] }).details.complication).toBeUndefined();
  expect(run("splat", risky, { faces: [10, 2] }).character).toMatchObject({ xp: 1, contacts: [{ attitude: "foe" }] });
  expect(weigh("splat", risky).expected.chanceOfComplication).toBeCloseTo(0.1, 9);
});

test("A group splits cost and coins when together, and pays and rolls apart when each.", () => {
  const party = [
    { name: "Ann", ...RICH },
    { name: "Bo", ...RICH },
  ];
  const job = { cost: 10, rolls: [{ dice: "1d6" }], always: { coins: "total*10" } };
  const purses = (group, faces) => {
    const request = {
      character: undefined,
      party,
      faces,
      houseRules: { activities: [{ title: "Test", ...job, group }] },
    };
    return resolve("shadowdark", "test", request).party.map(cp);
  };
  expect(purses("together", [3])).toEqual([101_000, 101_000]);
  expect(purses("each", [3, 1])).toEqual([102_000, 100_000]);
});

test.each([
  [{ always: { xp: "stak*2" } }, "always.xp", 'no value called "stak"'],
  [{ cost: "1d6 gp" }, "cost", "can't hold dice"],
  [{ rolls: [{ dice: "1d20", dc: "total" }] }, "rolls.0.dc", "not known until"],
  [{ inputs: [{ name: "Level" }] }, "inputs.0.name", "already means"],
  [{ lookups: [{ name: "Pay", grid: "a, b\n1, lots" }] }, "lookups.0.grid", "no number"],
  [{ inputs: [{ ...RANK, choices: ["king"] }], lookups: [PAY], always: { xp: "pay(1, rank)" } }, "always.xp", '"king"'],
  [{ degrees: true }, "degrees", "exactly one roll"],
])("%j is refused by its field.", (definition, field, words) => {
  expect(refusalOf(() => run("splat", definition))).toMatchObject({
    field: `houseRules.activities.0.${field}`,
    detail: expect.stringContaining(words),
  });
});

test("No accepted formula fails once a die is rolled, or leaves a sheet that is not valid input.", () => {
  const { formula } = fc.letrec((tie) => ({
    formula: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        "0",
        "3",
        "1000000",
        "days",
        "stake",
        "level",
        "str",
        "total",
        "party",
        "1d4",
        "(days)d6",
        "rank",
      ),
      fc.tuple(tie("formula"), fc.constantFrom(..."+-*/"), tie("formula")).map((parts) => `(${parts.join("")})`),
      fc
        .tuple(fc.constantFrom("min", "max", "pay"), tie("formula"), tie("formula"))
        .map(([name, ...args]) => `${name}(${args.join(", ")})`),
    ),
  }));
  const fields = fc.constantFrom(
    "xp",
    "coins",
    "hp",
    "rations",
    "progress",
    "dc",
    "plus",
    "cost",
    "spends",
    "goal",
    "days",
    "chance",
  );
  const given = fc.record({
    days: fc.constantFrom(0, 7, 1_000_000),
    stake: fc.constantFrom(0, 0.01, 999),
    rank: fc.constantFrom(...RANK.choices),
  });
  let played = 0;
  const property = fc.property(
    fc.constantFrom("shadowdark", "splat", "townroad", "5e"),
    fc.dictionary(fields, formula, { maxKeys: 3 }),
    given,
    fc.string(),
    (ruleset, amounts, options, seed) => {
      const { dc = 10, plus, cost, spends, goal = 5, days, chance = 50, ...always } = amounts;
      const definition = {
        inputs: [{ name: "Days" }, { name: "Stake", type: "money" }, RANK],
        lookups: [PAY],
        rolls: [{ dice: "1d20", dc, plus }],
        stages: [{ goal }],
        complication: { chance, rows: [{ min: 1, max: 2, ...always }] },
        time: { days },
        ...{ cost, spends, always },
      };
      let result: ReturnType<typeof run>;
      try {
        result = run(ruleset, definition, { character: RICH, options, seed, repeat: 3 });
      } catch (error) {
        const isBeforeDice =
          error instanceof RefusalError && (error.field?.startsWith("houseRules") || error.code === "cannot-afford");
        if (isBeforeDice) return;
        throw error;
      }
      played++;
      expect(result.summary).not.toMatch(/undefined|NaN|Infinity/);
      expect(run(ruleset, { spends: 0 }, { character: result.character }).outcome).toBe("done");
    },
  );
  fc.assert(property, { seed: 17, numRuns: 600 });
  expect(played).toBeGreaterThan(300);
});
