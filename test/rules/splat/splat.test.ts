import { describe, expect, test } from "vitest";
import { odds, resolve } from "../../../src/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";

const act = (activity, sheet, options = {}, faces = [], more = {}) =>
  resolve("splat", activity, { character: { name: "Odile", ...sheet }, options, faces, ...more });
const codeOf = (...request) => refusalOf(() => act(...request)).code;
const hurt = { hp: { current: 2, max: 9 } };

describe("the sheet", () => {
  test("has a bonus of 2, a bag for 10 and an earned enterprise, unless house rules say otherwise", () => {
    const sheet = (houseRules, own) => act("rest", own, { otherMeal: true }, [], { houseRules }).character;
    expect(sheet()).toMatchObject({ proficiencyBonus: 2, bagCapacity: 10, enterprise: "earned" });
    const house = { proficiencyBonus: 3, bagCapacity: 4, enterprise: "none" };
    expect(sheet(house)).toMatchObject(house);
    expect(sheet(house, { proficiencyBonus: 2 }).proficiencyBonus).toBe(2);
  });
});

describe("enterprises", () => {
  test.each([
    ["earned", "open"],
    ["open", "none"],
    ["none", "none"],
  ])("downtime turns %s into %s", (enterprise, next) => {
    expect(act("downtime", { enterprise }).character.enterprise).toBe(next);
  });

  test("gaining XP earns one, and losing XP or gaining coins does not", () => {
    const after = (options) => act("award", { enterprise: "none", xp: 5 }, options).character.enterprise;
    expect([after({ xp: 1 }), after({ xp: -1 }), after({ coins: 5 })]).toEqual(["earned", "none", "none"]);
  });

  test.each(["earned", "open"])("one taken when %s leaves none, and gives all that downtime gives", (enterprise) => {
    expect(act("freelance", { ...hurt, enterprise }, { job: "labor" }, [5])).toMatchObject({
      character: { enterprise: "none", hp: { current: 9 }, rations: 10 },
      time: { activities: 1 },
    });
  });

  test.each([
    ["freelance", { job: "labor" }],
    ["craft", { item: "Axe", cost: 1 }],
    ["recover", {}],
    ["train", {}],
  ])("%s is refused without one", (activity, options) =>
    expect(codeOf(activity, { enterprise: "none" }, options)).toBe("no-enterprise"),
  );

  test("repeat stops after the one enterprise", () => {
    expect(act("freelance", {}, { job: "labor" }, [5], { repeat: 3 }).repeats).toBe(1);
  });
});

describe("rest", () => {
  test("eats a ration and restores all HP", () => {
    expect(act("rest", { ...hurt, rations: 2 })).toMatchObject({
      character: { rations: 1, hp: { current: 9 } },
      time: { minutes: 10 },
    });
  });
  test("keeps the ration when another meal is at hand", () => {
    expect(act("rest", { ...hurt, rations: 2 }, { otherMeal: true }).character).toMatchObject({
      rations: 2,
      hp: { current: 9 },
    });
  });
  test("is refused with neither", () => expect(codeOf("rest", { rations: 0.5 })).toBe("no-food"));
});

describe("downtime", () => {
  test("restores HP and fills the bag for free", () => {
    const { character, time } = act("downtime", { ...hurt, bagCapacity: 7, coins: { gp: 1 } });
    expect([character.hp.current, character.rations, cp(character), time.hours]).toEqual([9, 7, 100, 10]);
  });
  test("takes nothing from an overfull bag", () => expect(act("downtime", { rations: 14 }).character.rations).toBe(14));
});

