import { expect, test } from "vitest";
import { orThrow } from "../../../src/engine/refusal.ts";
import { play } from "../../../src/engine/run/run.ts";
import { requestFor } from "../../../src/rules/index.ts";
import { ann, doing, gained, house, oda } from "./support.ts";

const base = { contacts: [oda] };
const call = doing("call-contact", { contact: "oda" }, base);
const network = doing("network", { contact: "Oda", meet: "Reeve" }, base);
const favor = doing("favor", { contact: "Oda", favor: "a boat" }, base);
const carouse = doing("carouse");
const worship = doing("worship", { temple: "Dawn" });

test("a contact is available when 2d6 reaches their connection, and calling takes no period", () => {
  expect(call({}, [3, 4])).toMatchObject({ outcome: "available", changes: [] });
  expect(call({}, [3, 3]).outcome).toBe("unavailable");
  expect(call({}, [3, 3]).time).toEqual({});
  expect(call.odds().outcomes.available).toBeCloseTo(21 / 36);
});

test("the GM can rule availability, and then nothing is rolled", () => {
  expect(call({ availability: "yes" }).outcome).toBe("available");
  expect(call({ availability: "no" }).outcome).toBe("unavailable");
});

test("an unknown contact is refused with the nearest name", () => {
  expect(call.refusal({ contact: "Odda" })).toMatchObject({
    field: "options.contact",
    detail: expect.stringContaining('"Oda"'),
  });
});

test("every rating has a line, which a house rule can replace", () => {
  const lines = (loyalty, connection, more = {}) =>
    call({ availability: "yes" }, [], { contacts: [{ name: "Oda", loyalty, connection }] }, more).details;
  expect(lines(1, 1)).toMatchObject({ loyalty: "is strictly business", connection: "knows nobody" });
  expect(lines(6, 12)).toMatchObject({ loyalty: "would do anything", connection: "sways realms" });
  const own = house({ loyaltyLines: [..."abcdef"], connectionLines: [..."abcdefghijkl"] });
  expect(lines(2, 12, own)).toMatchObject({ loyalty: "b", connection: "l" });
  expect(call.refusal({}, { contacts: [{ name: "Oda", loyalty: 7 }] }).status).toBe(400);
  expect(call.refusal({}, { contacts: [{ name: "Oda", connection: 13 }] }).status).toBe(400);
});

test("a new contact has loyalty 1 and connection 1 + L/3, rounded up", () => {
  const met = (townLevel, more = {}) => worship({ townLevel }, [1], {}, more).character.contacts[0];
  expect([1, 3, 4, 30].map((level) => met(level).connection)).toEqual([2, 2, 3, 11]);
  expect(met(1).loyalty).toBe(1);
  const rules = house({ contactLoyalty: 4, contactConnection: 3, levelsPerConnection: 1 });
  expect([met(2, rules), met(30, rules)]).toMatchObject([{ loyalty: 4, connection: 5 }, { connection: 12 }]);
});

test("networking brings a temporary contact, who is gone after one use", () => {
  expect(network({}, [1, 1])).toMatchObject({ outcome: "unavailable", changes: [] });
  const { character, time } = network({}, [6, 6]);
  expect(time).toEqual({});
  expect(character.contacts).toMatchObject([oda, { name: "Reeve", temporary: true }]);
  expect(call({ contact: "Reeve" }, [6, 6], character).character.contacts).toHaveLength(2);
  expect(favor({ contact: "Reeve", availability: "no" }, [], character).character.contacts).toHaveLength(2);
  expect(favor({ contact: "Reeve" }, [6, 6, 6], character).character.contacts).toEqual([oda]);
  expect(network.refusal({ meet: "ODA" }).code).toBe("already-known");
});

test("a temporary contact who grants a favour stays, giving no more help, until it is repaid", () => {
  const owing = favor({ contact: "Reeve" }, [6, 6, 1], network({}, [6, 6]).character).character;
  expect(owing.contacts).toMatchObject([oda, { name: "Reeve", owed: 1 }]);
  expect(favor.refusal({ contact: "Reeve" }, owing).code).toBe("used-up");
  expect(doing("train").refusal({ name: "Chess", trainer: "Reeve" }, owing).code).toBe("used-up");
  expect(favor({ contact: "Reeve", repay: true }, [], owing).character.contacts).toEqual([oda]);
});

test("a temporary contact introduces nobody, unless a house rule allows it", () => {
  const [options, { character }] = [{ contact: "Reeve", meet: "Clerk" }, network({}, [6, 6])];
  expect(network.refusal(options, character).code).toBe("temporary-contact");
  expect(network(options, [6, 6], character, house({ networkChains: true })).outcome).toBe("introduced");
});

