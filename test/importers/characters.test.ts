import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { importCharacter, mergeImport } from "../../src/importers/index.ts";
import { resolve } from "../../src/index.ts";
import { findRuleset, RULESETS } from "../../src/rules/index.ts";
import { accepted, fixture, refused } from "./support.ts";

const attempt = (file, options) => importCharacter(JSON.stringify(file), options);
const imported = (file, options) => accepted(attempt(file, options));
const edited = (name, edit) => {
  const file = fixture(name);
  edit(file);
  return imported(file);
};

describe("Shadowdarklings", () => {
  test("stats are final, the purse beats the ledger, and gear is counted in packs", () => {
    const { ruleset, character, warnings } = imported(fixture("shadowdarklings"));
    expect([ruleset, warnings]).toEqual(["shadowdark", []]);
    expect(character).toMatchObject({
      name: "Yrsa d'Ombré",
      level: 3,
      xp: 7,
      hp: { current: 11, max: 11 },
      stats: { str: 8, dex: 17, con: 12, int: 13, wis: 10, cha: 15 },
      coins: { gp: 1250, sp: 14, cp: 3 },
      rations: 6,
      skills: ["Common", "Elvish", "Sylvan"],
    });
    expect(character.items).toEqual([
      { name: "Dagger", quantity: 1, cost: "1 gp" },
      { name: "Torch", quantity: 3, cost: "5 sp" },
      { name: "Jade frog", quantity: 1, cost: "40 gp", kind: "treasure" },
      { name: "Whistling key", quantity: 1, kind: "magic" },
    ]);
  });

  test('an XP of "3" that gains 2 is 5', () => {
    const { character } = imported({ ...fixture("shadowdarklings"), XP: "3" });
    expect(resolve("shadowdark", "award", { character, options: { xp: 2 } }).character.xp).toBe(5);
  });

  test.each(["", "  ", null, undefined])("a name of %j gives a working name and a warning", (name) => {
    const { character, warnings } = imported({ ...fixture("shadowdarklings"), name, XP: undefined });
    expect(character).toMatchObject({ name: "Unnamed adventurer", xp: 0, level: 3 });
    expect(warnings).toEqual([expect.stringContaining("no name")]);
  });

  test("an odd field costs a warning, and the rest is imported", () => {
    const { character, warnings } = edited("shadowdarklings", (file) => {
      file.silver = -4;
      file.stats.WIS = "n/a";
      file.gear[0].cost = "priceless";
    });
    expect(character).toMatchObject({ coins: { gp: 1250, sp: 0 }, stats: { wis: 10, dex: 17 } });
    expect(character.items[0]).toEqual({ name: "Dagger", quantity: 1 });
    expect(warnings.join("\n")).toMatch(/Dagger.*\n.*silver.*"-4".*\n.*WIS.*"n\/a"/);
  });
});

