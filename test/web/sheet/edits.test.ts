import { expect, test } from "vitest";
import { withEdits } from "../../../src/web/sheet/edits.ts";

const [rope, torch, lantern] = ["Rope", "Torch", "Lantern"].map((name) => ({ name, quantity: 1 }));

test("an edit of one coin keeps what happened to another meanwhile", () => {
  const merged = withEdits({ coins: { gp: 50, sp: 0 } }, { coins: { gp: 50, sp: 3 } }, { coins: { gp: 20, sp: 0 } });
  expect(merged).toEqual({ coins: { gp: 20, sp: 3 } });
});

test("an edit of a list keeps the entries that were gained, changed and lost meanwhile", () => {
  const latest = [{ ...rope, cost: 1 }, lantern];
  expect(withEdits([rope, torch], [{ ...rope, quantity: 2 }, torch], latest)).toEqual([
    { name: "Rope", quantity: 2, cost: 1 },
    lantern,
  ]);
  expect(withEdits(["ill"], [], ["ill", "tired"])).toEqual(["tired"]);
});

test("where both changed one value, the edit holds, and so does emptying a field", () => {
  expect(withEdits({ xp: 1, notes: "Owes" }, { xp: 7 }, { xp: 2, notes: "Owes" })).toStrictEqual({ xp: 7 });
});

test("entries that share a name are never merged into one", () => {
  expect(withEdits([rope], [rope, rope], [rope, torch])).toEqual([rope, rope]);
});

test("a skill named like a built-in property is a skill like any other", () => {
  expect(withEdits({}, { Elvish: 12 }, { constructor: 9 })).toEqual({ Elvish: 12, constructor: 9 });
});
