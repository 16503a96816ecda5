import { expect, test } from "vitest";
import { workbook } from "../support/workbook.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

async function send(path, body) {
  const response = await fetch(`${worker.origin}/v1/${path}`, { method: "POST", body });
  return response.json();
}

const PRICES = [
  ["Item", "Cost"],
  ["Rope, silk", 0.1 + 0.2],
  ["Salt & pepper", "2 sp"],
];
const ROWS = [
  { name: "Rope, silk", cost: "3 sp" },
  { name: "Salt & pepper", cost: "2 sp" },
];

test("a workbook gives a price list, a roll table and a hex key", async () => {
  expect(await send("tables/import?kind=prices", workbook({ Gear: PRICES }))).toEqual({ rows: ROWS, warnings: [] });
  const table = await send(
    "tables/import",
    workbook({
      Weather: [
        ["d4", "Sky"],
        ["1-3", "Rain"],
        [4, "Sun"],
      ],
    }),
  );
  expect(table.rows).toEqual([
    { min: 1, max: 3, text: "Rain" },
    { min: 4, max: 4, text: "Sun" },
  ]);
  const { map } = await send(
    "maps/import",
    workbook({
      Key: [
        ["Hex", "Terrain", "Name"],
        [101, "Forest", "Fallow"],
      ],
    }),
  );
  expect(map).toMatchObject({ grid: { land: ["f"] }, hexes: { "0101": { label: "Fallow" } } });
});

test("of several sheets, the first that can be read is used, and the others can be chosen", async () => {
  const file = workbook({ Notes: [["Read me"]], _Old: [["Rope", 9]], Gear: PRICES, Inn: [["Bed", "5 sp"]] });
  expect(await send("tables/import?kind=prices", file)).toMatchObject({
    rows: ROWS,
    warnings: [expect.stringContaining('only "Gear"')],
    questions: [{ word: "worksheet", choices: ["Notes", "Gear", "Inn"], answer: "Gear" }],
  });
  const chosen = await send('tables/import?kind=prices&words={"worksheet":"Inn"}', file);
  expect(chosen).toMatchObject({ rows: [{ name: "Bed" }], warnings: [] });
});

test("UTF-16 text reads as UTF-8 does", async () => {
  const file = Buffer.from("\ufeffItem\tCost\r\nÉpée\t3", "utf16le");
  expect((await send("tables/import?kind=prices", file)).rows).toEqual([{ name: "Épée", cost: "3 gp" }]);
});

test("a sheet's text keeps its rows' numbers and its errors, and ignores cells that only have a format", async () => {
  const rows = '<row r="2"><c r="B2" t="e"><v>#REF!</v></c><c r="XFD2" s="0"/></row><row r="1048576" ht="9"></row>';
  expect(await send("tables/sheets", workbook({ Ledger: rows }))).toEqual({
    sheets: [{ name: "Ledger", text: ",\n,#REF!" }],
  });
});

test("a sheet of 5,000 rows is read", async () => {
  const rows = Array.from({ length: 5_000 }, (_, row) => [`Character ${row}`, "Sam", row, row, row]);
  const { sheets } = await send("tables/sheets", workbook({ Ledger: rows }));
  expect(sheets[0].text.split("\n").at(-1)).toBe("Character 4999,Sam,4999,4999,4999");
});

const LONG_TEXT = { "xl/sharedStrings.xml": `<sst><si><t>${"a".repeat(100_000)}</t></si></sst>` };
const sameText = (_, row) => `<row r="${row + 1}"><c r="A${row + 1}" t="s"><v>0</v></c></row>`;

test.each([
  [
    "a cell far from the others",
    workbook({ A: '<row r="999999"><c r="XFD999999"><v>1</v></c></row>' }),
    /spans at most/,
  ],
  ["a sheet that inflates without end", workbook({ A: " ".repeat(7_000_000) }), /unpacks to at most/],
  ["a million empty rows", workbook({ A: "<row/>".repeat(1_000_000) }), /XML tags/],
  [
    "one long text in many cells",
    workbook({ A: Array.from({ length: 999 }, sameText).join("") }, LONG_TEXT),
    /KB of text/,
  ],
  ["a workbook that was cut short", workbook({ Gear: PRICES }).subarray(0, 400), /Save the sheet as/],
  ["an .xls file", Buffer.from("d0cf11e0a1b11ae10000", "hex"), /Save it as a plain .xlsx/],
])("%s is refused", async (_, file, cause) => expect((await send("tables/import", file)).detail).toMatch(cause));
