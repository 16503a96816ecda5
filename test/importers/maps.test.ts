import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { hexOf } from "../../src/engine/hex/hex.ts";
import { MapReader } from "../../src/engine/hex/reader.ts";
import { orThrow } from "../../src/engine/refusal.ts";
import { importMap } from "../../src/importers/maps/import.ts";
import { inflatedText } from "../../src/importers/maps/worldographer.ts";
import { HEX_KEY, TEXT_MAPPER, worldographer } from "../support/maps.ts";
import { refusalOf } from "../support/rules.ts";

const read = (file, options = undefined) =>
  orThrow(importMap(typeof file === "string" ? file : inflatedText(file), options));
const at = ({ map }, hex) => new MapReader(map).entryAt(hexOf(hex));

describe("Text Mapper text", () => {
  test("gives lands, labels, and a road or river along each path", () => {
    const imported = read(TEXT_MAPPER);
    expect([imported.format, imported.warnings]).toEqual(["text-mapper", []]);
    expect(["0101", "0102", "0103", "0201", "0203"].map((hex) => at(imported, hex))).toEqual([
      { land: "farmland", road: true, label: "Fallow" },
      { land: "forest", road: true },
      { land: "forest", road: true, label: "Witch's Hut" },
      { land: "mountains", river: true },
      { land: "lake", river: true },
    ]);
  });

  test("is the same with Windows line ends, a byte order mark and curly quotes", () => {
    const saved = `\ufeff${TEXT_MAPPER.replaceAll("\n", "\r\n").replace('"Fallow"', "“Fallow”")}`;
    expect(read(saved)).toEqual(read(TEXT_MAPPER));
  });

  test("names the words that it does not know, and takes their meanings", () => {
    const text = "0101 glimmer\n0102 glimmer\n0201 hills";
    expect(read(text).unknown).toEqual([{ word: "glimmer", hexes: 2 }]);
    const told = read(text, { words: { glimmer: "swamp" } });
    expect([told.unknown, at(told, "0102")]).toEqual([[], { land: "swamp" }]);
  });
});

describe("A hex key", () => {
  test("is read from under its notes, and a hex that repeats keeps all that is said of it", () => {
    const imported = read(HEX_KEY);
    expect(imported.map.names).toBe("letters");
    expect([at(imported, "A01"), at(imported, "B02")]).toEqual([
      { land: "forest", road: true, label: "Tower of the Crow", notes: "A hermit, who lies.\n\nWell: It is dry." },
      { land: "swamp" },
    ]);
  });

  test.each([";", "\t", "|"])("is the same when %j parts its cells", (delimiter) => {
    const parted = HEX_KEY.replace(/"[^"]*"|,/g, (piece) => (piece === "," ? delimiter : piece));
    expect(read(parted).map).toEqual(read(HEX_KEY).map);
  });

  test("leaves the hexes that it does not list off the map", () => {
    expect(new MapReader(read(HEX_KEY).map).covers(hexOf("A02"))).toBe(false);
  });
});

describe("A Worldographer file", () => {
  test.each([
    ["COLUMNS", "flat"],
    ["ROWS", "pointy"],
  ])("in %s has %s hexes, with a column in each tilerow", (layout, orientation) => {
    const imported = read(worldographer(layout));
    expect(imported.map.orientation).toBe(orientation);
    expect(["0101", "0102", "0201", "0202"].map((hex) => at(imported, hex).land)).toEqual([
      "forest",
      "sea",
      "mountains",
      "forest",
    ]);
  });

  test("keeps what is for the GM only out of the labels", () => {
    const imported = read(worldographer("COLUMNS"));
    expect([at(imported, "0101"), at(imported, "0102")]).toEqual([
      { land: "forest", label: "Ash & Ember" },
      { land: "sea", notes: "Kraken" },
    ]);
  });
});

test("A note from Obsidian gives its block, with its options and the text of its links.", () => {
  const block =
    'option horizontal\n0101 fields "[[Fallow]]"\n0102 forest "[[Black Keep|The Keep]]"\n0201 bushes\n0202 swamp2';
  const imported = read(`# The Weir\n\n1200 years ago.\n\n\`\`\`text-mapper\n${block}\n\`\`\`\n`);
  expect(imported).toMatchObject({ map: { orientation: "pointy", shifted: "even" }, unknown: [] });
  expect(["0101", "0102", "0201", "0202"].map((hex) => at(imported, hex))).toEqual([
    { land: "farmland", label: "Fallow" },
    { land: "forest", label: "The Keep" },
    { land: "plains" },
    { land: "swamp" },
  ]);
});

