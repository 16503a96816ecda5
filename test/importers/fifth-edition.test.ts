import { describe, expect, test } from "vitest";
import { importCharacter } from "../../src/importers/index.ts";
import { accepted, fixture, refused } from "./support.ts";

function sheetOf(name, edit = (_) => {}) {
  const file = fixture(name);
  edit(file);
  return accepted(importCharacter(JSON.stringify(file), { ruleset: "5e" })).character;
}

describe("a Foundry dnd5e actor", () => {
  const sheet = sheetOf("foundry-dnd5e");

  test("has the levels of all its classes, and platinum and electrum in our coins", () => {
    expect(sheet).toMatchObject({ ancestry: "Hill Dwarf", class: "Wizard 2 / Fighter 3", level: 5, xp: 7_000 });
    expect(sheet.coins).toEqual({ gp: 23, sp: 16, cp: 9 });
  });

  test("has its maximum HP worked out, unless the file states it", () => {
    // The fighter's dice give 10 + 6 + 6 and the wizard's 4 + 2. Each of 5 levels adds CON 2 and a bonus of 1.
    expect(sheet.hp).toEqual({ current: 20, max: 43 });
    expect(sheetOf("foundry-dnd5e", ({ system }) => Object.assign(system.attributes.hp, { max: 50 })).hp.max).toBe(50);
  });

  test("has names for the ids of its proficiencies and languages", () => {
    expect(sheet).toMatchObject({
      proficiencies: ["Arcana", "Athletics", "Smith's Tools", "Thieves' Tools", "Strength saves", "Constitution saves"],
      expertise: ["Arcana"],
      languages: ["Common", "Deep Speech", "Eel", "Marsh sign"],
    });
  });

  test("carries its gear and not its spells", () => {
    expect([sheet.rations, sheet.items]).toEqual([
      4,
      [
        { name: "Gloves of the Ox", quantity: 1, cost: "400 gp", kind: "magic" },
        { name: "Garnet", quantity: 2, cost: "100 gp", kind: "valuable" },
        { name: "Torch", quantity: 5, cost: "1 cp" },
      ],
    ]);
  });

  test.each([
    [{}, 19],
    [{ equipped: false }, 12],
    [{ attuned: false }, 12],
  ])("with gloves that are %j has STR %i", (state, str) => {
    expect(sheetOf("foundry-dnd5e", ({ items }) => Object.assign(items[3].system, state)).stats.str).toBe(str);
  });

  test("leaves the lifestyle to the house rules", () => expect(sheet).not.toHaveProperty("lifestyle"));

  test("is refused if it is a monster", () => {
    expect(refused(importCharacter(JSON.stringify({ ...fixture("foundry-dnd5e"), type: "npc" }))).detail).toContain(
      '"npc"',
    );
  });
});

describe("a D&D Beyond file", () => {
  const sheet = sheetOf("beyond");

  test("adds bonuses to its scores, unless one is overridden", () => {
    expect(sheet.stats).toEqual({ str: 11, dex: 17, con: 14, int: 10, wis: 13, cha: 14 });
  });

  test("takes a score from an item only once that is attuned", () => {
    expect(sheetOf("beyond", ({ inventory }) => Object.assign(inventory[0], { isAttuned: true })).stats.int).toBe(19);
  });

  test("adds CON and a feat's bonus to the HP of each level", () => {
    expect(sheet.hp).toEqual({ current: 42, max: 28 + 5 * (2 + 2) });
  });

  test("has only the first class's saves, and no weapon proficiencies", () => {
    expect(sheet).toMatchObject({
      proficiencies: ["Dexterity saves", "Lute", "Stealth"],
      expertise: ["Stealth"],
      languages: ["Halfling"],
    });
  });

  test("gives the rest of the sheet", () => {
    expect(sheet).toMatchObject({
      ancestry: "Stout Halfling",
      class: "Rogue 4 / Bard 1",
      level: 5,
      lifestyle: "comfortable",
      coins: { gp: 15, sp: 5, cp: 3 },
      rations: 3,
      items: [{ kind: "magic" }, { name: "Arrows", quantity: 40, cost: "5 cp" }, { name: "Lucky button" }],
    });
  });

  test.each(["data", "character"])("reads the same under %s", (key) => {
    expect(accepted(importCharacter(JSON.stringify({ success: true, [key]: fixture("beyond") }))).character).toEqual(
      sheet,
    );
  });
});
