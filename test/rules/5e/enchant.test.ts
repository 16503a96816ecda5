import { expect, test } from "vitest";
import { ann, paid, plan, refusal, run } from "./support.ts";

const mage = (sheet = {}) => ann({ proficiencies: ["Arcana"], ...sheet });

test.each([
  ["common", 5, 50, "100 gp"],
  ["uncommon", 10, 200, "400 gp"],
  ["rare", 50, 2_000, "4,000 gp"],
  ["Very Rare", 125, 20_000, "40,000 gp"],
  ["legendary", 250, 100_000, "200,000 gp"],
])("SRD 5.2.1: a %s item takes %i days and %i gp, and is worth %s", (rarity, days, gp, cost) => {
  const { character, time } = run("enchant", { item: "Ring", rarity }, mage());
  expect([time.days, paid(character), character.items]).toEqual([
    days,
    gp,
    [{ name: "Ring", quantity: 1, kind: "magic", cost }],
  ]);
});

test("SRD 5.2.1: +1 Plate Armor costs 3,500 gp, or 2,000 gp and the armor, and is worth 5,500 gp", () => {
  const options = { item: "+1 Armor", rarity: "rare", base: "Plate Armor" };
  const made = [mage(), mage({ items: ["Plate Armor"] })].map((who) => run("enchant", options, who).character);
  expect(made.map(paid)).toEqual([3_500, 2_000]);
  for (const { items } of made) expect(items).toMatchObject([{ name: "+1 Armor", cost: "5,500 gp" }]);
});

test("a consumable takes half the time and the cost", () => {
  const { character, time } = run("enchant", { item: "Dust", rarity: "common", consumable: true }, mage());
  expect([time.days, paid(character)]).toEqual([3, 25]);
});

test("an assistant halves the days, and needs Arcana and the tool", () => {
  const options = { item: "Ring", rarity: "rare" };
  expect(run("enchant", options, [mage(), mage({ name: "Bo" })]).time).toEqual({ days: 25 });
  expect(refusal("enchant", options, [mage(), ann({ name: "Bo" })]).detail).toContain("Arcana, which Bo lacks");
  expect(refusal("enchant", { ...options, tool: "Jeweler's Tools" }, mage()).field).toBe("options.tool");
});

test("the rarity is needed, and approved, only at the start", () => {
  expect(refusal("enchant", { item: "Ring" }, mage()).field).toBe("options.rarity");
  const options = { item: "Ring", rarity: "rare", days: 20 };
  expect(plan("enchant", options, mage()).claims).toEqual(["Ring as rare"]);
  const { character } = run("enchant", options, mage());
  expect(plan("enchant", { item: "Ring" }, character)).toMatchObject({ claims: [], spends: 30, cost: [0] });
});

test.each([
  ["Spell Scroll (Fireball)", "scribe"],
  ["scroll of web", "scribe"],
  ["Potion of Healing", "brew"],
  ["healing potions", "brew"],
  ["Potion of Greater Healing", undefined],
  ["Scroll of Protection", undefined],
])("%s is left to %s", (item, activity) => {
  const { detail } = plan("enchant", { item, rarity: "common" }, mage());
  expect(/Make it with (\w+)/.exec(detail)?.[1]).toBe(activity);
});