test("The prose around a note's map is reported, but not its headings or its other maps.", () => {
  const block = "```text-mapper\n0101 hill\n```";
  expect(read(`# The Weir\n\n${block}\n\n---\n`).warnings).toEqual([]);
  expect(read(`# The Weir\nSee Fallow.\n${block}\n0101 has a troll.\n${block}`).warnings).toEqual([
    "The note holds 2 maps, and only the first was read.",
    'Lines left out because they are outside the map\'s block of code: 2 ("See Fallow.") and 6 ("0101 has a troll.").',
  ]);
});

test("Settlements with no name show on the map, and a trail crosses the gaps between hexes.", () => {
  const imported = read("0101 fields village\n0301 forest\n0501 plains town\n0101-0501 trail");
  expect(["0101", "0201", "0301", "0401", "0501"].map((hex) => at(imported, hex))).toEqual([
    { land: "farmland", label: "Village", road: true },
    { road: true },
    { land: "forest", road: true },
    { road: true },
    { land: "plains", label: "Town", road: true },
  ]);
});

test("Six digits are a column, a row and a level.", () => {
  const text = "020300 forest\n020301 hill";
  expect([at(read(text), "0203"), read(text).questions[0].choices]).toEqual([{ land: "forest" }, ["0", "1"]]);
  expect(at(read(text, { words: { level: "1" } }), "0203")).toEqual({ land: "hills" });
});

test("Every line and word of Text Mapper text is used or reported.", () => {
  const { warnings, map } = read(
    '0101 forest obelisk name="Elm"\n0102 hill\n01o3 hill\n0101-0102 border "Old Wall"\n0701-0901 road\ninclude north.txt',
  );
  expect(map.hexes).toEqual({ "0101": { label: "Elm", notes: "Obelisk" } });
  for (const part of ["obelisk", "01o3", "border", "Old Wall", "wholly outside", "north.txt"])
    expect(warnings.join()).toContain(part);
});

test.each([
  ["Ice Fields", "tundra"],
  ["Flat Forest Deciduous Heavy", "forest"],
  ["Water Sea Deep", "sea"],
  ["Lake Shore", undefined],
  ["Mountain Ridges", "mountains"],
  ["Dead Lands", undefined],
  ["Lava Fields", undefined],
  ["Water Meadow", undefined],
  ["Sea of Grass", undefined],
])("The terrain %j is %s, or else a question.", (terrain, land) => {
  const imported = read(`Hex,Terrain\n0101,${terrain}`);
  expect([at(imported, "0101").land, imported.unknown.length, imported.warnings.length]).toEqual([
    land,
    land ? 0 : 1,
    land ? 0 : 1,
  ]);
});

test("A land that is read by a part of its name is reported, and so is a word for danger.", () => {
  const imported = read("Hex,Terrain,Danger\n0101,Shroom Forest,high\n0102,Hills,risky");
  expect([at(imported, "0101"), at(imported, "0102").danger]).toEqual([{ land: "forest", danger: "deadly" }, "risky"]);
  expect(imported.warnings).toEqual([
    expect.stringContaining('"high" is read as deadly'),
    expect.stringContaining('"shroom forest" as forest'),
  ]);
});

test.each([
  ["mixed line ends", "Hex,Terrain,Name\r\n0101,Plains,Fallow\n0102,Forest,\r0103,Hills,Black Keep\r\n"],
  ["no header", "0101,Plains,Fallow\n0102,Forest,\n0103,Hills,Black Keep"],
  ["no header, and tabs", "0101\tPlains\tFallow\n0102\tForest\t\n0103\tHills\tBlack Keep"],
  [
    "a million empty lines after it",
    `Hex,Terrain,Name\n101,Plains,Fallow\n102,Forest\n103,Hills,Black Keep${"\n".repeat(1e6)}`,
  ],
])("A key with %s is read.", (_, text) => {
  expect(read(text).map).toMatchObject({
    grid: { land: ["p", "f", "h"] },
    hexes: { "0101": { label: "Fallow" }, "0103": { label: "Black Keep" } },
  });
});

