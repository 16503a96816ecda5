import fc from "fast-check";
import { expect, test } from "vitest";
import { hexAt, neighbours } from "../../../../src/engine/hex/hex.ts";
import { RefusalError, resolve } from "../../../../src/index.ts";
import { refusalOf } from "../../../support/rules.ts";
import { journey, mira, nameOf, placeOf, TAME } from "../../../support/travel.ts";

const SOUTH = { from: "0101", to: "0103" };
const column = (letters, more = {}) => ({ grid: { land: [...letters], ...more } });
const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 14, numRuns: 150 });
const lines = (letters) => {
  const line = fc.string({ unit: fc.constantFrom(...letters), minLength: 6, maxLength: 6 });
  return fc.array(line, { minLength: 6, maxLength: 6 });
};
const layout = fc.record({ orientation: fc.constantFrom("flat", "pointy"), shifted: fc.constantFrom("even", "odd") });
const anyHex = fc
  .tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 6 }))
  .map((place) => nameOf(...place));
const ends = fc.record({ from: anyHex, to: anyHex }).filter(({ from, to }) => from !== to);

test("A land sets the pace, and a road is normal going that nobody gets lost on.", () => {
  expect(journey({ ...TAME, ...SOUTH, map: column("ppp") }).details.hours).toBe(8);
  expect(journey({ ...TAME, ...SOUTH, map: column("fff") }).details.hours).toBe(16);
  const paved = journey({ ...SOUTH, danger: "safe", map: column("fff", { road: [..."yyy"] }) });
  expect([paved.details.hours, paved.rolls]).toEqual([8, []]);
});

test("Walkers can't cross a lake, and sailors can't cross dry land.", () => {
  const island = { ...TAME, from: "0101", to: "0303", map: { grid: { land: ["ppppp", "plllp", "plplp", "plllp"] } } };
  expect(refusalOf(() => journey(island)).detail).toBe("There is no way to 0303 by land.");
  expect(journey({ ...TAME, ...SOUTH, method: "sailing", map: column("plp") }).outcome).toBe("arrived");
  const inland = { ...TAME, from: "0101", to: "0105", method: "sailing", map: column("lpppp") };
  expect(refusalOf(() => journey(inland)).status).toBe(422);
});

test("An encounter is rolled on the hex's table, else the land's, else the terrain's.", () => {
  const table = (text) => [{ min: 1, max: 2, text }];
  const met = (map) => {
    const houseRules = { encounterTables: { difficult: table("Boars") } };
    return journey({ ...SOUTH, familiar: true, halt: true, map: { ...column("fff"), ...map } }, [1, 1], { houseRules })
      .summary;
  };
  const lands = { forest: { encounters: table("Wolves") } };
  expect(met({})).toContain("Boars");
  expect(met({ lands })).toContain("Wolves");
  expect(met({ lands, hexes: { "0101": { encounters: table("A witch") } } })).toContain("A witch");
});

test("A journey goes between places by name, stops at a marked one with its notes, and tells of the land.", () => {
  const hexes = {
    "0101": { label: "Fallow" },
    "0102": { label: "Witch's Hut", stop: true, notes: "She is out." },
    "0104": { label: "Black Keep" },
  };
  const options = { ...TAME, from: "fallow", to: "the black keep", map: { ...column("ffpp"), hexes } };
  const stopped = journey({ ...options, halt: true });
  expect(stopped.details.path.at(-1)).toBe("0102");
  expect(stopped.details.notes).toMatchObject([{ text: "She is out." }]);
  expect(stopped.story[0]).toMatch(/^Day 1: through the forest to (the )?Witch's Hut/);
  expect(journey(options).summary).toContain("reaches Black Keep");
});

test("In every layout a hex has six different neighbours, and is a neighbour of each.", () => {
  const coordinate = fc.integer({ min: -30, max: 200 });
  holds(fc.tuple(layout, coordinate, coordinate), ([lie, across, down]) => {
    const hex = hexAt(across, down);
    const around = neighbours(hex, lie);
    expect(new Set(around).size).toBe(6);
    for (const [direction, other] of around.entries()) {
      expect(neighbours(other, lie)[(direction + 3) % 6]).toBe(hex);
      expect(neighbours(other, lie)).toContain(around[(direction + 1) % 6]);
    }
  });
});

test("Nobody walks or rides on water, however lost.", () => {
  let wrongTurns = 0;
  holds(
    fc.tuple(lines("ppfls"), layout, ends, fc.constantFrom("walking", "mounted"), fc.string()),
    ([land, lie, course, method, seed]) => {
      const options = { ...course, method, bonus: -8, map: { ...lie, grid: { land } } };
      try {
        const { details } = resolve("shadowdark", "journey", { character: mira, options, seed });
        const letters = details.path
          .slice(1)
          .map(placeOf)
          .map(([across, down]) => land[down - 1]?.[across - 1]);
        expect(letters.join("")).not.toMatch(/[ls]/);
        wrongTurns += details.chart.trail.wrongTurns.length;
      } catch (error) {
        if (!(error instanceof RefusalError)) throw error;
      }
    },
  );
  expect(wrongTurns).toBeGreaterThan(100);
});

test("Laying roads never makes a journey slower.", () => {
  holds(
    fc.tuple(lines("pfhm"), lines("y."), layout, ends, fc.constantFrom("walking", "mounted")),
    ([land, road, lie, course, method]) => {
      const hours = (grid) => journey({ ...TAME, ...course, method, map: { ...lie, grid } }).details.hours;
      expect(hours({ land, road })).toBeLessThanOrEqual(hours({ land }));
    },
  );
});
