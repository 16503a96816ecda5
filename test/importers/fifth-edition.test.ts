import { describe, expect, test } from "vitest";
import { importCharacter } from "../../src/importers/index.ts";
import { resolve } from "../../src/index.ts";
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

  const withItems = (...items) => sheetOf("foundry-dnd5e", (file) => file.items.push(...items));
  const item = (name, type, quantity, value, denomination, more = {}) => ({
    name,
    type,
    system: { quantity, price: { value, denomination }, ...more },
  });

  test("counts the coins in its containers, and fractions of a coin", () => {
    const pouch = item("Pouch", "container", 1, 5, "sp", { currency: { gp: 40.5, sp: 3 } });
    expect(withItems(pouch).coins).toEqual({ gp: 63, sp: 24, cp: 9 });
  });

  test("has an artisan's tools as ordinary gear, and no item for a fist", () => {
    const tools = item("Smith's Tools", "tool", 1, 20, "gp", { type: { value: "art" } });
    const fist = item("Claws", "weapon", 1, 0, "gp", { type: { value: "natural" } });
    expect(withItems(tools, fist).items.slice(3)).toEqual([{ name: "Smith's Tools", quantity: 1, cost: "20 gp" }]);
  });

  test.each([
    [item("Arrows", "consumable", 17, 1, "gp"), { name: "Arrows", quantity: 17, cost: "5 cp" }],
    [item("Arrows", "consumable", 17, 5, "cp"), { name: "Arrows", quantity: 17, cost: "5 cp" }],
    [item("Arrows (20)", "consumable", 2, 1, "gp"), { name: "Arrows (20)", quantity: 2, cost: "1 gp" }],
    [item("Bullets, Sling", "consumable", 20, 4, "cp"), { name: "Bullets, Sling (20)", quantity: 1, cost: "4 cp" }],
    [item("Ball Bearings", "loot", 1000, 0.001, "gp"), { name: "Ball Bearings (1,000)", quantity: 1, cost: "1 gp" }],
  ])("has small goods at their worth (%#)", (held, expected) => expect(withItems(held).items.at(-1)).toEqual(expected));

  test("has its exhaustion and its other conditions", () => {
    const { conditions } = sheetOf("foundry-dnd5e", (file) => {
      file.system.attributes.exhaustion = 2;
      file.effects = [{ statuses: ["poisoned"] }, { statuses: ["prone"], disabled: true }];
    });
    expect(conditions).toEqual(["exhaustion 2", "poisoned"]);
  });

  test("reports a bonus, a coin and a type of item that it can't use", () => {
    const file = fixture("foundry-dnd5e");
    Object.assign(file.system, { bonuses: { abilities: { check: "+1" } }, currency: { dragons: 3 } });
    file.items.push({ name: "Smithy", type: "facility" });
    const warnings = importCharacter(JSON.stringify(file)).warnings.join();
    for (const part of ['"+1" on every check', '"dragons"', '"Smithy"']) expect(warnings).toContain(part);
  });

  test("has the tools that were typed in", () => {
    const sheet = sheetOf("foundry-dnd5e", ({ system }) =>
      Object.assign(system.traits, { toolProf: { custom: "Chopsticks; Kite" } }),
    );
    expect(sheet.proficiencies).toEqual(expect.arrayContaining(["Chopsticks", "Kite"]));
  });

  test("reads the same from Foundry 9", () => {
    const old = JSON.stringify(fixture("foundry-dnd5e"))
      .replaceAll('"system":{', '"data":{')
      .replaceAll('"system.', '"data.');
    expect(accepted(importCharacter(old)).character).toEqual(sheet);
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
      lifestyle: "modest",
      coins: { gp: 15, sp: 5, cp: 3 },
      rations: 3,
      items: [{ kind: "magic" }, { name: "Arrows", quantity: 40, cost: "5 cp" }, { name: "Lucky button" }],
    });
  });

  const beyond = (fields) => accepted(importCharacter(JSON.stringify({ ...fixture("beyond"), ...fields })));

  test("has a gem as a valuable, and small goods at their worth", () => {
    const inventory = [
      { id: 1, quantity: 1000, definition: { name: "Ball Bearings (bag of 1,000)", cost: 1, bundleSize: 1000 } },
      { id: 2, quantity: 20, definition: { name: "Caltrops (bag of 20)", cost: 1, bundleSize: 20 } },
      { id: 3, quantity: 1, definition: { name: "Pearl", cost: 100, gearTypeId: 18 } },
      { id: 4, quantity: 1, definition: { id: 9, name: "Idol", isCustomItem: true } },
    ];
    const characterValues = [{ typeId: 19, valueId: "4", value: 30 }];
    expect(beyond({ inventory, characterValues, customItems: [{ id: 9, name: "Idol" }] }).character.items).toEqual([
      { name: "Ball Bearings (1,000)", quantity: 1, cost: "1 gp" },
      { name: "Caltrops", quantity: 20, cost: "5 cp" },
      { name: "Pearl", quantity: 1, cost: "100 gp", kind: "valuable" },
      { name: "Idol", quantity: 1, cost: "30 gp" },
    ]);
  });

  test("lets what the player set by hand overrule the rest", () => {
    const set = (typeId, valueId, value) => ({ typeId, valueId, value });
    const { character, warnings } = beyond({
      modifiers: { background: [{ type: "proficiency", subType: "history", friendlySubtypeName: "History" }] },
      characterValues: [
        set(26, "6", 3),
        set(26, "5", 4),
        set(26, "7", 1),
        set(34, "115", 3),
        set(35, "3", 3),
        set(41, "3", 3),
      ],
      customProficiencies: [{ name: "Marsh Cant", type: 3, proficiencyLevel: 3 }],
      conditions: [
        { id: 4, level: 2 },
        { id: 11, level: null },
      ],
    });
    expect([character, warnings]).toMatchObject([
      {
        proficiencies: ["Arcana", "Stealth", "Smith's Tools", "Constitution saves"],
        expertise: ["Stealth"],
        languages: ["Elvish", "Marsh Cant"],
        conditions: ["exhaustion 2", "poisoned"],
      },
      [],
    ]);
  });

  test("takes its scores from a 2024 background in place of an older species", () => {
    const raise = (value) => [{ type: "bonus", subType: "wisdom-score", value }];
    const modifiers = { race: raise(2), feat: raise(1) };
    const background = { definition: { grantedFeats: [{ name: "Ability Scores" }] } };
    expect(beyond({ modifiers }).character.stats.wis - beyond({ modifiers, background }).character.stats.wis).toBe(2);
  });

  test("takes a score from an item's own definition, and a skill from its type alone", () => {
    const grantedModifiers = [{ type: "set", subType: "strength-score", value: 25 }];
    const inventory = [{ equipped: true, isAttuned: true, definition: { name: "Belt", grantedModifiers } }];
    const modifiers = { class: [{ type: "expertise", subType: "sleight-of-hand" }] };
    expect(beyond({ inventory, modifiers, overrideStats: [] }).character).toMatchObject({
      stats: { str: 25 },
      expertise: ["Sleight of Hand"],
    });
  });

  test("reports the bonuses to checks that a sheet can't hold", () => {
    const modifiers = {
      class: [
        {
          type: "half-proficiency",
          subType: "ability-checks",
          friendlyTypeName: "Half Proficiency",
          friendlySubtypeName: "Ability Checks",
        },
      ],
    };
    const { warnings } = beyond({ modifiers, characterValues: [{ typeId: 24, valueId: "6", value: 2 }] });
    expect(warnings).toEqual([expect.stringContaining("Half Proficiency"), expect.stringContaining("a skill's bonus")]);
  });

  test.each(["data", "character"])("reads the same under %s", (key) => {
    expect(accepted(importCharacter(JSON.stringify({ success: true, [key]: fixture("beyond") }))).character).toEqual(
      sheet,
    );
  });
});

