import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { orRefusal, orThrow, Refusal } from "../../../src/engine/refusal.ts";
import { quote } from "../../../src/engine/run/quote.ts";
import { importPrices, resolve } from "../../../src/index.ts";
import { answer } from "../../../src/links/answers.ts";
import { replay } from "../../../src/links/replay.ts";
import { requestFor } from "../../../src/rules/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";

function market(route) {
  const [ruleset, activity] = route.split("/");
  const request = (options, items = [], houseRules = undefined) => ({
    character: { name: "Ann", coins: { gp: 100 }, items },
    options,
    houseRules,
  });
  return {
    ruleset,
    trade(...terms) {
      const result = resolve(ruleset, activity, request(...terms));
      return { ...result, gained: cp(result.character) - 10_000 };
    },
    claims: (...terms) => quote(orThrow(requestFor(ruleset, activity, request(...terms)))).claims,
  };
}

describe.each(["5e/trade", "shadowdark/trade", "splat/trade", "townroad/shop"])("%s", (route) => {
  const { ruleset, trade, claims } = market(route);

  test.each([
    ["Rations (3)", 6],
    ["Rations, trail", 2],
  ])("two of %s are %i rations", (name, rations) => {
    const { character } = trade({ buy: [{ name, quantity: 2, cost: "5 sp" }] });
    expect([character.rations, character.items]).toEqual([rations, []]);
  });

  test("a listed ration prices rations under any other name", () => {
    const terms = [{ buy: ["Rations (3)"] }, [], { prices: [{ name: "Rations, trail", cost: "5 sp" }] }];
    expect([trade(...terms).gained, claims(...terms)]).toEqual([-150, []]);
  });

  test("an item with no cost sells at half of the cost given, which the GM approves", () => {
    const terms = [{ sell: [{ name: "Idol", cost: 30 }] }, ["Idol"]];
    expect(trade(...terms)).toMatchObject({ gained: 1_500, character: { items: [] } });
    expect(claims(...terms)).toEqual(["selling Idol as worth 30 gp"]);
    expect(refusalOf(() => trade({ sell: ["Idol"] }, ["Idol"])).detail).toContain("Give its cost");
  });

  test("the sheet's cost, and then the list's, beats the cost given, and the result says so", () => {
    const sell = [{ name: "Idol", cost: 30 }];
    const bySheet = [{ sell }, [{ name: "Idol", cost: 8 }]];
    expect(trade(...bySheet)).toMatchObject({ gained: 400, summary: expect.stringContaining("the 8 gp on the sheet") });
    expect(claims(...bySheet)).toEqual([]);
    expect(trade({ sell }, ["Idol"], { prices: [{ name: "Idol", cost: 6 }] }).gained).toBe(300);
  });

  const bundles = {
    prices: [
      { name: "Arrows (20)", cost: "1 gp" },
      { name: "Sling stones", bundle: 20, cost: "4 cp" },
      { name: "Rations, iron (7 days)", cost: "15 gp" },
    ],
  };

  test.each([
    [{ name: "arrows", quantity: 20 }, -100, [{ name: "arrows", quantity: 20, cost: "5 cp" }]],
    [{ name: "Arrow", quantity: 3 }, -15, [{ name: "Arrows", quantity: 3, cost: "5 cp" }]],
    [{ name: "Arrows (20)", quantity: 2 }, -200, [{ name: "Arrows (20)", quantity: 2, cost: "1 gp" }]],
    [{ name: "Sling stones", quantity: 40 }, -8, [{ name: "Sling stones", quantity: 40 }]],
    [{ name: "Sling stones (20)" }, -4, [{ name: "Sling stones (20)", quantity: 1, cost: "4 cp" }]],
  ])("buying %j from a list of bundles", (line, gained, items) => {
    const result = trade({ buy: [line] }, [], bundles);
    expect([result.gained, result.character.items]).toEqual([gained, items]);
    expect(claims({ buy: [line] }, [], bundles)).toEqual([]);
  });

  test("a week of rations is bought under its own name or by the day", () => {
    for (const line of ["Rations, iron (7 days)", { name: "Rations", quantity: 7 }]) {
      expect(trade({ buy: [line] }, [], bundles)).toMatchObject({ gained: -1_500, character: { rations: 7 } });
    }
  });

  test("pieces that cost less than a copper are offered as a bundle", () => {
    const { suggestion } = refusalOf(() => trade({ buy: [{ name: "Sling stones", quantity: 3 }] }, [], bundles));
    expect(suggestion.label).toBe("Buy 20 × Sling stones for 4 cp");
    expect(trade(suggestion.options, [], bundles).gained).toBe(-4);
  });

  test("pieces are sold out of a bundle, and by the list's price for one", () => {
    const sold = trade({ sell: [{ name: "Arrows", quantity: 8 }] }, [{ name: "Arrows (20)", cost: 1 }], bundles);
    expect([sold.gained, sold.character.items]).toEqual([20, [{ name: "Arrows", quantity: 12, cost: "5 cp" }]]);
    const stones = [{ name: "Sling stones", quantity: 100 }];
    expect(trade({ sell: stones }, stones, bundles).gained).toBe(10);
  });

  test("nothing sells for more than the list asks for it", () => {
    const arrows = [{ name: "Arrows", quantity: 20, cost: "1 gp" }];
    expect(trade({ sell: arrows }, arrows, bundles).gained).toBe(100);
    expect(trade({ sell: arrows }, arrows, { ...bundles, checkSales: false }).gained).toBe(1_000);
  });

  test("the same goods stack, in a bundle or with no cost on the sheet, and dearer ones do not", () => {
    const after = (held) => trade({ buy: ["Arrows (20)"] }, [held], bundles).character.items;
    expect(after({ name: "Arrows", quantity: 7 })).toEqual([{ name: "Arrows", quantity: 27 }]);
    expect(after({ name: "Arrows", cost: "5 gp" })).toHaveLength(2);
  });

  test("of two things with one name and different values, it asks which", () => {
    const idols = [100, 10].map((cost) => ({ name: "Idol", cost }));
    expect(refusalOf(() => trade({ sell: ["Idol"] }, idols)).detail).toBe(
      "Ann has Idol at 100 gp and at 10 gp. Which one? Give its cost.",
    );
    expect(trade({ sell: [{ name: "Idol", cost: 10 }] }, idols).gained).toBe(500);
    expect(trade({ sell: [{ name: "Idol", quantity: 2 }] }, idols).gained).toBe(5_500);
  });

  test("a pasted list of 1,000 prices is read and bought from", () => {
    const lines = Array.from({ length: 1_000 }, (_, index) => `Ware ${index + 1},${index + 1} cp`);
    const { rows } = importPrices(["Item,Cost", ...lines].join("\n"), { ruleset });
    expect(trade({ buy: ["Ware 987"] }, [], { prices: rows }).gained).toBe(-987);
  });
});

