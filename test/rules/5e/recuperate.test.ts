import { expect, test } from "vitest";
import { ann, oddsOf, run } from "./support.ts";

const wounded = (sheet = {}) => ann({ conditions: ["Wound"], stats: { con: 14 }, ...sheet });
const options = { condition: "wound" };

test("SRD 5.1: after three days, a Constitution save at DC 15 ends the condition", () => {
  const [failed, saved] = [12, 13].map((face) => run("recuperate", options, wounded(), { faces: [face] }));
  expect([failed.outcome, failed.character.conditions]).toEqual(["failure", ["Wound"]]);
  expect([saved.outcome, saved.character.conditions, saved.time]).toEqual(["success", [], { days: 3 }]);
});

test.each([
  [4, 0.5],
  [5, 0.55],
  [9, 0.6],
  [13, 0.65],
  [17, 0.7],
])("at level %i, someone proficient in the save succeeds with a chance of %f", (level, chance) => {
  for (const save of ["Constitution saves", "CON", "Constitution saving throw"]) {
    expect(oddsOf("recuperate", options, wounded({ level, proficiencies: [save] })).outcomes.success).toBe(chance);
  }
});

test("the days need not be in a row, and no die is rolled before the third", () => {
  const begun = run("recuperate", { ...options, days: 2 }, wounded());
  expect([begun.outcome, begun.rolls]).toEqual(["progress", []]);
  const done = run("recuperate", options, begun.character, { faces: [20] });
  expect([done.time.days, done.character.projects]).toEqual([1, []]);
});

test("resisting a disease leaves it on the sheet", () => {
  const { character, summary } = run("recuperate", { ...options, benefit: "resist" }, wounded(), { faces: [20] });
  expect([character.conditions, summary]).toEqual([
    ["Wound"],
    expect.stringContaining("advantage on saves against Wound"),
  ]);
});
