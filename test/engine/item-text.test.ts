import { expect, test } from "vitest";
import { moneyNamed, readItem } from "../../src/engine/sheet/item-text.ts";
import { bundleIn } from "../../src/engine/sheet/items.ts";

const words = { kinds: ["mundane", "magic", "trade-good"], otherCoins: { pp: 1_000 } };

test.each([
  ["Frost Sword (magic, level 3) for 680gp", { name: "Frost Sword", kind: "magic", level: 3, cost: "680 gp" }],
  ["2 rope at 1 gp", { name: "rope", quantity: 2, cost: "1 gp" }],
  ["rope x2", { name: "rope", quantity: 2 }],
  ["4 × torch for 2 gp total", { name: "torch", quantity: 4, cost: "5 sp" }],
  ["3 garnets worth 1 pp each", { name: "garnets", quantity: 3, cost: "10 gp" }],
  ["Silk (trade good, 1,200 gp)", { name: "Silk", kind: "trade-good", cost: "1,200 gp" }],
  ["2 Arrows (20)", { name: "Arrows (20)", quantity: 2 }],
  ["Oil (1 pint)", { name: "Oil (1 pint)" }],
  ["+1 dagger", { name: "+1 dagger" }],
  ["-2 torches", { name: "torches", quantity: -2 }],
  ["Tent for 2 people", { name: "Tent for 2 people" }],
  ["200 gp", { name: "200 gp" }],
])("%s", (text, item) => expect(readItem(text, words)).toEqual(item));

test.each([
  ["3 torches for 6 sp", "Is 6 sp the price of each, or of all 3?"],
  ["3 torches for 1 gp total", "does not divide by 3"],
  ["Idol at 1.200 gp", "ambiguous"],
])("%s is refused", (text, detail) => expect(readItem(text, words).detail).toContain(detail));

test("a name is money only if it names a coin", () => {
  expect(["200 gp", "4 pp", "200", "Gold ring"].map((name) => moneyNamed(name, words.otherCoins))).toEqual([
    20_000,
    4_000,
    undefined,
    undefined,
  ]);
});

test.each([
  ["Arrows (20)", { name: "Arrows", size: 20 }],
  ["Iron spikes, 10", { name: "Iron spikes", size: 10 }],
  ["Torches x6", { name: "Torches", size: 6 }],
  ["Ball Bearings (bag of 1,000)", { name: "Ball Bearings", size: 1_000 }],
  ["Rope, 50 ft", undefined],
  ["Oil (1 pint)", undefined],
  ["Spell Scroll (Level 2)", undefined],
  ["Rations (3)", undefined],
])("the bundle in %s", (name, bundle) => expect(bundleIn(name)).toEqual(bundle));
