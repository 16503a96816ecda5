import { expect, test } from "vitest";
import { resolve } from "../../../src/index.ts";
import { ann, run } from "./support.ts";

const rogue = ann({
  level: 5,
  stats: { dex: 17, cha: 8 },
  proficiencies: ["Thieves' Tools", "Sleight of Hand", "Dexterity saves"],
  expertise: ["Stealth"],
});

test.each([
  [{ ability: "dex" }, 3],
  [{ skill: "Persuasion" }, -1],
  [{ skill: "sleight of hand" }, 6],
  [{ skill: "Stealth" }, 9],
  [{ skill: "Stealth", ability: "cha" }, 5],
  [{ skill: "Sleight of Hand", tool: "Thieves' Tools" }, 6],
  [{ ability: "dex", save: true }, 6],
])("the check %j adds %i", (check, modifier) => {
  const activities = [{ title: "Try", rolls: [check], always: { xp: 1 } }];
  expect(run("try", {}, rogue, { houseRules: { activities } }).rolls[0].modifier).toBe(modifier);
});

test.each([
  [{ time: { days: 3 } }, [], 3],
  [{ time: { days: "1d4" } }, [4], 4],
  [{ spends: 5, time: { days: 3 } }, [], 5],
  [{ spends: 2, time: { days: 3 } }, [], 3],
])("an activity with %j charges a day of living for each day that it reports", (fields, faces, days) => {
  const houseRules = { activities: [{ title: "Vigil", ...fields }] };
  const result = resolve("5e", "vigil", { character: { name: "Oda", coins: { gp: 10 } }, houseRules, faces });
  expect([result.time, result.character.coins.gp]).toEqual([{ days }, 10 - days]);
});
