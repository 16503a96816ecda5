import { expect, test } from "vitest";
import { ann, paid, plan, refusal, run } from "./support.ts";

const smith = (sheet = {}) => ann({ proficiencies: ["Smith's Tools"], ...sheet });
const smiths = ["Ann", "Bo", "Cy"].map((name) => smith({ name }));
const in2014 = { houseRules: { edition: "2014" } };

test("SRD 5.2.1: Plate Armor needs 750 gp of raw materials", () => {
  const { character, time, outcome } = run("craft", { item: "Plate Armor" }, smith());
  expect([outcome, paid(character), time]).toEqual(["finished", 750, { days: 150 }]);
  expect(character.items).toEqual([{ name: "Plate Armor", quantity: 1, cost: "1,500 gp" }]);
});

test("SRD 5.2.1: a Heavy Crossbow takes 5 days", () => {
  const carver = ann({ proficiencies: ["Woodcarver's Tools"] });
  expect(run("craft", { item: "Heavy Crossbow", days: 30 }, carver).time).toEqual({ days: 5 });
});

test("SRD 5.1: plate armor takes one smith 300 days", () => {
  expect(run("craft", { item: "Plate Armor" }, smith(), in2014).time).toEqual({ days: 300 });
});

test("SRD 5.1: three smiths make plate armor in 100 days, for 750 gp in all", () => {
  const { party, time } = run("craft", { item: "Plate Armor" }, smiths, in2014);
  expect([time, party.map(paid), party.map(({ items }) => items.length)]).toEqual([
    { days: 100 },
    [750, 0, 0],
    [1, 0, 0],
  ]);
});

test("SRD 5.1: while crafting, a modest lifestyle is free and a comfortable one half price", () => {
  const living = (lifestyle, more) =>
    paid(run("craft", { item: "Rapier" }, smith({ lifestyle }), more).character) - 12.5;
  expect(["poor", "modest", "comfortable", "wealthy"].map((each) => living(each, in2014))).toEqual([0, 0, 5, 20]);
  expect(living("modest")).toBe(3);
});

test("part of a day rounds up, and half a copper of materials rounds down", () => {
  expect(run("craft", { item: "Longsword" }, smith()).time).toEqual({ days: 2 });
  expect(run("craft", { item: "Bucket" }, smith()).character.coins).toMatchObject({ sp: 9, cp: 8 });
});

test("unfinished work is continued by name, by more hands, and is paid for once", () => {
  const begun = run("craft", { item: "Breastplate", days: 10 }, smith());
  expect(begun.character.projects).toMatchObject([{ name: "Breastplate", progress: 100, goal: 400 }]);
  expect(begun.details.daysLeft).toBe(30);
  const { party, time } = run("craft", { item: "breastplate", cost: 1 }, [begun.character, smiths[1]]);
  expect([time.days, paid(party[0]), party[0].projects, party[0].items[0].cost]).toEqual([15, 200, [], "400 gp"]);
});

test("every worker needs the tool, and pays their own lifestyle", () => {
  const bo = ann({ name: "Bo" });
  expect(refusal("craft", { item: "Rapier" }, [smith(), bo]).detail).toBe(
    "This needs proficiency with Smith's Tools, which Bo lacks. Edit the sheet to add it.",
  );
  const { party } = run("craft", { item: "Greatsword" }, [smith(), smith({ name: "Bo", lifestyle: "wealthy" })]);
  expect(party.map(paid)).toEqual([25, 12]);
});

test("the house rule sharedMaterials splits them", () => {
  const { party } = run("craft", { item: "Plate Armor" }, smiths, { houseRules: { sharedMaterials: true } });
  expect(party.map(paid)).toEqual([250, 250, 250]);
});

test("a magic item is refused", () => {
  expect(refusal("craft", { item: "Potion of Healing" }, smith()).code).toBe("cannot-craft");
});

test("in a campaign the work stops with the days of whoever has fewest", () => {
  expect(plan("craft", { item: "Plate Armor" }, smiths.slice(0, 2), [9, 7])).toMatchObject({
    spends: 7,
    finished: false,
  });
  expect(plan("craft", { item: "Plate Armor", days: 8 }, smiths.slice(0, 2), [9, 7]).code).toBe("no-allowance");
  expect(plan("craft", { item: "Longsword", days: 8 }, smith(), [3]).spends).toBe(2);
});

test("only what the SRD leaves to the GM waits for approval", () => {
  const claims = (options, who = smith()) => plan("craft", options, who).claims;
  expect(claims({ item: "Longsword" })).toEqual([]);
  expect(claims({ item: "Longbow" })).toEqual(["making Longbow with Smith's Tools"]);
  expect(claims({ item: "Gate", cost: 90 })).toEqual(["Gate at 90 gp", "making Gate with Smith's Tools"]);
  expect(claims({ item: "Longsword" }, smiths)).toEqual(["2 assistants"]);
});
