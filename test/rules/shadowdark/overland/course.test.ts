import { expect, test } from "vitest";
import { refusalOf } from "../../../support/rules.ts";
import { journey, TAME } from "../../../support/travel.ts";

const refusal = (options) => refusalOf(() => journey(options));
const ends = { ...TAME, from: "0203", to: "0201" };

test("the quickest route goes round an arduous hex when mounted, and through it on foot", () => {
  const map = { hexes: { "0202": { terrain: "arduous" } } };
  expect(journey({ ...ends, map, method: "mounted" }).details).toMatchObject({
    path: ["0203", "0303", "0302", "0201"],
    hours: 6,
  });
  expect(journey({ ...ends, map }).details).toMatchObject({ path: ["0203", "0202", "0201"], hours: 12 });
});

test("a grid says the same as a list of hexes", () => {
  const hexes = { "0203": { terrain: "difficult", danger: "deadly", familiar: false } };
  const grid = { terrain: ["...", "...", ".D."], danger: ["", "", ".d"], familiar: ["", "", ".n"] };
  const faces = [...Array(8).fill(6), 12];
  expect(journey({ ...ends, map: { grid } }, faces)).toEqual(
    journey({ ...ends, map: { columns: 3, rows: 3, hexes } }, faces),
  );
});

test("a route keeps to a map that has an edge, though a lost party can leave it and come back", () => {
  const map = { grid: { terrain: ["a", "a", "a", "a"] } };
  const options = { danger: "safe", from: "0104", to: "0101", method: "sailing", map };
  expect(journey(options, [20, 20, 20]).details.hours).toBe(24);
  expect(journey(options, [1, 6, 20, 20, 20]).details.path).toEqual(["0104", "0003", "0103", "0102", "0101"]);
});

test("hexes may be named as people type them", () => {
  for (const from of ["0203", "203", 203, "02.03", "2,3", " 2, 3 ", "002003"]) {
    expect(journey({ ...ends, from }).details.path[0]).toBe("0203");
  }
});

test("a count of hexes leads due north, whatever map comes with it", () => {
  const { details, summary } = journey({ ...TAME, hexes: 2, map: { columns: 3, rows: 3 } });
  expect(details.path).toEqual(["5051", "5050", "5049"]);
  expect(summary).toContain("does not use the map");
});

test("a count of hexes may start from a named one, but only arriving at a named goal gives a place", () => {
  const { details } = journey({ ...TAME, from: "0305", hexes: 1 });
  expect([details.path, details.at]).toEqual([["0305", "0304"], undefined]);
  expect(journey(ends).details.at).toBe("0201");
});

test.each([
  [{}, "no-goal", "options.hexes"],
  [{ from: "0101" }, "no-goal", "options.to"],
  [{ to: "0101" }, "no-start", "options.from"],
  [{ hexes: 2, to: "0101" }, "two-goals", "options.hexes"],
  [{ from: "0101", to: "1,1" }, "already-there", "options.to"],
  [{ from: "Nowhere", to: "0101" }, "unknown-place", "options.from"],
  [{ from: "0101", to: "900,900" }, "off-the-map", "options.to"],
  [{ ...ends, map: { columns: 2, rows: 2 } }, "off-the-map", "options.from"],
  [{ ...ends, map: { columns: 2 } }, "bad-map", "options.map"],
  [{ ...ends, map: { corner: "9901", columns: 200, rows: 2 } }, "bad-map", "options.map"],
  [{ ...ends, map: { columns: 2, grid: { terrain: ["nnn"] } } }, "bad-map", "options.map.grid.terrain"],
  [{ ...ends, map: { grid: { terrain: ["nx"] } } }, "invalid-value", "options.map.grid.terrain.0"],
  [{ ...ends, map: { hexes: { constructor: {} } } }, "bad-map", "options.map.hexes.constructor"],
  [{ ...ends, map: { hexes: { "0101": {}, "1,1": {} } } }, "bad-map", "options.map.hexes.1,1"],
  [{ ...ends, map: { hexes: { "0101": { terain: "normal" } } } }, "unknown-key", "options.map.hexes.0101.terain"],
])("%j is refused as %s", (options, code, field) => {
  expect(refusal(options)).toMatchObject({ code, field });
});

const map = { columns: 4, rows: 4 };
const first = { from: "0104", to: "0101", map, familiar: true, halt: true };
const { resume } = journey(first, [6, 1]).details;

test("a resumed journey may repeat its first options, or change its pace or goal", () => {
  expect(journey({ ...first, resume }, [6, 6]).details.hours).toBe(12);
  expect(journey({ resume, map, method: "sailing" }).details.hours).toBe(7);
  expect(journey({ resume, map, to: "0104" }).details.path).toEqual(["0104", "0103", "0104"]);
});

test("another journey cannot start over an unfinished one, except afresh", () => {
  const { code, detail } = refusal({ resume, map, from: "0404", to: "0401" });
  expect(code).toBe("journey-under-way");
  expect(detail).not.toContain("0103");
  expect(journey({ ...TAME, resume, afresh: true, hexes: 1 }).details.hours).toBe(4);
});

test("a journey on a map cannot be resumed without it", () => {
  expect(refusal({ resume }).code).toBe("map-needed");
});

test.each([
  { version: 2 },
  { steps: "17" },
  { steps: "1.." },
  { moves: 0 },
  { hour: 25 },
  { crossed: -1 },
  { start: "4000,4000" },
  { to: "0909" },
  { encounters: [{ day: 1, hour: 1, step: 2 }] },
  { way: { push: 1e6 } },
])("a resume altered with %j is refused", (change) => {
  expect(refusal({ map, resume: { ...resume, ...change } }).field).toMatch(/^options\.(resume|to)/);
});