describe("trade", () => {
  const gem = { name: "Gem", cost: 50, kind: "trade-good" };
  const trade = (sheet, options) => act("trade", sheet, options).character;

  test("trade goods sell at full cost and common items at half", () => {
    expect(cp(trade({ items: [gem, { name: "Axe", cost: 9 }] }, { sell: [{ name: "gem" }, { name: "AXE" }] }))).toBe(
      5450,
    );
  });
  test("half a copper rounds down, once per line", () => {
    const items = [{ name: "Candle", cost: "5 cp", quantity: 3 }];
    expect(cp(trade({ items }, { sell: [{ name: "Candle" }] }))).toBe(2);
    expect(cp(trade({ items }, { sell: [{ name: "Candle", quantity: 3 }] }))).toBe(7);
  });
  test("a sale uses the cost on the sheet", () => {
    expect(cp(trade({ items: [gem] }, { sell: [{ name: "Gem", cost: 9000 }] }))).toBe(5000);
  });
  test("common items are bought at cost, with change", () => {
    expect(trade({ coins: { gp: 1 } }, { buy: [{ name: "Torch", cost: "5 sp" }] })).toMatchObject({
      coins: { gp: 0, sp: 5, cp: 0 },
      items: [{ name: "Torch", quantity: 1 }],
    });
  });
  test("sales come first, and pay for purchases", () => {
    const after = trade(
      { items: [{ name: "Axe", cost: 10 }] },
      { sell: [{ name: "Axe" }], buy: [{ name: "Bow", cost: 5 }] },
    );
    expect([cp(after), after.items.map((item) => item.name)]).toEqual([0, ["Bow"]]);
  });
  test("trade goods pay at full value, but only when coins fall short", () => {
    const buy = [{ name: "Mail", cost: 60 }];
    expect(trade({ coins: { gp: 20 }, items: [{ ...gem, quantity: 2 }] }, { buy })).toMatchObject({
      coins: { gp: 10 },
      items: [{ quantity: 1 }, { name: "Mail" }],
    });
    expect(trade({ coins: { gp: 60 }, items: [gem] }, { buy }).items).toHaveLength(2);
  });
  test("a trade good that was sold does not also pay", () => {
    expect(
      refusalOf(() => trade({ items: [gem] }, { sell: [{ name: "Gem" }], buy: [{ name: "Mail", cost: 60 }] })).detail,
    ).toMatch(/needs 60 gp and has 50 gp/);
  });
  test.each(["trinket", "mystic", "relic", "artifact"])("a %s is neither sold nor bought", (kind) => {
    const item = { name: "Orb", cost: 1, kind };
    expect(codeOf("trade", { items: [item] }, { sell: [{ name: "Orb" }] })).toBe("not-for-trade");
    expect(codeOf("trade", { coins: { gp: 9 } }, { buy: [item] })).toBe("not-for-trade");
  });
  test("one item cannot be sold twice", () => {
    expect(codeOf("trade", { items: [gem] }, { sell: [{ name: "Gem" }, { name: "Gem" }] })).toBe("not-held");
  });
  test("items of different cost never merge, and those of one cost do", () => {
    const buy = [
      { name: "rope", cost: "10 sp" },
      { name: "Rope", cost: 2 },
    ];
    const { items } = trade({ coins: { gp: 9 }, items: [{ name: "Rope", cost: 1 }] }, { buy });
    expect(items.map((item) => item.quantity)).toEqual([2, 1]);
  });
  test("bought rations go to rations", () => {
    expect(trade({ coins: { gp: 2 } }, { buy: [{ name: "Rations", quantity: 4, cost: 0.5 }] })).toMatchObject({
      rations: 4,
      items: [],
    });
  });
  test("the price list supplies a missing cost", () => {
    const houseRules = { prices: [{ name: "Rope", cost: "1 gp" }] };
    expect(cp(act("trade", { coins: { gp: 3 } }, { buy: [{ name: "rope" }] }, [], { houseRules }).character)).toBe(200);
    expect(codeOf("trade", { coins: { gp: 3 } }, { buy: [{ name: "rope" }] })).toBe("no-price");
  });
  test("it is not an enterprise", () => {
    expect(trade({ enterprise: "none", items: [gem] }, { sell: [{ name: "Gem" }] }).enterprise).toBe("none");
    expect(trade({ items: [gem] }, { sell: [{ name: "Gem" }] }).enterprise).toBe("earned");
  });
});

