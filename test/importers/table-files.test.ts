import { expect, test } from "vitest";
import { importTable } from "../../src/importers/index.ts";
import { odds, resolve } from "../../src/index.ts";
import { accepted, refused, tableFile } from "./support.ts";

const read = (name, options = {}) => accepted(importTable(tableFile(name), options));
const rollsOf = ({ rows }) => rows.map(({ min, max }) => (max === min ? min : `${min}-${max ?? ""}`)).join(" ");
const textsOf = ({ rows }) => rows.map(({ text }) => text);

const FILES = [
  ["01-range-ends-in-00.txt", "1d100", "1-5 6-100"],
  ["02-open-top-d20.txt", "1d20", "1-10 11-15 16-"],
  ["03-or-less-d20.txt", "1d20", "1-4 5-15 16-20"],
  ["04-d8-plus-d12.txt", "1d8+1d12", "2-4 5-17 18-20"],
  ["05-d66-ranges.txt", "d66", "11-23 24-42 43-55 56-66"],
  ["06-halves-no-heading.md", "1d6", "1 2 3 4 5 6"],
  ["08-link-in-row.md", "1d4", "1-2 3-4"],
  ["10-columns-by-coin.md", "1d6", "1-3 4-5 6"],
  ["12-weights.csv", "1d6", "1-3 4-5 6"],
  ["13-callout.md", "1d4", "1-2 3-4"],
  ["17-d66-rows.txt", "d66", "11-13 14-16 21-26 31-36 41-46 51-56 61-66"],
  ["23-comma-rolls.md", "1d6", "1-2 3-4 5-6"],
  ["24-unnumbered-list.md", "1d4", "1 2 3 4"],
  ["26-foundry-rolltable.json", "1d4", "1-3 4"],
  ["27-roll20-export.txt", "1d4", "1-3 4"],
];

test.each(FILES)("%s is rolled on %s, with the rows %s", (name, dice, rolls) => {
  const table = read(name);
  expect([table.dice, rollsOf(table), table.warnings]).toEqual([dice, rolls, []]);
  expect(importTable(`\ufeff${tableFile(name).replaceAll("\n", "\r\n")}`)).toEqual(table);
});

test.each([
  ["08-link-in-row.md", ["A troll", "Meet Oda"]],
  ["10-columns-by-coin.md", ["CP: 5d6", "SP: 4d6", "GP: 3d6"]],
  ["11-roll-column-per-region.md", ["Nobody", "A camp"]],
  ["13-callout.md", ["Rain", "Sun"]],
])("the rows of %s read %j", (name, texts) => expect(textsOf(read(name))).toEqual(texts));

test.each([
  ["11-roll-column-per-region.md", /"Hills" was left out/],
  ["22-pdf-replacement-char.txt", /Line 2 has an unreadable character/],
  ["25-two-tables.txt", /holds 2 tables/],
])("%s gets one warning", (name, warning) => expect(read(name).warnings).toEqual([expect.stringMatching(warning)]));

test("of several tables, any can be chosen", () => {
  expect(read("25-two-tables.txt", { table: 2 })).toMatchObject({
    table: 2,
    tables: ["d2 The inn is", "d2 The host is"],
  });
  expect(refused(importTable(tableFile("25-two-tables.txt"), { table: 3 })).field).toBe("table");
});

test("each clause of a carousing row is judged by itself, and a doubtful row is named by its roll", () => {
  const { rows, doubtful, warnings } = read("15-carousing-words.tsv");
  expect(rows.map(({ xp, losePercent }) => [xp, losePercent])).toEqual([
    [3, 10],
    [4, 5],
    [5, undefined],
    [6, undefined],
  ]);
  expect([doubtful.map(({ min }) => min), warnings[1]]).toEqual([[3], expect.stringContaining("The row for 3")]);
});

test.each(["Coins", "Wealth lost"])("a column headed %s gives a loss, or a warning", (heading) => {
  const { rows, doubtful } = importTable(`Roll,Text,${heading}\n1,Rain,-10%\n2,Sun,-5 gp\n3,Fog,-1d6 gp`);
  expect([rows[0].losePercent, rows[1].coins, doubtful[0].min]).toEqual([10, "-5 gp", 3]);
});

test("columns that are alternatives keep their headings", () => {
  expect(textsOf(importTable("d2,Summer,Winter\n1,Sun,Rain\n2,Rain,Snow"))).toEqual([
    "Summer: Sun. Winter: Rain",
    "Summer: Rain. Winter: Snow",
  ]);
});

test("a list of modifiers on a page is not offered as a table", () => {
  expect(importTable("# Sky\n1. Rain\n2. Sun\n# Autumn\n- +1 to wind\n- +1 to rain").tables).toBeUndefined();
});

