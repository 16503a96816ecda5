import { describe, expect, test } from "vitest";
import { odds, resolve } from "../../../../src/index.ts";
import { refusalOf } from "../../../support/rules.ts";
import { journey, mira, TAME } from "../../../support/travel.ts";

const labels = ({ rolls }) => rolls.map(({ label }) => label);
const quiet = (checks) => Array(checks).fill(6);

describe("time", () => {
  test.each([
    ["walking", "normal", 4],
    ["mounted", "normal", 2],
    ["sailing", "normal", 1],
    ["walking", "difficult", 8],
    ["mounted", "difficult", 4],
    ["sailing", "difficult", 2],
    ["walking", "arduous", 8],
    ["mounted", "arduous", 8],
    ["sailing", "arduous", 8],
  ])("%s over %s terrain takes %i hours for a hex of 6 miles", (method, terrain, hours) => {
    expect(journey({ ...TAME, hexes: 1, method, terrain }).details).toMatchObject({ hours, miles: 6, days: 1 });
  });

  test("a day has 8 hours, and the ninth falls on the next", () => {
    expect(journey({ ...TAME, hexes: 8, method: "sailing" }).time).toEqual({ days: 1 });
    expect(journey({ ...TAME, hexes: 9, method: "sailing" }).time).toEqual({ days: 2 });
  });

  test("part of a hex carries over to the next day", () => {
    const map = { hexes: { "0104": { terrain: "difficult" } }, columns: 1, rows: 5 };
    const { camps, path } = journey({ ...TAME, from: "0105", to: "0102", map }).details.chart.trail;
    expect([camps[0], path]).toEqual([{ day: 1, hex: "0104" }, ["0105", "0104", "0103", "0102"]]);
  });

  test("the defaults are walking through normal, unsafe, strange land", () => {
    const result = journey({ hexes: 1 }, [2, 12]);
    expect(result).toMatchObject({ outcome: "arrived", details: { hours: 4 } });
    expect(labels(result)).toEqual(["Encounter", "Navigation"]);
    expect(result.details.resume).toBeUndefined();
  });

  test("a journey is still travelling after 60 days, and goes on from there", () => {
    expect(journey({ ...TAME, hexes: 120 })).toMatchObject({ outcome: "arrived", details: { days: 60 } });
    const first = journey({ ...TAME, hexes: 121 });
    expect(first).toMatchObject({ outcome: "travelling", details: { days: 60, miles: 720 } });
    expect(journey({ resume: first.details.resume })).toMatchObject({
      outcome: "arrived",
      time: { days: 1 },
      details: { days: 61, hours: 484, miles: 726, path: ["50,-10", "50,-11"] },
    });
  });

  test("repeat does not run a journey twice", () => {
    expect(journey({ ...TAME, hexes: 2 }, [], { repeat: 400 }).repeats).toBe(1);
  });
});

describe("pushing on", () => {
  const sail = { ...TAME, hexes: 11, method: "sailing", push: 3 };
  const party = [mira, { name: "Tor", stats: { con: 14 }, conDamage: 2 }];

  test("each hour is a CON check for everyone, at DC 9 and 3 more each hour", () => {
    const { rolls, details } = journey(sail, [9, 8, 12, 11, 15, 14], { party });
    expect(rolls.map(({ by, dc, total }) => `${by} ${total}/${dc}`)).toEqual([
      "Mira 9/9",
      "Tor 9/9",
      "Mira 12/12",
      "Tor 12/12",
      "Mira 15/15",
      "Tor 15/15",
    ]);
    expect(details).toMatchObject({ days: 1, hours: 11 });
  });

  test("one failure ends the day", () => {
    const { story, details } = journey(sail, [8, 20], { party });
    expect(story[0]).toMatch(/^Day 1: .*Mira can go no further\./);
    expect(details.days).toBe(2);
  });

  test("nobody pushes once the goal is reached", () => {
    expect(journey({ ...sail, hexes: 8 }).rolls).toEqual([]);
  });
});

