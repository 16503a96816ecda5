import { expect, test } from "vitest";
import { doing, gained, house, oda } from "./support.ts";

const fallow = { town: "Fallow" };
const rest = doing("rest");
const find = doing("find-trainer", { subject: "Games", ...fallow });
const hob = { name: "Hob", subject: "Games", ...fallow };
const train = doing("train", { name: "Chess", ...fallow }, { trainers: [hob] });
const mill = { name: "The Mill", services: ["Library", "Brew ale"], ...fallow };
const stronghold = doing("stronghold", { service: "library", ...fallow }, { strongholds: [mill] });

test("resting brings back a missing surge, or at the maximum a temporary one, up to CON + 2", () => {
  const after = (repeat, con) =>
    rest({}, [], { surges: { current: 4, max: 5 }, modifiers: { con } }, { repeat }).character.surges;
  expect(after(1, 1)).toEqual({ current: 5, max: 5, temporary: 0 });
  expect([2, 4, 5].map((repeat) => after(repeat, 1).temporary)).toEqual([1, 3, 3]);
  expect(after(5, -3).temporary).toBe(0);
});

test("being rested lasts until the next period spent", () => {
  const { character } = rest({}, [], { conditions: ["hunkered down", "Fever"] });
  expect(character.conditions).toEqual(["Fever", "rested"]);
  expect(doing("work")({}, [], character).character.conditions).toEqual(["Fever"]);
});

test("a trainer stays in that town, and never has to be found again", () => {
  const { character } = find();
  expect(character.trainers).toMatchObject([{ subject: "Games", town: "Fallow" }]);
  expect(find.refusal({ subject: "games" }, character).code).toBe("already-known");
  expect(find({ town: "Dunmere" }, [], character).character.trainers).toHaveLength(2);
  const twice = train({ name: "Dice", trainer: "games" }, [], train({}, [], character).character).character;
  expect(twice.projects).toMatchObject([{ name: "Chess" }, { name: "Dice" }]);
});

test("starting needs a trainer in this town, or a contact", () => {
  expect(train.refusal({}, { trainers: [] }).code).toBe("no-trainer");
  expect(train.refusal({ town: "Dunmere" }).detail).toContain("Hob teaches in Fallow, not in Dunmere");
  expect(train.refusal({ trainer: "Zed" }).code).toBe("no-trainer");
  expect(train({ trainer: "oda" }, [], { trainers: [], contacts: [oda] }).summary).toContain("under Oda");
});

test("going on needs neither, unless a house rule says so", () => {
  const begun = { ...train().character, trainers: [] };
  expect(train({ town: "Dunmere" }, [], begun).details.progress).toBe(2);
  expect(train.refusal({}, begun, house({ trainAlone: false })).code).toBe("no-trainer");
});

test("a competency takes 50 periods, not necessarily in a row", () => {
  expect(train({}, [], {}, { repeat: 50 })).toMatchObject({
    outcome: "finished",
    time: { periods: 50 },
    character: { competencies: ["Chess"], projects: [] },
  });
  const nearly = train({}, [], {}, { repeat: 49 }).character;
  expect(nearly.competencies).toEqual([]);
  const done = train({}, [], doing("work")({}, [], nearly).character).character;
  expect([done.competencies, train.refusal({}, done).code]).toEqual([["Chess"], "already-known"]);
});

test("a weapon takes 50 periods; a skill takes 100, becomes trained and adds 5", () => {
  expect(train({ name: "Axe", kind: "weapon" }, [], {}, { repeat: 400 })).toMatchObject({
    repeats: 50,
    character: { competencies: ["Axe"] },
  });
  const begun = train({ name: "stealth", kind: "skill" }, [], { skills: { Stealth: 2 } }).character;
  const { repeats, character } = train({ name: "Stealth" }, [], begun, { repeat: 400 });
  expect([repeats, character.trained, character.skills, character.competencies]).toEqual([
    99,
    ["stealth"],
    { Stealth: 7 },
    [],
  ]);
});

test("house rules change how long a weapon and a skill take, and what the skill gains", () => {
  const more = { repeat: 400, ...house({ trainWeaponPeriods: 2, trainSkillPeriods: 3, trainSkillBonus: 1 }) };
  expect(train({ kind: "weapon" }, [], {}, more).repeats).toBe(2);
  expect(train({ kind: "skill" }, [], {}, more)).toMatchObject({ repeats: 3, character: { skills: { Chess: 1 } } });
});

test("a stronghold's service is a line for the log, only in its town", () => {
  expect(stronghold()).toMatchObject({
    summary: "Ann makes use of The Mill in Fallow: Library.",
    time: { periods: 1 },
  });
  expect(stronghold.refusal({ town: "Dunmere" }).code).toBe("wrong-town");
  expect(stronghold.refusal({ town: undefined }).code).toBe("wrong-town");
  expect(stronghold.refusal({ service: "Libary" }).detail).toContain('Did you mean "Library"?');
  expect(stronghold.refusal({}, { strongholds: [] }).code).toBe("no-stronghold");
});

const brew = {
  title: "Brew ale",
  cost: 2,
  requires: { level: 2 },
  rolls: [{ skill: "Brewing", dc: 11 }],
  outcomes: [
    { min: 0, outcome: "sour" },
    { min: 1, outcome: "sold", coins: "10 gp" },
  ],
};
const brewing = house({ activities: [brew, { title: "Another", description: "Not this one." }] });

test("a service that is a custom activity has its requirements, cost, dice and odds", () => {
  const options = { service: "brew-ale" };
  expect(stronghold.refusal(options, {}, brewing).code).toBe("requirement-unmet");
  expect(stronghold.refusal(options, { level: 2, coins: { gp: 1 } }, brewing).code).toBe("cannot-afford");
  const [sour, sold] = [10, 11].map((die) => stronghold(options, [die], { level: 2 }, brewing));
  expect([sour.outcome, gained(sour), sold.outcome, gained(sold)]).toEqual(["sour", -200, "sold", 800]);
  expect(stronghold.odds(options, { level: 2 }, brewing)).toMatchObject({
    exact: true,
    cost: 200,
    expected: { cp: 300 },
  });
  expect(stronghold.refusal({ service: "Another" }, {}, brewing).code).toBe("unknown-service");
});

test("a service of several periods takes them one at a time, and is paid for and rolled in the last", () => {
  const [options, slow] = [{ service: "Brew ale" }, house({ activities: [{ ...brew, spends: 3 }] })];
  expect(stronghold.refusal(options, {}, slow).code).toBe("requirement-unmet");
  const begun = stronghold(options, [], { level: 2 }, { ...slow, repeat: 2 });
  expect([begun.outcome, gained(begun), begun.time]).toEqual(["progress", 0, { periods: 2 }]);
  expect(begun.character.projects).toMatchObject([{ name: "Brew ale at The Mill", progress: 2, goal: 3 }]);
  const done = stronghold(options, [11], begun.character, slow);
  expect([done.outcome, gained(done), done.character.projects]).toEqual(["sold", 800, []]);
});

test("a trainer or a stronghold needs no name of its own", () => {
  const { summary } = train({}, [], { trainers: [{ subject: "Games", ...fallow }] });
  expect(summary).toBe("Ann trains in Chess under Trainer of Games: 1 of 50 periods.");
  expect(train.refusal({}, { trainers: [fallow] }).detail).toContain("Give a name or a subject.");
  expect(stronghold({}, [], { strongholds: [{ services: ["Library"], ...fallow }] }).outcome).toBe("used");
});