test("a house rule gives a temporary contact more uses", () => {
  const ask = (sheet) => favor({ contact: "Reeve" }, [6, 6, 6], sheet).character;
  const once = ask(network({}, [6, 6], {}, house({ networkUses: 2 })).character);
  expect([once.contacts.length, ask(once).contacts.length]).toEqual([2, 1]);
});

test("an available contact grants a favour on a d6 up to their loyalty", () => {
  expect(favor({}, [3, 4, 3])).toMatchObject({ outcome: "granted", character: { contacts: [{ owed: 1 }] } });
  expect(favor({}, [3, 4, 4])).toMatchObject({ outcome: "declined", changes: [] });
  expect(favor({}, [3, 3]).outcome).toBe("unavailable");
  expect(favor({}, [3, 4, 3]).time).toEqual({});
  expect(favor.odds({ availability: "yes" }, {}, house({ favorDie: "1d4" })).outcomes.granted).toBe(0.75);
});

test("a favour is owed until repaid", () => {
  const { character } = favor({}, [6, 6, 1]);
  expect(favor({ repay: true }, [], character)).toMatchObject({
    outcome: "repaid",
    character: { contacts: [{ owed: 0 }] },
  });
  expect(favor.refusal({ repay: true }).code).toBe("nothing-owed");
});

test("in a campaign each contact gets one availability roll and one favour roll a day", () => {
  const character = { ...ann, contacts: [oda, { name: "Hob" }] };
  const act = (activity, contact, faces, today, houseRules = undefined) =>
    play(
      { ...orThrow(requestFor("townroad", activity, { character, options: { contact }, houseRules })), today },
      { faces },
    );
  const called = orThrow(act("call-contact", "Oda", [6, 6], [{}]));
  const { report, today } = orThrow(act("favor", "ODA", [6], called.today));
  expect(report.rolls[0]).toMatchObject({ faces: [6, 6], standing: true });
  expect(act("favor", "oda", [1], today)).toMatchObject({ code: "once-a-day" });
  expect(orThrow(act("favor", "Hob", [1, 1, 1], today)).report.outcome).toBe("granted");
  expect(orThrow(act("favor", "Oda", [1, 1], today, { contactsOnceADay: false })).report.outcome).toBe("unavailable");
});

test("carousing costs 2 W of a level that is at most the town's and the character's", () => {
  const night = (options, level, more = {}) => gained(carouse(options, [1, 1, 1], { level }, more));
  expect(night({ level: 3, townLevel: 3 }, 3)).toBe(-1800);
  expect(night({ townLevel: 9 }, 2)).toBe(-1400);
  expect(night({}, 1, house({ carouseCost: 3 }))).toBe(-1500);
  expect(carouse.refusal({ level: 4, townLevel: 3 }, { level: 9 }).code).toBe("level-too-high");
  expect(carouse.refusal({ level: 4, townLevel: 9 }, { level: 3 }).code).toBe("level-too-high");
});

test("carousing brings 1d4 contacts, each typed by d100", () => {
  const types = (dice) => carouse({}, [dice.length, ...dice, 1]).character.contacts.map(({ type }) => type);
  expect(types([1, 30, 31, 55])).toEqual(["laborer", "laborer", "craftsman", "craftsman"]);
  expect(types([56, 75, 76, 92])).toEqual(["warrior", "warrior", "professional", "professional"]);
  expect(types([93, 100])).toEqual(["noble", "noble"]);
});

test("the listed contacts are tried in turn, and the first available gains 1 loyalty, up to 6", () => {
  const contacts = [oda, { ...oda, name: "Hob" }, { ...oda, name: "Zeb", loyalty: 6 }];
  const loyalties = (asked, faces) =>
    carouse({ contacts: asked }, [...faces, 1, 1, 1], { contacts }).character.contacts.map(({ loyalty }) => loyalty);
  expect(loyalties(["Oda", "Hob", "Zeb"], [3, 3, 3, 4])).toEqual([3, 4, 6, 1]);
  expect(loyalties(["Zeb"], [6, 6])).toEqual([3, 3, 6, 1]);
  expect(loyalties(["Oda", "oda"], [1, 1])).toEqual([3, 3, 6, 1]);
});

test("an available contact can instead let the player choose the types", () => {
  const options = { contacts: ["Oda"], use: "network", types: ["Noble", "warrior"] };
  const chosen = carouse(options, [6, 6, 3, 1], base).character.contacts;
  expect(chosen).toMatchObject([{ loyalty: 3 }, { type: "noble" }, { type: "warrior" }, { type: "warrior" }]);
  expect(carouse(options, [1, 1, 1, 10, 1], base).character.contacts[1].type).toBe("laborer");
  expect(carouse.refusal({ ...options, types: [] }, base).code).toBe("needs-types");
  expect(carouse.refusal({ ...options, types: ["dragon"] }, base).field).toBe("options.types");
});

