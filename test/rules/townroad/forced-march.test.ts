import { expect, test } from "vitest";
import { ann, doing, house } from "./support.ts";

const march = doing("forced-march", { miles: 25 }, { rations: 2, surges: { current: 3, max: 5 } });

test("a forced march goes half as far again, and everyone checks Endurance in party order", () => {
  const party = ["Ann", "Bo", "Cy"].map((name) => ({ name, rations: 2, surges: { current: 3 } }));
  const result = march({}, [12, 11, 7], {}, { party });
  expect(result).toMatchObject({ details: { miles: 37.5 }, time: { periods: 1 } });
  expect(result.party.map((who) => [who.rations, who.surges.current])).toEqual([
    [2, 3],
    [1, 3],
    [2, 2],
  ]);
});

test("without a ration a weak march costs a surge, and without a surge it exhausts", () => {
  expect(march({}, [8], { rations: 1 }).character).toMatchObject({ rations: 0, surges: { current: 3 } });
  expect(march({}, [8], { rations: 0.5 }).character).toMatchObject({ rations: 0.5, surges: { current: 2 } });
  expect(march({}, [7], { surges: {} }).character).toMatchObject({ rations: 2, conditions: ["exhausted"] });
  expect(march({}, [8], { rations: 0, surges: {} }).character.conditions).toEqual(["exhausted"]);
});

test("a march spends temporary surges first", () => {
  expect(march({}, [1], { surges: { current: 3, temporary: 1 } }).character.surges).toEqual({
    current: 3,
    max: 3,
    temporary: 0,
  });
});

test("the whole party marches or nobody does", () => {
  expect(march.refusal({}, {}, { party: [ann, { name: "Bo", conditions: ["arrested"] }] }).detail).toContain("Bo");
});

test("a march has exact odds, and a house rule changes its tolls", () => {
  expect(march.odds()).toMatchObject({ exact: true, expected: { surges: -0.35, rations: -0.2, exhausted: 0 } });
  const marchTolls = { failure: "exhaustion", weak: "surge", moderate: "ration", strong: "nothing" };
  expect(march({}, [12], {}, house({ marchTolls })).character.rations).toBe(1);
});
