import { expect, test } from "vitest";
import { doing, gained, house } from "./support.ts";

const fallow = { town: "Fallow" };
const hob = { name: "Hob", subject: "Games", ...fallow };
const train = doing("train", { name: "Chess", ...fallow }, { trainers: [hob] });
const mill = { name: "The Mill", services: ["Library", "Brew ale"], ...fallow };
const stronghold = doing("stronghold", { service: "library", ...fallow }, { strongholds: [mill] });

test("a stronghold's service is a line for the log, only in its town", () => {
  expect(stronghold()).toMatchObject({
    summary: "Ann makes use of The Mill in Fallow: Library.",
    time: { periods: 1 },
  });
  expect(stronghold.refusal({ town: "Dunmere" }).code).toBe("wrong-town");
  expect(stronghold.refusal({ town: undefined }).code).toBe("wrong-town");
  expect(stronghold.refusal({ service: "Libary" }).detail).toContain('Did you mean "Library"?');
  expect(stronghold.refusal({}, { strongholds: [] }).code).toBe("no-stronghold");
});

const brew = {
  title: "Brew ale",
  cost: 2,
  requires: { level: 2 },
  rolls: [{ skill: "Brewing", dc: 11 }],
  outcomes: [
    { min: 0, outcome: "sour" },
    { min: 1, outcome: "sold", coins: "10 gp" },
  ],
};
const brewing = house({ activities: [brew, { title: "Another", description: "Not this one." }] });

test("a service that is a custom activity has its requirements, cost, dice and odds", () => {
  const options = { service: "brew-ale" };
  expect(stronghold.refusal(options, {}, brewing).code).toBe("requirement-unmet");
  expect(stronghold.refusal(options, { level: 2, coins: { gp: 1 } }, brewing).code).toBe("cannot-afford");
  const [sour, sold] = [10, 11].map((die) => stronghold(options, [die], { level: 2 }, brewing));
  expect([sour.outcome, gained(sour), sold.outcome, gained(sold)]).toEqual(["sour", -200, "sold", 800]);
  expect(stronghold.odds(options, { level: 2 }, brewing)).toMatchObject({
    exact: true,
    cost: 200,
    expected: { cp: 300 },
  });
  expect(stronghold.refusal({ service: "Another" }, {}, brewing).code).toBe("unknown-service");
});

test("a service of several periods takes them one at a time, and is paid for and rolled in the last", () => {
  const [options, slow] = [{ service: "Brew ale" }, house({ activities: [{ ...brew, spends: 3 }] })];
  expect(stronghold.refusal(options, {}, slow).code).toBe("requirement-unmet");
  const begun = stronghold(options, [], { level: 2 }, { ...slow, repeat: 2 });
  expect([begun.outcome, gained(begun), begun.time]).toEqual(["progress", 0, { periods: 2 }]);
  expect(begun.character.projects).toMatchObject([{ name: "Brew ale at The Mill", progress: 2, goal: 3 }]);
  const done = stronghold(options, [11], begun.character, slow);
  expect([done.outcome, gained(done), done.character.projects]).toEqual(["sold", 800, []]);
});

test("a trainer or a stronghold needs no name of its own", () => {
  const { summary } = train({}, [], { trainers: [{ subject: "Games", ...fallow }] });
  expect(summary).toBe("Ann trains in Chess under Trainer of Games: 1 of 50 periods.");
  expect(train.refusal({}, { trainers: [fallow] }).detail).toContain("Give a name or a subject.");
  expect(stronghold({}, [], { strongholds: [{ services: ["Library"], ...fallow }] }).outcome).toBe("used");
});
