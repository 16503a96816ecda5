import fc from "fast-check";
import { expect, test } from "vitest";
import { ann, cp, doing, gained, house } from "./support.ts";

const crime = doing("crime", { crime: "theft", town: "Fallow", townLevel: 1 });
const work = doing("work");
const award = doing("award");
/** Four dice, of which so many meet DC 12. */
const passing = (count) => [0, 1, 2, 3].map((at) => (at < count ? 12 : 11));
const crew = [ann, { name: "Bo", skills: { Athletics: 2, Stealth: 1 } }, { name: "Cy", skills: { Stealth: 3 } }];

test("each crime has its four checks, in order, at the town's moderate DC", () => {
  const checks = (options, more = {}) =>
    crime(options, passing(4), {}, more).rolls.map(({ label, dc }) => `${label} ${dc}`);
  expect(checks({})).toEqual(["Acrobatics 12", "Athletics 12", "Stealth 12", "Sleight of Hand 12"]);
  expect(checks({ crime: "fraud", townLevel: 11 })).toEqual(["Appeal 19", "Debate 19", "Impress 19", "Insight 19"]);
  expect(checks({}, house({ crimeDc: "easy" }))[0]).toBe("Acrobatics 8");
});

test("two, three and four successes pay 4, 6 and 8 W", () => {
  const takings = (more) => [2, 3, 4].map((count) => gained(crime({}, passing(count), {}, more)) / 500);
  expect([takings({}), takings(house({ crimePay: [1, 2, 3] }))]).toEqual([
    [4, 6, 8],
    [1, 2, 3],
  ]);
  expect(crime({}, passing(2)).outcome).toBe("paid");
});

test("no success is a fine of up to 8 W, and arrest", () => {
  expect(crime({}, passing(0))).toMatchObject({
    outcome: "caught",
    character: { coins: { gp: 60 }, conditions: ["arrested"] },
  });
  expect(cp(crime({}, passing(0), { coins: { gp: 3, cp: 4 } }).character)).toBe(0);
  expect(gained(crime({}, passing(0), {}, house({ crimeFine: 1 })))).toBe(-500);
});

test("arrest bars activities until the GM lifts it", () => {
  const { character, repeats } = crime({}, passing(0), {}, { repeat: 5 });
  expect([repeats, work.refusal({}, character).code]).toEqual([1, "arrested"]);
  expect(work({}, [], award({ lift: ["Arrested"] }, [], character).character).outcome).toBe("paid");
  expect(work({}, [], character, house({ arrestBars: false })).outcome).toBe("paid");
});

test("one success is a bounty of 2 W, and disadvantage on crime in that town alone", () => {
  const { outcome, character } = crime({}, passing(1));
  expect([outcome, cp(character), character.conditions, character.bounties]).toEqual([
    "wanted",
    10_000,
    ["wanted in Fallow"],
    { Fallow: 10 },
  ]);
  const again = crime({ town: "FALLOW" }, [12, 20, 20, 1, 1, 20, 1, 1], character);
  expect(again.character.bounties).toEqual({ Fallow: 20 });
  expect(crime({ town: "Dunmere" }, passing(4), character).outcome).toBe("paid");
  expect(
    crime({}, passing(1), character, house({ crimeWantedHinders: false, crimeBounty: 1 })).character.bounties,
  ).toEqual({ Fallow: 15 });
  expect(award({ lift: ["wanted in fallow"] }, [], character).character.bounties).toEqual({});
});

test("a town may have any name", () => {
  expect(crime({ town: "constructor" }, passing(1)).character.bounties).toEqual({ constructor: 10 });
  expect(crime({ town: "x".repeat(120) }, passing(1)).outcome).toBe("wanted");
});

test("a party shares out the checks: the best at each, unless assigned", () => {
  const rollers = (options, more = {}) =>
    crime(options, passing(4), {}, { party: crew, ...more })
      .rolls.map(({ by }) => by)
      .join();
  expect(rollers({})).toBe("Ann,Bo,Cy,Ann");
  expect(rollers({ assign: { "sleight of hand": "bo", Stealth: "Ann" } })).toBe("Ann,Bo,Ann,Bo");
  expect(rollers({}, house({ crimeBestChecks: false }))).toBe("Ann,Ann,Ann,Ann");
  expect(crime.refusal({ assign: { Debate: "Ann" } }).code).toBe("unknown-skill");
  expect(crime.refusal({ assign: { Stealth: "Zed" } }).code).toBe("unknown-member");
});

test("a party splits the single reward, and all share the arrest", () => {
  const purses = (more) => crime({}, passing(4), {}, { party: crew, ...more }).party.map(cp);
  expect(purses({})).toEqual([11_334, 1333, 1333]);
  expect(purses(house({ crimeSplits: false }))).toEqual([14_000, 0, 0]);
  const caught = crime({}, [1, 1, 1, 1], {}, { party: crew }).party;
  expect(caught.map((who) => [cp(who), ...who.conditions])).toEqual([
    [8666, "arrested"],
    [0, "arrested"],
    [0, "arrested"],
  ]);
});

test("a split makes and loses no money, and shares differ by a copper at most", () => {
  const towns = fc.constantFrom([1, 5], [2, 7], [4, 12], [8, 45]);
  const rule = fc.property(fc.integer({ min: 1, max: 24 }), towns, fc.boolean(), (size, [townLevel, wealth], lucky) => {
    const party = Array.from({ length: size }, (_, seat) => ({ name: `Thief ${seat}`, coins: { gp: 1_000 } }));
    const after = crime({ townLevel }, Array(4).fill(lucky ? 20 : 1), {}, { party }).party;
    const shares = after.map((who) => cp(who) - 100_000);
    expect(shares.reduce((sum, share) => sum + share)).toBe((lucky ? 800 : -800) * wealth);
    expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1);
  });
  fc.assert(rule, { seed: 1, numRuns: 60 });
});

test("the odds are the binomial ones, exactly", () => {
  const { exact, outcomes } = crime.odds();
  expect(exact).toBe(true);
  expect(outcomes.caught).toBeCloseTo(0.55 ** 4, 10);
  expect(outcomes.wanted).toBeCloseTo(4 * 0.45 * 0.55 ** 3, 10);
});
