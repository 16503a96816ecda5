import { expect, test } from "vitest";
import { townroad } from "../../../src/rules/townroad/index.ts";
import { doing, gained, house } from "./support.ts";

const work = doing("work");
const gamble = doing("gamble", { wager: 5 });
const forage = doing("forage");
const access = doing("gain-access", { source: "Vault" });
const award = doing("award");

test.each(townroad.activities.map((activity) => [activity.id, activity]))(
  "the example of %s works for the sample party, with exact odds",
  (id, { example, outcomes }) => {
    const more = { party: townroad.sample, seed: "oak" };
    expect(outcomes).toContain(doing(id)(example, [], {}, more).outcome);
    expect(doing(id).odds(example, {}, more).exact).toBe(true);
  },
);

test("a day holds one period on the road and two in town", () => {
  const grant = (inTown) => townroad.allowance.grant({ days: 3, inTown, sheet: undefined });
  expect([grant(false), grant(true)]).toEqual([3, 6]);
});

test("each activity has its place, and all but the three about contacts take a period", () => {
  const ids = (fits) =>
    townroad.activities
      .filter(fits)
      .map(({ id }) => id)
      .join(" ");
  expect(ids(({ place }) => place === "road")).toBe("forage forced-march hunker-down research treat transcribe");
  expect(ids(({ place }) => place === undefined)).toBe("craft call-contact network favor award");
  expect(ids(({ spends }) => spends !== 1)).toBe("call-contact network favor award");
});

test("W is 5, 7, 9, 12 and 15 gp, times five for each five levels after", () => {
  const pay = [1, 2, 3, 4, 5, 6, 10, 11, 30].map((townLevel) => gained(work({ townLevel })) / 100);
  expect(pay).toEqual([5, 7, 9, 12, 15, 25, 75, 125, 46_875]);
  expect(gained(work({ townLevel: 3 }, [], {}, house({ wealth: ["5 sp", 2], wealthFactor: 3 })))).toBe(150);
});

test("a town's level is from 1 to 30, and the character's stands in for it", () => {
  expect(work.refusal({ townLevel: 0 }).field).toBe("options.townLevel");
  expect(work.refusal({ townLevel: 31 })).toMatchObject({ status: 400, field: "options.townLevel" });
  expect(gained(work({ townLevel: 31 }, [], {}, house({ topLevel: 31 })))).toBe(7_812_500);
  expect(gained(work({}, [], { level: 4 }))).toBe(1200);
  expect(gained(work({}, [], { level: 0 }))).toBe(500);
  expect(gained(work({}, [], { level: 100 }))).toBe(4_687_500);
});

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

test("work pays W, and twice that with artisan's tools or a performance", () => {
  const pay = (competency, more = {}) => gained(work({}, [], { competencies: [competency] }, more)) / 100;
  for (const trade of ["smith’s tools", "Blacksmithing", "Lute", "Performance (mime)"]) expect(pay(trade)).toBe(10);
  for (const other of ["Gambling", "Harpoon", "Elvish", "Thieves' tools"]) expect(pay(other)).toBe(5);
  expect(pay("Elvish", house({ workTrades: ["elvish"], workPay: 3 }))).toBe(30);
  expect(work({}, [], {}, { repeat: 4 })).toMatchObject({ time: { periods: 4 }, character: { coins: { gp: 120 } } });
});

test("a wager is from W/5 to 4 W, and must be in the purse", () => {
  const town = { townLevel: 3 };
  for (const wager of ["1 gp 8 sp", 36]) expect(gamble({ ...town, wager }, [10]).outcome).toBe("even");
  for (const wager of [1.79, 36.01]) expect(gamble.refusal({ ...town, wager }).code).toBe("bad-wager");
  expect(gamble.refusal({}, { coins: { gp: 4 } }).code).toBe("cannot-afford");
});

test("gambling returns wager × die / 10, rounded down", () => {
  expect([1, 9, 10, 11, 20].map((die) => gained(gamble({}, [die])))).toEqual([-450, -50, 0, 50, 500]);
  expect(gained(gamble({ wager: 1.05 }, [3]))).toBe(31 - 105);
});

test("the Gambling competency keeps the higher of two dice", () => {
  const sheet = { competencies: ["gambling"] };
  expect(gained(gamble({}, [4, 16], sheet))).toBe(300);
  expect(gamble.odds().expected.cp).toBeCloseTo(25);
  expect(gamble.odds({}, sheet).expected.cp).toBeCloseTo(191.25);
});

test("an award restores surges up to the maximum, never temporary ones, and spends those first", () => {
  const after = (surges) => award({ surges }, [], { surges: { current: 2, max: 6, temporary: 2 } }).character.surges;
  expect(after(9)).toEqual({ current: 6, max: 6, temporary: 2 });
  expect(after(-1)).toEqual({ current: 2, max: 6, temporary: 1 });
  expect(after(-3)).toEqual({ current: 1, max: 6, temporary: 0 });
  expect(after(-9)).toEqual({ current: 0, max: 6, temporary: 0 });
});

test("an award gives and takes residuum, written as money", () => {
  expect(award({ residuum: "2 gp 9 cp" }, [], { residuum: "1 sp" }).character.residuum).toBe(2.19);
  expect(award({ residuum: -5 }, [], { residuum: 0.29 }).character.residuum).toBe(0);
});
