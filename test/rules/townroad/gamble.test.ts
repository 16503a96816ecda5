import { expect, test } from "vitest";
import { doing, gained } from "./support.ts";

const gamble = doing("gamble", { wager: 5 });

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
