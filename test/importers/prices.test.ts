import { expect, test } from "vitest";
import { read } from "../../src/engine/input/input.ts";
import { importPrices } from "../../src/importers/index.ts";
import { priceList } from "../../src/rules/common/prices.ts";
import { item } from "../../src/rules/shadowdark/sheet.ts";
import { accepted, refused } from "./support.ts";

const CLEAN = [
  { name: "Rope, 60'", cost: "1 gp 5 sp" },
  { name: "Plate", cost: "1,200 gp" },
];

test.each([
  ["lines", "Rope, 60' 1gp 5sp\nPlate 1,200 gp"],
  ["a list with a title", "Market\n- Rope, 60': 1.5 gold\n- Plate (1200GP)"],
  ["dot leaders", "Rope, 60' ..... 15 sp\nPlate … 1\u00a0200 gp"],
  ["lines with commas", "Rope, 60', 1 gp, 5 sp\nPlate, 1,200 gp"],
  ["commas", 'Prices,\nItem,Cost\n"Rope, 60\'",1.5\n,\nPlate,"1,200 gp"\nTotal,1201.5'],
  ["semicolons", "\ufeffPrice;Name\r\n1,5;Rope, 60'\r\n1200;Plate"],
  ["tabs with no header", "Rope, 60'\t15 sp\nPlate\t1200 gp"],
  ["a header in two rows", "Goods\tPrices\nCost\tItem\n1.5\tRope, 60'\n1200\tPlate"],
  ["a coin in the heading", "Item\tCost (sp)\nRope, 60'\t15\nPlate\t12000"],
  ["a column for each coin", "Item\tGP\tSP\nRope, 60'\t1\t5\nPlate\t1200\t"],
  ["Markdown", "| Item | Cost |\n|---|--:|\n| Rope, 60' | 1 gp 5 sp |\n| **Plate** | 1,200 gp |"],
])("a price list is read from %s", (_, text) => expect(importPrices(text)).toEqual({ rows: CLEAN, warnings: [] }));

test("kinds and levels are kept, and what the rule set has no place for is named", () => {
  const text = "Name,Cost,Kind,Level,Weight\nWand,90,Magic,3,1\nSilk,5,trade good,,2\nMap,varies";
  const { rows, warnings } = accepted(importPrices(text, { ruleset: "shadowdark" }));
  expect(rows).toEqual([
    { name: "Wand", cost: "90 gp", kind: "magic", level: 3 },
    { name: "Silk", cost: "5 gp" },
  ]);
  expect(warnings.join("\n")).toMatch(/"Weight".*\nRow 4 has no price.*\n.*"trade good"/);
  expect(read(priceList(item).schema, rows)).toMatchObject(rows);
  expect(accepted(importPrices(text, { ruleset: "splat" })).rows[1].kind).toBe("trade-good");
});

test.each([
  ["Item,Cost\nPlate,1,200 gp", /row 2.*comma/],
  ["Item;Cost\nPlate;1.200", /row 2.*ambiguous/],
  ["Item,Cost\nRope,1-2 gp", /row 2.*not a sum/],
  ["Item,Cost\nRope,-1", /row 2.*negative/],
  ["Rope 1 gp\nrope 2 gp", /row 2.*again/],
  ["Rope 1 gp Torch 5 sp", /row 1.*two prices/],
  ["Rope\nTorch", /No price/],
])("%j is refused, naming the cause", (text, cause) => expect(refused(importPrices(text)).detail).toMatch(cause));

test("one tab among spaced lines loses no row", () => {
  expect(importPrices("Rope 1 gp\nTorch\t5 sp\nPole 5 sp").rows.map(({ name }) => name)).toEqual([
    "Rope",
    "Torch",
    "Pole",
  ]);
});

test("a number that could end the name or start the price gets a warning", () => {
  expect(importPrices("Scroll, tier 1 200 gp")).toEqual({
    rows: [{ name: "Scroll, tier 1", cost: "200 gp" }],
    warnings: [expect.stringContaining("thousands")],
  });
});
