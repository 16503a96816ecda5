import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { importTable } from "../../src/importers/index.ts";
import { resolve } from "../../src/index.ts";
import { shadowdark } from "../../src/rules/shadowdark/index.ts";
import { accepted, refused } from "./support.ts";

const rowsOf = (text) => accepted(importTable(text)).rows;
const brief = (text) => rowsOf(text).map(({ min, max, text }) => `${min}..${max ?? ""} ${text}`);

describe("one table, however it is saved", () => {
  const CLEAN = [
    { min: 1, max: 2, text: "A goat, uninvited" },
    { min: 3, max: 3, text: "Rain; then hail" },
    { min: 4, text: "The eel fair" },
  ];
  test.each([
    ["commas", 'd6,Result\n1-2,"A goat, uninvited"\n3,Rain; then hail\n4+,The eel fair'],
    ["commas with no quotes", "1-2, A goat, uninvited\n3, Rain; then hail\n4+, The eel fair"],
    ["a space before quotes", 'Roll, Text\n1-2, "A goat, uninvited"\n3, Rain; then hail\n4+, The eel fair'],
    [
      "semicolons",
      '\ufeffsep=;\r\nWurf;Text\r\n1-2;A goat, uninvited\r\n3;"Rain; then hail"\r\n4+;The eel fair\r\n;\r\n',
    ],
    ["tabs", "1–2\tA goat, uninvited\n3\tRain; then hail\n4+\tThe eel fair"],
    [
      "a title, a margin and empty rows",
      ',Town,2024\n,,\n,Roll,Text\n,1-2,"A goat, uninvited"\n,,\n,3,Rain; then hail\n,4+,The eel fair',
    ],
    ["the roll last", "Result\td6\nA goat, uninvited\t1-2\nRain; then hail\t3\nThe eel fair\t4+"],
    ["min and max", "Min\tMax\tText\n1\t2\tA goat, uninvited\n3\t\tRain; then hail\n4\t+\tThe eel fair"],
    ["min and max with no header", "1\t2\tA goat, uninvited\n3\t3\tRain; then hail\n4+\t\tThe eel fair"],
    ["two halves", "d6\tText\td6\tText\n1-2\tA goat, uninvited\t4+\tThe eel fair\n3\tRain; then hail"],
    ["ranges kept as text", "'1-2\tA goat, uninvited\n3.0\tRain; then hail\n4 or more\tThe eel fair"],
    [
      "Markdown",
      "# Town\n\n| d6 | Result |\n|:-:|---|\n| **1-2** | A *goat*, uninvited |\n| 3 | Rain;<br>then hail |\n| 4+ | The eel fair |",
    ],
    ["a numbered list", "1-2. A goat, uninvited\n3) Rain; then hail\n4+: The eel fair"],
    ["a PDF", "20 Town Events\nd6 Result\n1–2 A goat,\nuninvited\n3 Rain; then\nhail\n4+ The eel\nfair"],
    ["a PDF with rolls on their own lines", "1-2\nA goat, uninvited\n3\nRain; then hail\n4+\nThe eel fair"],
    ["a phone", "1 — 2\u00a0A goat, uninvited\n3 – Rain; then\u00a0hail\n4\u00a0Or More The eel fair"],
    ["highest first", "4+ The eel fair\n3 Rain; then hail\n1-2 A goat, uninvited"],
    ["a code fence", "```\n1-2 A goat, uninvited\n3 Rain; then hail\n4+ The eel fair\n```"],
  ])("%s", (_, text) => {
    const { rows, warnings } = accepted(importTable(text));
    expect({ rows, warnings }).toEqual({ rows: CLEAN, warnings: [] });
  });
});

