import { expect, test } from "vitest";
import { doing, house } from "./support.ts";

const forage = doing("forage");
const access = doing("gain-access", { source: "Vault" });

test.each([
  [1, 8, 12, 19],
  [2, 8, 12, 19],
  [3, 9, 13, 20],
  [10, 13, 18, 26],
  [30, 24, 32, 42],
])("at level %i the degrees begin at %i, %i and %i", (difficulty, easy, moderate, hard) => {
  const totals = [easy - 1, easy, moderate - 1, moderate, hard - 1, hard];
  const degrees = totals.map((total) => forage({ difficulty }, [10], { skills: { Survival: total - 10 } }).outcome);
  expect(degrees).toEqual(["failure", "weak", "weak", "moderate", "moderate", "strong"]);
});

test("house rules change each DC", () => {
  const flat = (base) => ({ base, rise: 0, levels: 1 });
  const rules = house({ easyDc: flat(2), moderateDc: flat(3), hardDc: flat(4) });
  expect([1, 2, 3, 4].map((die) => forage({}, [die], {}, rules).outcome)).toEqual([
    "failure",
    "weak",
    "moderate",
    "strong",
  ]);
});

test("the DCs follow the difficulty, else the town's level, else the character's", () => {
  const dc = (options) => access(options, [1], { level: 11 }).rolls[0].dc;
  expect([dc({ difficulty: 1, townLevel: 21 }), dc({ townLevel: 21 }), dc({})]).toEqual([12, 26, 19]);
});

test("a missing skill is +0 and the result says so; a held one matches in any spelling", () => {
  expect(forage({}, [9]).summary).toContain("no Survival on the sheet");
  const known = forage({ bonus: 1, advantage: "disadvantage" }, [15, 9], { skills: { " SURVIVAL": 2 } });
  expect(known.rolls[0].total).toBe(12);
  expect(known.summary).not.toContain("on the sheet");
});
