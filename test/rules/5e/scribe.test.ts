import { expect, test } from "vitest";
import { ann, paid, refusal, run } from "./support.ts";

const scribe = ann({ proficiencies: ["Calligrapher's supplies"] });

test.each([
  [0, 1, 15],
  [1, 1, 25],
  [2, 3, 100],
  [3, 5, 150],
  [4, 10, 1_000],
  [5, 25, 1_500],
  [6, 40, 10_000],
  [7, 50, 12_500],
  [8, 60, 15_000],
  [9, 120, 50_000],
])("SRD 5.2.1: a scroll of level %i takes %i days and %i gp", (level, days, gp) => {
  const { character, time } = run("scribe", { spell: "Web", level }, scribe);
  expect([time.days, paid(character)]).toEqual([days, gp]);
});

test("a scroll is continued by its spell or its own name, and is worth twice its cost", () => {
  const { character } = run("scribe", { spell: "Web", level: 2, days: 1 }, scribe);
  for (const spell of ["web", "Spell Scroll (Web)"]) {
    const done = run("scribe", { spell }, character);
    expect([done.time.days, paid(done.character)]).toEqual([2, 100]);
    expect(done.character.items).toEqual([
      { name: "Spell Scroll (Web)", quantity: 1, cost: "200 gp", kind: "magic", level: 2 },
    ]);
  }
});

test("it needs a level, and Arcana or Calligrapher's Supplies", () => {
  expect(refusal("scribe", { spell: "Web" }, scribe).field).toBe("options.level");
  expect(refusal("scribe", { spell: "Web", level: 2 }).code).toBe("not-proficient");
});
