import { expect, test } from "vitest";
import * as z from "zod";
import { orThrow } from "../../src/engine/refusal.ts";
import { declareFor } from "../../src/engine/run/activity.ts";
import { parseRequest } from "../../src/engine/run/request.ts";
import { defineRuleset } from "../../src/engine/run/ruleset.ts";
import { play } from "../../src/engine/run/run.ts";
import { characterFields, itemOf, sheetList } from "../../src/engine/sheet/character.ts";
import { drop, put } from "../../src/engine/sheet/effects.ts";

const declare = (id, more) =>
  declareFor()({
    id,
    title: id,
    summary: "",
    rules: [],
    outcomes: ["done"],
    options: z.strictObject({}),
    example: {},
    spends: 1,
    resolve: () => ({ outcome: "done", effects: [], tell: () => ({ summary: "Done." }) }),
    ...more,
  });

const train = declare("train", {
  quote({ actor, allowanceLeft }) {
    const done = actor.projects[0]?.progress ?? 0;
    const days = Math.min(250 - done, allowanceLeft);
    return { spends: days, cost: days * 100, progress: done + days };
  },
  resolve: ({ actor }, { spends, progress }) => ({
    outcome: progress === 250 ? "learned" : "progress",
    effects: [
      progress === 250
        ? drop(actor, "projects", "Elvish")
        : put(actor, "projects", { name: "Elvish", progress, goal: 250 }),
    ],
    time: { days: spends },
    tell: () => ({ summary: "Training." }),
  }),
});

const ruleset = defineRuleset({
  id: "days",
  title: "Days",
  source: "",
  rules: [],
  sheet: z.strictObject({ ...characterFields, items: sheetList("Items", itemOf(["gear"])) }),
  defaultItemKind: "gear",
  sample: [],
  rulings: {},
  allowance: { unit: "days", unitSingular: "day", rule: "Each day counts.", grant: ({ days }) => days },
  activities: [
    train,
    declare("work"),
    declare("vigil", { who: "party", quote: () => ({ spends: 3 }) }),
    declare("revel", {
      resolve: () => ({ outcome: "done", effects: [], time: { days: 14 }, tell: () => ({ summary: "Done." }) }),
    }),
  ],
});

const mira = { name: "Mira", coins: { gp: 300 } };

function run(activity, allowances, request = { character: mira }) {
  const parsed = orThrow(parseRequest(ruleset, activity, request));
  return play({ ...parsed, allowances }, parsed.diceInput);
}

test("a 250-day training in a 7-day downtime takes 7 days, costs 7 gp and can be continued", () => {
  const week = run("train", [7]);
  expect(week).toMatchObject({ spent: 7, allowances: [0], report: { outcome: "progress", time: { days: 7 } } });
  expect(week.party[0]).toMatchObject({ coins: { gp: 293 }, projects: [{ progress: 7, goal: 250 }] });

  const rest = run("train", [365], { character: week.party[0] });
  expect(rest).toMatchObject({ spent: 243, allowances: [122], report: { outcome: "learned", time: { days: 243 } } });
});

test("with no allowance enforced, the training takes its 250 days", () => {
  expect(run("train", undefined).report).toMatchObject({ outcome: "learned", time: { days: 250 } });
});

test("the allowance spent is not added to the time that passes", () => {
  expect(run("revel", [7])).toMatchObject({ spent: 1, allowances: [6], report: { time: { days: 14 } } });
});

test("repeat stops when the allowance is used up", () => {
  const played = run("work", [7], { character: mira, repeat: 30 });
  expect(played).toMatchObject({ spent: 7, report: { repeats: 7, time: { days: 7 } } });
});

test("a quote for more than somebody has left is refused in their name", () => {
  expect(run("vigil", [7, 2], { party: [mira, { name: "Wren" }] })).toMatchObject({
    code: "no-allowance",
    detail: "Wren has no time for vigil. Downtime days: 2 left, 3 needed. Each day counts.",
  });
});
