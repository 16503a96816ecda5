import { expect, test } from "vitest";
import { doing, gained } from "./support.ts";

const transcribe = doing("transcribe");

const ward = { name: "Ward", level: 3, cost: 10 };
const gate = { name: "Gate", level: 4, cost: 20 };

test("level 5 finishes a 3rd-level ritual and two pages of the next", () => {
  const result = transcribe({ rituals: [ward, gate, { name: "Veil", level: 1, cost: 7 }] }, [], { level: 5 });
  expect(result.character).toMatchObject({ rituals: ["Ward"], projects: [{ name: "Gate", progress: 2, goal: 4 }] });
  expect([result.outcome, gained(result)]).toEqual(["progress", -3000]);
  const next = transcribe({}, [], result.character);
  expect([next.outcome, gained(next), next.character.rituals]).toEqual(["finished", -3000, ["Ward", "Gate"]]);
});

test("a ritual above the character's level goes at half pace", () => {
  const periods = (level) => transcribe({ rituals: [ward] }, [], { level }, { repeat: 20 }).repeats;
  expect([1, 2, 3].map(periods)).toEqual([6, 3, 1]);
  expect(transcribe({ rituals: [ward, { ...gate, level: 6 }] }, [], { level: 5 }).character.projects[0].progress).toBe(
    1,
  );
});

test("ink is paid once, when a ritual is begun, unless it was bought at market price", () => {
  expect(gained(transcribe({ rituals: [ward, gate] }, [], { level: 3 }))).toBe(-1000);
  expect(gained(transcribe({ rituals: [ward, gate, ward] }, [], { level: 2 }, { repeat: 20 }))).toBe(-3000);
  expect(gained(transcribe({ rituals: [{ name: "Ward", level: 3 }], inkPaid: true }))).toBe(0);
  expect(transcribe.refusal({ rituals: [ward] }, { coins: { gp: 9 } }).code).toBe("cannot-afford");
});

test("transcribing refuses a known ritual, and one without a level or a cost", () => {
  expect(transcribe.refusal({ rituals: [ward] }, { rituals: ["WARD"] }).code).toBe("already-known");
  expect(transcribe.refusal({ rituals: [{ name: "Ward", cost: 1 }] }).code).toBe("no-level");
  expect(transcribe.refusal({ rituals: [{ name: "Ward", level: 1 }] }).code).toBe("no-price");
  expect(transcribe.refusal().code).toBe("nothing-to-do");
});
