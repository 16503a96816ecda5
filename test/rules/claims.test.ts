import { expect, test } from "vitest";
import { metaOf } from "../../src/engine/input/schemas.ts";
import { orThrow } from "../../src/engine/refusal.ts";
import { quote } from "../../src/engine/run/quote.ts";
import { RULESETS, requestFor } from "../../src/rules/index.ts";

function claimsOf(route, options, sheet = {}, prices = undefined) {
  const [ruleset, activity] = route.split("/");
  const request = {
    character: { name: "Ann", coins: { gp: 100 }, ...sheet },
    options,
    houseRules: prices && { prices },
  };
  return orThrow(quote(orThrow(requestFor(ruleset, activity, request)))).claims;
}

test("in Splat, saying that a listed item is common asserts nothing", () => {
  const prices = [{ name: "Rope", cost: 1 }];
  const smith = { items: ["Smith's tools"], proficiencies: ["Smith's tools"] };
  expect(claimsOf("splat/trade", { buy: [{ name: "Rope", kind: "common" }] }, {}, prices)).toEqual([]);
  expect(claimsOf("splat/craft", { item: "Rope", kind: "common" }, smith, prices)).toEqual([]);
});

test("a claim names the kind and level that the player asserts", () => {
  const prices = [{ name: "Wand", cost: 10, kind: "magic", level: 9 }];
  const buying = (line) => claimsOf("townroad/shop", { buy: [{ name: "Wand", ...line }] }, {}, prices);
  expect(buying({})).toEqual([]);
  expect(buying({ level: 1 })).toEqual(["Wand (magic, level 1) at 10 gp"]);
});

test("a magic item's rarity and makings are a claim, even at the listed price", () => {
  const options = { item: "Flame", base: "Nail", townLevel: 3 };
  const sheet = { trained: ["Arcana"], items: ["Nail", "Scale"] };
  const prices = [{ name: "Flame", cost: 10, kind: "magic" }];
  expect(claimsOf("townroad/craft", options, sheet, prices)).toEqual(["Flame as common magic, made from Nail"]);
  expect(claimsOf("townroad/craft", { ...options, rarity: "rare", ingredient: "Scale" }, sheet, prices)).toEqual([
    "Flame as rare magic, made from Nail and Scale",
  ]);
});

test("an unlisted ritual is a claim even when its ink is paid", () => {
  const options = { rituals: [{ name: "Wish", level: 1 }], inkPaid: true };
  expect(claimsOf("townroad/transcribe", options)).toEqual(["Wish (level 1)"]);
  expect(claimsOf("townroad/transcribe", options, {}, [{ name: "Wish", cost: 5, level: 1 }])).toEqual([]);
});

test("a lesson whose name would count as several competencies is a claim", () => {
  const lessons = ["Gambling", "Alchemist's supplies", "Gambling and poisons", "Forgery for smiths"];
  const claims = lessons.map((name) => claimsOf("townroad/train", { name }, { trainers: ["Hob"] }).length);
  expect(claims).toEqual([0, 0, 1, 1]);
});

test("a dice game for opponents' money is a claim", () => {
  expect(claimsOf("shadowdark/wizards-and-thieves", { opponents: ["Wick"], ante: 50, coin: "gp" })).toEqual([
    "a game against Wick for an ante of 50 gp",
  ]);
});

const FACTS =
  "town townLevel difficulty bonus advantage availability restricted inkPaid otherMeal terrain danger familiar opponents repay inStock weather from map resume";

test.each(FACTS.split(" "))("the GM owns %s wherever it is an option", (option) => {
  const fields = RULESETS.flatMap(({ activities }) => activities.flatMap(({ options }) => options.shape[option] ?? []));
  expect(new Set(fields.map((field) => metaOf(field).gm))).toEqual(new Set([true]));
});

test.each([
  ["transcribe", (cost) => ({ rituals: [{ name: "Ward", cost }] })],
  ["craft", (cost) => ({ item: "Ward", cost, kind: "mundane" })],
  ["shop", (cost) => ({ buy: [{ name: "Ward", cost }] })],
])("in Town & Road's %s a cost is the player's claim unless the price list backs it", (activity, optionsAt) => {
  const prices = [{ name: "Ward", level: 3, cost: 10, ...(activity !== "transcribe" && { kind: "mundane" }) }];
  const claims = [undefined, 10, 1].map((cost) => claimsOf(`townroad/${activity}`, optionsAt(cost), {}, prices));
  expect(claims).toEqual([[], [], ["Ward (level 3) at 1 gp"]]);
});

test.each([
  ["shadowdark/level-up", { hitDie: "d12" }, { xp: 10 }, ["a hit die of d12"]],
  ["shadowdark/level-up", { hitDie: "1d6" }, { xp: 10, hitDie: "d6" }, []],
  ["shadowdark/level-up", {}, { level: 0, hitDie: "d6" }, ["leaving level 0"]],
  ["5e/level-up", { hitDie: "d12" }, { xp: 300, class: "Wizard" }, ["a hit die of d12"]],
  ["5e/level-up", { hp: 4 }, { xp: 300, class: "Wizard" }, []],
  ["5e/level-up", { hp: 6 }, { xp: 300, class: "Wizard" }, ["6 HP without a roll"]],
  ["5e/train", { name: "Heavy armor", kind: "tool", days: 1 }, {}, ["Heavy armor as a tool"]],
  ["5e/recuperate", { condition: "Cursed", days: 1 }, { conditions: ["Cursed"] }, ["that recuperating can end Cursed"]],
  ["townroad/treat", {}, { conditions: ["Petrified"] }, ["that treatment can end Petrified"]],
  ["townroad/treat", {}, { conditions: ["exhausted"] }, []],
])("%s with %j and the sheet %j claims %j", (route, options, sheet, claims) => {
  expect(claimsOf(route, options, sheet)).toEqual(claims);
});