describe("encounters", () => {
  const known = { familiar: true, hexes: 3 };

  test.each([
    ["safe", 0],
    ["unsafe", 4],
    ["risky", 6],
    ["deadly", 12],
  ])("twelve hours in %s land take %i checks, and camp none", (danger, checks) => {
    expect(journey({ ...known, danger }, quiet(checks)).rolls).toHaveLength(checks);
  });

  test("a 1 is an encounter, and hours toward a check carry across hexes and days", () => {
    expect(journey(known, [2, 1, 1, 2]).details.encounters).toEqual([
      { day: 1, hour: 6, hex: "5050" },
      { day: 2, hour: 1, hex: "5049" },
    ]);
  });

  test("halt stops at the encounter, and resume alone goes on from that hour", () => {
    const first = journey({ ...known, halt: true }, [2, 1]);
    expect(first).toMatchObject({ outcome: "encounter", time: { days: 0 }, character: { rations: 99 } });
    expect(first.details).toMatchObject({ hours: 6, days: 1, miles: 6 });
    const rest = journey({ resume: first.details.resume }, [2, 2]);
    expect(rest).toMatchObject({ outcome: "arrived", character: { rations: 97 }, details: { hours: 12, days: 2 } });
  });

  test("the GM's table for the terrain says what is met, and may hold an importer's columns", () => {
    const rows = [
      { min: 2, max: 6, text: "Wolves", xp: 1 },
      { min: 7, max: 12, text: "A pedlar." },
    ];
    const houseRules = { encounterTables: { normal: rows } };
    const result = journey({ ...known, halt: true }, [1, 3, 4], { houseRules });
    expect(result.rolls[1]).toMatchObject({ notation: "2d6", secret: true });
    expect(result.summary).toMatch(/at hour 3.*: A pedlar\. /);
    expect(journey({ ...known, terrain: "arduous", halt: true }, [1], { houseRules }).rolls).toHaveLength(1);
  });
});

describe("navigation", () => {
  const strange = { danger: "safe", from: "0305", to: "0304" };

  test("INT 12 keeps the way, in secret", () => {
    const { rolls, details } = journey(strange, [12]);
    expect(rolls).toMatchObject([{ dc: 12, success: true, secret: true }]);
    expect(details.path).toEqual(["0305", "0304"]);
  });

  test.each([
    [1, [], ["0304"]],
    [2, [20], ["0404", "0304"]],
    [3, [20, 20], ["0405", "0404", "0304"]],
    [4, [20, 20], ["0306", "0305", "0304"]],
    [5, [20, 20], ["0205", "0204", "0304"]],
    [6, [20], ["0204", "0304"]],
  ])("on a failure a %i is counted clockwise from north, and the party heads on from there", (face, more, path) => {
    expect(journey(strange, [11, face, ...more]).details.path).toEqual(["0305", ...path]);
  });

  test("the navigator is the best at INT, unless one is named", () => {
    const party = [mira, { name: "Zoë", stats: { int: 16 } }];
    expect(journey(strange, [9], { party }).rolls[0]).toMatchObject({ by: "Zoë", total: 12 });
    expect(journey({ ...strange, navigator: "MIRA" }, [12], { party }).rolls[0].by).toBe("Mira");
    expect(refusalOf(() => journey({ ...strange, navigator: "Zed" }, [], { party })).field).toBe("options.navigator");
  });

  test("a luck token rerolls the first failure only", () => {
    const result = journey({ ...strange, to: "0303", luck: true }, [2, 12, 2, 1], { party: [{ ...mira, luck: true }] });
    expect(labels(result)).toEqual(["Navigation", "Navigation (luck)", "Navigation", "Direction"]);
    expect(result.party[0].luck).toBe(false);
  });
});

describe("food", () => {
  const days = (count, party, more = {}, faces = []) =>
    journey({ ...TAME, hexes: count * 2, ...more }, faces, { party });
  const [ann, bob] = [{ name: "Ann" }, { name: "Bob" }];

  test("each day takes a ration, the last included", () => {
    expect(journey({ ...TAME, hexes: 3 }).character.rations).toBe(97);
  });

  test("an empty pack is filled from a companion's, after its owner has eaten", () => {
    expect(days(2, [ann, { ...bob, rations: 3 }]).party).toMatchObject([
      { rations: 0, daysWithoutFood: 1 },
      { rations: 0, daysWithoutFood: 0 },
    ]);
  });

  test("two halves make a meal, and one does not", () => {
    const half = { rations: 0.5 };
    expect(days(1, [{ ...ann, ...half }]).party).toMatchObject([{ rations: 0.5, daysWithoutFood: 1 }]);
    expect(
      days(1, [
        { ...ann, ...half },
        { ...bob, ...half },
      ]).party,
    ).toMatchObject([
      { rations: 0, daysWithoutFood: 0 },
      { rations: 0, daysWithoutFood: 1 },
    ]);
  });

  test("three days without food do no harm, and each later one costs 1 CON", () => {
    expect([3, 4, 5].map((count) => days(count, [ann]).party[0].conDamage)).toEqual([0, 1, 2]);
  });

  test("CON 0 is death, which stops the party; the living can go on", () => {
    const result = days(9, [{ ...ann, stats: { con: 2 } }, bob]);
    expect(result).toMatchObject({ outcome: "dead", details: { days: 5 } });
    expect(result.party.map(({ conditions }) => conditions)).toEqual([["dead"], []]);
    const { resume } = result.details;
    expect(refusalOf(() => journey({ resume }, [], { party: result.party })).code).toBe("dead");
    expect(journey({ resume }, [], { party: [result.party[1]] }).details.days).toBe(9);
  });

  test("a meal ends the count, and restores HP and CON", () => {
    const weak = { ...ann, hp: { current: 1, max: 9 }, conDamage: 2, daysWithoutFood: 5 };
    expect(days(1, [{ ...weak, rations: 1 }]).party).toMatchObject([
      { hp: { current: 9 }, conDamage: 0, daysWithoutFood: 0 },
    ]);
    expect(days(1, [weak]).party).toMatchObject([{ hp: { current: 1 }, conDamage: 3 }]);
  });

  test("foraging is one INT check each a day, and 12 finds a ration for that evening", () => {
    expect(days(1, [ann, bob], { forage: true }, [11, 12]).party).toMatchObject([
      { daysWithoutFood: 1 },
      { daysWithoutFood: 0, rations: 0 },
    ]);
  });
});

