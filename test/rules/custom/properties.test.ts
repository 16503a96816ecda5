import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../../src/engine/refusal.ts";
import { houseOf, readHouseRules, readSheet } from "../../../src/engine/run/request.ts";
import { findRuleset } from "../../../src/rules/index.ts";
import { cp } from "../../support/rules.ts";
import { run, weigh } from "./support.ts";

const one = fc.constantFrom;
const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const amount = fc.oneof(fc.integer({ min: -20, max: 20 }), one("1d4", "-1d6", "1d3-2", "total", "-total*2", "total/3"));
const word = one("Torch", "torch", "Rations", "constructor", "<b>x</b>");
const words = fc.array(word, { maxLength: 2 });

const OWN = {
  shadowdark: { check: { ability: "dex" }, effects: { luck: fc.boolean(), magicItem: fc.boolean(), skills: words } },
  splat: { check: { ability: "int", proficiency: "Torch" }, effects: { injuries: words } },
  townroad: { check: { skill: "constructor" }, effects: { surges: amount, access: words } },
};

function definitions(ruleset) {
  const effects = {
    xp: amount,
    coins: one(3, -0.29, "-2d4 gp", "1d4x10 sp", "total cp", "-total gp"),
    losePercent: one(5, 33.3, 100),
    hp: amount,
    rations: fc.oneof(amount, one(0.5, -1.5)),
    items: fc.array(some({ name: word, quantity: amount }, ["name"]), { maxLength: 2 }),
    conditions: words,
    lift: words,
    contact: one("friend", "foe"),
    ...OWN[ruleset].effects,
  };
  // Few at a time, as a GM writes them, so that most odds are exact.
  const few = (fields) =>
    fc
      .subarray(Object.keys(fields), { maxLength: 3 })
      .chain((keys) => some(Object.fromEntries(keys.map((key) => [key, fields[key]])), keys));
  return fc.tuple(fc.boolean(), fc.boolean()).chain(([counting, staged]) => {
    const consequences = few(staged ? { ...effects, progress: amount } : effects);
    const roll = one(OWN[ruleset].check, { dice: "2d6" }).map((rule) => (counting ? { ...rule, dc: 9 } : rule));
    const stage = some(
      { goal: fc.integer({ min: 1, max: 9 }), reward: few(effects), ...(counting && { dc: one(4, 15) }) },
      ["goal"],
    );
    const ranges = counting ? [{ min: 0 }, { min: 1 }] : [{ min: 2, max: 9 }, { min: 10 }];
    return some(
      {
        cost: one(0, "1 sp"),
        spends: one(0, 1),
        time: some({ days: one(1, "1d2", "total") }),
        rolls: fc.array(roll, { minLength: 1, maxLength: 2 }),
        outcomes: fc
          .tuple(consequences, consequences)
          .map((rows) => rows.map((row, at) => ({ ...row, ...ranges[at] }))),
        always: consequences,
        stages: fc.array(stage, { minLength: Number(staged), maxLength: staged ? 3 : 0 }),
      },
      ["rolls", "stages"],
    );
  });
}

const character = some(
  {
    xp: fc.nat(5),
    coins: some({ gp: fc.integer({ min: 1, max: 9 }), cp: fc.nat(9) }, ["gp"]),
    hp: some({ current: fc.integer({ min: -2, max: 12 }), max: fc.nat(9) }),
    rations: one(0, 0.5, 3),
    items: fc.array(some({ name: word, quantity: one(1, 3), cost: one(1, 2) }, ["name"]), { maxLength: 3 }),
    conditions: words,
  },
  ["coins"],
);

const cases = one(...Object.keys(OWN)).chain((id) => fc.tuple(fc.constant(id), definitions(id), character));

test("An accepted definition is valid input again, and never fails in play.", () => {
  const property = fc.property(cases, fc.string(), ([id, definition, sheet], seed) => {
    const ruleset = findRuleset(id);
    const read = readHouseRules(ruleset, { activities: [{ title: "Test", ...definition }] });
    expect(read).not.toBeInstanceOf(Refusal);
    expect(readHouseRules(ruleset, JSON.parse(JSON.stringify(read)))).toEqual(read);
    const [activity] = ruleset.custom.activities(houseOf(ruleset, read));

    const result = run(id, definition, { character: sheet, seed, repeat: 4 });
    expect(activity.outcomes).toContain(result.outcome);
    expect(`${result.summary} ${activity.rules}`).not.toMatch(/undefined|NaN|\[object|past what/);
    expect(readSheet(ruleset, ruleset.defaultHouse, result.character)).toEqual(result.character);
    const faces = result.rolls.flatMap((roll) => roll.faces);
    expect(run(id, definition, { character: sheet, faces, repeat: 4 }).character).toEqual(result.character);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("Odds sum to 1 and agree with many seeded rolls.", () => {
  const ROLLS = 300;
  const property = fc.property(cases, ([id, definition, sheet]) => {
    const { exact, outcomes, expected, distributions } = weigh(id, definition, { character: sheet });
    expect(Object.values(outcomes).reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
    fc.pre(exact);
    const results = Array.from({ length: ROLLS }, (_, at) => run(id, definition, { character: sheet, seed: `${at}` }));
    for (const [outcome, chance] of Object.entries(outcomes)) {
      const seen = results.filter((result) => result.outcome === outcome).length / ROLLS;
      expect(Math.abs(seen - chance)).toBeLessThan(0.12);
    }
    const before = sheet.coins.gp * 100 + (sheet.coins.cp ?? 0);
    const possible = distributions.cp.map(({ value }) => value);
    const changes = results.map((result) => cp(result.character) - before);
    expect(changes.filter((change) => !possible.includes(change))).toEqual([]);
    const spread = Math.sqrt(distributions.cp.reduce((sum, d) => sum + d.chance * (d.value - expected.cp) ** 2, 0));
    const mean = changes.reduce((sum, change) => sum + change) / ROLLS;
    expect(Math.abs(mean - expected.cp)).toBeLessThanOrEqual((5 * spread) / Math.sqrt(ROLLS) + 1e-6);
  });
  fc.assert(property, { seed: 2, numRuns: 25 });
});

test("Any JSON in any field of a definition is accepted or refused by name.", () => {
  const field = one("title", "id", "time", "requires", "uses", "cost", "rolls", "outcomes", "always", "stages");
  const inner = one("dice", "dc", "min", "max", "coins", "xp", "items", "goal", "days", "reward");
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.dictionary(inner, fc.jsonValue({ maxDepth: 1 })));
  const property = fc.property(field, value, (key, junk) => {
    const ruleset = findRuleset("townroad");
    const read = readHouseRules(ruleset, { activities: [{ title: "Test", [key]: junk }] });
    if (read instanceof Refusal) expect(read.field).toMatch(/^houseRules\.activities\.0/);
    else expect(ruleset.custom.activities(houseOf(ruleset, read))[0].rules.length).toBeGreaterThan(0);
  });
  fc.assert(property, { seed: 3, numRuns: 1_000 });
});
