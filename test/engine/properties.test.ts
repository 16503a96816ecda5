import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Dice } from "../../src/engine/dice/dice.ts";
import { sourceOf } from "../../src/engine/dice/sources.ts";
import { orRefusal, Refusal } from "../../src/engine/refusal.ts";
import { takeTurn } from "../../src/engine/run/turn.ts";
import { odds, resolve } from "../../src/index.ts";
import { answer } from "../../src/links/answers.ts";
import { replay } from "../../src/links/replay.ts";
import { requestFor } from "../../src/rules/index.ts";
import { ACTIVITIES, requestsFor } from "../support/generate.ts";
import { cp } from "../support/rules.ts";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 60);
const PLAYS = 600;

function frozen(value) {
  if (value && typeof value === "object") for (const inner of Object.values(value)) frozen(inner);
  return Object.freeze(value);
}

describe.each(ACTIVITIES)("$name", (entry) => {
  const { ruleset, activity, example } = entry;
  const requests = requestsFor(entry);
  const run = (request) => orRefusal(() => resolve(ruleset.id, activity.id, request));
  const forAll = (check, numRuns = RUNS) =>
    fc.assert(
      fc.property(requests, (request) => void check(frozen(request))),
      { seed: 7, numRuns },
    );

  test("its declaration is complete, and its example works", () => {
    expect(activity.summary.length).toBeLessThanOrEqual(100);
    expect(activity.outcomes).toContain(resolve(ruleset.id, activity.id, { ...example, seed: "oak" }).outcome);
  });

  test("any input gives a named refusal or valid sheets, and the input stays as it was", () => {
    forAll((request) => {
      const result = run(request);
      if (result instanceof Refusal) return expect(`${result.code} ${result.detail}`).toMatch(/^[a-z-]+ .{10,}/s);
      expect(activity.outcomes).toContain(result.outcome);
      expect(JSON.stringify([result.summary, result.story ?? [], result.changes])).not.toMatch(
        /undefined|NaN|Infinity|\[object/,
      );
      for (const sheet of JSON.parse(JSON.stringify(result.party))) {
        expect(ruleset.sheet.parse(sheet)).toEqual(sheet);
        for (const coins of Object.values(sheet.coins)) expect(Number.isInteger(coins) && coins >= 0).toBe(true);
      }
    });
  });

  test("the rules refuse before the first die, and change no sheet", () => {
    forAll((request) => {
      const order = requestFor(ruleset.id, activity.id, request);
      if (order instanceof Refusal) return;
      frozen(order.party);
      const dice = new Dice(sourceOf(order.diceInput));
      const turn = takeTurn(order, order, dice);
      // Only a sheet that overflows can be found out later, and then the dice are never shown.
      if (turn instanceof Refusal && turn.code !== "past-limit") expect(dice.rolls).toEqual([]);
    });
  });

  test("a link replays its result", () => {
    forAll((request) => {
      const order = requestFor(ruleset.id, activity.id, request);
      const result = order instanceof Refusal ? order : orRefusal(() => answer(order, "https://example.com"));
      if (result instanceof Refusal) return;
      const { link, party, details, ...report } = result;
      const replayed = replay(link.split("/r/")[1]);
      expect(replayed.firstOutcome).toBeUndefined();
      expect(replayed.result).toMatchObject(report);
      expect(replayed.result.party.map(cp)).toEqual(party.map(cp));
    });
  });

  test("repeat with typed dice equals as many single calls", () => {
    forAll(
      (request) => {
        const { seed, repeat, ...rest } = request;
        const whole = run({ ...rest, seed, repeat: 4 });
        if (whole instanceof Refusal) return;
        let faces = whole.rolls.flatMap((roll) => roll.faces);
        let { party } = rest;
        for (let turn = 0; turn < whole.repeats; turn++) {
          // A call refuses dice that are left over, and says how many it takes.
          const probe = run({ ...rest, party, faces });
          const taken = probe instanceof Refusal ? Number(/takes (\d+)/.exec(probe.detail)[1]) : faces.length;
          party = run({ ...rest, party, faces: faces.slice(0, taken) }).party;
          faces = faces.slice(taken);
        }
        expect([party, faces]).toEqual([whole.party, []]);
      },
      Math.ceil(RUNS / 4),
    );
  });

  test("odds sum to 1", () => {
    forAll(
      (request) => {
        const chances = orRefusal(() => odds(ruleset.id, activity.id, request));
        if (chances instanceof Refusal) return;
        const lists = [
          Object.values(chances.outcomes),
          ...Object.values(chances.distributions).map((bars) => bars.map((bar) => bar.chance)),
        ];
        for (const list of lists) expect(list.reduce((a, b) => a + b)).toBeCloseTo(1, 6);
      },
      Math.ceil(RUNS / 6),
    );
  });

  test("odds agree with many seeded rolls", () => {
    const chances = odds(ruleset.id, activity.id, example);
    const play = (seed) => run({ ...example, seed: String(seed) });
    // Without dice, every seed gives the same result.
    const plays = Array.from({ length: play(0).rolls.length > 0 ? PLAYS : 1 }, (_, seed) => play(seed));
    const error = 4 * Math.sqrt(1 / PLAYS + 1 / (chances.samples ?? Number.POSITIVE_INFINITY));
    for (const outcome of activity.outcomes) {
      const share = plays.filter((each) => each.outcome === outcome).length / plays.length;
      expect(Math.abs(share - (chances.outcomes[outcome] ?? 0))).toBeLessThanOrEqual(error / 2);
    }
    const before = ruleset.sheet.parse(ruleset.sample[0]);
    for (const [measure, of] of [
      ["cp", cp],
      ["xp", (sheet) => sheet.xp],
    ]) {
      const mean =
        plays.reduce((sum, each) => sum + of(each.character ?? each.party[0]) - of(before), 0) / plays.length;
      const expected = chances.expected[measure];
      const spread = Math.sqrt(
        chances.distributions[measure].reduce((sum, bar) => sum + bar.chance * (bar.value - expected) ** 2, 0),
      );
      expect(Math.abs(mean - expected)).toBeLessThanOrEqual(error * spread + 1e-6);
    }
  });
});

test("repeat stops once a request has changed sheets 2,000 times, and says so", () => {
  const party = Array.from({ length: 10 }, (_, seat) => ({ name: `Guest ${seat}` }));
  const result = resolve("shadowdark", "award", { party, options: { xp: 1 }, repeat: 400 });
  expect(result).toMatchObject({ repeats: 200, summary: expect.stringContaining("all that one request may do") });
});
