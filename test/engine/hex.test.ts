import { expect, test } from "vitest";
import { withoutSecrets } from "../../src/engine/hex/compact.ts";
import { hexAt, hexName, hexOf, neighbour, neighbours, readHex } from "../../src/engine/hex/hex.ts";

const around = (name, lower = "even") => neighbours(hexOf(name), { orientation: "flat", shifted: lower }).map(hexName);

test("neighbours run clockwise from north, with even columns half a hex lower", () => {
  expect(around("0305")).toEqual(["0304", "0404", "0405", "0306", "0205", "0204"]);
  expect(around("0405")).toEqual(["0404", "0505", "0506", "0406", "0306", "0305"]);
  expect(around("0305", "odd")).toEqual(["0304", "0405", "0406", "0306", "0206", "0205"]);
});

test("hexes off the printed sheet have names too", () => {
  expect(around("0000")).toEqual(["0,-1", "0100", "0101", "0001", "-1,1", "-1,0"]);
  expect(around("9999")).toEqual(["9998", "100,98", "100,99", "99,100", "9899", "9898"]);
});

test("all six moves are reversible and every name reads back, in any column and past any edge", () => {
  const edges = [-101, -2, -1, 0, 1, 2, 99, 100, 101];
  for (const hex of edges.flatMap((column) => edges.map((row) => hexAt(column, row)))) {
    expect(readHex(hexName(hex))).toBe(hex);
    for (const lower of ["flat", "pointy"].flatMap((orientation) =>
      ["even", "odd"].map((shifted) => ({ orientation, shifted })),
    )) {
      expect(new Set([hex, ...neighbours(hex, lower)]).size).toBe(7);
      const back = neighbours(hex, lower).map((there, direction) => neighbour(there, (direction + 3) % 6, lower));
      expect(back).toEqual(Array(6).fill(hex));
    }
  }
});

test("what could be several hexes, or none, is not read", () => {
  for (const name of ["", "35", "12345", "A", "3,", "9999,1", "1e3,1"]) expect(readHex(name)).toBeUndefined();
});

test("a map without its secrets does not show which hexes and lands have any", () => {
  const encounters = [{ min: 1, text: "Wolves" }];
  const open = { grid: { land: ["ff"] }, hexes: { "0101": { label: "Fallow" }, "0909": {} }, lands: { ash: {} } };
  const whole = {
    grid: open.grid,
    hexes: { "0101": { label: "Fallow", notes: "A spy" }, "0201": { stop: true }, "0909": { encounters } },
    lands: { ash: { encounters }, forest: { encounters } },
  };
  expect(withoutSecrets(whole)).toEqual(open);
});