test.each([
  ["01-95 Low\n96-00 High", ["1..95 Low", "96..100 High"]],
  ["1-99,Low\n00,High", ["1..99 Low", "100..100 High"]],
  ["00-49 Low\n50-99 High", ["0..49 Low", "50..99 High"]],
  ["-2--1 Low\n0 to 3 High", ["-2..-1 Low", "0..3 High"]],
  ["3 or less Low\n≥4 High", ["3..3 Low", "4.. High"]],
  ["Roll,What,So\n1,A goat,It bites\n2,Rain!,Wet", ["1..1 A goat. It bites", "2..2 Rain! Wet"]],
  ['1\t"Halt" says a guard\n2\t=1+1 <b>x</b>', ['1..1 "Halt" says a guard', "2..2 =1+1 <b>x</b>"]],
  ["1 Goblins, 3, angry\n2 Rain", ["1..1 Goblins, 3, angry", "2..2 Rain"]],
  ["1,You pay 1,200 gp\n2,Rain", ["1..1 You pay 1,200 gp", "2..2 Rain"]],
  ["1 2d6 goblins\n2 3 wolves\n3 a bear", ["1..1 2d6 goblins", "2..2 3 wolves", "3..3 a bear"]],
])("%j is read as %j", (text, rows) => expect(brief(text)).toEqual(rows));

test.each([
  ["1 You gain\n2 XP.\n2 Rain.", ["1..1 You gain 2 XP.", "2..2 Rain."]],
  ["1 Rain.\n2 You owe the miller\n3 gp.", ["1..1 Rain.", "2..2 You owe the miller 3 gp."]],
  ["1 Rain.\n2 XP\n2 Hail.\n3 XP", ["1..1 Rain. 2 XP", "2..2 Hail. 3 XP"]],
  ["1 You meet\n2 goblins.\n2 Rain.", ["1..1 You meet 2 goblins.", "2..2 Rain."]],
  ["1 You meet\n30 Royal Guards.\n2 Rain.", ["1..1 You meet 30 Royal Guards.", "2..2 Rain."]],
  ["1 You lose\n10% of it\n2 A half-\norc", ["1..1 You lose 10% of it", "2..2 A half-orc"]],
  ["1\tYou are jailed for\n3 days.\n2\tRain.", ["1..1 You are jailed for 3 days.", "2..2 Rain."]],
  ["1\tA goat\nfollows\n2\tRain", ["1..1 A goat follows", "2..2 Rain"]],
  ["1. A goat.\n\n2. Rain.\n\nUse it sparingly.", ["1..1 A goat.", "2..2 Rain."]],
  ["1 A goat.\n2 Rain.\n93", ["1..1 A goat.", "2..2 Rain."]],
  ["1 A goat.\n93\n2 Rain.\n\nPrinted at home", ["1..1 A goat.", "2..2 Rain."]],
])("the wrapped lines of %j are rejoined", (text, rows) => expect(brief(text)).toEqual(rows));

test.each([
  ["Roll,Text\n1-2,A\n5-6,B", /row 3.*gap.*3–4/],
  ["1 Goat\n2 Rain\n4 Fair", /row 3.*gap.*covers 3/],
  ["1 You gain\n2 XP\n3 Fair", /row 3.*gap.*covers 2/],
  ["Roll,Text\n\n1-3,A\n3-6,B", /row 4.*3–6 overlaps 1–3/],
  ["1 Goat\n2 Rain\n2 Hail\n3 Fair", /row 3.*2 overlaps 2/],
  ["1+ Goat\n2 Rain", /row 1.*1\+ overlaps/],
  ["1,A\n5-2,B", /row 2.*backwards/],
  ["Roll,Text\n1,A\ntwo,B\n3,C", /row 3.*"two" is not a roll/],
  ["Min,Max,Text\n,2,A\n3,4,B", /row 2.*no roll/],
  ["Roll,Text\n1,A\n2,", /row 3.*no text/],
  ["Roll,Text,XP\n1,A,lots", /row 2.*xp.*"lots"/],
  ['1,A\n2,"B\n3,C', /row 2.*quote/],
  ["1, 2 Rain\n3 Sun", /row 1.*"1, 2" is not a roll/],
  ["1 Rain\n2 Hail\n3 or 4 Sun", /row 3.*"3 or 4" is not a roll/],
  ["1-2 Rain\n3-May Hail\n6 Sun", /row 2.*date/],
  ["Just some words", /No row/],

  ["%PDF-1.7", /PDF file/],
])("%j is refused, naming the cause", (text, cause) => expect(refused(importTable(text)).detail).toMatch(cause));

