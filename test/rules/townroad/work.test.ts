import { expect, test } from "vitest";
import { doing, gained, house } from "./support.ts";

const work = doing("work");

test("work pays W, and twice that with artisan's tools or a performance", () => {
  const pay = (competency, more = {}) => gained(work({}, [], { competencies: [competency] }, more)) / 100;
  for (const trade of ["smith’s tools", "Blacksmithing", "Lute", "Performance (mime)"]) expect(pay(trade)).toBe(10);
  for (const other of ["Gambling", "Harpoon", "Elvish", "Thieves' tools"]) expect(pay(other)).toBe(5);
  expect(pay("Elvish", house({ workTrades: ["elvish"], workPay: 3 }))).toBe(30);
  expect(work({}, [], {}, { repeat: 4 })).toMatchObject({ time: { periods: 4 }, character: { coins: { gp: 120 } } });
});
