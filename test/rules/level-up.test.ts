import { describe, expect, test } from "vitest";
import { resolve } from "../../src/index.ts";
import { refusalOf } from "../support/rules.ts";

describe("in Shadowdark", () => {
  const levelUp = (sheet, houseRules = {}) =>
    resolve("shadowdark", "level-up", { character: { name: "Mira", hitDie: "d6", ...sheet }, faces: [4], houseRules });

  test("XP goes back to 0, unless a house rule keeps the surplus", () => {
    expect(levelUp({ level: 2, xp: 27 }).character).toMatchObject({ level: 3, xp: 0 });
    expect(levelUp({ level: 2, xp: 27 }, { keepSurplusXp: true }).character.xp).toBe(7);
  });

  test("levels stop at 10", () => {
    expect(levelUp({ level: 9, xp: 90 }).character.level).toBe(10);
    expect(refusalOf(() => levelUp({ level: 10, xp: 500 })).code).toBe("top-level");
  });

  test("a house rule's thresholds set what each level takes, and where levels stop", () => {
    const houseRules = { levelXp: [3, 50] };
    expect(levelUp({ level: 1, xp: 3 }, houseRules).character.level).toBe(2);
    expect(refusalOf(() => levelUp({ level: 2, xp: 49 }, houseRules)).code).toBe("not-enough-xp");
    expect(refusalOf(() => levelUp({ level: 3, xp: 999 }, houseRules)).code).toBe("top-level");
  });
});

describe("in fifth edition", () => {
  const fighter = { name: "Oda", class: "Fighter", level: 4, xp: 6_500, hp: { current: 30, max: 36 } };
  const levelUp = (sheet, options, faces = []) =>
    resolve("5e", "level-up", { character: { ...fighter, stats: { con: 14 }, ...sheet }, options, faces });

  test("the class's die and CON add to HP, and the XP is kept", () => {
    expect(levelUp({}, {}, [10]).character).toMatchObject({ level: 5, xp: 6_500, hp: { current: 42, max: 48 } });
  });

  test("the fixed value of a d10 is 6, and at least 1 HP is gained", () => {
    expect(levelUp({}, { fixed: true }).character.hp.max).toBe(44);
    expect(levelUp({ stats: { con: 3 } }, {}, [1]).character.hp.max).toBe(37);
  });

  test.each([
    [{ xp: 6_499 }, "not-enough-xp"],
    [{ level: 20, xp: 1e6 }, "top-level"],
    [{ class: "Tinker" }, "no-hit-die"],
  ])("%j is refused as %s", (sheet, code) => {
    expect(refusalOf(() => levelUp(sheet, {}, [1])).code).toBe(code);
  });
});
