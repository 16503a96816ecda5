import { expect, test } from "vitest";
import { doing, gained, house } from "./support.ts";

const craft = doing("craft", { item: "Mail" });
const items = [{ name: "Sword", quantity: 2 }, { name: "Ember" }];
const enchant = doing(
  "craft",
  { item: "Flame sword", cost: 60, kind: "magic", level: 2, base: "sword", townLevel: 1 },
  { trained: ["Arcana"], items, residuum: 100 },
);

test("a period adds 4 W of the character's level, whatever the town's", () => {
  expect(craft({ cost: 20, townLevel: 9 })).toMatchObject({
    outcome: "finished",
    character: { items: [{ name: "Mail", cost: 20 }], projects: [] },
  });
  expect(craft({ cost: 20.01 }).character).toMatchObject({
    items: [],
    projects: [{ progress: 20, goal: 20.01, activity: "craft" }],
  });
  expect(craft({ cost: 90 }, [], { level: 3 }).details.progress).toBe(36);
  expect(craft({ cost: 90 }, [], {}, house({ craftPace: 1.5 })).details.progress).toBe(7.5);
});

test("one period makes many cheap goods", () => {
  expect(craft({ item: "Arrow", cost: "5 cp", quantity: 400 }).character.items).toEqual([
    { name: "Arrow", quantity: 400, cost: "5 cp" },
  ]);
  expect(craft({ item: "Rations", cost: "5 sp", quantity: 4 }).character).toMatchObject({ rations: 4, items: [] });
});

test("half the value is paid, once, at the start", () => {
  const whole = craft({ cost: 50 }, [], {}, { repeat: 9 });
  expect([whole.repeats, gained(whole), gained(craft({ cost: 50 }))]).toEqual([3, -2500, -2500]);
  expect(gained(craft({ cost: "5 cp", quantity: 3 }))).toBe(-7);
  expect(gained(craft({ cost: 50 }, [], {}, house({ craftPercent: 10 })))).toBe(-500);
  expect(craft.refusal({ cost: 200.02 }).code).toBe("cannot-afford");
  expect(craft.refusal().code).toBe("no-price");
});

test("naming a project continues it with the details that it began with, beside any others", () => {
  const begun = craft({ cost: 15, quantity: 2, kind: "forgery" }, [], { competencies: ["Forgery"] }).character;
  const both = craft({ item: "Boat", cost: 90 }, [], begun).character;
  const done = craft({ item: " MAIL" }, [], both).character;
  expect(done.items).toEqual([{ name: "Mail", quantity: 2, cost: 15, kind: "forgery" }]);
  expect(done).toMatchObject({ projects: [{ name: "Boat" }], coins: both.coins });
  expect(craft({ cost: 999 }, [], begun)).toMatchObject({
    summary: expect.stringContaining("was fixed"),
    character: { items: [{ cost: 15 }] },
  });
});

test("a project typed onto the sheet can be finished, and another activity's is left alone", () => {
  const project = { name: "Mail", progress: 30, goal: 45 };
  expect(craft({}, [], { projects: [project] }).character.items).toEqual([{ name: "Mail", quantity: 1, cost: 45 }]);
  expect(craft.refusal({ cost: 5 }, { projects: [{ ...project, activity: "train" }] }).code).toBe("name-taken");
});

test.each([
  ["forgery", "Forgery kit"],
  ["poison", "Poisoner’s kit"],
  ["alchemy", "alchemy"],
])("%s needs its competency", (kind, competency) => {
  const options = { kind, cost: 5, townLevel: 1 };
  expect(craft.refusal(options, { competencies: ["Lute"] }).code).toBe("untrained");
  expect(craft(options, [], { competencies: [competency] }).character.items[0].kind).toBe(kind);
});

test("on the road only mundane goods, forgeries and poisons can be made", () => {
  const adept = { competencies: ["Forgery", "Poison", "Alchemy"], trained: ["Arcana"] };
  for (const kind of ["mundane", "forgery", "poison"])
    expect(craft({ kind, cost: 5 }, [], adept).outcome).toBe("finished");
  for (const kind of ["alchemy", "magic"]) expect(craft.refusal({ kind, cost: 5 }, adept).code).toBe("needs-town");
  expect(craft.refusal({ item: "Flame sword" }, enchant().character).code).toBe("needs-town");
});

test("magic needs Arcana trained, and uses up a base item once", () => {
  expect(enchant.refusal({}, { trained: [] }).code).toBe("untrained");
  expect(enchant.refusal({ base: undefined }).code).toBe("needs-base");
  expect(enchant.refusal({ quantity: 3 }).code).toBe("not-held");
  expect(enchant({}, [], {}, { repeat: 9 }).character.items).toMatchObject([
    { name: "Sword", quantity: 1 },
    { name: "Ember" },
    { name: "Flame sword", kind: "magic", level: 2, cost: 60 },
  ]);
});

test("above common rarity it uses up an ingredient too", () => {
  expect(enchant.refusal({ rarity: "uncommon" }).code).toBe("needs-ingredient");
  expect(enchant({ rarity: "rare", ingredient: "Ember" }).character.items).toEqual([{ name: "Sword", quantity: 1 }]);
  expect(enchant.refusal({ rarity: "rare", base: "Ember", ingredient: "Ember" }).code).toBe("not-held");
});

test("magic costs its whole value in residuum, topped up from coins", () => {
  expect(enchant().character).toMatchObject({ residuum: 40, coins: { gp: 100 } });
  expect(enchant({}, [], { residuum: 45 }).character).toMatchObject({ residuum: 0, coins: { gp: 85 } });
  expect(enchant({}, [], {}, house({ craftMagicPercent: 50 })).character.residuum).toBe(70);
  expect(enchant.refusal({ cost: 200.01 }).detail).toBe(
    "Ann needs 200 gp 1 cp and has 100 gp of residuum and 100 gp in coin.",
  );
});

test("a house rule puts off the coins until the period that finishes, whatever the rule is by then", () => {
  const begun = craft({ cost: 30 }, [], { coins: { gp: 15 } }, house({ craftPaidFirst: false })).character;
  expect(begun).toMatchObject({ coins: { gp: 15 }, projects: [{ progress: 20, due: 15 }] });
  expect(craft({}, [], begun).character).toMatchObject({ coins: { gp: 0 }, projects: [], items: [{ name: "Mail" }] });
  expect(() => craft({}, [], { ...begun, coins: { gp: 14 } })).toThrow("needs 15 gp");
});
