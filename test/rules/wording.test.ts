import { expect, test } from "vitest";
import { resolve } from "../../src/index.ts";

const party = [{ name: "Ann" }, { name: "Bo" }];

test("missing skills are told in one sentence", () => {
  const crime = resolve("townroad", "crime", {
    character: { name: "Ann", skills: { Debate: 0, Insight: 0 } },
    options: { crime: "fraud", town: "Fallow" },
    faces: [20, 1, 1, 1],
  });
  expect(crime.summary).toMatch(/10 gp\. Ann has no Appeal or Impress on the sheet, so each counts as \+0\.$/);
  expect(crime.changes).toContainEqual({ by: "Ann", text: "Bounty in Fallow: none → 10 gp" });
  expect(resolve("townroad", "forced-march", { party, faces: [20, 20] }).summary).toMatch(
    /keeps up\. Ann and Bo have no Endurance on the sheet, so it counts as \+0\.$/,
  );
});

test("an award to a party says who gets what", () => {
  const options = { xp: 2, coins: 3, items: ["Rope"], rations: 1 };
  expect(resolve("splat", "award", { party, options }).summary).toBe(
    "Ann and Bo: +2 XP, +3 gp, +1 ration, Rope. They split the coins. The items are Ann's.",
  );
});
