import { expect, test } from "vitest";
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
