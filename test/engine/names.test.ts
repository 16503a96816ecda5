import fc from "fast-check";
import { expect, test } from "vitest";
import { allNamed, findNamed, indexOfNamed, sameName, unusedName, withEntry } from "../../src/engine/names.ts";
import { resolve } from "../../src/index.ts";

test("letter case, spacing, apostrophes and Unicode forms do not tell names apart, but accents do", () => {
  for (const spelling of ["smiths TOOLS", "Smith’s  tools", "Smith´s-tools"]) {
    expect(sameName("Smith's tools", spelling)).toBe(true);
  }
  expect(sameName("Zo\u00eb", "zoe\u0308")).toBe(true);
  expect(sameName("Zoë", "Zoe")).toBe(false);
  expect(sameName("Đào", "Dao")).toBe(false);
});

test("a look-up ignores accents, unless a closer spelling is there", () => {
  expect(findNamed(["Đào"], "dao")).toBe("Đào");
  expect(findNamed(["Zoe", "Zoë"], "zoë")).toBe("Zoë");
  expect(findNamed(["Zoë", "Zoe"], "ZOE")).toBe("Zoe");
  expect(findNamed(["zoe", "Zoe"], "Zoe")).toBe("Zoe");
  expect(allNamed(["Zoë", "Zoé", "Ann"], "zoe")).toEqual(["Zoë", "Zoé"]);
});

test("items and conditions that differ by an accent never merge", () => {
  const character = { name: "Ann", items: ["Dao"], conditions: ["blesse"] };
  const awarded = resolve("splat", "award", { character, options: { items: ["Đào"], conditions: ["blessé"] } });
  expect(awarded.character.items).toEqual([
    { name: "Dao", quantity: 1 },
    { name: "Đào", quantity: 1 },
  ]);
  expect(awarded.character.conditions).toEqual(["blesse", "blessé"]);
  const taken = resolve("splat", "award", {
    character: awarded.character,
    options: { items: [{ name: "đào", quantity: -1 }] },
  });
  expect(taken.character.items).toEqual([{ name: "Dao", quantity: 1 }]);
});

test("a party may hold both Zoë and Zoe, and each is found by her own name", () => {
  const party = ["Zoe", "Zoë"].map((name) => ({ name, coins: { gp: 30 } }));
  const options = { spend: 30, shares: { Zoë: 20, Zoe: 10 } };
  const result = resolve("shadowdark", "carouse", { party, options, faces: [7, 7] });
  expect(result.party.map(({ coins }) => coins.gp)).toEqual([20, 10]);
});

test("a skill that is being learned continues under a spelling without its accent", () => {
  const character = { name: "Ann", learning: { Élfico: 12 } };
  const result = resolve("shadowdark", "learn", { character, options: { skill: "elfico" }, faces: [12] });
  expect(result.outcome).toBe("success");
  expect(result.character.learning).toEqual({});
});

test("a list finds every name that was added to it, and no others", () => {
  const numbers = Array.from({ length: 30 }, (_, number) => number);
  const rule = fc.property(fc.array(fc.nat(29), { maxLength: 40 }), (added) => {
    const list = added.reduce((names, number) => withEntry(names, `Ann ${number}`), ["Ann"]);
    expect(list).toHaveLength(new Set(added).size + 1);
    const found = numbers.map((number) => indexOfNamed(list, `ANN ${number}`));
    expect(found).toEqual(numbers.map((number) => list.indexOf(`Ann ${number}`)));
    expect(list).not.toContain(unusedName(list, "Ann"));
  });
  fc.assert(rule, { seed: 1, numRuns: 30 });
});
