import { expect, test } from "vitest";
import { refusalOf } from "../../../support/rules.ts";
import { journey, TAME } from "../../../support/travel.ts";

const table = (text) => ({ encounterTables: { normal: [{ min: 1, max: 2, text }] } });

test("each leg tells only its own hours, so no day's hunger or forage is lost or repeated", () => {
  const party = [{ name: "Ann" }];
  // Day 1 has two quiet checks and a failed forage. Day 2 has an encounter in its first hour.
  const first = journey({ hexes: 5, familiar: true, halt: true, forage: true }, [6, 6, 1, 1], { party });
  expect(first.story).toEqual([
    "Day 1: across open country. Foraging turns up nothing. Ann goes hungry.",
    "Day 2: across open country. An encounter at hour 1, on the way.",
  ]);
  const second = journey({ resume: first.details.resume }, [6, 6, 20, 6, 1], { party: first.party });
  expect(second.story).toEqual([
    "Day 2, continued: across open country. Ann finds a ration. Supper takes 1 ration.",
    "Day 3: across open country. Foraging turns up nothing. Ann goes hungry.",
  ]);
  expect(second.summary).toMatch(/Since the last halt: 18 miles in 11 hours\.$/);
  expect(second.details).toMatchObject({ miles: 30, hours: 20 });
});

test("a new table at a halt does not change what was met before it", () => {
  const first = journey({ hexes: 3, familiar: true, halt: true }, [1, 1], { houseRules: table("Wolves") });
  const second = journey({ resume: first.details.resume }, [1, 1], { houseRules: table("Bandits") });
  expect(second.details.encounters.map(({ text }) => text)).toEqual(["Wolves", "Bandits"]);
  expect(second.story.join()).not.toContain("Wolves");
});

test("a resume that holds the roll on the table and the meals, as released, goes on", () => {
  const resume = {
    ...{ version: 1, from: "5051", to: "5048", hexes: 3, mapped: false, way: { familiar: true, halt: true } },
    ...{ start: "5051", steps: "11.", encounters: [{ day: 2, hour: 1, step: 2, rolled: 2 }], meals: [1] },
    ...{ day: 2, hour: 1, crossed: 1, unchecked: 0, hours: 9, moves: 2 },
  };
  const { outcome, details } = journey({ resume }, [6], { houseRules: table("Wolves") });
  expect([outcome, details.hours, details.encounters[0].text]).toEqual(["arrived", 12, "Wolves"]);
});

test("on the way, the known hexes don't show whether the secret navigation check failed", () => {
  const map = { grid: { familiar: ["...", "...", "...", ".y."] } };
  const known = (faces) => journey({ from: "0204", to: "0201", map, halt: true }, faces).details.known;
  expect(known([6, 6, 20, 1])).toEqual(["0204", "0203"]);
  expect(known([6, 6, 1, 3, 1])).toEqual(["0204", "0203"]);
});

test("on arrival, the known hexes run to the first wrong turn and end with the goal", () => {
  const known = (faces) => journey({ danger: "safe", from: "0305", to: "0303" }, faces).details.known;
  expect(known([20, 20])).toEqual(["0305", "0304", "0303"]);
  expect(known([20, 1, 2, 20])).toEqual(["0305", "0304", "0303"]);
});

test("walkers can't leave the map to go round water that cuts it in two, but can cross a gap in it", () => {
  const across = { ...TAME, from: "0101", to: "0103" };
  const cut = { ...across, map: { grid: { land: ["pp", "ll", "pp"] } } };
  expect(refusalOf(() => journey(cut)).detail).toBe("There is no way to 0103 by land.");
  expect(journey(cut, [], { houseRules: { routesLeaveMap: true } }).outcome).toBe("arrived");
  const gap = { grid: { land: ["pl", "..", "pp"], terrain: ["..", "--", ".."] } };
  expect(journey({ ...across, map: gap }).outcome).toBe("arrived");
});

test("a party that is lost off the edge can give up and set out from its last hex on the map", () => {
  const map = { columns: 1, rows: 4 };
  const { details } = journey({ from: "0104", to: "0101", map, halt: true }, [6, 1, 6, 1]);
  expect([details.path.at(-1), details.lastHex]).toEqual(["0003", "0104"]);
  expect(journey({ ...TAME, from: details.lastHex, to: "0103", map }).outcome).toBe("arrived");
});
