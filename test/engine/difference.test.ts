import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyDifference } from "../../src/engine/sheet/apply-difference.ts";
import { changesOf } from "../../src/engine/sheet/changes.ts";
import { difference, differenceBetween, gainsNothing, reversed, touchesOf } from "../../src/engine/sheet/difference.ts";
import { shadowdark } from "../../src/rules/all.ts";
import { RULESETS } from "../../src/rules/index.ts";
import { sheetsFor } from "../support/generate.ts";

const stored = (steps) => difference.parse(JSON.parse(JSON.stringify(steps)));

function expectRoundTrip(rules, before, after) {
  const steps = stored(differenceBetween(rules, before, after));
  expect(applyDifference(rules, before, steps)).toEqual({ result: after, conflicts: [] });
  expect(applyDifference(rules, after, reversed(steps))).toEqual({ result: before, conflicts: [] });
}

describe.each(RULESETS)("$id", (ruleset) => {
  const rules = { ruleset, house: ruleset.defaultHouse };
  const sheets = sheetsFor(ruleset);

  test("a stored difference leads from one sheet to the other, and its reverse leads back", () => {
    fc.assert(
      fc.property(sheets, sheets, (before, after) => expectRoundTrip(rules, before, after)),
      { seed: 7, numRuns: 300 },
    );
  });

  test("on any other sheet it gives a valid sheet, and conflicts only over what it touches", () => {
    fc.assert(
      fc.property(sheets, sheets, sheets, (before, after, other) => {
        const steps = differenceBetween(rules, before, after);
        const { result, conflicts } = applyDifference(rules, other, steps);
        expect(ruleset.sheet.parse(result)).toEqual(result);
        const keys = touchesOf(rules, steps).map(({ key }) => key);
        for (const { kind, key } of conflicts) if (kind !== "no-room") expect(keys).toContain(key);
      }),
      { seed: 7, numRuns: 200 },
    );
  });
});

const rules = { ruleset: shadowdark, house: shadowdark.defaultHouse };
const sheet = (fields) => shadowdark.sheet.parse({ name: "Ann", ...fields });
const between = (before, after) => differenceBetween(rules, sheet(before), sheet(after));
const undone = (before, after, now) => applyDifference(rules, sheet(now), reversed(between(before, after)));

test("a stash comes back with its coins, its order and its repeated stacks", () => {
  const few = fc.nat(3);
  const item = fc.record({
    name: fc.constantFrom("Rope", "rope", "Torch"),
    quantity: fc.integer({ min: 1, max: 2 }),
    cost: fc.constantFrom(1, "1 gp", "2 gp"),
  });
  const stashes = fc.record({ coins: fc.record({ gp: few, sp: few, cp: few }), rations: few, items: fc.array(item) });
  const plain = stashes.map((stash) => JSON.parse(JSON.stringify(stash)));
  fc.assert(
    fc.property(plain, plain, (before, after) => expectRoundTrip(rules, before, after)),
    { seed: 7, numRuns: 500 },
  );
});

test("undoing an award leaves a later purchase alone", () => {
  const later = { coins: { gp: 78, sp: 5 }, items: [{ name: "Rope" }] };
  expect(undone({ coins: { gp: 10 } }, { coins: { gp: 80 } }, later)).toEqual({
    result: sheet({ ...later, coins: { gp: 8, sp: 5 } }),
    conflicts: [],
  });
  expect(undone({}, { coins: { sp: 5 } }, { coins: { gp: 1 } }).result.coins).toEqual({ gp: 0, sp: 5, cp: 0 });
});

test("an amount stops at its upper limit, also when the limit comes down", () => {
  const hp = (current, max) => ({ hp: { current, max } });
  expect(undone(hp(10, 10), hp(4, 10), hp(9, 10)).result).toMatchObject(hp(10, 10));
  expect(undone(hp(5, 10), hp(5, 15), hp(15, 15)).result).toMatchObject(hp(10, 10));
  expect(undone(hp(12, 10), hp(12, 15), hp(12, 15)).result).toMatchObject(hp(12, 10));
  expect(undone({ luck: true }, {}, { luck: true })).toEqual({ result: sheet({ luck: true }), conflicts: [] });
});

test("what is spent, gone or changed again is a conflict", () => {
  const after = { level: 2, coins: { gp: 70 }, items: [{ name: "Torch", quantity: 3 }], conditions: ["Cursed"] };
  const { conflicts } = undone({}, after, { level: 3, coins: { gp: 5 }, items: [{ name: "Torch" }] });
  expect(conflicts).toEqual([
    { kind: "changed", key: "level", text: "has had Level changed to 3 since" },
    { kind: "changed", key: "conditions.cursed", text: "no longer has Cursed in Conditions" },
    { kind: "missing", key: "items.torch|gear||", text: "has 1 × Torch, and that takes 3 × Torch" },
    { kind: "shortfall", key: "coins", text: "has 5 gp, and that takes 70 gp" },
  ]);
});

test("an entry of a list keeps a later change to another of its parts", () => {
  const contacts = (more) => ({ contacts: [{ name: "Bram", ...more }] });
  const { result } = undone(contacts(), contacts({ attitude: "foe" }), contacts({ attitude: "foe", note: "Tall" }));
  expect(result.contacts).toEqual([{ name: "Bram", note: "Tall" }]);
});

test("a difference from a file cannot write what a sheet does not have", () => {
  const steps = stored([
    { kind: "field", field: "level", from: 1, to: "high" },
    { kind: "field", field: "constructor", to: 1 },
  ]);
  const { result, conflicts } = applyDifference(rules, sheet(), steps);
  expect([result, conflicts.map(({ kind }) => kind)]).toEqual([sheet(), ["no-room", "no-room"]]);
});

test("changes name an item, or give all of its fields", () => {
  const steps = between({ xp: 1 }, { xp: 3, items: [{ name: "Gem", quantity: 2, cost: 5 }] });
  const texts = (options) => changesOf(rules, "Ann", steps, options).map(({ text }) => text);
  expect(texts()).toEqual(["XP: 1 → 3", "Items: + 2 × Gem"]);
  expect(texts({ inFull: true })).toEqual(["XP: 1 → 3", "Items: + 2 × Gem (cost 5 gp)"]);
});

test.each([
  [{ xp: 3, items: [{ name: "Rope" }], hp: { max: 5 } }, { notes: "Robbed", hp: { max: 4 } }, true],
  [{}, { conditions: ["Dead"] }, true],
  [{ conditions: ["dead"] }, {}, false],
  [{}, { conditions: ["Blessed"] }, false],
  [{ coins: { gp: 1 } }, { rations: 1 }, false],
  [{ items: [{ name: "Bolts (20)", cost: 1 }] }, { items: [{ name: "Bolts", quantity: 17, cost: "5 cp" }] }, true],
  [{ items: [{ name: "Bolts (20)", cost: 1 }] }, { items: [{ name: "Bolts", quantity: 21, cost: "5 cp" }] }, false],
  [{ conDamage: 2 }, {}, false],
])("going from %j to %j gains nothing: %s", (before, after, expected) => {
  expect(gainsNothing(rules, between(before, after))).toBe(expected);
});

test("an edit of a list needs the entry as it was, or as it became", () => {
  const accepts = (edit) => difference.safeParse([{ kind: "list", field: "conditions", edits: [edit] }]).success;
  const side = { at: 0, value: "tired" };
  expect([{ from: side }, { to: side }, {}].map(accepts)).toEqual([true, true, false]);
});
