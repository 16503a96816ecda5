import fc from "fast-check";
import { expect, test } from "vitest";
import { hexOf } from "../../../../src/engine/hex/hex.ts";
import { destinationsFrom } from "../../../../src/rules/shadowdark/overland/destinations.ts";
import { journey, TAME } from "../../../support/travel.ts";

const named = (labels) => Object.fromEntries(Object.entries(labels).map(([hex, label]) => [hex, { label }]));
const column = (lands, labels) => ({ grid: { land: [...lands] }, hexes: named(labels) });
const daysFrom = (start, map, outset) =>
  destinationsFrom(hexOf(start), map, outset).map(({ name, days }) => [name, days]);

test("Places come nearest first by the hours of the way, and not by their distance.", () => {
  // North: 4 hours of plains and 8 of mountains. South: three hexes of plains at 2 hours each when mounted.
  const map = column("pmpppp", { "0101": "Crag", "0103": "Home", "0106": "Ford" });
  expect(daysFrom("0103", map, { method: "mounted" })).toEqual([
    ["Ford", 1],
    ["Crag", 2],
  ]);
});

test("A place across water comes last and has no days, and namesakes are told apart by their hexes.", () => {
  const map = column("plpppp", { "0101": "Isle", "0104": "Well", "0106": "Well" });
  expect(daysFrom("0103", map)).toEqual([
    ["Well (0104)", 1],
    ["Well (0106)", 2],
    ["Isle", undefined],
  ]);
});

test("A gap counts as ordinary land for players, and for the GM only if there is no other way.", () => {
  const map = { grid: { terrain: ["na", "-a", "-a", "-a", "na"] }, hexes: named({ "0105": "Keep" }) };
  // 4 hours in 0101, and 8 in each of 0201 to 0204.
  expect(daysFrom("0101", map)).toEqual([["Keep", 5]]);
  expect(daysFrom("0101", { ...map, grid: { terrain: [..."n---n"] } })).toEqual([["Keep", 2]]);
  expect(daysFrom("0101", map, { isPartial: true })).toEqual([["Keep", 2]]);
});

test("The days are those of the journey itself, when nobody gets lost.", () => {
  const line = fc.string({ unit: fc.constantFrom(..."pfhm"), minLength: 5, maxLength: 5 });
  const lands = fc.array(line, { minLength: 5, maxLength: 5 });
  const agrees = (land, method) => {
    const map = { grid: { land, road: ["", "yyy"] }, hexes: named({ "0504": "Keep" }) };
    const { days } = journey({ ...TAME, map, method, from: "0101", to: "Keep" }).details;
    expect(daysFrom("0101", map, { method })).toEqual([["Keep", days]]);
  };
  fc.assert(fc.property(lands, fc.constantFrom("walking", "mounted"), agrees), { seed: 1, numRuns: 30 });
});

test.each([
  ["The Tower", "0102"],
  ["tower", "0103"],
  ["the Mill", "0104"],
])("An exact name beats a near one: %s is %s.", (to, at) => {
  const map = column("pppp", { "0102": "The Tower", "0103": "Tower", "0104": "Mill" });
  expect(journey({ ...TAME, map, from: "0101", to }).details.at).toBe(at);
});

test("A place's notes are told without the brackets of wiki links.", () => {
  const map = { hexes: { "0102": { notes: "The road to [[BURNTFORT]] and [[0304|the ford]]." } } };
  const [{ text }] = journey({ ...TAME, map, from: "0101", to: "0102" }).details.notes;
  expect(text).toBe("The road to BURNTFORT and the ford.");
});
