import { expect, test } from "vitest";
import { ann, oddsOf, paid, refusal, run } from "./support.ts";

test.each(
  Object.entries({ wretched: 0, squalid: 1, poor: 2, modest: 10, comfortable: 20, wealthy: 40, aristocratic: 100 }),
)("ten days of %s living cost %i gp", (lifestyle, gp) =>
  expect(paid(run("live", { days: 10 }, ann({ lifestyle })).character)).toBe(gp),
);

test("a sheet that gives no lifestyle is modest, unless the house rule says otherwise", () => {
  const who = ann({ lifestyle: undefined });
  expect(run("live", { days: 7 }, who).summary).toBe(
    "Ann lets 7 days pass. Ann pays 7 gp for 7 days of modest living.",
  );
  expect(paid(run("live", { days: 7 }, who, { houseRules: { lifestyle: "wealthy" } }).character)).toBe(28);
});

test("live can change the lifestyle, and the new one is paid", () => {
  const { character } = run("live", { days: 2, lifestyle: "wealthy" });
  expect([character.lifestyle, paid(character)]).toEqual(["wealthy", 8]);
});

test("SRD 5.1: research costs 1 gp a day on top of the lifestyle, and the whole sum must be at hand", () => {
  const options = { topic: "the bell", days: 5 };
  expect(oddsOf("research", options, ann({ lifestyle: "comfortable" })).cost).toBe(1_500);
  const poorer = ann({ lifestyle: "comfortable", coins: { gp: 14 } });
  expect(refusal("research", options, poorer).detail).toBe("Ann needs 15 gp and has 14 gp.");
});

test("a GM's own activity pays the lifestyle for its days", () => {
  const houseRules = { activities: [{ title: "Pray", spends: 4, cost: 1, always: { xp: 1 } }] };
  const { character, time } = run("pray", {}, ann({ lifestyle: "comfortable" }), { houseRules });
  expect([time.days, paid(character)]).toEqual([4, 9]);
});

test("SRD 5.1: a profession pays for modest living, an organization for comfortable, Performance for wealthy", () => {
  const shortfall = (options, sheet) =>
    paid(run("profession", { days: 10, ...options }, ann({ lifestyle: "wealthy", ...sheet })).character);
  expect([shortfall(), shortfall({ organization: true }), shortfall({}, { proficiencies: ["Performance"] })]).toEqual([
    30, 20, 0,
  ]);
});

test("a worker who lives more cheaply keeps the rest only by the house rule", () => {
  const working = (more) => paid(run("profession", { days: 10 }, ann(), more).character);
  expect([working(), working({ houseRules: { professionKeepsRest: true } })]).toEqual([0, -10]);
});