describe("Foundry", () => {
  const change = (key, value, mode = 2) => ({ name: "Odd", changes: [{ key, mode, value }] });

  test.each(["foundry-1", "foundry-4"])("%s has each effect applied once, and gear priced singly", (name) => {
    const { character } = imported(fixture(name));
    expect(character).toMatchObject({
      name: "Hob Tallow",
      level: 2,
      xp: 6,
      hp: { current: 7, max: 12 },
      stats: { str: 11, dex: 9, con: 14, int: 10, wis: 15, cha: 8 },
      coins: { gp: 31, sp: 4, cp: 9 },
      rations: 5,
      luck: true,
    });
    expect(character.items).toEqual([
      { name: "Mace", quantity: 1, cost: "5 gp" },
      { name: "Sling stones", quantity: 20, cost: "5 cp" },
      { name: "Torch", quantity: 2, cost: "5 sp" },
      { name: "Opal", quantity: 2, cost: "30 gp", kind: "treasure" },
    ]);
  });

  test("languages with names are skills, and ids get a warning", () => {
    expect(imported(fixture("foundry-1")).character.skills).toEqual(["Common", "Celestial"]);
    expect(imported(fixture("foundry-4"))).toMatchObject({
      character: { skills: [] },
      warnings: [expect.stringContaining("1 language by id")],
    });
  });

  test("a talent taken twice counts twice", () => {
    const { character } = edited("foundry-1", (actor) => {
      actor.items.push({ ...actor.items[6], _id: "t3" });
      actor.effects.push({ ...actor.effects[0], origin: "Actor.x.Item.t3" });
    });
    expect(character.stats.wis).toBe(17);
  });

  test("a disabled effect is skipped, on the item or on the actor", () => {
    const off = (pick) => edited("foundry-1", (actor) => Object.assign(pick(actor).effects[0], { disabled: true }));
    expect(off((actor) => actor).character.stats.wis).toBe(13);
    expect(off((actor) => actor.items[6]).character.stats.wis).toBe(13);
  });

  test.each([
    ["foundry-4", "value", { equipped: true }, 12],
    ["foundry-4", "value", { equipped: false }, 11],
    ["foundry-4", "value", { equipped: true, stashed: true }, 11],
    ["foundry-1", "bonus", { equipped: false }, 12],
  ])("in %s, a +1 to STR's %s on gear that is %j gives %i", (name, key, state, str) => {
    const { character } = edited(name, ({ items: [mace] }) => {
      mace.effects = [change(`system.abilities.str.${key}`, "1")];
      Object.assign(mace.system, state);
    });
    expect(character.stats.str).toBe(str);
  });

  test("an effect that can't be applied is named, unless it changes nothing on our sheet", () => {
    const { character, warnings } = edited("foundry-4", (actor) => {
      actor.system.languages = [];
      actor.effects = [
        change("system.abilities.str.value", "2", 1),
        change("system.attributes.hp.max", "@level.value"),
        change("system.roll.melee.bonus", "1"),
      ];
    });
    expect(character).toMatchObject({ stats: { str: 11 }, hp: { max: 12 } });
    expect(warnings).toEqual([expect.stringContaining("str.value"), expect.stringContaining("@level.value")]);
  });

  test("an unequipped circlet sets its stat, and unequipped armour does not", () => {
    const wisdomWith = (type) =>
      edited("foundry-4", ({ items }) => {
        const effects = [change("system.abilities.wis.value", "18", 5)];
        items.push({ name: "Gift", type, system: { equipped: false }, effects });
      }).character.stats.wis;
    expect(wisdomWith("Basic")).toBe(18);
    expect(wisdomWith("Armor")).toBe(imported(fixture("foundry-4")).character.stats.wis);
  });

  test("the ids of the standard languages, classes and ancestries become names", () => {
    const { character } = edited("foundry-4", ({ system }) =>
      Object.assign(system, {
        languages: ["Compendium.shadowdark.languages.Item.wABiw5UhzG2G8Kpa"],
        class: "Compendium.shadowdark.classes.Item.C6wkCa2w5dlgSq7f",
        ancestry: "Compendium.shadowdark.ancestries.Item.mpqXJtii4nj4ukKk",
      }),
    );
    expect(character).toMatchObject({ skills: ["Elvish"], class: "Thief", ancestry: "Elf" });
  });

  test("three luck tokens become one, with a warning", () => {
    const { character, warnings } = edited("foundry-4", ({ system }) =>
      Object.assign(system, { luck: { remaining: 3 } }),
    );
    expect([character.luck, warnings]).toEqual([
      true,
      expect.arrayContaining([expect.stringContaining("3 luck tokens")]),
    ]);
  });

  test("a monster, or another game's actor, is refused", () => {
    expect(refused(attempt({ ...fixture("foundry-4"), type: "NPC" })).detail).toContain('"NPC"');
    expect(refused(attempt({ ...fixture("foundry-4"), _stats: { systemId: "pf2e" } })).detail).toContain('"pf2e"');
  });
});