test("a lot of small goods sells for half of what it cost, whole or in parts", () => {
  const bag = { name: "Ann", items: [{ name: "Ball Bearings (1,000)", cost: "1 gp" }] };
  const sell = (character, quantity) =>
    resolve("5e", "trade", { character, options: { sell: [{ name: "Ball Bearings", quantity }] } }).character;
  expect(sell(bag, 1000)).toMatchObject({ coins: { gp: 0, sp: 5, cp: 0 }, items: [] });
  expect(sell(sell(bag, 1), 999)).toMatchObject({ coins: { gp: 0, sp: 0, cp: 0 }, items: [] });
});

describe("a file that another program has passed on", () => {
  test("is found inside an exporter's wrapper", () => {
    const file = fixture("beyond");
    const wrapped = { exporter: { name: "A tool" }, raw: { success: true, data: file.data ?? file } };
    expect(accepted(importCharacter(JSON.stringify(wrapped))).character).toEqual(sheetOf("beyond"));
  });

  test("keeps languages that have only an id, and every condition", () => {
    const sheet = sheetOf("beyond", (file) =>
      Object.assign(file.data ?? file, {
        modifiers: { race: [{ type: "language", subType: "deep-speech" }] },
        characterValues: [{ typeId: 35, valueId: "23", value: 3 }],
        conditions: [{ id: 16 }],
      }),
    );
    expect(sheet).toMatchObject({ languages: ["Deep Speech", "Druidic"], conditions: ["diseased"] });
  });

  test("has the tools that were added by hand, by their ids in either edition", () => {
    const characterValues = ["131", "495"].map((valueId) => ({ typeId: 34, valueId, value: 3 }));
    const sheet = sheetOf("beyond", (file) => Object.assign(file.data ?? file, { modifiers: {}, characterValues }));
    expect(sheet.proficiencies).toEqual(["Lute", "Thieves' Tools"]);
  });

  test("has our name for a tool that was typed by its older one", () => {
    const sheet = sheetOf("foundry-dnd5e", ({ system }) => {
      system.traits.toolProf = { custom: "Playing Card Set;Eel traps" };
    });
    expect(sheet.proficiencies).toEqual(expect.arrayContaining(["Playing Cards", "Eel traps"]));
  });

  test.each([
    ["2 * @details.level", 53],
    ["@details.level*3", 58],
    ["+@details.level", 48],
  ])("gains the HP of an effect of %s", (value, max) => {
    const sheet = sheetOf("foundry-dnd5e", (file) => {
      file.effects = [...(file.effects ?? []), { changes: [{ key: "data.attributes.hp.max", mode: 2, value }] }];
    });
    expect(sheet.hp.max).toBe(max);
  });
});

describe("goods that are listed by the bag, with no cost on the sheet", () => {
  const selling = (item, line) => () =>
    resolve("5e", "trade", { character: { name: "Oda", items: [item] }, options: { sell: [line] } });

  test.each([
    ["Ball Bearings", 1_000, 1_000],
    ["Ball Bearings", 1_000, 1],
    ["Caltrops", 20, 20],
  ])("are not taken for bags: %s, %i held and %i sold", (name, held, quantity) => {
    expect(selling({ name, quantity: held }, { name, quantity })).toThrow("They may be bags or pieces");
  });

  test("sell for half of the cost that is given, or of the list's if there is one bag", () => {
    const name = "Caltrops";
    expect(selling({ name, quantity: 20 }, { name, quantity: 20, cost: "5 cp" })().character.coins.sp).toBe(5);
    expect(selling({ name }, { name })().character.coins.sp).toBe(5);
  });
});
