import { expect, test } from "vitest";
import { doing } from "./support.ts";

const rest = doing("rest");

test("resting brings back a missing surge, or at the maximum a temporary one, up to CON + 2", () => {
  const after = (repeat, con) =>
    rest({}, [], { surges: { current: 4, max: 5 }, modifiers: { con } }, { repeat }).character.surges;
  expect(after(1, 1)).toEqual({ current: 5, max: 5, temporary: 0 });
  expect([2, 4, 5].map((repeat) => after(repeat, 1).temporary)).toEqual([1, 3, 3]);
  expect(after(5, -3).temporary).toBe(0);
});

test("being rested lasts until the next period spent", () => {
  const { character } = rest({}, [], { conditions: ["hunkered down", "Fever"] });
  expect(character.conditions).toEqual(["Fever", "rested"]);
  expect(doing("work")({}, [], character).character.conditions).toEqual(["Fever"]);
});