test("a strong Socialize check starts the first new contact at loyalty 2", () => {
  const loyalties = (die, more = {}) =>
    carouse({}, [2, 1, 1, die], {}, more).character.contacts.map((one) => one.loyalty);
  expect([loyalties(18), loyalties(19), loyalties(19, house({ carouseLoyalty: 5 }))]).toEqual([
    [1, 1],
    [2, 1],
    [5, 1],
  ]);
});

test("connection follows the carousing level", () => {
  const met = (more) => carouse({ level: 4, townLevel: 12 }, [1, 1, 1], { level: 9 }, more).character.contacts[0];
  expect([met({}).connection, met(house({ carouseSetsConnection: false })).connection]).toEqual([3, 5]);
});

test("the GM's table replaces the contact types, and gets a die that fits it", () => {
  const contactTypes = [
    { min: 1, max: 4, text: "Smuggler" },
    { min: 5, max: 6, text: "Noble" },
  ];
  const night = carouse({}, [2, 4, 5, 1], {}, house({ contactTypes }));
  expect(night.character.contacts).toMatchObject([{ type: "Smuggler" }, { type: "noble" }]);
  expect(night.rolls[1].notation).toBe("1d6");
  expect(carouse({}, [1, 3, 3, 1], {}, house({ contactTypes, contactTypeDie: "2d3" })).rolls[1].total).toBe(6);
  expect(worship({ type: "smuggler" }, [1], { temples: ["Dawn"] }, house({ contactTypes })).details.met).toMatchObject({
    type: "Smuggler",
  });
});

test("carousing has exact odds however many are asked along", () => {
  const contacts = Array.from({ length: 20 }, (_, at) => ({ ...oda, name: `Oda ${at}` }));
  const odds = carouse.odds({ contacts: contacts.map(({ name }) => name) }, { contacts });
  expect(odds).toMatchObject({ exact: true, expected: { cp: -1000, contacts: 2.5 } });
});

test("no new contact ever replaces another, and carousing stops when the sheet is full", () => {
  const { character, rolls, repeats } = carouse({}, [], { coins: { gp: 9_000 } }, { repeat: 400, seed: "oak" });
  const met = rolls.filter(({ label }) => label === "New contacts").reduce((sum, { total }) => sum + total, 0);
  expect(new Set(character.contacts.map(({ name }) => name)).size).toBe(500);
  expect(character.notes.match(/No room in Contacts/g)).toHaveLength(met - 500);
  expect(repeats).toBeLessThan(400);
});

test("the first visit to a temple meets its chief minister, and each later one the chosen type", () => {
  const { character } = worship({ type: "warrior" }, [1, 1, 1], {}, { repeat: 3 });
  expect(character.temples).toEqual(["Dawn"]);
  expect(character.contacts).toMatchObject([
    { role: "Chief minister of Dawn" },
    { type: "warrior" },
    { type: "warrior" },
  ]);
  expect(worship({ temple: "Dusk" }, [1], character).details.firstVisit).toBe(true);
});

test("at worship 17 to 19 is a quest and 20 a miracle", () => {
  const signs = (more) => [16, 17, 19, 20].map((die) => worship({}, [die], {}, more).outcome);
  expect(signs({})).toEqual(["worshipped", "quest", "quest", "miracle"]);
  expect(signs(house({ worshipQuest: 16, worshipMiracle: 19 }))).toEqual(["quest", "quest", "miracle", "miracle"]);
});

test("an imported table of contact types works unchanged, whatever else its rows hold", () => {
  const contactTypes = [{ min: 1, max: 2, text: "A tutor. ".repeat(30), xp: 2 }];
  const { character } = carouse({}, [1, 1, 1], {}, house({ contactTypes }));
  expect(character).toMatchObject({ xp: 0, contacts: [{ type: expect.stringMatching(/^A tutor.*…$/) }] });
});

test("in a campaign each contact makes one introduction a day", () => {
  const introduce = (today, houseRules = undefined) => {
    const request = { character: { ...ann, ...base }, options: { contact: "Oda", availability: "yes" }, houseRules };
    return play({ ...orThrow(requestFor("townroad", "network", request)), today }, { faces: [] });
  };
  const { today } = orThrow(introduce([{}]));
  expect(introduce(today)).toMatchObject({ code: "once-a-day" });
  expect(orThrow(introduce(today, { networkOnceADay: false })).report.outcome).toBe("introduced");
});

test("networking and favours take no period, unless a house rule says so", () => {
  expect([network({}, [6, 6]).time, favor({}, [6, 6, 1]).time]).toEqual([{}, {}]);
  expect(network({}, [6, 6], {}, house({ networkPeriods: 1 })).time).toEqual({ periods: 1 });
  expect(favor({}, [6, 6, 1], {}, house({ favorPeriods: 2 })).time).toEqual({ periods: 2 });
});