describe("house rules", () => {
  const ruled = (houseRules, options, faces) => journey({ ...TAME, hexes: 3, ...options }, faces, { houseRules });

  test("change the pace and the food", () => {
    expect(ruled({ journeyMostDays: 1 }).outcome).toBe("travelling");
    expect(ruled({ eatOnLastDay: false }).character.rations).toBe(98);
    expect(ruled({ pushDc: 5, pushDcStep: 1 }, { push: 2 }, [5, 6]).rolls.map(({ dc }) => dc)).toEqual([5, 6]);
    expect(ruled({ forageDc: 3 }, { forage: true }, [3, 3]).character.rations).toBe(99);
  });

  test("change the encounter checks", () => {
    expect(
      ruled({ safeCheckHours: 12, encounterDie: "1d12", encounterOn: 7 }, {}, [7]).details.encounters,
    ).toHaveLength(1);
    expect(ruled({ checkHoursCarry: false }, { danger: "unsafe" }, quiet(3)).rolls).toHaveLength(3);
    expect(ruled({ campChecks: 2 }, { danger: "unsafe" }, quiet(6)).rolls).toHaveLength(6);
  });

  test("change getting lost, and the grid", () => {
    const lost = { hexes: 1, familiar: false };
    const result = ruled({ lostMayGoRight: false, navigationDc: 5, secretTravelRolls: false }, lost, [4, 1, 5]);
    expect(result.details.path).toEqual(["5050", "5150", "5049"]);
    expect(result.rolls.some(({ secret }) => secret)).toBe(false);
    expect(ruled({ lowerColumns: "odd" }, { hexes: undefined, from: "0101", to: "0202" }).details.miles).toBe(6);
  });
});

describe("odds", () => {
  const week = (familiar) => odds("shadowdark", "journey", { character: mira, options: { hexes: 7, familiar } });

  test("seven familiar hexes take exactly four days and rations", () => {
    expect(week(true)).toMatchObject({ exact: true, outcomes: { arrived: 1 }, expected: { days: 4, rations: 4 } });
  });

  test("seven strange hexes take about ten days at INT +0", () => {
    const { exact, samples, expected } = week(false);
    expect(exact).toBe(false);
    expect(samples).toBeGreaterThanOrEqual(100);
    expect(Math.round(expected.days)).toBe(10);
  });

  test("they are for the whole trip, even if it would halt at an encounter", () => {
    const options = { hexes: 3, familiar: true, halt: true };
    const { outcomes, expected } = odds("shadowdark", "journey", { character: { ...mira, rations: 1 }, options });
    expect([outcomes, expected.days, expected.rations, expected.chanceOfRunningOut]).toEqual([{ arrived: 1 }, 2, 2, 1]);
  });
});

test("a journey pauses at the end of the day on which it makes its 1,600th roll, and goes on from there", () => {
  // 8 checks on the way and 16 in camp make 24 rolls a day, so the 1,600th falls on day 67.
  const houseRules = { journeyMostDays: 120, campChecks: 16 };
  const request = { character: { name: "Mira", rations: 500 }, houseRules, seed: "oak" };
  const first = resolve("shadowdark", "journey", {
    ...request,
    options: { hexes: 200, familiar: true, danger: "deadly" },
  });
  expect([first.outcome, first.details.days, first.rolls.length]).toEqual(["travelling", 67, 67 * 24]);
  const rest = resolve("shadowdark", "journey", { ...request, options: { resume: first.details.resume } });
  expect([rest.outcome, rest.details.days, rest.details.hours]).toEqual(["arrived", 100, 800]);
});