test.each([
  ["5e/trade", { equipment: 500, "trade-good": 1_000, valuable: 1_000, magic: 500 }],
  ["shadowdark/trade", { gear: 500, treasure: 1_000, magic: 500 }],
])("%s pays for 10 gp of each kind, in copper, %j", (route, paid) => {
  const fetched = Object.keys(paid).map(
    (kind) => market(route).trade({ sell: ["Idol"] }, [{ name: "Idol", cost: 10, kind }]).gained,
  );
  expect(fetched).toEqual(Object.values(paid));
});

test("sales pay for purchases, and a shortfall refuses it all", () => {
  const { trade } = market("shadowdark/trade");
  const items = [{ name: "Idol", cost: 50, kind: "treasure" }];
  expect(trade({ sell: ["Idol"], buy: [{ name: "Boat", cost: 150 }] }, items).gained).toBe(-10_000);
  expect(refusalOf(() => trade({ sell: ["Idol"], buy: [{ name: "Boat", cost: 151 }] }, items)).detail).toBe(
    "Ann needs 151 gp and has 150 gp after selling.",
  );
});

test("fifth edition buys at the SRD's prices with no approval", () => {
  const { trade, claims } = market("5e/trade");
  const buy = ["Longsword", { name: "Torch", quantity: 3 }, "Potion of Healing"];
  expect([trade({ buy }).gained, claims({ buy })]).toEqual([-6_503, []]);
});

test("a brewed potion joins the one that is carried", () => {
  const character = { name: "Ann", coins: { gp: 30 }, proficiencies: ["Herbalism Kit"], items: ["Potion of Healing"] };
  expect(resolve("5e", "brew", { character }).character.items).toEqual([{ name: "Potion of Healing", quantity: 2 }]);
});

test("no run of buying and selling bundles and their pieces makes money or goods", () => {
  const prices = [
    { name: "Beads (20)", cost: "1 gp", kind: "valuable" },
    { name: "Pins", bundle: 20, cost: "7 cp", kind: "valuable" },
  ];
  const line = fc.record({
    name: fc.constantFrom("Beads", "Beads (20)", "Beads (5)", "Pins", "Pins (20)"),
    quantity: fc.constantFrom(1, 3, 20, 21),
  });
  const trades = fc.array(fc.tuple(fc.constantFrom("buy", "sell"), fc.array(line, { minLength: 1, maxLength: 2 })));
  // In twentieths of a copper, at the list's prices.
  const value = ({ name, quantity }) => quantity * (/\d+/.exec(name)?.[0] ?? 1) * (name.startsWith("Beads") ? 100 : 7);
  const check = (steps) => {
    let character = { name: "Ann", coins: { gp: 500, sp: 0, cp: 0 }, items: [] };
    for (const [way, lines] of steps) {
      const result = orRefusal(() =>
        resolve("5e", "trade", { character, options: { [way]: lines }, houseRules: { prices } }),
      );
      if (!(result instanceof Refusal)) character = result.character;
      expect(character.items.reduce((sum, item) => sum + value(item), cp(character) * 20)).toBeLessThanOrEqual(
        1_000_000,
      );
    }
  };
  fc.assert(fc.property(trades, check), { seed: 7, numRuns: 200 });
});

test("a link keeps only the row of the price list that was used", () => {
  const prices = [
    { name: "Arrows (20)", cost: 1 },
    { name: "Rope", cost: 1 },
    { name: "Pins", bundle: 9, cost: 1 },
  ];
  const request = {
    character: { name: "Ann", coins: { gp: 1 } },
    options: { buy: ["Arrows"] },
    houseRules: { prices },
  };
  const { link } = answer(orThrow(requestFor("shadowdark", "trade", request)), "https://example.com");
  expect(replay(link.split("/r/")[1]).houseRules).toMatchObject([{ value: [{ name: "Arrows (20)" }] }]);
});
