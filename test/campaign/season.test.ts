// What a GM meets over a season of play, where time, place, journeys and undo come together.
import { describe, expect, it } from "vitest";
import { filledCampaign, newCampaign, newTable, probe, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const MAP = { columns: 3, rows: 60, hexes: { "0101": { label: "Fallow" }, "0105": { label: "Black Keep" } } };
const TAME = { danger: "safe", familiar: true };
const SHEET = { coins: { gp: 100 }, rations: 60 };

async function table(ruleset = "shadowdark") {
  const campaign = await newTable(worker, {
    ruleset,
    players: { Sam: { name: "Mira", ...SHEET }, Kit: { name: "Torvald", ...SHEET } },
    settings: { map: MAP, towns: [{ name: "Fallow" }], houseRules: { prices: [{ name: "Rope", cost: 1 }] } },
    parties: { Wolves: ["Mira", "Torvald"] },
    place: { town: "Fallow" },
  });
  // In unsafe land the encounter die is rolled every three hours, and a 1 is an encounter.
  const halt = (faces = [1]) => campaign.gm.act("journey", "Wolves", { to: "0113", familiar: true }, { faces });
  return { ...campaign, halt };
}

describe("time", () => {
  it("puts a journey's days on top of the downtime before it, which ends on setting out", async () => {
    const { gm, days } = await table();
    await gm.post("/downtime", { days: 14 });
    // 52 hexes of four hours each are 26 days.
    await gm.act("journey", "Wolves", { to: "0153", ...TAME });
    expect(await days()).toEqual([41, 41, 41]);
    expect((await gm.character("Mira")).allowance).toEqual({ open: false, left: 0, granted: 0, banked: 0 });
  });

  it("dates a session before the downtime that follows it, and ends the downtime before it", async () => {
    const { gm, days } = await table();
    const first = await gm.post("/sessions", { xp: 1, downtime: { days: 14 } });
    const second = await gm.post("/sessions", { xp: 1 });
    expect([first.day, second.day, await days()]).toEqual([1, 15, [15, 15, 15]]);
    expect((await gm.character("Mira")).allowance.left).toBe(0);
    expect(await gm.get("/recap.md")).toMatch(/## Day 1\n[^#]*End of session[^#]*## Day 15/);
  });

  it("keeps accrued days through a downtime, spends them last, and passes them on the calendar", async () => {
    const { id, gm, sam, days } = await table("5e");
    await gm.set({ accrual: { every: "day", amount: 5, cap: 5 } });
    const earlier = "json_set(value, '$.schedule.accruedAt', 0)";
    await probe(worker, "sql", id, `UPDATE state SET value = ${earlier} WHERE key LIKE 'character:%'`);
    await probe(worker, "restart", id);
    await gm.post("/downtime", { days: 7 });
    expect((await sam.character("Mira")).allowance).toMatchObject({ left: 12, banked: 5 });
    const lived = await sam.act("live", "Mira", { days: 9 });
    expect([(await sam.character("Mira")).allowance, await days()]).toMatchObject([{ left: 3, banked: 3 }, [8, 10, 8]]);
    await gm.post("/undo", { entry: lived.id });
    await gm.post("/downtime/end");
    expect([(await sam.character("Mira")).allowance, await days()]).toMatchObject([{ left: 5, banked: 5 }, [8, 8, 8]]);
  });

  it("gives a newcomer their party's open downtime with its dates, also if the GM opens it for them again", async () => {
    const { gm, add, days } = await table();
    await gm.post("/downtime", { days: 7 });
    await add(gm, { name: "Wren", ...SHEET });
    expect(await gm.character("Wren")).toMatchObject({ whereabouts: "in Fallow", allowance: { left: 1 } });
    await gm.post("/downtime", { days: 7, characters: ["Wren"] });
    await gm.act("carouse", ["Wren", "Mira"], { spend: 100 });
    expect(await days()).toEqual([8, 8, 8, 8]);
  });

  it("asks which party a newcomer joins if there are several", async () => {
    const { gm } = await table();
    await gm.post("/parties", { name: "Ravens", characters: ["Torvald"] });
    const add = (more) => gm.call("POST", "/characters", { character: { name: "Wren" }, ...more });
    expect((await add()).body).toMatchObject({
      code: "say-party",
      detail: expect.stringContaining("Wolves or Ravens"),
    });
    expect(await verdict(add({ party: null }))).toBe("200");
  });

  it("sets the day by its date, and asks before a change of months renames days that have passed", async () => {
    const { gm } = await table();
    const months = (days) => [
      { name: "Thaw", days },
      { name: "Sowing", days: 30 },
    ];
    await gm.set({ calendar: { months: months(30) }, date: "5 Sowing" });
    expect(await gm.get()).toMatchObject({ day: 35, date: "5 Sowing" });
    expect(await verdict(gm.call("PATCH", "/settings", { date: "31 Thaw" }))).toBe("400 invalid-value");
    await gm.set({ calendar: { months: [...months(30), { name: "Reaping", days: 30 }] } });
    const { body } = await gm.call("PATCH", "/settings", { calendar: { months: months(28) } });
    expect(body).toMatchObject({ code: "renames-days", detail: expect.stringContaining("29 Thaw becomes 1 Sowing") });
    await gm.set({ calendar: { months: months(28) }, ...body.suggestion.options });
    expect((await gm.get()).date).toBe("7 Sowing");
  });

  it("gives a shared craft that finishes by itself to whoever started it, or else to the stash", async () => {
    const { gm, add } = await newCampaign(worker, "splat");
    await add(gm, { name: "Odile", projects: [{ name: "Bell", goal: 10, progress: 4, activity: "craft" }] });
    await gm.post("/projects", { character: "Odile", name: "Bell" });
    await gm.ok("PATCH", "/projects", { name: "Bell", perDay: 2 });
    await gm.post("/projects", { project: { name: "Cart", goal: 6, activity: "craft" }, perDay: 2 });
    const passed = await gm.set({ day: 4 });
    expect(passed.summary).toContain("Bell is finished, and Odile gets Bell.");
    const goods = async () => [(await gm.sheet("Odile")).items, (await gm.get()).stash.items];
    expect(await goods()).toMatchObject([[{ name: "Bell" }], [{ name: "Cart" }]]);
    await gm.post("/undo", { entry: passed.id });
    expect(await goods()).toEqual([[], []]);
  });
});

describe("place", () => {
  it("is not mentioned in a new campaign, except in Town & Road", async () => {
    const whereIn = async (ruleset) => {
      const { gm, add } = await newCampaign(worker, ruleset);
      return (await gm.character(await add(gm, { name: "Mira" }))).whereabouts;
    };
    expect([await whereIn("shadowdark"), await whereIn("townroad")]).toEqual(["", "on the road"]);
  });

  it("allows no downtime on a journey, and no shopping without the GM", async () => {
    const { gm, sam, halt } = await table();
    await gm.post("/downtime", { days: 3 });
    expect((await halt()).outcome).toBe("encounter");
    expect(await verdict(sam.tryAct("carouse", "Mira", { spend: 30 }))).toBe("422 on-a-journey");
    expect(await verdict(gm.call("POST", "/downtime", { days: 3 }))).toBe("422 on-a-journey");
    const buy = async (quantity) => (await sam.act("trade", "Mira", { buy: [{ name: "Rope", quantity }] })).status;
    expect(await buy(1)).toBe("pending");
    await gm.post("/place", { place: { hex: "0203" } });
    expect(await buy(2)).toBe("pending");
    await gm.post("/place", { place: { hex: "0101" } });
    expect(await buy(3)).toBe("done");
  });

  it("does not pull in a member who is elsewhere when the party is named at a halt", async () => {
    const { gm, add, halt } = await table();
    await halt();
    await add(gm, { name: "Wren", ...SHEET });
    await gm.post("/place", { characters: ["Wren"], place: { hex: "0305" } });
    const leg = await gm.act("journey", "Wolves", TAME);
    expect(leg.characters.map(({ name }) => name)).toEqual(["Mira", "Torvald"]);
    expect((await gm.character("Wren")).place.hex).toBe("0305");
  });

  it("takes the campaign's stash along when everyone becomes the first party", async () => {
    const { gm, add } = await newCampaign(worker);
    await add(gm, { name: "Mira" });
    await gm.post("/gifts", { to: "stash", coins: 40 });
    await gm.post("/parties", { name: "Wolves", characters: ["Mira"] });
    const { stash, parties } = await gm.get();
    expect([cp(stash), cp(parties[0].stash)]).toEqual([0, 4_000]);
  });
});

describe("undo", () => {
  it("puts one half of a split party back at its halt, and leaves the other half's hexes revealed", async () => {
    const { gm, sam, halt, days } = await table();
    // Two days of eight hours take five checks, and the sixth is on day 3.
    const first = await halt([6, 6, 6, 6, 6, 1]);
    const { rations } = await gm.sheet("Mira");
    const leg = await gm.act("journey", "Mira", { to: "0109", ...TAME }, { leave: ["Torvald"] });
    await gm.act("journey", "Torvald", { to: "0109", ...TAME });
    expect([leg.earlierLegs, await days()]).toEqual([[first.id], [5, 5, 5]]);
    expect((await gm.get(`/log/${leg.id}`)).storySoFar).toEqual([...first.story, ...leg.story]);

    await gm.post("/undo", { entry: leg.id });
    expect(await gm.character("Mira")).toMatchObject({ day: 3, travelling: true, character: { rations } });
    expect((await sam.get("/settings")).revealed).toContain("0109");
    await gm.act("journey", "Mira", { to: "0109", ...TAME });
    expect(await days()).toEqual([5, 5, 5]);
  });

  it("takes an award back although something was bought since, and stops HP at its limit", async () => {
    const { gm, sam } = await table();
    await gm.ok("PATCH", "/characters/Mira", { character: { hp: { current: 10, max: 10 } } });
    const award = await gm.act("award", "Mira", { coins: 70, hp: -6 });
    await sam.act("trade", "Mira", { buy: ["Rope"] });
    await gm.post("/characters/Mira/adjust", { hp: 4 });
    const { changes } = await gm.post("/undo", { entry: award.id });
    expect(changes.map(({ text }) => text).sort()).toEqual(["Coins: 169 gp → 99 gp", "HP: 8 → 10"]);
    expect((await gm.sheet("Mira")).items).toMatchObject([{ name: "Rope" }]);
  });

  it("lists every later entry that is in the way, and undoes them all in one step", async () => {
    const { gm, sam, kit } = await table();
    const award = await gm.act("award", "Mira", { coins: 70 });
    const gift = await sam.post("/gifts", { to: "Torvald", coins: 120 });
    const unrelated = await gm.act("award", "Mira", { xp: 1 });
    const spent = await sam.post("/gifts", { coins: 45 });
    const spentByKit = await kit.post("/gifts", { coins: 200 });
    const { body } = await gm.call("POST", "/undo", { entry: award.id });
    expect(body).toMatchObject({
      code: "later-entry",
      suggestion: { options: { withLater: [spentByKit.id, spent.id, gift.id] } },
    });
    expect(await verdict(gm.call("POST", "/undo", { entry: award.id, withLater: [spent.id] }))).toBe("409 later-entry");
    await gm.post("/undo", { entry: award.id, ...body.suggestion.options });
    expect([cp(await gm.sheet("Mira")), cp(await gm.sheet("Torvald"))]).toEqual([10_000, 10_000]);
    expect((await gm.get(`/log/${unrelated.id}`)).status).toBe("done");
  });

  it("says what a session and its undo did to the stash", async () => {
    const { gm } = await table();
    const session = await gm.post("/sessions", { items: [{ name: "Idol" }] });
    const { changes } = await gm.post("/undo", { entry: session.id });
    expect([session.changes, changes]).toEqual([
      [{ by: "The stash of Wolves", text: "Items: + Idol" }],
      [{ by: "The stash of Wolves", text: "Items: − Idol" }],
    ]);
  });

  it("leaves nobody in a party or a town that is gone", async () => {
    const { gm } = await table();
    const party = await gm.post("/parties", { name: "Ravens" });
    const joined = await gm.ok("PATCH", "/parties/Ravens", { add: ["Mira"] });
    const town = await gm.post("/place", { characters: ["Mira"], place: { town: "Marl" } });
    const moved = await gm.post("/place", { characters: ["Torvald"], place: { town: "Marl" } });
    const inTheWay = async (entry) => (await gm.call("POST", "/undo", { entry })).body.suggestion.options.withLater;
    expect([await inTheWay(party.entry), await inTheWay(town.id)]).toEqual([[joined.id], [moved.id]]);
  });
});

it("Setting one terrain's encounter table keeps the others, and null removes one.", async () => {
  const { gm } = await table();
  const rows = (text) => [{ min: 1, max: 6, text }];
  const tables = async (encounterTables) => {
    await gm.set({ houseRules: { encounterTables } });
    return Object.keys((await gm.get("/settings")).houseRules.encounterTables);
  };
  await tables({ normal: rows("Wolves") });
  expect([await tables({ difficult: rows("Boars") }), await tables({ normal: null })]).toEqual([
    ["normal", "difficult"],
    ["difficult"],
  ]);
});

it("A campaign of 2,000 characters that has just woken reads at most 50 rows for an action.", async () => {
  const { id, gm } = await filledCampaign(worker, ({ state }, copy) => {
    state.push(...Array.from({ length: 1_999 }, (_, at) => copy(at)));
  });
  await gm.post("/downtime", { characters: ["Walker 1500"], place: { town: "Fallow", townLevel: 3 } });
  await probe(worker, "restart", id);
  await gm.post("/actions", { activity: "work", characters: ["Walker 1500"] }, { "idempotency-key": "tap" });
  expect((await probe(worker, "meter", id)).read).toBeLessThanOrEqual(50);
});

it("Undoing one of a day's once-a-day rolls allows that roll again, and no other.", async () => {
  const contacts = ["Hob", "Ned"].map((name) => ({ name, type: "laborer", loyalty: 1, connection: 7 }));
  const { gm } = await newTable(worker, {
    ruleset: "townroad",
    others: [{ name: "Mira", contacts }],
    downtime: { place: { town: "Fallow", townLevel: 3 } },
  });
  const call = (contact) => gm.act("call-contact", "Mira", { contact });
  await call("Hob");
  await gm.post("/undo", { entry: (await call("Ned")).id });
  expect([(await call("Hob")).rolls[0].standing, (await call("Ned")).rolls[0].standing]).toEqual([true, undefined]);
});
