import { describe, expect, test } from "vitest";
import { cp, refusalOf } from "../../support/rules.ts";
import { run, weigh } from "./support.ts";

const BOUTS = {
  cost: "5 gp",
  rolls: [{ ability: "str", dc: 12, times: 3 }],
  outcomes: [
    { min: 0, outcome: "dunked" },
    { min: 1, max: 2, coins: "2d6 sp" },
    { min: 3, outcome: "champion", xp: 1, coins: 30 },
  ],
};
const wrestler = { stats: { str: 14 }, coins: { gp: 10 } };

describe("an attempt", () => {
  test("A title alone makes an activity, which takes one unit of allowance.", () => {
    const result = run("townroad", {}, { faces: [] });
    expect(result).toMatchObject({ activity: "test", outcome: "done", time: { periods: 1 }, changes: [] });
  });

  test("Checks with DCs choose the row by the count of successes, and the cost is paid first.", () => {
    const play = (faces) => run("shadowdark", BOUTS, { character: wrestler, faces });
    expect(play([9, 9, 9])).toMatchObject({ outcome: "dunked", character: { coins: { gp: 5 } } });
    expect(play([10, 9, 9, 6, 5])).toMatchObject({ outcome: "1–2 successes", character: { coins: { gp: 5, sp: 11 } } });
    expect(play([10, 10, 10])).toMatchObject({ outcome: "champion", character: { xp: 1, coins: { gp: 35 } } });
  });

  test("Rolls without DCs are added, and a total outside the table uses the nearest row.", () => {
    const definition = {
      rolls: [{ ability: "int" }, { dice: "1d6" }],
      outcomes: [
        { min: 5, max: 9, xp: 1 },
        { min: 10, max: 12, xp: 2 },
      ],
    };
    const xp = (faces) => run("splat", definition, { character: { modifiers: { int: 1 } }, faces }).character.xp;
    expect([xp([1, 1]), xp([4, 4]), xp([4, 5]), xp([20, 6])]).toEqual([1, 1, 2, 2]);
  });

  test.each([
    ["1d6x10 gp", [4], 4000],
    ["2D6 + 1 Silver", [1, 2], 40],
    ["1d4cp", [3], 3],
    ["1d4 × 1,000 gold pieces", [2], 200_000],
    ["3 gp 5 sp", [], 350],
    ["2 gold 5 silver", [], 250],
    [0.29, [], 29],
    ["total sp", [], 70],
    ["total*3/2 gp", [], 1000],
    ["–1d4 gp", [3], -300],
  ])("Coins written %j are paid as a GM would read them.", (coins, faces, change) => {
    const definition = { rolls: [{ dice: "1d8" }], always: { coins } };
    const { character } = run("shadowdark", definition, { character: { coins: { gp: 10 } }, faces: [7, ...faces] });
    expect(cp(character) - 1000).toBe(change);
  });

  test("Pay from a total below zero is nothing, not a debt.", () => {
    const definition = { rolls: [{ ability: "con" }], always: { coins: "total gp" } };
    const character = { modifiers: { con: -2 }, coins: { gp: 3 } };
    expect(cp(run("splat", definition, { character, faces: [1] }).character)).toBe(300);
  });

  test("Losses stop at what is held, however many there are.", () => {
    const loss = { xp: -3, coins: -3, hp: -3, rations: -3, surges: -3, items: [{ name: "torch", quantity: -3 }] };
    const character = {
      xp: 4,
      coins: { gp: 5 },
      hp: { max: 4 },
      rations: 4.5,
      surges: { current: 2, max: 5, temporary: 2 },
      items: [{ name: "Torch", quantity: 4 }],
    };
    const definition = { cost: 1, rolls: [{ dice: "1d2" }], outcomes: [{ min: 1, ...loss }], always: loss };
    expect(run("townroad", definition, { character, faces: [1] }).character).toMatchObject({
      xp: 0,
      coins: { gp: 0, sp: 0, cp: 0 },
      hp: { current: 0, max: 4 },
      rations: 0,
      surges: { current: 0, temporary: 0 },
      items: [],
    });
  });

  test("A row gives conditions, contacts, items, skills and luck, and time may be dice.", () => {
    const always = {
      losePercent: 5,
      hp: 9,
      conditions: ["hungover"],
      lift: ["CURSED"],
      contact: "patron",
      items: [{ name: "Pearl", quantity: "1d3", cost: "2 gp" }],
      skills: ["Dwarvish"],
      luck: true,
    };
    const character = { coins: { gp: 41 }, conditions: ["Cursed"], hp: { current: 1, max: 6 } };
    const result = run("shadowdark", { always, time: { days: "1d4" } }, { character, faces: [2, 3] });
    expect(cp(result.character)).toBe(4100 - 205);
    expect(result.time).toEqual({ activities: 1, days: 3 });
    expect(result.character).toMatchObject({
      hp: { current: 6 },
      conditions: ["hungover"],
      contacts: [{ attitude: "patron" }],
      items: [{ name: "Pearl", quantity: 2, cost: "2 gp" }],
      skills: ["Dwarvish"],
      luck: true,
    });
  });

  test.each([
    [{ requires: { level: 3 } }, "requirement-unmet", "level 3, and Mira is level 2"],
    [{ requires: { items: ["Lute"] } }, "requirement-unmet", "Lute"],
    [{ requires: { skills: ["Elvish"] } }, "requirement-unmet", "Elvish"],
    [{ requires: { without: ["cursed"] } }, "requirement-unmet", "cursed"],
    [{ cost: 2 }, "cannot-afford", "2 gp"],
    [{ uses: { xp: 1 } }, "not-held", "1 XP"],
    [{ uses: { rations: 1, items: [{ name: "Ration" }] } }, "not-held", "2 rations"],
    [{ uses: { items: [{ name: "Torch", quantity: 2 }] } }, "not-held", "Torch"],
  ])("%j is refused before any die.", (definition, code, words) => {
    const character = { level: 2, coins: { gp: 1 }, rations: 1, items: ["Torch"], conditions: ["Cursed"] };
    const refusal = refusalOf(() => run("shadowdark", { ...BOUTS, cost: 0, ...definition }, { character, faces: [] }));
    expect(refusal).toMatchObject({ status: 422, code, detail: expect.stringContaining(words) });
  });

  test("What is used up goes with each attempt, and repeat stops when it runs out.", () => {
    const definition = { requires: { level: 1, items: ["pan"] }, uses: { items: ["Egg"] }, always: { rations: 0.5 } };
    const result = run("townroad", definition, {
      character: { items: ["Pan", { name: "Egg", quantity: 3 }] },
      repeat: 9,
    });
    expect(result).toMatchObject({ repeats: 3, character: { rations: 1.5, items: [{ name: "Pan" }] } });
  });
});

