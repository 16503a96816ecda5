import { expect, test } from "vitest";
import { compareImport } from "../../src/importers/characters/compare.ts";
import { mergeImport } from "../../src/importers/index.ts";
import { shadowdark } from "../../src/rules/shadowdark/index.ts";

const sheet = (fields) => shadowdark.sheet.parse({ name: "Mira", level: 2, ...fields });
const pack = (counts) => ({ items: Object.entries(counts).map(([name, quantity]) => ({ name, quantity })) });
const merged = (last, held, filed, overwrite) =>
  mergeImport(shadowdark, sheet(held), sheet(filed), { lastImport: last && sheet(last), overwrite }).character;

test.each([
  ["the same file keeps the XP earned here", { xp: 4 }, { xp: 11 }, { xp: 4 }, { xp: 11 }],
  ["XP earned in both places adds up", { xp: 4 }, { xp: 11 }, { xp: 6 }, { xp: 13 }],
  ["XP that was copied into the file counts once", { xp: 4 }, { xp: 11 }, { xp: 11 }, { xp: 11 }],
  ["a file can lower XP that play has not changed", { xp: 4 }, { xp: 4 }, { xp: 1 }, { xp: 1 }],
  ["with no record of an import, the higher XP stays", undefined, { xp: 11 }, { xp: 4 }, { xp: 11 }],
  ["a level gained here stays", { xp: 19 }, { level: 3, xp: 2 }, { xp: 19 }, { level: 3, xp: 2 }],
  ["an item bought here stays", pack({}), pack({ Lute: 1 }), pack({ Rope: 1 }), pack({ Rope: 1, Lute: 1 })],
  ["an item sold here does not return", pack({ Gem: 3 }), pack({ Gem: 1 }), pack({ Gem: 3 }), pack({ Gem: 1 })],
  ["an item that the file has dropped goes", pack({ Torch: 2 }), pack({ Torch: 2 }), pack({}), pack({})],
])("%s", (_, last, held, filed, expected) => expect(merged(last, held, filed)).toEqual(sheet(expected)));

test("the user can choose the file's XP and items", () => {
  expect(merged({ xp: 4 }, { xp: 11, ...pack({ Lute: 1 }) }, { xp: 4 }, true)).toEqual(sheet({ xp: 4 }));
});

const gp = (count) => ({ coins: { gp: count } });

test.each([
  ["the loot in the file arrives", gp(50), gp(50), gp(170), 170],
  ["what was spent here stays spent", gp(50), gp(20), gp(170), 140],
  ["coins that were copied into the file count once", gp(50), gp(20), gp(20), 20],
  ["with no record of an import, the purse stays", undefined, gp(20), gp(170), 20],
])("of the purse, %s", (_, last, held, filed, expected) => expect(merged(last, held, filed).coins.gp).toBe(expected));

test("a comparison offers each side of what differs, and takes the one that is chosen", () => {
  const [last, held, filed] = [gp(50), { ...gp(20), xp: 3 }, { ...gp(170), ...pack({ Rope: 1 }) }].map(sheet);
  const { differences, character } = compareImport(shadowdark, held, filed, { lastImport: last, take: { xp: "file" } });
  expect(differences.map(({ field, sides, taken }) => [field, ...sides.map(({ text }) => text), taken])).toEqual([
    ["xp", "3", "0", "file"],
    ["coins", "20 gp", "170 gp", "140 gp", "both"],
    ["items", "No change", "+ Rope", "file"],
  ]);
  expect(character).toEqual(sheet({ ...gp(140), ...pack({ Rope: 1 }) }));
});