test.each(["3-May", "May-03", "05-Mar", "3/5/2024", "3/5", "2024-03-05", "03. Mai", "05.03.2024", "45356"])(
  "a range that became the date %s is named with its row, first or last",
  (date) => {
    const cause = (row) => new RegExp(`row ${row}, "${date}".*date`);
    expect(refused(importTable(`Roll;Text\n1-2;A\n${date};B`)).detail).toMatch(cause(3));
    expect(refused(importTable(`${date},A\n6,B`)).detail).toMatch(cause(1));
  },
);

test.each([
  ["Gain 3 XP.", { xp: 3 }],
  ["Nothing happens. 0 XP", { xp: 0 }],
  ["+2xp and a luck token", { xp: 2, luck: true }],
  ["You are fined 20% of your total wealth. Gain two XP", { xp: 2, losePercent: 20 }],
  ["Lose 5% of your coins and gain 2 XP", { xp: 2, losePercent: 5 }],
  ["Gain 4 XP and a priest ally", { xp: 4, contact: "friend" }],
  ["You make an enemy, but find a magic item", { contact: "foe", magicItem: true }],
  ["You sing at every inn and donate 10% of your total wealth Gain 3 XP", { xp: 3, losePercent: 10 }],
  ["Lose half your gold", { losePercent: 50 }],
  ["-10% gold", { losePercent: 10 }],
  ["Gain 3 XP, and a horse if you can ride", { xp: 3 }],
  ["Gain 1d4 XP", {}],
  ["Gain 2-4 XP", {}],
  ["Lose 2 XP", {}],
  ["Gain 2 XP or a luck token", {}],
  ["If you win, gain 5 XP", {}],
  ["Lose a luck token", {}],
  ["You don’t gain a luck token", {}],
  ["Your rival gains 3 XP", {}],
  ["Gain 10% of your wealth", {}],
  ["You lose 50% of your hair", {}],
  ["You get drunk and make an ally", { contact: "friend" }],
  ["Gain 2 XP. XP is fleeting. XP is glory. XP is dust. XP is all.", {}],
  ["There is a 50% chance that you lose 10% of your gold", {}],
])("the words %j propose %j", (text, effects) => {
  expect(rowsOf(`1\t${text}`)).toEqual([{ min: 1, max: 1, text, ...effects }]);
});

test("the GM is asked to check proposals, and told of words that were not plain", () => {
  const { warnings } = accepted(importTable("1 Gain 2 XP\n2 Gain 1d4 XP"));
  expect(warnings).toEqual([
    expect.stringMatching(/proposed.*1 row/),
    expect.stringMatching(/row for 2.*XP.*not plainly/),
  ]);
});

test("a column of numbers with no heading gets a warning", () => {
  expect(importTable("1,Rain,2\n2,Hail,3").warnings).toEqual([expect.stringContaining("no heading")]);
});

test("a column gives its effect, whatever the words say", () => {
  expect(rowsOf("Roll,Text,XP,Lost %,Luck,Contact\n1,Gain 9 XP,0,5%,x,Ally\n2,Rain,3 XP,,,")).toEqual([
    { min: 1, max: 1, text: "Gain 9 XP", xp: 0, losePercent: 5, luck: true, contact: "friend" },
    { min: 2, max: 2, text: "Rain", xp: 3 },
  ]);
  expect(rowsOf("d4 Outcome XP\n1-4 A goat\nbites 2")).toEqual([{ min: 1, max: 4, text: "A goat bites", xp: 2 }]);
});