describe("each rule set's own way", () => {
  test("Shadowdark has naturals, and a luck token rerolls the first failed check.", () => {
    const definition = { rolls: [{ ability: "str", dc: 30, times: 2 }] };
    const result = run("shadowdark", definition, {
      character: { luck: true },
      options: { luck: true },
      faces: [3, 20, 3],
    });
    expect(result).toMatchObject({ outcome: "1 success", character: { luck: false } });
  });

  test("Splat adds the proficiency bonus only for those who have the proficiency.", () => {
    const definition = { rolls: [{ ability: "dex", proficiency: "thieves’ tools", dc: 12 }] };
    const outcome = (proficiencies) => run("splat", definition, { character: { proficiencies }, faces: [10] }).outcome;
    expect([outcome(["Thieves' tools"]), outcome([])]).toEqual(["success", "failure"]);
  });

  test("In Splat it is an enterprise: it needs one, uses it, and its losses come after downtime's healing.", () => {
    const definition = { always: { hp: -3, rations: -4 } };
    const { character } = run("splat", definition, { character: { hp: { current: 1, max: 10 } } });
    expect(character).toMatchObject({ enterprise: "none", hp: { current: 7 }, rations: 6 });
    expect(refusalOf(() => run("splat", definition, { character })).code).toBe("no-enterprise");
    expect(run("splat", { ...definition, spends: 0 }, { character }).character.hp.current).toBe(4);
  });

  test("Town & Road checks a skill, at a fixed DC or at the town's.", () => {
    const definition = {
      rolls: [
        { skill: "stealth", tier: "moderate" },
        { skill: "Appeal", dc: 9 },
      ],
    };
    const request = { character: { skills: { Stealth: 4 } }, options: { townLevel: 11, bonus: 1 }, faces: [14, 7] };
    const { rolls, summary } = run("townroad", definition, request);
    expect(rolls).toMatchObject([
      { total: 19, dc: 19, success: true },
      { total: 8, dc: 9, success: false },
    ]);
    expect(summary).toContain("no Appeal on the sheet");
  });
});

