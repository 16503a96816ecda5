import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importRoster } from "../../src/importers/roster/import.ts";
import { findRuleset } from "../../src/rules/index.ts";
import { accepted, refused } from "./support.ts";

const LEDGER = readFileSync("test/fixtures/roster.csv", "utf8");
const attempt = (text, ruleset = "5e", options = {}) =>
  importRoster(text, { ruleset: findRuleset(ruleset), ...options });
const read = (...given) => accepted(attempt(...given));

test("a GM's ledger gives its characters, and not its total", () => {
  const { rows, counters, questions } = read(LEDGER);
  expect(rows).toEqual([
    {
      row: 4,
      name: "Oda Fenn",
      player: "Sam",
      class: "Rogue",
      level: 3,
      xp: 1150,
      coins: 120_450,
      allowance: 12,
      status: "active",
      counters: { Renown: 3 },
    },
    {
      row: 5,
      name: "Bram",
      player: "Sam",
      class: "Fighter",
      level: 2,
      xp: 400,
      coins: 8800,
      allowance: 0,
      status: "active",
      counters: {},
    },
    {
      row: 6,
      name: "Ilse",
      player: "Kit",
      class: "Wizard",
      level: 5,
      xp: 7000,
      coins: 1235,
      allowance: 30,
      status: "retired",
      counters: { Renown: 11 },
    },
    {
      row: 7,
      name: "Pell",
      player: "Noor",
      class: "Cleric",
      level: 1,
      xp: 0,
      coins: 1500,
      allowance: 5,
      status: "dead",
      counters: { Renown: 0 },
    },
  ]);
  expect(counters).toEqual(["Renown"]);
  expect(questions).toMatchObject([{ word: "Renown", answer: "counter" }]);
});

test("a total is no character when its label is not the row's first cell", () => {
  expect(read("Gold,Name\n5,Ann\n5,Total").rows.map(({ name }) => name)).toEqual(["Ann"]);
});

test("a counter that the campaign has needs no question, and the GM can refuse a new one", () => {
  expect(read(LEDGER, "5e", { counters: ["renown"] })).toEqual({
    rows: read(LEDGER).rows,
    counters: ["Renown"],
    warnings: [],
  });
  expect(read(LEDGER, "5e", { words: { Renown: "nothing" } })).toMatchObject({ counters: [], warnings: [] });
});

test("days are not taken for allowance where the rule set counts activities", () => {
  const { rows, counters } = read(LEDGER, "shadowdark");
  expect([rows[0].allowance, counters]).toEqual([undefined, ["Downtime Days", "Renown"]]);
  expect(read(LEDGER, "shadowdark", { words: { "Downtime Days": "allowance" } }).rows[0].allowance).toBe(12);
});

test.each([
  ["Name;Gold;XP\nAnn;1.204,5;1.150", { coins: 120_450, xp: 1150 }],
  ["Name\tGP\tSP\tPP\nAnn\t3\t4\t2", { coins: 2340 }],
  ["Name,Purse\nAnn,4 pp 3 gp 5 sp", { coins: 4350 }],
  ["Name,HP,Str,Dex\nAnn,7/12,16 (+3),9", { hp: { current: 7, max: 12 }, stats: { str: 16, dex: 9 } }],
  ["Name,Current HP,Max HP\nAnn,7,12", { hp: { current: 7, max: 12 } }],
  ["Name,Class\nAnn,Fighter 3 / Wizard 2", { class: "Fighter 3 / Wizard 2", level: 5 }],
  ["| # | PC | Party |\n|-|-|-|\n| 1 | **Ann** | Wolves |", { party: "Wolves" }],
  ["Name,Player\nAnn,'=Sam", { player: "=Sam" }],
  ["Name\nAnn", {}],
])("%j is read", (text, fields) => {
  expect(read(text)).toEqual({
    rows: [{ row: expect.any(Number), name: "Ann", counters: {}, ...fields }],
    counters: [],
    warnings: [],
  });
});

test("scores become modifiers where the sheet holds those, and the GM is asked", () => {
  const text = "Name,Str,Dex\nAnn,16,9";
  expect(read(text, "townroad")).toMatchObject({
    rows: [{ modifiers: { str: 3, dex: -1 } }],
    questions: [{ word: "abilities" }],
  });
  expect(read(text, "townroad", { words: { abilities: "modifiers" } }).rows[0].modifiers).toEqual({ str: 16, dex: 9 });
});

test("every column and row that is left out is named", () => {
  const { rows, warnings } = read("Name,Level,Motto\nWolves\nAnn,2,Owes Bram\n,3,Lost");
  expect(rows.map(({ name }) => name)).toEqual(["Ann"]);
  expect(warnings).toEqual(
    [/Row 2 .*"Wolves"/, /Columns left out: "Motto"/, /no name: 4/].map((words) => expect.stringMatching(words)),
  );
});

test("every cell that can't be read is named by row and column", () => {
  const { detail } = refused(attempt("Name,Level,Gold,Status\nAnn,three,1.204,Active\nBo,2,-5,on holiday\nann,1,0,"));
  for (const cell of [
    '2, column "Level"',
    '2, column "Gold"',
    '3, column "Gold"',
    '3, column "Status"',
    '4, column "Name"',
  ]) {
    expect(detail).toContain(`In row ${cell}`);
  }
});

test.each([
  ["Name,Gold,XP\nAnn,1,200,5", /cell too many/],
  ["Roll,Text\n1,Rain", /No characters/],
  [`Name,XP\n${"Ann,1\n".repeat(30_000)}`, /at most 20,000 lines/],
])("a roster is refused with its cause (%#)", (text, cause) => expect(refused(attempt(text)).detail).toMatch(cause));

test("a class keeps its number if the rest would not be a valid name", () => {
  expect(read("Name,Class,XP\nAnn,__proto__ 2,5").rows).toMatchObject([{ class: "__proto__ 2", level: 2 }]);
});
