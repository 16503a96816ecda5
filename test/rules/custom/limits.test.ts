import { expect, test } from "vitest";
import { resolve } from "../../../src/index.ts";
import { CUSTOM_LIMITS as MOST } from "../../../src/rules/custom/limits.ts";
import { times } from "../../limits/probe.ts";
import { refusalOf } from "../../support/rules.ts";

/** Spreads the rows over activities of 100 rows each, and runs the first. */
function withRows(count, effects) {
  const activities = times(Math.ceil(count / 100), (nth) => ({
    title: `Table ${nth}`,
    rolls: [{ skill: "Luck" }],
    outcomes: times(Math.min(count - nth * 100, 100), (at) => ({ min: at + 1, ...effects(nth * 100 + at) })),
  }));
  return resolve("townroad", "table-0", { character: { name: "Mira" }, houseRules: { activities }, faces: [3] });
}

test("The activities together have at most so many rows.", () => {
  expect(withRows(MOST.rows, (xp) => ({ xp })).character.xp).toBe(2);
  expect(refusalOf(() => withRows(MOST.rows + 1, (xp) => ({ xp })))).toMatchObject({
    status: 413,
    field: "houseRules.activities",
  });
});

test("The activities together have at most so many different amounts in text, however often each is used.", () => {
  const effects = (different) => (at) => ({ xp: `${at}`, coins: `${at % (different - MOST.rows / 2)} gp` });
  expect(withRows(MOST.rows / 2, effects(MOST.amountTexts)).character.coins.gp).toBe(2);
  const oneMore = (at) => ({ ...effects(MOST.amountTexts)(at), hp: "-1" });
  expect(refusalOf(() => withRows(MOST.rows / 2, oneMore))).toMatchObject({ status: 413, code: "past-limit" });
});
