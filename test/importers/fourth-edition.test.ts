import { describe, expect, test } from "vitest";
import { importCharacter } from "../../src/importers/index.ts";
import { resolve } from "../../src/index.ts";
import { accepted, BUILDER_FILE, fixture, refused } from "./support.ts";

describe("a Character Builder file", () => {
  const { ruleset, format, character, warnings } = accepted(importCharacter(BUILDER_FILE));

  test("gives a Town & Road sheet with the final numbers", () => {
    expect([ruleset, format]).toEqual(["townroad", "character-builder"]);
    expect(character).toMatchObject({
      name: "Wren O'Dell",
      ancestry: "Halfling",
      class: "Rogue",
      level: 4,
      xp: 3_800,
      hp: { current: 30, max: 39 },
      surges: { current: 7, max: 7 },
      modifiers: { str: -1, dex: 4 },
      coins: { gp: 1_120, sp: 4 },
      residuum: 40,
    });
  });

  test("renames its skills, and says so", () => {
    expect([character.skills, character.trained]).toEqual([
      { Survival: 3, "Sleight of Hand": 11 },
      ["Sleight of Hand"],
    ]);
    expect(warnings[0]).toContain("Nature is Survival");
  });

  test("carries what is still owned, and a magic item sells by its level", () => {
    expect([character.rations, character.rituals]).toEqual([6, ["Dry Boots"]]);
    expect(character.items).toEqual([
      { name: "Thieves' Tools", quantity: 2 },
      { name: "Humming Blade +1 (Dagger)", quantity: 1, kind: "magic", level: 3 },
    ]);
    const sale = resolve("townroad", "shop", { character, options: { sell: ["Humming Blade +1 (Dagger)"] } });
    expect(sale.character.coins.gp).toBe(1_120 + (70 * 9) / 5);
  });

  test.each([
    ["a byte order mark and CRLF", `\ufeff${BUILDER_FILE.replaceAll("\n", "\r\n")}`],
    ["an XML declaration", `<?xml version="1.0" encoding="UTF-8"?>\n${BUILDER_FILE}`],
    ["lower-case tags", BUILDER_FILE.replace(/<\/?\w+/g, (tag) => tag.toLowerCase())],
    ["no line ends", BUILDER_FILE.replace(/\n */g, "")],
  ])("reads the same with %s", (_, text) => expect(accepted(importCharacter(text)).character).toEqual(character));

  test.each([
    ["entities", `<!DOCTYPE D20Character [<!ENTITY a "Wren">]>${BUILDER_FILE}`],
    ["end is missing", BUILDER_FILE.slice(0, 900)],
  ])("is refused, naming its %s", (cause, text) => {
    expect(refused(importCharacter(text))).toMatchObject({ code: "bad-xml", detail: expect.stringContaining(cause) });
  });
});

describe("a Foundry dnd4e actor", () => {
  const { character } = accepted(importCharacter(JSON.stringify(fixture("foundry-dnd4e"))));

  test("gives a Town & Road sheet, with 4e's larger coins in gp", () => {
    expect(character).toMatchObject({
      ancestry: "Dwarf",
      class: "Warden",
      level: 5,
      hp: { current: 31, max: 53 },
      surges: { current: 4, max: 11 },
      coins: { gp: 10_203, sp: 4, cp: 5 },
      residuum: 60,
      rations: 8,
      rituals: ["Dry Boots"],
      items: [{ name: "Hide armour" }, { name: "Tonic", quantity: 2, cost: "50 gp", kind: "magic", level: 5 }],
    });
  });

  test("has its skills added up, where two feat bonuses don't stack", () => {
    // Each has 2 for half the level. Athletics: STR 4, training 5, armour -1. Nature: WIS 1, feat 2, its own bonus 1.
    expect([character.skills, character.trained]).toEqual([{ Athletics: 10, Survival: 6 }, ["Athletics"]]);
  });
});
