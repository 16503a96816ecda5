import { describe, expect, test } from "vitest";
import { resolve } from "../../../src/index.ts";
import { RULESETS } from "../../../src/rules/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";

const ann = {
  name: "Ann",
  xp: 4,
  coins: { gp: 2 },
  rations: 1,
  items: [{ name: "Torch", quantity: 3 }],
  hp: { current: 5, max: 8 },
};

describe.each(RULESETS.map(({ id }) => id))("%s", (ruleset) => {
  const award = (options) => resolve(ruleset, "award", { character: ann, options }).character;

  test("gives XP, coins, items and rations", () => {
    expect(award({ xp: 2, coins: "3 gp 5 sp", items: [{ name: "Map" }], rations: 1.5 })).toMatchObject({
      xp: 6,
      coins: { gp: 5, sp: 5 },
      rations: 2.5,
      items: [{ name: "Torch" }, { name: "Map" }],
    });
  });

  test("takes coins as a purse too", () => expect(cp(award({ coins: { gp: 1, cp: -5 } }))).toBe(295));

  test("takes negative amounts, up to what is held", () => {
    expect(award({ xp: -4, coins: "-2 gp", items: [{ name: "torch", quantity: -3 }], rations: -1 })).toMatchObject({
      xp: 0,
      coins: { gp: 0 },
      rations: 0,
      items: [],
    });
    for (const options of [
      { xp: -5 },
      { coins: -2.01 },
      { rations: -1.5 },
      { items: [{ name: "Torch", quantity: -4 }] },
      { items: [{ name: "Ration", quantity: -2 }] },
    ]) {
      expect(refusalOf(() => award(options)).status).toBe(422);
    }
  });

  test("keeps HP between 0 and the maximum", () => {
    expect([award({ hp: 9 }).hp.current, award({ hp: -9 }).hp.current]).toEqual([8, 0]);
  });

  test("adds and lifts conditions", () => {
    const cursed = award({ conditions: ["cursed"] });
    expect(cursed.conditions).toEqual(["cursed"]);
    expect(
      resolve(ruleset, "award", { character: cursed, options: { lift: ["Cursed"] } }).character.conditions,
    ).toEqual([]);
  });

  test("splits a party's coins, and gives each the XP", () => {
    const { party } = resolve(ruleset, "award", {
      party: [{ name: "A" }, { name: "B" }, { name: "C" }],
      options: { xp: 1, coins: 1 },
    });
    expect(party.map((who) => [who.xp, cp(who)])).toEqual([
      [1, 34],
      [1, 33],
      [1, 33],
    ]);
  });

  test("stops at what a sheet can hold", () => {
    expect(refusalOf(() => award({ xp: 1e9 }))).toMatchObject({ status: 413, code: "past-limit" });
  });
});