describe("stages", () => {
  const TOWER = {
    rolls: [{ skill: "Athletics", times: 2 }],
    stages: [
      { name: "Footings", goal: 3, dc: 5, reward: { xp: 1 } },
      { goal: 1, dc: 15, reward: { items: ["Key"] } },
    ],
  };

  test("Each success is progress, each stage has its own DC and reward, and none carries over.", () => {
    const first = run("townroad", TOWER, { faces: [5, 5, 5, 5], repeat: 2, options: { project: "Tower" } });
    expect(first.character).toMatchObject({
      xp: 1,
      projects: [{ name: "Tower", activity: "test", stage: 1, progress: 0, goal: 1 }],
    });
    const request = { character: first.character, options: { project: "tower" }, faces: [14, 14, 15, 1], repeat: 50 };
    expect(run("townroad", TOWER, request)).toMatchObject({
      outcome: "finished",
      repeats: 2,
      character: { projects: [], items: [{ name: "Key" }] },
    });
  });

  test("Without DCs the total is progress, and without rolls each attempt is 1.", () => {
    const stages = [{ goal: 30 }];
    const rolled = run("townroad", { rolls: [{ dice: "2d6" }], stages }, { faces: [3, 4] });
    expect(rolled).toMatchObject({ outcome: "progress", character: { projects: [{ name: "Test", progress: 7 }] } });
    expect(run("townroad", { stages }, { repeat: 400 }).repeats).toBe(30);
  });

  test("A setback stops at 0, and work goes on after the GM has cut stages.", () => {
    const projects = [{ name: "Test", activity: "test", stage: 7, progress: 1, goal: 4 }];
    const result = run("townroad", { always: { progress: -2 }, stages: [{ goal: 9 }] }, { character: { projects } });
    expect(result.character.projects).toEqual([{ ...projects[0], stage: 0, progress: 0 }]);
  });

  test("Another activity's project is left alone.", () => {
    const character = { projects: [{ name: "Test", activity: "craft", goal: 4 }] };
    expect(refusalOf(() => run("townroad", TOWER, { character }))).toMatchObject({ field: "options.project" });
  });
});

describe("odds", () => {
  test("Successes follow the binomial, and the dice of amounts are counted.", () => {
    const { exact, outcomes, expected } = weigh("shadowdark", BOUTS, { character: wrestler });
    const [none, all] = [0.45 ** 3, 0.55 ** 3];
    expect(exact).toBe(true);
    expect(outcomes.dunked).toBeCloseTo(none, 9);
    expect(outcomes.champion).toBeCloseTo(all, 9);
    expect(expected.cp).toBeCloseTo(-500 + 70 * (1 - none - all) + 3000 * all, 6);
  });

  test("A check that pays its total is weighed face by face, though it has a DC.", () => {
    const definition = { rolls: [{ ability: "str", dc: 11 }], outcomes: [{ min: 0 }, { min: 1, coins: "total gp" }] };
    expect(weigh("shadowdark", definition).expected.cp).toBeCloseTo(0.5 * 1550, 6);
  });

  test("Rows of a total of several rolls have their exact chances.", () => {
    const definition = { rolls: [{ dice: "1d6", times: 2 }], outcomes: [{ min: 2, max: 6 }, { min: 7 }, { min: 8 }] };
    const { outcomes } = weigh("splat", definition);
    expect(outcomes["total 7"]).toBeCloseTo(6 / 36, 9);
    expect(outcomes["total 8+"]).toBeCloseTo(15 / 36, 9);
  });
});

describe("an amount as people type it", () => {
  test('Coins joined by "and" are a sum of money, not dice.', () => {
    const { character } = run("townroad", { always: { coins: "3 gp and 5 sp" } });
    expect(character.coins).toEqual({ gp: 3, sp: 5, cp: 0 });
  });

  test("A fraction is half a ration, and is refused where only whole numbers will do.", () => {
    expect(run("townroad", { always: { rations: "1/2" } }).character.rations).toBe(0.5);
    expect(refusalOf(() => run("townroad", { always: { xp: "1/2" } })).field).toBe("houseRules.activities.0.always.xp");
  });

  test("1.000 is refused, as it may be one or a thousand.", () => {
    expect(refusalOf(() => run("townroad", { always: { xp: "1.000" } })).code).toBe("bad-notation");
  });
});

describe("the work of a repeat", () => {
  const repeats = (carried) => {
    const items = Array.from({ length: carried }, (_, at) => ({ name: `Thing ${at}` }));
    return run("townroad", { requires: { items: ["Thing 0"] } }, { character: { items }, repeat: 400 });
  };

  test("A requirement lets all 400 attempts run on an ordinary pack and on the largest.", () => {
    expect(repeats(40).repeats).toBe(400);
    expect(repeats(500).repeats).toBe(400);
  });
});