describe("Interlude's own JSON", () => {
  test.each(RULESETS.map((ruleset) => [ruleset.id, ruleset]))("a %s sheet comes back as it left", (id, { sample }) => {
    const half = { ...sample[0], projects: [{ name: "Lute", progress: 7, goal: 15 }] };
    const result = resolve(id, "award", { character: half, options: { xp: 1 } });
    const same = { ruleset: id, format: "interlude", character: result.character, warnings: [] };
    for (const file of [result, result.character, same, { version: 1, ...same }, [result.character]]) {
      expect(imported(file)).toEqual(same);
    }
  });

  test("a file that gives no bag leaves its size to the house rules", () => {
    const rationsOf = (file) => {
      const { character } = imported(file, { ruleset: "splat" });
      return resolve("splat", "downtime", { character, houseRules: { bagCapacity: 4 } }).character.rations;
    };
    expect(rationsOf({ name: "Ann" })).toBe(4);
    expect(rationsOf({ name: "Ann", "Bag Capacity": 10 })).toBe(10);
  });

  test("a sheet that fits several rule sets says so, unless one is named", () => {
    expect(imported({ name: "Ann" })).toMatchObject({
      ruleset: "shadowdark",
      warnings: [expect.stringMatching(/only a name/), expect.stringMatching(/Splat/)],
    });
    expect(imported({ name: "Ann", xp: 1 }, { ruleset: "splat" })).toMatchObject({ ruleset: "splat", warnings: [] });
    expect(imported({ name: "Ann", ruleset: "splat" })).toMatchObject({ ruleset: "splat", warnings: [] });
  });

  test.each([
    [{ name: "Ann", stats: {}, gold: 5 }, "unknown-key", '"coins"'],
    [{ name: "Ann", modifiers: {}, masterys: [], recipes: [] }, "unknown-key", '"masteries"'],
    [{ name: "Ann", version: 2, wings: 2 }, "newer-version", "format 2"],
    [{ version: 3, ruleset: "splat", character: { name: "Ann" } }, "newer-version", "format 3"],
    [{ ruleset: "splot", character: { name: "Ann" } }, "unknown-ruleset", '"splat"'],
    [{ party: [{ name: "Ann" }, { name: "Bo" }] }, "not-one-character", "2 characters"],
    [{ dependencies: {} }, "unknown-format", "Shadowdarklings"],
  ])("%j is refused as %s", (file, code, words) => {
    expect(refused(attempt(file))).toMatchObject({ code, detail: expect.stringContaining(words) });
  });

  test("a character of another rule set than the one needed is refused", () => {
    expect(refused(attempt(fixture("foundry-4"), { ruleset: "splat" })).code).toBe("wrong-ruleset");
  });
});

test("a file pasted through a phone or a chat reads as the clean one", () => {
  const clean = '{"name": "Ann", "stats": {"dex": 14}}';
  for (const text of [
    `\ufeff${clean}`,
    `\`\`\`json\r\n${clean}\r\n\`\`\``,
    "{“Name”:\u00a0“Ann”, “Stats”: {“DEX”: “14”}}",
  ]) {
    expect(importCharacter(text)).toEqual(accepted(importCharacter(clean)));
  }
});

test("any one value replaced by junk gives a valid character or a named refusal", () => {
  const places = (value) =>
    Object.entries(value).flatMap(([key, inner]) => [
      [value, key],
      ...(inner && typeof inner === "object" ? places(inner) : []),
    ]);
  const names = fc.constantFrom("shadowdarklings", "foundry-1", "foundry-4");
  const property = fc.property(names, fc.nat(), fc.jsonValue({ maxDepth: 2 }), (name, pick, junk) => {
    const file = fixture(name);
    const all = places(file);
    const [holder, key] = all[pick % all.length];
    holder[key] = junk;
    const answer = attempt(file);
    if (answer instanceof Refusal) expect(["system", "abilities", "stats", "type"]).toContain(key);
    else expect(findRuleset(answer.ruleset).sheet.parse(answer.character)).toEqual(answer.character);
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
});

describe("a newer file over a kept character", () => {
  const { character: first } = imported(fixture("shadowdarklings"));
  const earned = {
    projects: [{ name: "Map", progress: 3, goal: 9 }],
    contacts: [{ name: "Oda", attitude: "friend" }],
    learning: { Goblin: 12 },
    skills: [...first.skills, "Juggling"],
    coins: { gp: 90, sp: 0, cp: 0 },
    notes: "Owes Oda a hat.",
    luck: true,
  };
  const held = { ...first, ...earned, items: [...first.items, { name: "Lute", quantity: 1 }] };

  test("keeps what downtime brought, and shows the file's purse without taking it", () => {
    const newer = imported({ ...fixture("shadowdarklings"), level: 4, XP: 0, maxHitPoints: 15, name: "" }).character;
    const { character, warnings } = mergeImport(findRuleset("shadowdark"), held, newer);
    expect(character).toEqual({ ...held, level: 4, xp: 0, hp: { current: 15, max: 15 } });
    expect(warnings).toEqual([expect.stringMatching(/1,251 gp 4 sp 3 cp.*90 gp/), expect.stringContaining("Lute")]);
  });

  test("an older download does not turn back a project or a DC", () => {
    const older = { ...held, projects: [{ name: "map", progress: 1, goal: 9 }], learning: { goblin: 15 } };
    const { character, warnings } = mergeImport(findRuleset("shadowdark"), held, older);
    expect({ character, warnings }).toEqual({ character: held, warnings: [] });
  });
});
