import { expect, test } from "vitest";
import { doing, house, oda } from "./support.ts";

const fallow = { town: "Fallow" };
const find = doing("find-trainer", { subject: "Games", ...fallow });
const hob = { name: "Hob", subject: "Games", ...fallow };
const train = doing("train", { name: "Chess", ...fallow }, { trainers: [hob] });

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
