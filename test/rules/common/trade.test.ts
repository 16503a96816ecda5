import { describe, expect, test } from "vitest";
import { orThrow } from "../../../src/engine/refusal.ts";
import { quote } from "../../../src/engine/run/turn.ts";
import { importPrices, resolve } from "../../../src/index.ts";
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