describe("craft", () => {
  const smith = { modifiers: { int: 1 }, items: [{ name: "smith’s  TOOLS" }], proficiencies: ["Smith's tools"] };
  const mail = { item: "Mail", cost: 30, tool: "Smith's tools" };

  test("INT and the bonus are added to progress, and half the cost finishes the item", () => {
    expect(act("craft", smith, mail, [11])).toMatchObject({
      outcome: "progress",
      character: { projects: [{ name: "Mail", progress: 14, goal: 15 }] },
    });
    expect(act("craft", smith, mail, [12])).toMatchObject({
      outcome: "finished",
      character: { projects: [], items: [{}, { name: "Mail", cost: 30 }] },
    });
  });
  test("naming a project again continues it, with the details that it started with", () => {
    const { character } = act("craft", smith, mail, [2]);
    const done = act("craft", { ...character, enterprise: "open" }, { item: "MAIL", cost: 2000 }, [7]);
    expect(done).toMatchObject({ outcome: "finished", character: { items: [{}, { name: "Mail", cost: 30 }] } });
  });
  test("several projects can be open", () => {
    const projects = [{ name: "Helm", progress: 1, goal: 5 }];
    expect(act("craft", { ...smith, projects }, mail, [1]).character.projects).toHaveLength(2);
  });
  test("progress is never negative", () => {
    expect(act("craft", { ...smith, modifiers: { int: -5 } }, mail, [1]).character.projects[0].progress).toBe(0);
  });
  test("the tool must be an artisan's, carried and mastered", () => {
    expect(codeOf("craft", { ...smith, items: [] }, mail)).toBe("no-tool");
    expect(codeOf("craft", { ...smith, proficiencies: [] }, { item: "Mail", cost: 30 })).toBe("no-tool");
    expect(codeOf("craft", { items: [{ name: "Lute" }], proficiencies: ["Lute"] }, { ...mail, tool: "Lute" })).toBe(
      "no-tool",
    );
  });
  test.each(["trinket", "mystic"])("a %s needs a copy or a recipe", (kind) => {
    const charm = { item: "Charm", cost: 2, kind };
    expect(codeOf("craft", smith, charm)).toBe("no-recipe");
    expect(act("craft", { ...smith, recipes: ["charm"] }, charm, [9]).character.items[1].kind).toBe(kind);
    expect(act("craft", { ...smith, items: [...smith.items, { name: "Charm", kind }] }, charm, [9]).outcome).toBe(
      "finished",
    );
  });
  test.each(["relic", "artifact", "trade-good"])("a %s is refused", (kind) => {
    expect(codeOf("craft", { ...smith, recipes: ["Mail"] }, { ...mail, kind })).toBe("cannot-craft");
  });
  test("materials cost nothing, unless house rules price them, once", () => {
    const rich = { ...smith, coins: { gp: 20 } };
    const house = { houseRules: { craftMaterialsPercent: 50 } };
    expect(cp(act("craft", rich, mail, [1]).character)).toBe(2000);
    const { character } = act("craft", rich, mail, [1], house);
    expect(cp(act("craft", { ...character, enterprise: "open" }, mail, [1], house).character)).toBe(500);
  });
});

