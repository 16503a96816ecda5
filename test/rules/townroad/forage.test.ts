import { expect, test } from "vitest";
import { doing, house } from "./support.ts";

const forage = doing("forage");

test("foraging finds nothing, half a ration, one or two", () => {
  expect([7, 8, 12, 19].map((die) => forage({ terrain: "lush" }, [die]).character.rations)).toEqual([0, 0.5, 1, 2]);
  expect(forage.odds().expected.rations).toBeCloseTo(0.2 * 0.5 + 0.35 + 0.1 * 2);
});

test("terrain sets the level at 1, 4, 8 or 14, unless a difficulty is given", () => {
  const dcs = (options, more = {}) => /DCs ([\d/]+)/.exec(forage(options, [1], { level: 20 }, more).summary)[1];
  const terrains = ["lush", "ordinary", "sparse", "barren"];
  expect(terrains.map((terrain) => dcs({ terrain }))).toEqual(["8/12/19", "9/14/21", "11/16/24", "15/21/29"]);
  expect(dcs({ terrain: "barren", difficulty: 1 })).toBe("8/12/19");
  expect(dcs({ terrain: "lush" }, house({ forageLevels: { lush: 10, ordinary: 1, sparse: 1, barren: 1 } }))).toBe(
    "13/18/26",
  );
});
