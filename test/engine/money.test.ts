import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { deposit, formatMoney, percentOf, readMoney, split, withdraw, worth } from "../../src/engine/sheet/money.ts";
import { resolve } from "../../src/index.ts";

const purse = (gp, sp = 0, cp = 0) => ({ gp, sp, cp });
const holds = (property) => fc.assert(property, { seed: 1, numRuns: 1_000 });
const isWhole = (count) => Number.isInteger(count) && (count > 0 || Object.is(count, 0));
const purses = fc.record({ gp: fc.nat(40), sp: fc.nat(40), cp: fc.nat(400) });

test.each([
  [0.3, 30],
  [0.29, 29],
  ["0.29 gp", 29],
  [0.005, 0],
  ["1,200 gp", 120_000],
  ["1200GP", 120_000],
  ["1\u00a0200\u00a0Gp", 120_000],
  ["1’200 gp", 120_000],
  ["3gp 5sp", 350],
  ["3 gold pieces, 5 silver and 2 copper", 352],
  ["2.5 gold", 250],
  ["2,5 gp", 250],
  ["12", 1_200],
  ["−3 sp", -30],
])("%j is %i cp", (typed, copper) => expect(readMoney(typed)).toBe(copper));

test.each(["", "gp", "3 pp", "3 gp 5", "1-2 gp", "1e3", "0,500 gp", "1.200 gp", "1 gp ".repeat(50), Number.NaN, 1e10])(
  "%j is refused, not guessed at",
  (typed) => expect(readMoney(typed)).toMatchObject({ code: "bad-money" }),
);

test("paying makes change, and otherwise leaves the coins as they were", () => {
  expect(withdraw(purse(1), 50)).toEqual(purse(0, 5));
  expect(withdraw(purse(0, 0, 1), 1)).toEqual(purse(0));
  expect(withdraw(purse(2, 30, 7), 120)).toEqual(purse(1, 28, 7));
});

test("29 gp 10 sp is enough to carouse for 30 gp", () => {
  const request = { character: { name: "Mira", coins: purse(29, 10) }, options: { spend: 30 }, faces: [4] };
  expect(resolve("shadowdark", "carouse", request).character.coins).toEqual(purse(0));
});

test("a 5 cp item sells at half for 2 cp", () => {
  const character = { name: "Odile", items: [{ name: "Club", cost: "5 cp" }] };
  expect(resolve("splat", "trade", { character, options: { sell: ["Club"] } }).character.coins).toEqual(purse(0, 0, 2));
});

test("three share 100 gp as 3,334, 3,333 and 3,333 cp", () => expect(split(10_000, 3)).toEqual([3_334, 3_333, 3_333]));

test("5% of 41 gp is 2 gp 5 cp", () => expect(formatMoney(percentOf(4_100, 5))).toBe("2 gp 5 cp"));

test("a percentage with decimals loses no copper to binary fractions", () => expect(percentOf(3_000, 2.3)).toBe(69));

test("paying and being paid change a purse by exactly the sum, in whole coins", () => {
  holds(
    fc.property(purses, fc.nat(), fc.constantFrom("gp", "sp", "cp"), (held, pick, largest) => {
      const sum = pick % (worth(held) + 1);
      const [poorer, richer] = [withdraw(held, sum), deposit(held, sum, largest)];
      expect([worth(poorer), worth(richer)]).toEqual([worth(held) - sum, worth(held) + sum]);
      expect([...Object.values(poorer), ...Object.values(richer)].every(isWhole)).toBe(true);
    }),
  );
});

test("shares add up to the sum, and differ by at most a copper", () => {
  holds(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 24 }), (sum, ways) => {
      const shares = split(sum, ways);
      expect(shares.reduce((total, share) => total + share)).toBe(sum);
      expect(shares.every((share) => isWhole(share) && [0, 1].includes(shares[0] - share))).toBe(true);
    }),
  );
});

test("a sum reads back from its text, and from its number of gp", () => {
  holds(
    fc.property(fc.integer({ min: -1e11, max: 1e11 }), (sum) => {
      expect([readMoney(formatMoney(sum)), readMoney(sum / 100)]).toEqual([sum, sum]);
    }),
  );
});

test("any text is whole copper or a refusal", () => {
  const pieces = fc.constantFrom("1", "0", "200", ",", ".", " ", "gp", "s", "copper", "-", "and");
  holds(
    fc.property(fc.array(pieces), (parts) => {
      const sum = readMoney(parts.join(""));
      return sum instanceof Refusal || Number.isInteger(sum);
    }),
  );
});
