import { expect, test } from "vitest";
import { read } from "../../src/engine/input/input.ts";
import { importPrices } from "../../src/importers/index.ts";
import { resolve } from "../../src/index.ts";
import { priceRulings } from "../../src/rules/common/prices.ts";
import { item } from "../../src/rules/shadowdark/sheet.ts";
import { accepted, refused, tableFile } from "./support.ts";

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
  expect(read(priceRulings(item).prices.schema, rows)).toMatchObject(rows);
  expect(accepted(importPrices(text, { ruleset: "splat" })).rows[1].kind).toBe("trade-good");
});

test.each([
  ["Item,Cost\nPlate,1,200 gp", /row 2.*comma/],
  ["Item;Cost\nPlate;1.200", /row 2.*ambiguous/],
  ["Item,Cost\nRope,1-2 gp", /row 2.*not a sum/],
  ["Item,Cost\nRope,-1", /row 2.*negative/],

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

const brief = ({ rows }) => rows.map(({ name, cost }) => `${name}: ${cost}`).join("; ");

test.each([
  ["07-link-in-name.md", "Rope: 1 gp; Lantern: 5 gp; Arrows: 1 gp", []],
  ["09-total-cost.tsv", "Candle: 5 sp; Sack: 1 gp", ["Slots"]],
  ["14-prices-two-up.md", "Rope: 1 gp; Sack: 1 cp; Lamp: 5 gp; Tent: 2 gp", []],
  ["18-one-odd-price.tsv", "Padded coat: 5 gp; Mail: 60 gp", ["x4", "per mile", "minimum"]],
  ["19-subheadings.md", "Bed, Plain: 5 sp; Supper, Plain: 3 sp", []],
  ["20-prices-from-pdf.txt", "Bedroll: 1 gp; Chalk: 1 cp", []],
  ["21-platinum.csv", "Rope: 1 gp", ["5 pp"]],
])("%s gives %s", (name, prices, warnings) => {
  const answer = accepted(importPrices(tableFile(name)));
  expect([brief(answer), answer.warnings]).toEqual([prices, warnings.map((words) => expect.stringContaining(words))]);
});

test.each([
  ["two on a line", "Rope 1 gp Torch 5 sp"],
  ["a numbered list under a bullet", "* Gear\n\t1. Rope (1gp)\n\t2. Torch (5sp)"],
  ["tables with empty headings", "# Gear\n\nIn gold.\n\n| | | | |\n|-|-|-|-|\n|Rope|1|Torch|0.5|"],
  [
    "a list among prose",
    "- **Rope:** 1 gp\n- Torch: 5 sp\n- Cache: it lies under the third board from the door. Holds 20 gp, and a key.",
  ],
  ["a purchase price", "| Thing | Upkeep | Purchase Price |\n|-|-|-|\n| Rope | 1 cp | 1 gp |\n| Torch | 2 cp | 5 sp |"],
  [
    "HTML in a Markdown page",
    "# Gear\n<table>\n<tr>\n<th>Item</th><th>Weight</th><th>Cost</th></tr>\n<tr>\n<td>Rope</td>\n<td>5 lb.</td><td>1 GP</td></tr>\n<tr><td>Torch</td><td>1 lb.</td><td>5 SP</td></tr>\n</table>",
  ],
])("prices are read from %s", (_, text) =>
  expect(brief(accepted(importPrices(text)))).toMatch(/^(Gear, )?Rope: 1 gp; (Gear, )?Torch: 5 sp$/),
);

test.each([
  [
    "in names",
    'Item,Cost\n"Arrows (20)",1 gp\n"Iron spikes, 10",1 gp\nTorches x6,3 sp\n"Rope, 50 ft",1 gp\n"Oil (1 pint)",1 sp',
    "20 Arrows; 10 Iron spikes; 6 Torches; 1 Rope, 50 ft; 1 Oil (1 pint)",
  ],
  [
    "in a column",
    "Item,Amount,Cost\nArrows,20,1 gp\nSling stones,20,4 cp\nLantern,1,5 gp",
    "20 Arrows; 20 Sling stones; 1 Lantern",
  ],
  ["in a total that pieces can't share", "Item,Qty,Total\nNails,30,1 sp\nSacks,2,2 gp", "30 Nails; 1 Sacks"],
  ["nowhere, when a column counts the stock", "Item,Qty,Cost\nSword,3,15 gp", "1 Sword"],
])("bundles are found %s", (_, text, bundles) => {
  expect(
    importPrices(text)
      .rows.map(({ name, bundle = 1 }) => `${bundle} ${name}`)
      .join("; "),
  ).toBe(bundles);
});

test("the GM says whether a column of quantities counts bundles", () => {
  const text = "Item,Qty,Cost\nArrows,20,1 gp";
  expect(importPrices(text).questions).toMatchObject([{ word: "Qty", answer: "stock" }]);
  expect(importPrices(text, { words: { Qty: "bundle" } })).toMatchObject({ rows: [{ bundle: 20 }], warnings: [] });
});

test.each([
  "# Market\n\nAll prices are in silver pieces.\n\n| Item | Price |\n|---|---|\n| Lantern | 30 |",
  "We use the silver standard\nLantern: 30",
  "Item,Price\nLantern,30\n(prices in sp)",
])("a bare number is in the coin that the list states: %j", (text) =>
  expect(brief(importPrices(text))).toBe("Lantern: 3 gp"),
);

test.each(["Gegenstand;Preis\nLaterne;5 GM\nSeil;1,5 GM\nKerze;1 KM", "Laterne 5 GM\nSeil 1,5 GM\nKerze 1 KM"])(
  "unknown coins are named, and the GM says what they are worth: %j",
  (text) => {
    expect(refused(importPrices(text)).detail).toContain('"GM" and "KM"');
    expect(importPrices(text, { words: {} })).toMatchObject({ rows: [], questions: [{ word: "GM" }, { word: "KM" }] });
    const told = importPrices(text, { words: { GM: "gp", KM: "cp" } });
    expect([brief(told), told.warnings]).toEqual(["Laterne: 5 gp; Seil: 1 gp 5 sp; Kerze: 1 cp", []]);
  },
);

test("platinum is worth what the rule set says, and a coin in a heading is asked about", () => {
  expect(brief(importPrices("Crown 5 pp", { ruleset: "5e" }))).toBe("Crown: 50 gp");
  expect(refused(importPrices("Item,Price (marks)\nRope,3")).detail).toContain('"marks"');
});

test("on a page with tables, a rule that ends in a number is no price", () => {
  expect(
    brief(importPrices("| Item | Cost |\n|-|-|\n| Mail | 40 |\n\n- Base armour class = 10\n- Higher is better")),
  ).toBe("Mail: 40 gp");
});

test.each([
  ["Rations (Iron, 7d)", 7],
  ["Rations (3 uses)", 3],
])("the row %j buys %i rations", (name, rations) => {
  const request = { character: { name: "Ann", coins: { gp: 15 } }, options: { buy: [{ name }] } };
  const houseRules = { prices: importPrices(`${name} 15 gp`).rows };
  expect(resolve("5e", "trade", { ...request, houseRules }).character.rations).toBe(rations);
});

test("a name with no price is reported, unless it heads others", () => {
  expect(importPrices("Gear\nRope 1 gp\nMap\nBeasts\nMule 8 gp").warnings).toEqual([
    expect.stringMatching(/no price.*: "Map"\.$/),
  ]);
});

test("a price for each serving is a plain price", () => {
  expect(brief(importPrices("Ale: 4 cp per tankard (brewed here)"))).toBe("Ale: 4 cp");
});

test("a name that is listed again at another price keeps its first, with a warning", () => {
  const answer = importPrices("Rope 1 gp\nrope 2 gp");
  expect([brief(answer), answer.warnings]).toEqual(["Rope: 1 gp", [expect.stringMatching(/row 2.*again/)]]);
});

const table = (...rows) => [rows[0], "---|---", ...rows.slice(1)].map((row) => `|${row}|`).join("\n");
const briefly = (text, options = {}) =>
  accepted(importPrices(text, options)).rows.map(({ name, cost, bundle = 1 }) => `${bundle} ${name}: ${cost}`);

test.each([
  ["a table", table("Item|Cost", "Candle (12)|2 cp each", "Darts (5)|1 gp each")],
  ["a list", "Candle (12) 2 cp each\nDarts (5) 1 gp each"],
])('"each" after a counted name in %s is a question', (_, text) => {
  expect(briefly(text)).toEqual(["1 Candle: 2 cp", "5 Darts: 1 gp"]);
  expect(accepted(importPrices(text)).questions).toHaveLength(2);
  expect(briefly(text, { words: { "Darts (5)": "piece" } })[1]).toBe("1 Darts: 1 gp");
});

test("a rate of exchange is no item", () => {
  const page = `# Coins\n\n- Silver: 1 sp = 10 cp\n\n# Gear\n\n${table("Item|Cost", "Net|1 sp")}`;
  expect(briefly(page)).toEqual(["1 Net: 1 sp"]);
});

test("a subheading reaches into the rest of its table, and goes before a grade", () => {
  const first = table("Item|Cost", "Bed|", "Humble|1 sp", "Grand|1 gp", "Supper|", "Humble|2 cp");
  const rest = table("Item|Cost", "Grand|3 sp", "Cider|", "Fine|4 sp");
  expect(briefly(`# The inn\n\n${first}\n\nPage 2\n\n${rest}`).slice(3)).toEqual([
    "1 Supper, Grand: 3 sp",
    "1 Cider, Fine: 4 sp",
  ]);
});

test("a table with unknown headings is read if its title speaks of prices", () => {
  const prices = `# Prices\n\nAll prices are in copper.\n\n${table("Ware|Base", "Eel|3", "Pike|8")}`;
  expect(briefly(`${prices}\n\n# Movement costs\n\n${table("Land|Base", "Fen|3", "Moor|2")}`)).toEqual([
    "1 Eel: 3 cp",
    "1 Pike: 8 cp",
  ]);
});

test("rates and a second column of prices are reported on a page with unknown headings", () => {
  const rates = table("Dienst|Lohn", "Porter|2 sp per day", "Guide|1 gp per day");
  const { rows, warnings } = accepted(
    importPrices(`# A\n\n${rates}\n\n# B\n\n${table("Ware|EN|DE", "Eel|3 cp|3 KM")}`),
  );
  expect(rows).toEqual([{ name: "Eel", cost: "3 cp" }]);
  expect(warnings.join()).toMatch(/Columns left out: C.*Porter.*Guide/);
});

test("a table of bare values beside a price list is left out until it is said to list goods", () => {
  const page = `${table("Item|Value", "Eel|3")}\n\n${table("Setting|Value", "markup|2")}`;
  expect(briefly(page)).toEqual(["1 Eel: 3 gp"]);
  expect(accepted(importPrices(page)).warnings).toEqual([expect.stringMatching(/table at row 5 .*Setting/)]);
  expect(briefly(page, { words: { "table at row 5": "yes" } })).toEqual(["1 Eel: 3 gp", "1 markup: 2 gp"]);
  expect(briefly(page.replace("Setting", "Gem").replace("markup|2", "Opal|2 gp"))).toContain("1 Opal: 2 gp");
});

test("a page's only table is asked about if its bare numbers may not be prices", () => {
  const page = "| Field | Value |\n|---|---|\n| Population | 400 |";
  expect(importPrices(page).questions).toMatchObject([{ word: "table at row 1", choices: ["yes", "no"] }]);
  expect(importPrices(page, { words: { "table at row 1": "yes" } }).rows).toEqual([
    { name: "Population", cost: "400 gp" },
  ]);
  expect(importPrices(page, { words: { "table at row 1": "no" } }).detail).toContain("No price was found");
  expect(importPrices("| Item | Value |\n|---|---|\n| Rope | 1 |").questions ?? []).toEqual([]);
});
