import { expect, test } from "vitest";
import { orThrow } from "../../../src/engine/refusal.ts";
import { quote } from "../../../src/engine/run/turn.ts";
import { requestFor } from "../../../src/rules/index.ts";
import { ann, doing, gained, house } from "./support.ts";

const forage = doing("forage");
const march = doing("forced-march", { miles: 25 }, { rations: 2, surges: { current: 3, max: 5 } });
const hunker = doing("hunker-down");
const treat = doing("treat");
const transcribe = doing("transcribe");
const bo = { name: "Bo", conditions: ["Fever"] };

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

test("hunkering down brings back one missing surge, and no temporary one", () => {
  expect(hunker({}, [], { surges: { current: 1, max: 5 } }).character.surges.current).toBe(2);
  expect(hunker({}, [], { surges: { max: 5 } }).character.surges).toEqual({ current: 5, max: 5, temporary: 0 });
});

test("its advantage against weather lasts through the next period spent", () => {
  const { conditions } = hunker({}, [], {}, { repeat: 2 }).character;
  expect(conditions).toEqual(["hunkered down"]);
  const stormy = march({ weather: true }, [1, 12, 12], { conditions }, { repeat: 2 });
  expect(stormy.rolls.map(({ notation }) => notation)).toEqual(["2d20kh1", "1d20"]);
  expect(march({}, [12], { conditions }).character.conditions).toEqual([]);
  expect(march({}, [12], { conditions }, house({ conditionsLapse: false })).character.conditions).toEqual(conditions);
  const called = doing("call-contact")({ contact: "Oda" }, [1, 1], { conditions, contacts: [{ name: "Oda" }] });
  expect(called.character.conditions).toEqual(conditions);
});

test("treating adds 1, 2 or 3 toward 3, which ends the condition", () => {
  const after = (die) => treat({ patient: "bo", condition: "fever" }, [die], {}, { party: [ann, bo] });
  expect(after(7)).toMatchObject({ outcome: "failure", changes: [] });
  expect([8, 12].map((die) => after(die).party[1].projects[0].progress)).toEqual([1, 2]);
  expect(after(19)).toMatchObject({ outcome: "cured", party: [{}, { conditions: [], projects: [] }] });
});

test("several healers add to one treatment, and only the healer spends the period", () => {
  const rested = { conditions: ["rested"] };
  const [healer, patient] = treat(
    {},
    [12],
    {},
    {
      party: [
        { ...ann, ...rested },
        { ...bo, conditions: ["Fever", "rested"] },
      ],
    },
  ).party;
  expect([healer.conditions, patient.conditions]).toEqual([[], ["Fever", "rested"]]);
  expect(treat({}, [8], {}, { party: [{ name: "Cy" }, patient] }).outcome).toBe("cured");
  expect(doing("award")({ lift: ["fever"] }, [], patient).character.projects).toEqual([]);
});

test("Repair mends a device, and stays the skill of that project", () => {
  const wagon = { patient: "Wagon", condition: "broken axle" };
  const first = treat({ ...wagon, skill: "repair" }, [8], { skills: { Repair: 4, Medicine: -5 } });
  expect(first.rolls[0]).toMatchObject({ label: "Repair", total: 12 });
  expect(treat(wagon, [4], first.character)).toMatchObject({ outcome: "cured", character: { projects: [] } });
});

test("treating refuses a misspelt companion, an absent or unclear condition, and the law's conditions", () => {
  const refusal = (options, conditions) => treat.refusal(options, {}, { party: [ann, { name: "Bo", conditions }] });
  expect(refusal({ patient: "Boo" }, ["Fever"]).code).toBe("unknown-member");
  expect(refusal({ condition: "Pox" }, ["Fever"]).code).toBe("not-held");
  expect(refusal({}, ["Fever", "Pox"]).code).toBe("which-condition");
  for (const condition of ["arrested", "wanted in Fallow"])
    expect(refusal({ condition }, [condition]).code).toBe("not-held");
});

test("house rules change a treatment's progress and goal", () => {
  const rules = house({ treatGoal: 10, treatProgress: { failure: 4, weak: 5, moderate: 6, strong: 7 } });
  expect(treat({}, [1], bo, rules).details).toMatchObject({ progress: 4, goal: 10 });
});

const ward = { name: "Ward", level: 3, cost: 10 };
const gate = { name: "Gate", level: 4, cost: 20 };

test("level 5 finishes a 3rd-level ritual and two pages of the next", () => {
  const result = transcribe({ rituals: [ward, gate, { name: "Veil", level: 1, cost: 7 }] }, [], { level: 5 });
  expect(result.character).toMatchObject({ rituals: ["Ward"], projects: [{ name: "Gate", progress: 2, goal: 4 }] });
  expect([result.outcome, gained(result)]).toEqual(["progress", -3000]);
  const next = transcribe({}, [], result.character);
  expect([next.outcome, gained(next), next.character.rituals]).toEqual(["finished", -3000, ["Ward", "Gate"]]);
});

test("a ritual above the character's level goes at half pace", () => {
  const periods = (level) => transcribe({ rituals: [ward] }, [], { level }, { repeat: 20 }).repeats;
  expect([1, 2, 3].map(periods)).toEqual([6, 3, 1]);
  expect(transcribe({ rituals: [ward, { ...gate, level: 6 }] }, [], { level: 5 }).character.projects[0].progress).toBe(
    1,
  );
});

test("ink is paid once, when a ritual is begun, unless it was bought at market price", () => {
  expect(gained(transcribe({ rituals: [ward, gate] }, [], { level: 3 }))).toBe(-1000);
  expect(gained(transcribe({ rituals: [ward, gate, ward] }, [], { level: 2 }, { repeat: 20 }))).toBe(-3000);
  expect(gained(transcribe({ rituals: [{ name: "Ward", level: 3 }], inkPaid: true }))).toBe(0);
  expect(transcribe.refusal({ rituals: [ward] }, { coins: { gp: 9 } }).code).toBe("cannot-afford");
});

test("transcribing refuses a known ritual, and one without a level or a cost", () => {
  expect(transcribe.refusal({ rituals: [ward] }, { rituals: ["WARD"] }).code).toBe("already-known");
  expect(transcribe.refusal({ rituals: [{ name: "Ward", cost: 1 }] }).code).toBe("no-level");
  expect(transcribe.refusal({ rituals: [{ name: "Ward", level: 1 }] }).code).toBe("no-price");
  expect(transcribe.refusal().code).toBe("nothing-to-do");
});

test.each([
  ["transcribe", (cost) => ({ rituals: [{ name: "Ward", cost }] })],
  ["craft", (cost) => ({ item: "Ward", cost, kind: "mundane" })],
  ["shop", (cost) => ({ buy: [{ name: "Ward", cost }] })],
])("in %s a cost is the player's claim unless the price list backs it", (activity, optionsAt) => {
  const planAt = (cost) =>
    orThrow(
      quote(
        orThrow(
          requestFor("townroad", activity, { character: ann, options: optionsAt(cost), ...house({ prices: [ward] }) }),
        ),
      ),
    );
  expect([undefined, 10, 1].map((cost) => planAt(cost).claims)).toEqual([[], [], ["Ward (level 3) at 1 gp"]]);
});
