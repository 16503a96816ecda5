import { expect, test } from "vitest";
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
