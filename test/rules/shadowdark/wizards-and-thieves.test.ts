import fc from "fast-check";
import { expect, test } from "vitest";
import { odds, resolve } from "../../../src/index.ts";
import { cp, refusalOf } from "../../support/rules.ts";

const seat = (name, held = 50) => ({ name, coins: { cp: held } });
const three = [seat("Ann"), seat("Bob"), seat("Cy")];
const game = (throws, options = {}, party = three, more = {}) =>
  resolve("shadowdark", "wizards-and-thieves", { party, options, faces: throws.flat(), ...more });
const purses = ({ party }) => party.map(cp);
const rollers = ({ rolls }) => rolls.map(({ by }) => by);
const SWEEP = [6, 6, 6];
const LEVEL = [2, 3, 4];

test("each antes 6 coins, and three 6s take the pot whatever was called", () => {
  for (const call of ["wizards", "thieves"]) {
    expect(purses(game([SWEEP], { call }))).toEqual([62, 44, 44]);
  }
  expect(game([SWEEP]).outcome).toBe("won");
});

test("three 1s give the pot to the others, the odd copper to the first", () => {
  const result = game([[1, 1, 1]], { ante: 5 });
  expect(purses(result)).toEqual([45, 53, 52]);
  expect(result.outcome).toBe("lost");
});

test.each([
  [[1, 5, 3], 3],
  [[1, 1, 4], 4],
  [[1, 6, 1], 1],
])("thieves called and ahead with %j take %i and roll again", (faces, coins) => {
  const result = game([faces, LEVEL, SWEEP]);
  expect(rollers(result)).toEqual(["Ann", "Ann", "Bob"]);
  expect(purses(result)[0]).toBe(44 + coins);
});

test.each([
  [[6, 2, 5], 2],
  [[6, 1, 6], 6],
])("wizards called and ahead with %j make the others pay %i, and roll again", (faces, coins) => {
  expect(purses(game([faces, SWEEP], { call: "wizards" }))).toEqual([62 + 2 * coins, 44 - coins, 44 - coins]);
});

test("the wrong side ahead pays in and passes", () => {
  expect(purses(game([[6, 4, 5], SWEEP]))).toEqual([40, 66, 44]);
  expect(purses(game([[1, 4, 5], SWEEP], { call: "wizards" }))).toEqual([40, 66, 44]);
});

test("a wizard and a thief cancel, and level passes", () => {
  expect(purses(game([[6, 1, 3], LEVEL, SWEEP]))).toEqual([44, 44, 62]);
});

test("the game ends when the pot is empty, and nobody takes more than it holds", () => {
  expect(purses(game([[1, 5, 5]], { ante: 1 }))).toEqual([52, 49, 49]);
});

test("whoever is broke pays what they have and drops out", () => {
  const result = game([[6, 5, 5], LEVEL, LEVEL, [1, 1, 1]], {}, [seat("Ann", 8), seat("Bob"), seat("Cy")]);
  expect(rollers(result)).toEqual(["Ann", "Bob", "Cy", "Bob"]);
  expect(purses(result)).toEqual([0, 44, 64]);
  expect(result.story[0]).toBe(
    "Ann rolls 6, 5, 5: wizards, not thieves. Pays in 2 cp. Pot: 2 sp. Ann is broke and drops out.",
  );
});

test("the last one in takes the pot", () => {
  const opponents = [{ name: "Wick", coins: "7 cp" }];
  expect(purses(game([[6, 3, 3]], { call: "wizards", opponents }, [seat("Ann")]))).toEqual([57]);
});

test("after 400 turns the pot is split", () => {
  const result = game(Array(400).fill(LEVEL));
  expect(result).toMatchObject({ outcome: "even", details: { turns: 400 } });
  expect(result.story.at(-1)).toBe("Time is called, and Ann, Bob and Cy split the pot.");
});

test("the coin sets the stakes, and opponents bring a purse or a sum", () => {
  const opponents = [{ name: "Wick", coins: { sp: 6 } }, { name: "Nan", coins: 1 }, "Hob"];
  const { party } = game([SWEEP], { coin: "sp", opponents }, [{ name: "Ann", coins: { sp: 6 } }]);
  expect(party[0].coins).toEqual({ gp: 0, sp: 24, cp: 0 });
});

test("house rules change the ante, the turns and dropping out", () => {
  const houseRules = { diceAnte: 2, diceMostTurns: 3, diceBrokeDropOut: false };
  const result = game([[6, 5, 5], LEVEL, LEVEL], {}, [seat("Ann", 4), seat("Bob")], { houseRules });
  expect(purses(result)).toEqual([3, 51]);
});

test("it takes two players who can each pay the ante", () => {
  expect(refusalOf(() => game([], {}, [seat("Ann")])).code).toBe("nobody-to-play");
  expect(refusalOf(() => game([], {}, [seat("Ann"), seat("Bob", 5)])).detail).toBe("Bob needs 6 cp and has 5 cp.");
  expect(refusalOf(() => game([], { opponents: [seat("Wick", 5)] })).field).toBe("options.opponents");
});

test("money is neither made nor lost", () => {
  const purse = fc.integer({ min: 60, max: 400 });
  const table = fc.record({
    party: fc.array(purse, { minLength: 1, maxLength: 4 }),
    rivals: fc.array(fc.tuple(purse, fc.constantFrom("wizards", "thieves")), { minLength: 1, maxLength: 3 }),
    coin: fc.constantFrom("cp", "sp"),
    call: fc.constantFrom("wizards", "thieves"),
    diceMostTurns: fc.constantFrom(7, 400),
    seed: fc.string(),
  });
  const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
  fc.assert(
    fc.property(table, ({ party, rivals, coin, call, diceMostTurns, seed }) => {
      const result = resolve("shadowdark", "wizards-and-thieves", {
        party: party.map((held) => seat("P", held)),
        options: { coin, call, opponents: rivals.map(([held, call]) => ({ ...seat("O", held), call })) },
        houseRules: { diceMostTurns },
        seed,
      });
      const after = [...purses(result), ...result.details.players.slice(party.length).map(({ heldCp }) => heldCp)];
      expect(after.every((held) => Number.isInteger(held) && held >= 0)).toBe(true);
      expect(sum(after)).toBe(sum(party) + sum(rivals.map(([held]) => held)));
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("its odds are sampled, and repeat stops soon after 5,000 dice", () => {
  const party = [seat("Ann", 1e6), seat("Bob", 1e6)];
  expect(odds("shadowdark", "wizards-and-thieves", { party }).exact).toBe(false);
  const { rolls, repeats } = resolve("shadowdark", "wizards-and-thieves", { party, seed: "oak", repeat: 400 });
  expect(repeats).toBeGreaterThan(1);
  expect(rolls.length * 3).toBeLessThan(5_000 + 1_200);
});
