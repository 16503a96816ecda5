import { expect, test } from "vitest";
import { doing, gained, house } from "./support.ts";

const work = doing("work");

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