test("an imported table replaces the carousing outcomes, and a total outside it uses the end row", () => {
  const houseRules = { carouseOutcomes: rowsOf("2-3 Sleep. Gain 0 XP. Lose 5% of your wealth.\n4-6 Sing. Gain 4 XP.") };
  const character = { name: "Mira", coins: { gp: 71 } };
  const night = (face) =>
    resolve("shadowdark", "carouse", { character, options: { spend: 30 }, houseRules, faces: [face] });
  expect(night(1).character).toMatchObject({ xp: 0, coins: { gp: 38, sp: 9, cp: 5 } });
  expect(night(8).character).toMatchObject({ xp: 4, coins: { gp: 41 } });
});

test.each([
  ["rows", Array.from({ length: 201 }, (_, index) => `${index + 1} Rain`).join("\n")],
  ["lines", "a\n".repeat(5_001)],
  ["characters", `1 ${"a".repeat(1_001)}`],
  ["columns", `1${",a".repeat(50)}`],
])("a table with too many %s is past a limit", (what, text) => {
  expect(refused(importTable(text))).toMatchObject({ status: 413, detail: expect.stringContaining(what) });
});

test("rows with every effect go unchanged into each kind of table", () => {
  const rows = rowsOf("1-3 Gain 2 XP and a luck token\n4+ Lose 5% of your wealth. Gain an ally. Find a magic item");
  const award = (ruleset, houseRules) =>
    resolve(ruleset, "award", { character: { name: "Ann" }, options: { xp: 1 }, houseRules });
  expect(award("shadowdark", { carouseOutcomes: rows, encounterTables: { normal: rows } }).character.xp).toBe(1);
  expect(award("townroad", { contactTypes: rows }).character.xp).toBe(1);
});

test("any text gives rows that the house rules accept, or a refusal", () => {
  const pieces = [
    "1",
    "2",
    "3-4",
    "5+",
    "00",
    "\n",
    "\n2",
    ",",
    ";",
    "\t",
    "|",
    " ",
    '"',
    "Roll",
    "max",
    "XP",
    "a",
    "-",
    "%",
  ];
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 24, size: "max" }), (parts) => {
    const answer = importTable(`1${parts.join("")}`);
    if (answer instanceof Refusal) expect(answer.detail).not.toMatch(/undefined|NaN/);
    else expect(shadowdark.houseRules.parse({ carouseOutcomes: answer.rows }).carouseOutcomes).toEqual(answer.rows);
  });
  fc.assert(property, { seed: 1, numRuns: 3_000 });
});

test("a page's table of costs and bonuses is not taken for its roll table", () => {
  const costs = "|Cost|Feast|Bonus|\n|-|-|-|\n|5 gp|Small|+0|\n|50 gp|Large|+1|";
  expect(brief(`# Feasts\n\n${costs}\n\n# Outcome\n\n1. A goat\n2. A debt`)).toEqual(["1..1 A goat", "2..2 A debt"]);
});

test("weights that don't look like rolls are still weights", () => {
  expect(brief("Result,Weight\nWolves,3E+00\nBandits,2E+00")).toEqual(["1..3 Wolves", "4..5 Bandits"]);
  expect(refused(importTable("Result,Weight\nWolves,0.75\nBandits,0.25")).detail).toMatch("weight is not a whole");
  expect(refused(importTable("Result,Weight\nWolves,n/a\nBandits,2\nElk,1")).detail).toMatch("In row 2, the weight");
});

test("a comment above a Foundry table is passed over", () => {
  const file = { formula: "1d2", results: ["Rain", "Sun"].map((text, at) => ({ text, range: [at + 1, at + 1] })) };
  expect(brief(`// Weather\n${JSON.stringify(file, null, 2)}`)).toEqual(["1..1 Rain", "2..2 Sun"]);
});
