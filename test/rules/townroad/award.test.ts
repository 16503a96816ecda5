import { expect, test } from "vitest";
import { doing } from "./support.ts";

const award = doing("award");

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
