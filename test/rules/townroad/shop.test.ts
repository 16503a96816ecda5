import { expect, test } from "vitest";
import { importPrices } from "../../../src/index.ts";
import { cp, doing, gained, house, oda } from "./support.ts";

const shop = doing("shop", { townLevel: 5 }, { contacts: [oda] });
const wand = (level, cost = 10) => ({ name: "Wand", kind: "magic", level, cost });
const rope = { name: "Rope", cost: 1 };
const results = ({ details }) => details.lines.map(({ result }) => result);

test("one period buys any amount of mundane goods, and rations go to the bag", () => {
  const result = shop({
    buy: [
      { ...rope, quantity: 30 },
      { name: "Rations", quantity: 4, cost: "5 sp" },
    ],
  });
  expect(result).toMatchObject({
    outcome: "traded",
    time: { periods: 1 },
    character: { rations: 4, items: [{ quantity: 30 }] },
  });
  expect(gained(result)).toBe(-3200);
});

test("a magic item is there at town level − 2, on a 10 or more from − 1 to + 2, and never above", () => {
  expect(results(shop({ buy: [wand(3)] }))).toEqual(["bought"]);
  for (const level of [4, 7]) {
    expect(shop({ buy: [wand(level)] }, [10]).character.items).toMatchObject([wand(level)]);
    expect(shop({ buy: [wand(level)] }, [9])).toMatchObject({ outcome: "nothing", changes: [] });
  }
  expect(results(shop({ buy: [wand(8)] }))).toEqual(["not-found"]);
  expect(shop.refusal({ buy: [wand(undefined)] }).code).toBe("no-level");
});

test("the GM's inStock overrules it, either way", () => {
  expect(results(shop({ buy: [wand(30), wand(5)], inStock: true }))).toEqual(["bought", "bought"]);
  expect(results(shop({ buy: [rope, wand(5)], inStock: false }))).toEqual(["not-found", "not-found"]);
});

test("a sale pays 50% of the cost on the sheet, and 20% for magic, rounded down once a line", () => {
  const items = [{ name: "Nail", quantity: 3, cost: "5 cp" }, wand(1)];
  const sale = (line, more = {}) => gained(shop({ sell: [line] }, [], { items }, more));
  expect([sale({ name: "nail" }), sale({ name: "Nail", quantity: 3, cost: 99 }), sale({ name: "Wand" })]).toEqual([
    2, 7, 200,
  ]);
  const rules = house({ shopPercent: 100, shopMagicPercent: 30 });
  expect([sale({ name: "Nail" }, rules), sale({ name: "Wand" }, rules)]).toEqual([5, 300]);
});

test("a magic item 5 or more levels above the town cannot be sold", () => {
  const sale = (level) => shop({ sell: ["Wand"] }, [], { items: [wand(level)] });
  expect([results(sale(9)), sale(9).character.items]).toEqual([["sold"], []]);
  expect([results(sale(10)), sale(10).changes]).toEqual([["no-buyer"], []]);
});

test("an available contact raises the town's level by half their connection, rounded up", () => {
  const options = { contact: "Oda", buy: [wand(7), wand(11), wand(12)], sell: ["Wand"] };
  const sheet = { items: [wand(13)] };
  expect(results(shop(options, [3, 4, 10], sheet))).toEqual(["sold", "bought", "bought", "not-found"]);
  expect(results(shop(options, [3, 3, 9], sheet))).toEqual(["no-buyer", "not-found", "not-found", "not-found"]);
  expect(
    shop({ contact: "Oda", buy: [rope] }, [6, 6], {}, house({ shopContactPercent: 100 })).details.marketLevel,
  ).toBe(12);
});

test("each line reports its own result, and only what is found is paid for", () => {
  const result = shop({ buy: [rope, wand(5), wand(20, 9_000)] }, [2]);
  expect([result.outcome, results(result), gained(result)]).toEqual([
    "partial",
    ["bought", "not-found", "not-found"],
    -100,
  ]);
});

test("sales pay for purchases, and a shortfall is refused before any die", () => {
  const poor = { coins: {}, items: [{ name: "Gem", cost: 20 }] };
  expect(cp(shop({ sell: ["Gem"], buy: [wand(5)] }, [20], poor).character)).toBe(0);
  expect(shop.refusal({ sell: ["Gem"], buy: [wand(5, 10.01)] }, poor).detail).toBe(
    "Ann needs 10 gp 1 cp and has 10 gp after selling.",
  );
  const hopeful = { contact: "Oda", sell: ["Wand"], buy: [rope] };
  expect(shop.refusal(hopeful, { coins: {}, items: [wand(10)] }).code).toBe("cannot-afford");
  expect(shop.refusal({ contact: "Oda", buy: [wand(9, 500)] }).code).toBe("cannot-afford");
});

test("a sale needs the item and its cost", () => {
  expect(shop.refusal({ sell: ["Rope", "Rope"] }, { items: [rope] }).code).toBe("not-held");
  expect(shop.refusal({ sell: ["Rock"] }, { items: ["Rock"] }).code).toBe("no-price");
  expect(gained(shop({ sell: ["Rope"] }, [], { items: ["Rope"] }, house({ prices: [rope] })))).toBe(50);
  expect(shop.refusal().code).toBe("nothing-to-do");
});

test("on a pasted list, an item with a level is magic unless its category says otherwise", () => {
  const list = "Name,Cost,Level,Category\nElixir,10,15,Potion\nSaddle,10,15,Gear\nAcid,10,15,Alchemical";
  const prices = importPrices(list, { ruleset: "townroad" }).rows;
  const bought = shop({ buy: ["Elixir", "Saddle", "Acid"], townLevel: 1 }, [], {}, house({ prices }));
  expect(results(bought)).toEqual(["not-found", "bought", "bought"]);
});

test("an item with a level and no kind is magic, on a list, in a request and on the sheet", () => {
  const elixir = { name: "Elixir", cost: 10, level: 15 };
  expect(results(shop({ buy: ["Elixir"] }, [], {}, house({ prices: [elixir] })))).toEqual(["not-found"]);
  expect(results(shop({ buy: [elixir] }))).toEqual(["not-found"]);
  expect(results(shop({ sell: ["Elixir"] }, [], { items: [elixir] }))).toEqual(["no-buyer"]);
});

test("a magic item with no cost is worth 70 W of its level, which a house rule changes", () => {
  const [rich, wand] = [{ coins: { gp: 1_000 } }, { name: "Wand", level: 2 }];
  expect(shop({ buy: [wand] }, [], rich).character).toMatchObject({
    coins: { gp: 510 },
    items: [{ cost: "490 gp", kind: "magic" }],
  });
  expect(gained(shop({ sell: ["Wand"] }, [], { items: [wand] }))).toBe(9_800);
  expect(gained(shop({ buy: [wand] }, [], {}, house({ magicPrice: 10 })))).toBe(-7_000);
});

test("shopping has exact odds", () => {
  const odds = shop.odds({ contact: "Oda", buy: [wand(7)] });
  expect(odds.exact).toBe(true);
  expect(odds.outcomes.traded).toBeCloseTo(21 / 36 + (15 / 36) * 0.55, 10);
});

test("inStock may name the items that are there, and leaves the rest to the rule", () => {
  const buy = [wand(20), { ...wand(20), name: "Orb" }, rope];
  expect(results(shop({ buy, inStock: ["wand"] }))).toEqual(["bought", "not-found", "bought"]);
});