describe("freelance", () => {
  const modifiers = { con: 1, int: 2, cha: 3 };
  test.each([
    ["labor", [], [], 110],
    ["labor", ["Gardener's tools"], [], 1300],
    ["labor", ["Smith's tools"], [], 110],
    ["guild", [], [], 120],
    ["guild", ["Potter's tools"], [], 1400],
    ["guild", ["Lute"], [], 120],
    ["tips", ["Sleight of Hand"], [], 1500],
    ["tips", ["Lute"], [{ name: "Lute" }], 1500],
    ["tips", ["Lute"], [{ name: "Drum" }], 130],
    ["tips", [], [{ name: "Lute" }], 130],
  ])("a 10 at %s, proficient in %j and carrying %j, pays %i cp", (job, proficiencies, items, pay) => {
    expect(cp(act("freelance", { modifiers, proficiencies, items }, { job }, [10]).character)).toBe(pay);
  });
  test("a 1 with −2 is no pay and no debt", () => {
    const { outcome, character } = act(
      "freelance",
      { modifiers: { con: -2 }, coins: { gp: 1 } },
      { job: "labor" },
      [1],
    );
    expect([outcome, cp(character)]).toEqual(["unpaid", 100]);
  });
  test("a bonus adds to the check without making it gold", () => {
    expect(cp(act("freelance", {}, { job: "tips", bonus: 4, advantage: "advantage" }, [2, 10]).character)).toBe(140);
  });
  test("house rules can add tools and instruments", () => {
    const sheet = { proficiencies: ["Kazoo"], items: [{ name: "Kazoo" }] };
    expect(
      cp(act("freelance", sheet, { job: "tips" }, [1], { houseRules: { instruments: ["Kazoo"] } }).character),
    ).toBe(300);
    expect(
      cp(act("freelance", sheet, { job: "guild" }, [1], { houseRules: { artisansTools: ["Kazoo"] } }).character),
    ).toBe(300);
  });
  test("a plain d20 is worth 10.5 sp", () => {
    expect(odds("splat", "freelance", { character: { name: "Odile" }, options: { job: "labor" } })).toMatchObject({
      exact: true,
      expected: { cp: 105, xp: 0 },
    });
  });
});

describe("recover", () => {
  const injured = { injuries: ["Cut", "Burn", "Limp"], coins: { gp: 20 } };
  test("heals the first injury, free", () => {
    expect(act("recover", injured).character).toMatchObject({ injuries: ["Burn", "Limp"], coins: { gp: 20 } });
  });
  test("each further injury costs 10 gp", () => {
    expect(act("recover", injured, { injuries: ["limp", "burn"] }).character).toMatchObject({
      injuries: ["Cut"],
      coins: { gp: 10 },
    });
    expect(cp(act("recover", injured, { injuries: injured.injuries }).character)).toBe(0);
    expect(codeOf("recover", { ...injured, coins: { gp: 19 } }, { injuries: injured.injuries })).toBe("cannot-afford");
  });
  test("an injury that is not there is refused", () => {
    expect(codeOf("recover", injured, { injuries: ["Cut", "Cut"] })).toBe("not-injured");
    expect(codeOf("recover", {})).toBe("not-injured");
  });
});

describe("train", () => {
  const pupil = { level: 4, xp: 6, proficiencyBonus: 5, classes: { Fighter: 3, Bard: 1 } };
  test("spends XP equal to the bonus, for a level in the first class", () => {
    expect(act("train", pupil).character).toMatchObject({
      level: 5,
      xp: 1,
      proficiencyBonus: 6,
      classes: { Fighter: 4, Bard: 1 },
    });
    expect(codeOf("train", { ...pupil, xp: 4 })).toBe("too-little-xp");
  });
  test("the level may be in any class", () => {
    expect(act("train", pupil, { class: "bard" }).character.classes).toEqual({ Fighter: 3, Bard: 2 });
    expect(act("train", pupil, { class: "constructor" }).character.classes.constructor).toBe(1);
  });
  test("at bonus 6, 6 XP buy a mastery and no level, without limit", () => {
    const master = { ...pupil, proficiencyBonus: 6, masteries: ["A", "B", "C"] };
    expect(act("train", master, { mastery: "Parry" }).character).toMatchObject({
      level: 4,
      xp: 0,
      proficiencyBonus: 6,
      masteries: ["A", "B", "C", "Parry"],
    });
    expect(codeOf("train", { ...master, xp: 5 }, { mastery: "Parry" })).toBe("too-little-xp");
    expect(codeOf("train", master, { class: "Bard" })).toBe("no-more-levels");
  });
  test("a mastery is refused below bonus 6", () =>
    expect(codeOf("train", pupil, { mastery: "Parry" })).toBe("too-soon"));
});