test("Every further column of a key reaches the notes, under its heading.", () => {
  const imported = read(
    "Hex,Terrain,Location,Description,GM Notes,Encounter\n0101,Plains,Fallow,A market town,The reeve is a spy,\n0102,Forest,,Old oaks,,Two owlbears",
  );
  expect(imported.map.hexes).toEqual({
    "0101": { label: "Fallow", notes: "Description: A market town\nGM Notes: The reeve is a spy" },
    "0102": { notes: "Description: Old oaks\nEncounter: Two owlbears" },
  });
});

test("A name that is too long is cut, and the warning names its hex.", () => {
  expect(read(`0503 forest "${"a".repeat(130)}"`).warnings).toEqual([expect.stringContaining("name of hex 0503")]);
});

const worldWith = (xml) => inflatedText(worldographer("COLUMNS")).replace(/<features>.*<\/labels>/s, xml);

test("A Worldographer file keeps its own numbering, its notes and its secret labels.", () => {
  const imported = read(
    worldWith(`<gridandnumbering numberFirstCol="0" numberFirstRow="0"/>
<features><feature type="Settlement Town"><location x="375" y="300"/><label isGMOnly="true">Caf&#233; of Spies</label></feature></features>
<notes><note key="WORLD,150,150" title="Well"><notetext><![CDATA[<p>Dry &amp; deep</p>]]></notetext></note></notes>`),
  );
  expect(imported.map).toMatchObject({ corner: "0000", shifted: "odd" });
  expect(imported.map.hexes).toEqual({
    "0000": { notes: "Well: Dry & deep" },
    "0100": { label: "Town", notes: "Café of Spies" },
  });
});

test("A downloaded map imports unchanged.", () => {
  const { map } = read(HEX_KEY);
  expect(read(JSON.stringify(map)).map).toEqual(map);
});

test.each([
  ["a shopping list", "Milk\nEggs", "not-a-map"],
  ["a character", '{"name":"Mira"}', "not-a-map"],
  ["a price list", "Item,Cost\nRope,1 gp", "not-a-map"],
  ["a picture", "\ufffdPNG\r\n", "unknown-format"],
  ["a file that was cut short", worldographer("ROWS").subarray(0, 40), "bad-map"],
  ["a map of squares", worldographer("SQUARE"), "bad-map"],
  [
    "a road between far points",
    worldWith(`<shapes><shape tags="road">${'<p x="0" y="0"/><p x="5e4" y="5e4"/>'.repeat(500)}</shape></shapes>`),
    "past-limit",
  ],
  ["a million empty elements", worldWith("<a/>".repeat(1e6)), "past-limit"],
  ["a key with a million empty lines in it", `Hex,Terrain${"\n".repeat(1e6)}0101,Hills`, "past-limit"],
  ["a file that inflates without end", gzipSync(Buffer.alloc(40_000_000)), "past-limit"],
])("%s is refused", (_, file, code) => {
  expect(refusalOf(() => read(file)).code).toBe(code);
});

describe("a key's hexes", () => {
  test("may be written as in the names of notes, or repeated in two columns", () => {
    expect(at(read("Hex,Terrain\n3_4,hills"), "0304")).toMatchObject({ land: "hills" });
    expect(read("X_index,Y_index,Hex,Terrain\n3,4,0304,hills").map.hexes?.["0304"]).toBeUndefined();
  });

  test("are the stated cause if none can be read", () => {
    expect(() => read("Hex,Terrain\nnorth,hills")).toThrow("No row of this key names a hex");
  });
});

test("the keys of a note's front matter are reported, except those that only file it", () => {
  const key = "| Hex | Terrain |\n|---|---|\n| 0101 | hills |";
  const imported = read(`---\ndefault-land: swamp\ntags:\n  - fens\nmiles: 6\n---\n${key}`);
  expect(imported.warnings).toEqual(['Front matter left out: "default-land" and "miles".']);
  expect(imported.map).toEqual(read(key).map);
});

test("front matter is reported when the map is a block of code in the note", () => {
  const block = "```text-mapper\n0101 hill\n```\n";
  const imported = read(`---\ndefault-land: swamp\ntags: fens\n---\n${block}`);
  expect(imported.warnings).toEqual(['Front matter left out: "default-land".']);
  expect(imported.map).toEqual(read(block).map);
});
