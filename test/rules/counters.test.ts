import { describe, expect, test } from "vitest";
import { orThrow } from "../../src/engine/refusal.ts";
import { resolve } from "../../src/index.ts";
import { answer } from "../../src/links/answers.ts";
import { replay } from "../../src/links/replay.ts";
import { RULESETS, requestFor } from "../../src/rules/index.ts";
import { cp, refusalOf } from "../support/rules.ts";

const counters = [
  { name: "Renown", start: 1 },
  { name: "Guild marks", max: 5 },
  { name: "Standing", min: -3 },
];
const BOAST = {
  title: "Boast",
  spends: 0,
  requires: { counters: { renown: 2 } },
  uses: { counters: { "Guild marks": 1 } },
  always: { coins: "renown*2+guild_marks gp", counters: { Renown: "1d4", Standing: -9 } },
};

describe.each(RULESETS.map(({ id }) => id))("%s", (ruleset) => {
  const request = (held, more, activities = [BOAST]) => ({
    character: { name: "Ann", counters: held },
    houseRules: { counters, activities },
    ...more,
  });
  const award = (options, held) => resolve(ruleset, "award", request(held, { options }));

  test("a sheet starts with every counter, and an award moves one within its limits", () => {
    const result = award({ counters: { renown: 3, "guild marks": 9, Standing: -2 } });
    expect(result.character.counters).toEqual({ Renown: 4, "Guild marks": 5, Standing: -2 });
    expect(result.summary).toBe("Ann: +3 Renown, +5 Guild marks, -2 Standing.");
    expect(result.changes.map(({ text }) => text)).toEqual(["Renown: 1 → 4", "Guild marks: 0 → 5", "Standing: 0 → -2"]);
  });

  test("an award cannot take more than is held, or name a counter that does not exist", () => {
    expect(refusalOf(() => award({ counters: { Renown: -2 } })).detail).toBe("That takes 2 Renown, and Ann has 1.");
    expect(refusalOf(() => award({ counters: { Standing: -4 } })).detail).toBe(
      "That takes 4 Standing, and Ann has 0. Standing can't go below -3.",
    );
    expect(refusalOf(() => award({ counters: { Renwon: 1 } })).detail).toContain('Did you mean "Renown"?');
  });

  test("a counter or a sum of money is never an item", () => {
    const { character } = award({ items: [{ name: "renown", quantity: 3 }, "200 gp"] });
    expect([character.counters.Renown, cp(character), character.items]).toEqual([4, 20_000, []]);
  });

  test("a custom activity requires, uses, reads and changes counters, and its link replays", () => {
    const asked = request({ renown: 2, "Guild marks": 3 }, { faces: [4] });
    const { character, link, summary } = answer(orThrow(requestFor(ruleset, "boast", asked)), "https://example.com");
    expect([character.counters, cp(character)]).toEqual([{ Renown: 6, "Guild marks": 2, Standing: -3 }, 700]);
    expect(replay(link.split("/r/")[1])).toMatchObject({ differs: false, result: { summary } });
    const refused = (held) => refusalOf(() => resolve(ruleset, "boast", request(held))).detail;
    expect(refused({})).toBe("Boast needs 2 Renown, and Ann has 1.");
    expect(refused({ Renown: 2 })).toBe("That takes 1 Guild marks, and Ann has 0.");
  });

  test("house rules with a taken name or an unknown counter are refused", () => {
    const fault = (houseRules) => refusalOf(() => resolve(ruleset, "award", { character: "Ann", houseRules })).field;
    for (const name of ["Level", "XP", "dex", "Rations"]) {
      expect(fault({ counters: [{ name }] })).toBe("houseRules.counters.0.name");
    }
    expect(fault({ counters: [{ name: "Stress", start: 9, max: 3 }] })).toBe("houseRules.counters.0.start");
    expect(fault({ activities: [BOAST] })).toBe("houseRules.activities.0.uses.counters.Guild marks");
  });
});

test("fifth edition takes platinum and electrum", () => {
  const coins = (ruleset, sum) =>
    cp(resolve(ruleset, "award", { character: "Ann", options: { coins: sum } }).character);
  expect([coins("5e", "4 pp 1 ep"), coins("5e", { pp: 1, sp: 2 })]).toEqual([4_050, 1_020]);
  expect(refusalOf(() => coins("shadowdark", "4 pp")).code).toBe("bad-money");
});

test("an award tells the HP that really moved", () => {
  const party = [7, 1].map((current) => ({ name: `At ${current}`, hp: { current, max: 8 } }));
  const { summary } = resolve("5e", "award", { party, options: { hp: 5 } });
  expect(summary).toBe("At 7 and At 1: +1 HP for At 7, +5 HP for At 1.");
});
