import { expect, test } from "vitest";
import { resolve } from "../../../src/index.ts";
import { refusalOf } from "../../support/rules.ts";
import { run } from "./support.ts";

const check = { ability: "str", dc: 12 };
const d6 = [{ dice: "1d6" }];
const ten = Array.from({ length: 10 }, (_, at) => `Name ${at}`);

test.each([
  ["a built-in's id", { title: "Carouse" }, "id", "already has an activity"],
  ["the id odds", { id: "ODDS" }, "id", "reserved"],
  ["a title with no letter", { title: "?!" }, "title", "letters or digits"],
  ["a misspelt field", { outcoms: [] }, "outcoms", '"outcomes"'],
  ["an unknown ability", { rolls: [{ ability: "luck" }] }, "rolls.0.ability", "str, dex"],
  ["another rule set's check", { rolls: [{ skill: "Stealth" }] }, "rolls.0.skill", "no field"],
  ["a roll of nothing", { rolls: [{ dc: 9 }] }, "rolls.0.ability", "or dice"],
  ["a check that is also dice", { rolls: [{ ...check, dice: "1d6" }] }, "rolls.0.dice", "both"],
  ["dice without a die", { rolls: [{ dice: "4" }] }, "rolls.0.dice", "needs a die"],
  ["a DC on only some rolls", { rolls: [check, { dice: "1d6" }] }, "rolls.1.dc", "needs a DC"],
  ["a gap", { rolls: d6, outcomes: [{ min: 1 }, { min: 3 }] }, "outcomes.1", "no row covers 2"],
  ["an overlap", { rolls: d6, outcomes: [{ min: 1, max: 3 }, { min: 3 }] }, "outcomes.1", "overlaps"],
  ["a total beyond the dice", { rolls: d6, outcomes: [{ min: 1, max: 6 }, { min: 7 }] }, "outcomes.1.min", "1 to 6"],
  ["too many successes", { rolls: [check], outcomes: [{ min: 0, max: 11 }, { min: 12 }] }, "outcomes.1.min", "0 to 1"],
  ["no row for no success", { rolls: [check], outcomes: [{ min: 1 }] }, "outcomes.0.min", "0 successes"],
  ["no row for every success", { rolls: [check], outcomes: [{ min: 0, max: 0 }] }, "outcomes.0.max", "1 success"],
  ["outcomes without a roll", { outcomes: [{ min: 1 }] }, "rolls", "need a roll"],
  ["bad dice in an amount", { always: { xp: "1d0" } }, "always.xp", "no sides"],
  ["half an XP", { always: { xp: 0.5 } }, "always.xp", "whole number"],
  ["bad money", { always: { coins: "a few" } }, "always.coins", "sum of money"],
  ["negative time", { time: { days: "1d4-2" } }, "time.days", "negative"],
  ["a total without a roll", { always: { coins: "total gp" } }, "always.coins", "there are none"],
  ["progress without a goal", { always: { progress: 1 } }, "always.progress", "needs a stage"],
  ["a stage's DC without a roll", { stages: [{ goal: 1, dc: 9 }] }, "rolls", "must be a roll"],
  ["a stage that lacks a DC", { rolls: d6, stages: [{ goal: 1, dc: 3 }, { goal: 1 }] }, "stages.1.dc", "Stage 2"],
])("A definition with %s is refused, and the field is named.", (_, definition, field, words) => {
  expect(refusalOf(() => run("shadowdark", definition))).toMatchObject({
    status: 400,
    field: `houseRules.activities.0.${field}`,
    detail: expect.stringContaining(words),
  });
});

test.each([
  ["rolls", { rolls: [{ ...check, times: 10 }, check] }],
  ["rolls", { rolls: [{ dice: "51d6" }] }],
  ["outcomes.0", { rolls: d6, outcomes: [{ min: 1, xp: "25d6" }], always: { hp: "25d6" } }],
  ["always", { always: { conditions: ten, lift: ten, skills: ten, xp: 1 } }],
  ["always.xp", { always: { xp: "1d6*1000000" } }],
])("Too much work for one attempt is refused at %s.", (field, definition) => {
  expect(refusalOf(() => run("shadowdark", definition))).toMatchObject({
    status: 413,
    field: `houseRules.activities.0.${field}`,
  });
});

test("Two activities cannot share an id, and a bad one is refused even when another is run.", () => {
  const houseRules = { activities: [{ title: "Pit fight" }, { title: "Brawl", id: "Pit Fight" }] };
  const request = { character: { name: "Mira" }, options: { skill: "Elvish" }, houseRules };
  expect(refusalOf(() => resolve("shadowdark", "learn", request)).field).toBe("houseRules.activities.1.id");
});

test("A definition typed loosely gives the same result as a clean one.", () => {
  const clean = {
    cost: 2,
    rolls: [check],
    outcomes: [
      { min: 0, hp: "-1d4" },
      { min: 1, items: [{ name: "Belt" }] },
    ],
  };
  const loose = {
    Cost: "2GP",
    Rolls: { Ability: "STR", DC: "12" },
    outcomes: [
      { min: "1", items: "Belt", text: null },
      { min: "0", HP: "–1D4" },
    ],
  };
  for (const faces of [[3, 2], [15]]) {
    const request = { character: { coins: { gp: 2 }, hp: { max: 9 } }, faces };
    expect(run("shadowdark", loose, request)).toEqual(run("shadowdark", clean, request));
  }
});

test.each([
  ["Pit fighting!", "pit-fighting"],
  ["Thieves’ errand", "thieves-errand"],
  ["Рыбалка", "рыбалка"],
  ["constructor", "constructor"],
])("The title %j runs as %j.", (title, id) => {
  const request = { character: { name: "Mira" }, houseRules: { activities: [{ title }] } };
  expect(resolve("splat", id, request).activity).toBe(id);
});
