import fc from "fast-check";
import { expect, test } from "vitest";
import { indexOfNamed, unusedName, withEntry } from "../../src/engine/names.ts";

test("lists that branch from one another each find their own names, and no others", () => {
  const numbers = Array.from({ length: 30 }, (_, number) => number);
  const steps = fc.array(fc.tuple(fc.nat(4), fc.nat(29)), { maxLength: 40, size: "max" });
  const rule = fc.property(steps, (growth) => {
    const lists = [[...numbers.slice(2, 17), 2].map((number) => `Ann ${number}`).concat("Ann")];
    for (const [back, number] of growth) lists.push(withEntry(lists.at(-1 - back) ?? lists[0], `Ann ${number}`));
    for (const list of lists) {
      const found = numbers.map((number) => indexOfNamed(list, `ANN ${number}`));
      expect(found).toEqual(numbers.map((number) => list.indexOf(`Ann ${number}`)));
      expect(list).not.toContain(unusedName(list, "Ann"));
    }
  });
  fc.assert(rule, { seed: 1 });
});