const character = { name: "Ann", coins: { gp: 100 } };

test("carousing rolls a table's own dice, and adds its bonus", () => {
  const { dice, rows } = importTable("2d6 Night\n2-11 Gain 1 XP.\n12+ Gain 37 XP.");
  const request = { character, options: { spend: 100 }, houseRules: { carouseOutcomes: { dice, rows } } };
  expect(odds("shadowdark", "carouse", request).expected.xp).toBeCloseTo(1 + 36 * (3 / 36));
});

test.each([
  ["02-open-top-d20.txt", [20], "A wyvern"],
  ["04-d8-plus-d12.txt", [8, 12], "A giant"],
  ["17-d66-rows.txt", [4, 2], "A boot"],
])("contact types from %s are rolled on its own dice", (name, faces, type) => {
  const { dice, rows } = read(name);
  const met = (order) =>
    resolve("townroad", "carouse", { character, houseRules: { contactTypes: { dice, rows } }, faces: order });
  // One contact is met. The last die is the Socialize check.
  expect(met([1, ...faces, 1]).character.contacts).toMatchObject([{ type }]);
});

test("a row that starts like a month is no date, and chances that come to 100 are weights", () => {
  expect(importTable("1. A pit\n2. Set of doors\n3. March of ants").rows).toHaveLength(3);
  expect(importTable("%,Danger\n7,Whirlpool\n59,Rock\n34,Branch").rows).toMatchObject([
    { min: 1, max: 7 },
    { min: 8, max: 66 },
    { min: 67, max: 100 },
  ]);
});

test("dice in code keep their signs", () => {
  const { rows } = importTable("# Weather\n\n| d2 | Cold |\n|--|--|\n| 1 | `dice: 1d4*10` F colder |\n| 2 | Mild |");
  expect(rows[0].text).toBe("1d4*10 F colder");
});

test("a d666 has no gaps, and is rolled as a d6 for each digit", () => {
  const text = "d666 Trinket\n111-166 Key\n211-266 Eye\n311-366 Seal\n411-466 Whistle\n511-566 Root\n611-666 Card";
  const { dice, rows, warnings } = accepted(importTable(text));
  expect([dice, warnings]).toEqual(["d666", []]);
  const request = { character: { name: "Ann", coins: { gp: 30 } }, options: { spend: 30 }, faces: [3, 6, 1] };
  const { summary } = resolve("shadowdark", "carouse", { ...request, houseRules: { carouseOutcomes: { dice, rows } } });
  expect(summary).toContain("Seal");
});

test("cells that start with their own rolls are read down each column", () => {
  const halves = "| Trade | Trade |\n|---|---|\n| 1. Cooper | 3. Reeve |\n| 2. Drover | 4. Weaver |";
  expect(importTable(halves).rows.map(({ text }) => text)).toEqual(["Cooper", "Drover", "Reeve", "Weaver"]);
  expect(importTable("Trade,Mood\n1. Cooper,1. Glad\n2. Drover,2. Sour").tables).toEqual(["Trade", "Mood"]);
});

test("a table with dice is chosen over a list of steps above it", () => {
  const page =
    "## Use\n\n1. Pick a town.\n2. Roll.\n\n## Rumours\n\n| d2 | Rumour |\n|-|-|\n| 1 | Wolves |\n| 2 | A tax |";
  expect(importTable(page)).toMatchObject({ table: 2, rows: [{ text: "Wolves" }, { text: "A tax" }] });
});

test.each([
  ["You lose 10 gp at dice.", "-10 gp"],
  ["You win 50 gp at cards. Gain 2 XP.", "50 gp"],
  ["You are fined 5 silver pieces.", "-5 sp"],
  ["You find a gem worth 50 gp.", undefined],
  ["You lose 1d6 x 10 gp.", undefined],
  ["Pay 10 gp or go to jail.", undefined],
  ["A beggar finds 3 gp.", undefined],
  ["You find 3 gold rings.", undefined],
])("%j moves coins by %s", (text, coins) => expect(importTable(`1 ${text}`).rows[0].coins).toBe(coins));

test("carousing pays and takes a row's coins, and never more than is left", () => {
  const { rows } = importTable("1 You lose 10 gp at dice.\n2 You win 50 gp at cards. Gain 2 XP.");
  const after = (gp, face) =>
    resolve("shadowdark", "carouse", {
      character: { name: "Ann", coins: { gp } },
      options: { spend: 30 },
      faces: [face],
      houseRules: { carouseOutcomes: rows },
    }).character;
  expect([after(100, 1).coins.gp, after(35, 1).coins.gp, after(100, 2).coins.gp, after(100, 2).xp]).toEqual([
    60, 0, 120, 2,
  ]);
});
