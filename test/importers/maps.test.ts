import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { hexOf } from "../../src/engine/hex/hex.ts";
import { MapReader } from "../../src/engine/hex/reader.ts";
import { orThrow } from "../../src/engine/refusal.ts";
import { importMap } from "../../src/importers/maps/import.ts";
import { HEX_KEY, TEXT_MAPPER, worldographer } from "../support/maps.ts";
import { refusalOf } from "../support/rules.ts";

const read = (file, options = undefined) => orThrow(importMap(Buffer.from(file), options));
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

test("A downloaded map imports unchanged.", () => {
  const { map } = read(HEX_KEY);
  expect(read(JSON.stringify(map)).map).toEqual(map);
});

test.each([
  ["a shopping list", "Milk\nEggs", "not-a-map"],
  ["a character", '{"name":"Mira"}', "not-a-map"],
  ["a price list", "Item,Cost\nRope,1 gp", "not-a-map"],
  ["a picture", Buffer.from("89504e470d0a1a0a", "hex"), "not-a-map"],
  ["a file that was cut short", worldographer("ROWS").subarray(0, 40), "bad-map"],
  ["a map of squares", worldographer("SQUARE"), "bad-map"],
  ["a file that inflates without end", gzipSync(Buffer.alloc(40_000_000)), "past-limit"],
])("%s is refused", (_, file, code) => {
  expect(refusalOf(() => read(file)).code).toBe(code);
});
