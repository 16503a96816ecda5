import { describe, expect, test } from "vitest";
import { play } from "../../../../src/engine/run/run.ts";
import { odds, resolve } from "../../../../src/index.ts";
import { requestFor } from "../../../../src/rules/index.ts";
import { refusalOf } from "../../../support/rules.ts";

const character = { name: "Mira", stats: { int: 14 }, rations: 2 };
const act = (id, options, faces, more = {}) => resolve("shadowdark", id, { character, options, faces, ...more });
const played = (id, options, faces, today) => {
  const order = requestFor("shadowdark", id, { character, options, faces });
  return play({ ...order, today }, order.diceInput);
};
const quiet = (checks) => Array(checks).fill(6);

test("navigate is one secret INT check at DC 12", () => {
  expect(act("navigate", {}, [10])).toMatchObject({ outcome: "success", rolls: [{ dc: 12, secret: true }] });
  expect(act("navigate", {}, [9]).outcome).toBe("failure");
});

test("forage finds one ration on INT 12, once in a campaign's day", () => {
  expect([9, 10].map((face) => act("forage", {}, [face]).character.rations)).toEqual([2, 3]);
  const { today } = played("forage", {}, [2], [{}]);
  expect(played("forage", {}, [20], today).code).toBe("once-a-day");
});

test("the light has 1d6 × 10 minutes left", () => {
  expect([1, 6].map((face) => act("light", {}, [face]).details.minutes)).toEqual([10, 60]);
  expect(odds("shadowdark", "light", { character })).toMatchObject({ exact: true, expected: { minutes: 35 } });
});

test.each([
  ["navigate", {}, [20], [1]],
  ["encounters", { hours: 6 }, [1, 1], [6, 6]],
  ["time-passes", { minutes: 5 }, [1], [6]],
  ["time-passes", { days: 1 }, Array(8).fill(1), quiet(8)],
])("players are told the same of %s whatever the dice", (id, options, some, others) => {
  expect(played(id, options, some).veiled()).toMatchObject({ outcome: "secret" });
  expect(played(id, options, some).veiled()).toEqual(played(id, options, others).veiled());
});

describe("encounters", () => {
  test.each([
    [2, "unsafe", 0],
    [3, "unsafe", 1],
    [8, "risky", 4],
    [8, "deadly", 8],
    [8, "safe", 0],
  ])("%i hours in %s land take %i checks", (hours, danger, checks) => {
    expect(act("encounters", { hours, danger }, quiet(checks)).outcome).toBe("quiet");
  });

  test("only a 1 is an encounter", () => {
    expect(act("encounters", { hours: 6 }, [2, 1])).toMatchObject({
      outcome: "encounter",
      details: { encounters: [{ hour: 6 }] },
    });
  });

  test.each([
    [1, 20, "1d20", [20]],
    [3, 18, "3d6", [6, 6, 6]],
    [0, 9, "1d10-1", [10]],
  ])("a table from %i to %i is rolled with %s", (min, max, notation, faces) => {
    const difficult = [
      { min, max: max - 1, text: "Rain" },
      { min: max, text: "A troll" },
    ];
    const more = { houseRules: { encounterTables: { difficult } } };
    const { rolls, story } = act("encounters", { hours: 3, terrain: "difficult" }, [1, ...faces], more);
    expect(rolls[1].notation).toBe(notation);
    expect(story).toEqual(["An encounter at hour 3: A troll."]);
  });

  test("a table that could not be rolled is refused on entry", () => {
    const houseRules = { encounterTables: { normal: [{ min: 1, max: 1e9, text: "All" }] } };
    expect(refusalOf(() => act("light", {}, [1], { houseRules })).field).toBe("houseRules.encounterTables.normal");
  });

  test("a day's odds are exact", () => {
    const { exact, outcomes } = odds("shadowdark", "encounters", {
      character,
      options: { hours: 8, danger: "deadly" },
    });
    expect(exact).toBe(true);
    expect(outcomes.quiet).toBeCloseTo((5 / 6) ** 8, 9);
  });

  test("repeat stops short of 1,600 rolls", () => {
    expect(act("encounters", { hours: 500, danger: "deadly" }, undefined, { repeat: 400 }).repeats).toBe(3);
  });
});

describe("time-passes", () => {
  test("minutes are one check, with an encounter on 1–3, and none where it is safe", () => {
    expect([3, 4].map((face) => act("time-passes", { minutes: 20 }, [face]).outcome)).toEqual(["encounter", "quiet"]);
    expect(act("time-passes", { minutes: 20, danger: "safe" }, []).time).toEqual({ minutes: 20 });
  });

  test("longer spans follow the cadence, and each full day takes its food", () => {
    expect(act("time-passes", { hours: 23 }, quiet(7)).character.rations).toBe(2);
    expect(act("time-passes", { hours: 24 }, quiet(8)).character.rations).toBe(1);
    expect(act("time-passes", { days: 2, danger: "risky" }, quiet(24))).toMatchObject({
      character: { rations: 0 },
      time: { days: 2 },
    });
  });

  test("two rations and CON 10 last until the fifteenth day", () => {
    const wait = (days) => act("time-passes", { days, danger: "safe" }, []);
    expect(wait(14)).toMatchObject({ outcome: "quiet", character: { conDamage: 9 } });
    expect(wait(15)).toMatchObject({ outcome: "dead", character: { conditions: ["dead"] } });
    expect(wait(60).character).toEqual(wait(15).character);
  });

  test("house rules change the odds of minutes, the hours of a day, and its food", () => {
    const houseRules = { minutesEncounterOn: 4, passingDayHours: 8, passingDaysEat: false };
    expect(act("time-passes", { minutes: 1 }, [4], { houseRules }).outcome).toBe("encounter");
    expect(act("time-passes", { days: 1 }, quiet(2), { houseRules }).character.rations).toBe(2);
  });

  test("it takes exactly one span", () => {
    for (const options of [{}, { hours: 1, days: 1 }]) {
      expect(refusalOf(() => act("time-passes", options, [])).code).toBe("one-span");
    }
  });
});
