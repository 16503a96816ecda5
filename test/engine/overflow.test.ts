import { expect, test } from "vitest";
import { LIMITS } from "../../src/engine/limits.ts";
import { resolve } from "../../src/index.ts";
import { RULESETS } from "../../src/rules/index.ts";
import { refusalOf } from "../support/rules.ts";

const numbered = (word, count = LIMITS.list) => Array.from({ length: count }, (_, index) => `${word} ${index}`);

/** A custom activity with one roll, whose only row does this. */
function rolling(row, character, more = {}) {
  const activities = [
    { title: "Try", rolls: [{ dice: "1d2" }], outcomes: [{ min: 1, outcome: "done", text: "It happens.", ...row }] },
  ];
  return resolve("shadowdark", "try", {
    character: { name: "Mira", ...character },
    houseRules: { activities },
    seed: "oak",
    ...more,
  });
}

test("a failed crime arrests a character who has 500 conditions, and the oldest moves to the notes", () => {
  const character = { name: "Mira", coins: { gp: 1000 }, conditions: numbered("Ache") };
  const options = RULESETS.find(({ id }) => id === "townroad").activities.find(({ id }) => id === "crime").example;
  const results = numbered("seed", 20).map((seed) => ({
    full: resolve("townroad", "crime", { character, options, seed }),
    empty: resolve("townroad", "crime", { character: { ...character, conditions: [] }, options, seed }),
  }));
  const caught = results.filter(({ empty }) => empty.character.conditions.length > 0);
  expect(caught.length).toBeGreaterThan(0);
  for (const { full, empty } of caught) {
    expect(full.character.conditions).toEqual([...character.conditions, ...empty.character.conditions].slice(-500));
    expect(full.character.notes).toContain("No room in Conditions: Ache 0");
  }
});

test("an amount stops at its limit, and the rest is in the notes and the summary", () => {
  const { character, summary } = rolling(
    { xp: 10, coins: "7 gp" },
    { xp: LIMITS.amount - 4, coins: { gp: LIMITS.amount - 2 } },
  );
  expect(character).toMatchObject({ xp: LIMITS.amount, coins: { gp: LIMITS.amount } });
  expect(character.notes).toContain("No room in XP: +6");
  expect(character.notes).toContain("No room in Coins: 4 gp 1 cp");
  expect(summary).toContain("Mira's sheet has no room in XP for this, so it is in the notes: +6.");
});

test("with full notes too, the summary still says what did not fit", () => {
  const notes = "n".repeat(LIMITS.notes);
  const { character, summary } = rolling({ xp: 10 }, { xp: LIMITS.amount, notes });
  expect(character.notes).toBe(notes);
  expect(summary).toContain("Mira's sheet has no room in XP for this: +10.");
});

test("repeat keeps the turn that overflowed, and stops after it", () => {
  const result = rolling({ xp: 10 }, { xp: LIMITS.amount - 15 }, { repeat: 5 });
  expect(result).toMatchObject({ repeats: 2, character: { xp: LIMITS.amount, notes: "No room in XP: +5" } });
  expect(result.rolls).toHaveLength(2);
});

test("when no die is rolled, what does not fit is refused", () => {
  const request = { character: { name: "Mira", xp: LIMITS.amount }, options: { xp: 1 } };
  expect(refusalOf(() => resolve("shadowdark", "award", request)).code).toBe("past-limit");
});

/** The sample with every list and record full, and its XP, gold and rations at their limits. */
function filled(ruleset, sample) {
  const sheet = ruleset.sheet.parse(sample);
  const fits = (field, value) => ruleset.fields[field].safeParse(value).success;
  for (const [field, held] of Object.entries(sheet)) {
    const names = numbered("Filler", LIMITS.list - Object.keys(held).length);
    const candidates = Array.isArray(held)
      ? [names, names.map((name) => ({ name })), names.map((name) => ({ name, goal: 9 }))].map((more) => [
          ...held,
          ...more,
        ])
      : [{ ...held, ...Object.fromEntries(names.map((name) => [name, 1])) }];
    sheet[field] = candidates.find((value) => fits(field, value)) ?? held;
  }
  return { ...sheet, xp: LIMITS.amount, rations: LIMITS.amount, coins: { gp: LIMITS.amount } };
}

test.each(RULESETS)("no activity of $title is refused after a die, however full the sheets", (ruleset) => {
  const party = ruleset.sample.map((sample) => filled(ruleset, sample));
  let overflows = 0;
  for (const { id, who = "actor", example } of ruleset.activities) {
    const request = { party: who === "actor" ? party.slice(0, 1) : party, options: example };
    const attempt = (dice) => {
      try {
        return resolve(ruleset.id, id, { ...request, ...dice });
      } catch (error) {
        return error;
      }
    };
    // With no faces given, only an activity that gets as far as a die asks for one.
    if (attempt({ faces: [] }).code !== "too-few-faces") continue;
    for (const seed of ["oak", "ash", "elm"]) {
      const result = attempt({ seed });
      expect(result.code, id).toBeUndefined();
      for (const sheet of result.party) expect(ruleset.sheet.safeParse(sheet).success, id).toBe(true);
      if (result.summary.includes("has no room")) overflows++;
    }
  }
  // The only roll of fifth edition, a save, adds nothing to a sheet.
  expect(overflows > 0).toBe(ruleset.id !== "5e");
});
