import { expect, test } from "vitest";
import { odds, resolve } from "../../../src/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";

const reveller = (gp, more) => ({ name: "Mira", level: 5, coins: { gp }, ...more });
const alone = (character, spend, face, houseRules) =>
  resolve("shadowdark", "carouse", { character, options: { spend }, faces: [face], houseRules });
const together = (party, options, houseRules) =>
  resolve("shadowdark", "carouse", { party, options, faces: party.map(() => 6), houseRules });
const crowd = (size) => Array.from({ length: size }, (_, seat) => reveller(100, { name: `Guest ${seat}` }));

test.each([
  [30, 0, 1],
  [100, 1, 1],
  [300, 2, 2],
  [600, 3, 3],
  [900, 4, 7],
  [1200, 5, 10],
  [1800, 6, 14],
])("%i gp buys +%i and takes %i days", (spend, bonus, days) => {
  const { rolls, time, character } = alone(reveller(2000), spend, 4);
  expect(rolls).toMatchObject([{ faces: [4], modifier: bonus, total: 4 + bonus }]);
  expect(time).toEqual({ activities: 1, days });
  expect(character.coins.gp).toBe(2000 - spend);
});

test("any other sum is refused, with the costs", () => {
  expect(refusalOf(() => alone(reveller(99), 50, 1))).toMatchObject({
    field: "options.spend",
    detail: expect.stringContaining("1,800 gp"),
  });
});

test("too light a purse is refused, with what is needed and what is held", () => {
  expect(refusalOf(() => alone(reveller(29), 30, 1)).detail).toBe("Mira needs 30 gp and has 29 gp.");
  expect(cp(alone({ name: "Mira", coins: { gp: 29, sp: 10 } }, 30, 5).character)).toBe(0);
});

test.each([
  [1, 2, "foe"],
  [2, 2, "foe"],
  [3, 2, "foe"],
  [4, 3, "friend"],
  [5, 3, "foe"],
  [6, 3, "friend"],
  [7, 4, "friend"],
  [8, 4, "friend"],
  [9, 4, "friend"],
  [10, 5, "friend"],
  [11, 5, "friend"],
  [12, 5, "friend"],
  [13, 6, "patron"],
  [14, 6, "patron"],
])("a total of %i gives %i XP and a %s", (total, xp, attitude) => {
  const [spend, face] = total > 8 ? [1800, total - 6] : [30, total];
  const { character } = alone(reveller(spend + 100), spend, face);
  expect(character).toMatchObject({ xp, contacts: [{ attitude }], luck: total >= 10 && total <= 12 });
  expect(cp(character)).toBe(total <= 3 ? 9000 : 10_000);
  expect(character.items.map((item) => item.kind)).toEqual(total >= 13 ? ["magic"] : []);
});

test("three share 100 gp as 3,334, 3,333 and 3,333 cp, and each rolls in party order", () => {
  const { party, rolls } = together(crowd(3), { spend: 100 });
  expect(party.map((who) => 10_000 - cp(who))).toEqual([3334, 3333, 3333]);
  expect(rolls.map((roll) => roll.by)).toEqual(["Guest 0", "Guest 1", "Guest 2"]);
});

test("shares set what each pays, and must add up", () => {
  expect(together(crowd(2), { spend: 100, shares: ["100 gp", 0] }).party.map(cp)).toEqual([0, 10_000]);
  expect(refusalOf(() => together(crowd(2), { spend: 100, shares: [60, 30] })).code).toBe("bad-shares");
  expect(refusalOf(() => together(crowd(2), { spend: 100, shares: [100] })).code).toBe("bad-shares");
});

test("a party is at most 8, unless house rules allow more", () => {
  expect(together(crowd(8), { spend: 100 }).rolls).toHaveLength(8);
  expect(refusalOf(() => together(crowd(9), { spend: 100 })).code).toBe("party-too-large");
  expect(together(crowd(9), { spend: 100 }, { carouseMostMembers: 9 }).rolls).toHaveLength(9);
});

test("every result says whose table was used, and a row may give 0 XP", () => {
  const carouseOutcomes = [{ min: 1, max: 14, text: "A dull night.", xp: 0, losePercent: 5 }];
  const house = alone(reveller(71), 30, 3, { carouseOutcomes });
  expect(house).toMatchObject({
    details: { table: "house" },
    character: { xp: 0 },
    story: ["Mira: A dull night.", "The outcomes are from the GM's table."],
  });
  expect(4100 - cp(house.character)).toBe(205);
  expect(house.summary).toMatch(/^Mira: A dull night\. /);
  const { summary, story } = alone(reveller(30), 30, 3);
  expect(summary).not.toContain("table");
  expect(story.at(-1)).toContain("Interlude's");
});

test("totals of 0 and 15 use the end rows", () => {
  const houseRules = (bonus) => ({ carouseCosts: [{ cost: 1, bonus, days: 1 }], carouseDie: "1d10" });
  expect(alone(reveller(1), 1, 1, houseRules(-1)).character.xp).toBe(2);
  expect(alone(reveller(1), 1, 10, houseRules(5)).character.xp).toBe(6);
});

test("the result says when level × 10 XP is reached, and leaves levelling to the player", () => {
  const reached = alone(reveller(30, { level: 2, xp: 17 }), 30, 4);
  expect(reached.summary).toContain("has the XP for level 3");
  expect(reached.character).toMatchObject({ level: 2, xp: 20 });
  expect(alone(reveller(30, { level: 2, xp: 16 }), 30, 4).summary).not.toContain("level");
});

test("the same roll twice makes two contacts", () => {
  const { character } = resolve("shadowdark", "carouse", {
    character: reveller(60),
    options: { spend: 30 },
    faces: [4, 4],
    repeat: 2,
  });
  expect(character.contacts).toHaveLength(2);
});

test("30 gp is worth (3 × 2 + 3 × 3 + 2 × 4) / 8 XP, exactly, however large the party", () => {
  expect(odds("shadowdark", "carouse", { party: crowd(8), options: { spend: 30 } })).toMatchObject({
    exact: true,
    expected: { xp: 23 / 8 },
    cost: 3000,
  });
});

test("the dead do not carouse", () => {
  expect(refusalOf(() => alone(reveller(30, { conditions: ["Dead"] }), 30, 1)).code).toBe("dead");
});

test("shares may be given by name, and whoever is left out pays nothing", () => {
  const paying = (shares) => together(crowd(3), { spend: 30, shares });
  expect(paying({ "guest 2": "10 gp", "Guest 0": 20 }).party.map(cp)).toEqual([8_000, 10_000, 9_000]);
  expect(refusalOf(() => paying({ "Guest 7": 30 })).code).toBe("unknown-member");
  expect(refusalOf(() => paying({ "Guest 1": 29 })).code).toBe("bad-shares");
});
