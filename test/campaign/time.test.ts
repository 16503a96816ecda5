import { describe, expect, it } from "vitest";
import { Refills } from "../../src/campaign/time/accrual.ts";
import { RULESETS } from "../../src/rules/index.ts";
import { newCampaign, newTable, probe, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const FALLOW = { town: "Fallow", townLevel: 3 };

async function table(ruleset, sheet = {}) {
  const campaign = await newTable(worker, { ruleset, players: { Sam: { name: "Mira", ...sheet } } });
  const { sam } = campaign;
  const tries = (activity, options = {}) => verdict(sam.tryAct(activity, sam.hero, options));
  const left = async () => (await sam.character(sam.hero)).allowance.left;
  return { ...campaign, tries, left };
}

describe("Town & Road's allowance", () => {
  it("is two periods a day in town, at the town's level, and `repeat` stops there", async () => {
    const { gm, sam, tries } = await table("townroad");
    expect(await tries("work")).toBe("422 no-downtime");
    await gm.post("/downtime", { days: 3, place: FALLOW });
    const entry = await sam.act("work", sam.hero, {}, { repeat: 50 });
    expect([entry.repeats, entry.time, cp(entry.character)]).toEqual([6, { periods: 6 }, 6 * 900]);
    expect(await tries("work")).toBe("422 no-allowance");
    expect(await verdict(gm.tryAct("work", sam.hero))).toBe("422 no-allowance");
    expect(await verdict(gm.tryAct("work", sam.hero, {}, { free: true }))).toBe("200");
  });

  it("is one period a day on the road, and a new grant replaces the old", async () => {
    const { gm, left } = await table("townroad");
    await gm.post("/downtime", { days: 5, place: FALLOW });
    await gm.post("/downtime", { days: 2, place: {} });
    expect([await left(), (await gm.get()).day]).toEqual([2, 8]);
    await gm.post("/downtime/end");
    expect(await left()).toBe(0);
  });

  it("holds each activity to its place", async () => {
    const { gm, tries } = await table("townroad", { coins: { gp: 50 } });
    const craft = { item: "Rope", cost: 1 };
    await gm.set({ houseRules: { prices: [{ name: "Rope", cost: 1 }] } });
    await gm.post("/downtime", { days: 9 });
    expect([await tries("work"), await tries("forage"), await tries("craft", craft)]).toEqual([
      "422 wrong-place",
      "200",
      "200",
    ]);
    await gm.post("/place", { place: FALLOW });
    expect([await tries("work"), await tries("forage"), await tries("craft", craft)]).toEqual([
      "200",
      "422 wrong-place",
      "200",
    ]);
    expect(await tries("work", { townLevel: 30 })).toBe("403 gm-only");
  });

  it("remembers a town's level, follows a change to it, and asks for that of a new one", async () => {
    const { gm, sam } = await table("townroad");
    await gm.post("/downtime", { place: { Town: "Fallow", townlevel: "3" } });
    await gm.post("/downtime", { place: { town: "fallow" } });
    expect((await sam.character("Mira")).place).toEqual(FALLOW);
    await gm.set({ towns: [{ name: "Fallow", level: 5 }] });
    expect(cp((await sam.act("work", "Mira")).character)).toBe(1500);
    for (const [place, field] of [
      [{ town: "Marl" }, "place.townLevel"],
      [{ townLevel: 2 }, "place.town"],
      [{ twon: "Marl" }, "place.twon"],
      [{ terrain: "lunar" }, "place.terrain"],
    ]) {
      expect((await gm.call("POST", "/downtime", { place })).body).toMatchObject({ status: 400, field });
    }
  });

  it("lets two groups pass the same days in different places, each with its own standing values", async () => {
    const { gm, sam, join } = await table("townroad");
    const kit = await join("Kit", { name: "Torvald" });
    await gm.set({ standing: { terrain: "lush" } });
    await gm.post("/downtime", { days: 3, characters: ["Mira"] });
    await gm.post("/downtime", { days: 3, characters: ["Torvald"], place: { terrain: "barren" } });
    expect((await gm.get()).day).toBe(4);
    // The easy DCs of levels 1 and 14.
    expect((await sam.act("forage", "Mira")).rolls[0].dc).toBe(8);
    expect((await kit.act("forage", "Torvald")).rolls[0].dc).toBe(15);
    await gm.post("/place", { characters: ["Torvald"], place: FALLOW });
    expect(await verdict(gm.tryAct("treat", ["Mira", "Torvald"], { patient: "Torvald", condition: "fever" }))).toBe(
      "422 not-together",
    );
  });

  it("lets a contact's availability stand until the character's day has passed", async () => {
    const { gm, sam } = await table("townroad", {
      contacts: [{ name: "Hob", type: "laborer", loyalty: 1, connection: 7 }],
    });
    const call = async () => (await sam.act("call-contact", "Mira", { contact: "Hob" })).rolls[0];
    await gm.post("/downtime", { days: 2, place: FALLOW });
    const first = await call();
    await sam.act("work", "Mira");
    expect(await call()).toEqual({ ...first, standing: true });
    await sam.act("work", "Mira");
    expect((await call()).standing).toBeUndefined();
  });
});

describe("Shadowdark's allowance", () => {
  it("is one activity between adventures, however many days a carouse takes", async () => {
    const { gm, sam, tries } = await table("shadowdark", { coins: { gp: 2000 } });
    await gm.post("/downtime", { days: 1 });
    expect((await sam.act("carouse", "Mira", { spend: 1800 })).time).toEqual({ activities: 1, days: 14 });
    expect(await tries("learn", { skill: "Elvish" })).toBe("422 no-allowance");
    await gm.post("/downtime");
    expect(await tries("learn", { skill: "Elvish" })).toBe("200");
  });

  it("counts one forage a day", async () => {
    const { gm, tries } = await table("shadowdark");
    expect([await tries("forage"), await tries("forage")]).toEqual(["200", "422 once-a-day"]);
    await gm.set({ day: 2 });
    expect(await tries("forage")).toBe("200");
  });

  it("counts that forage as the one of a journey's first day", async () => {
    const { gm, sam } = await table("shadowdark", { rations: 9 });
    const forages = async () => {
      const { rolls } = await gm.act("journey", "Mira", { hexes: 4, familiar: true, forage: true, halt: false });
      return rolls.filter(({ label }) => label === "Foraging").length;
    };
    expect(await forages()).toBe(2);
    await sam.act("forage", "Mira");
    expect(await forages()).toBe(1);
  });
});

describe("Splat's allowance", () => {
  it("is one enterprise in a downtime that follows an XP gain, and only the GM's opening advances it", async () => {
    const { gm, sam, tries } = await table("splat", { hp: { current: 1, max: 9 } });
    const job = { job: "labor" };
    expect(await tries("trade", { buy: [{ name: "Rope", cost: 0 }] })).toBe("422 no-downtime");
    expect(await verdict(gm.tryAct("downtime", "Mira"))).toBe("422 opened-by-gm");
    await gm.post("/downtime");
    expect(await sam.sheet("Mira")).toMatchObject({ hp: { current: 9 }, rations: 10, enterprise: "open" });
    expect([await tries("freelance", job), await tries("freelance", job)]).toEqual(["200", "422 no-allowance"]);
    await gm.post("/downtime");
    await gm.act("award", "Mira", { xp: 1 });
    expect(await tries("freelance", job)).toBe("422 no-allowance");
    await gm.post("/downtime");
    expect(await tries("freelance", job)).toBe("200");
  });
});

describe("accrual", () => {
  const weekly = { accrual: { every: "week", amount: 1, cap: 3, weekday: "monday" }, timeZone: "Europe/Berlin" };
  const leftAt = (from, to, policy = weekly, left = 0) =>
    new Refills(policy.accrual, policy.timeZone).applyTo(
      { schedule: { banked: left, accruedAt: Date.parse(from) }, sheet: { conditions: [] } },
      Date.parse(to),
    ).schedule.banked;
  const nextAfter = (time, { accrual, timeZone } = weekly) =>
    new Date(new Refills(accrual, timeZone).next(Date.parse(time))).toISOString();

  it("refills once in the short week and once in the long week of a change of the clocks", () => {
    expect(nextAfter("2027-03-21T23:00Z")).toBe("2027-03-28T22:00:00.000Z");
    expect([
      leftAt("2027-03-21T23:00Z", "2027-03-28T21:59Z"),
      leftAt("2027-03-21T23:00Z", "2027-03-28T22:00Z"),
    ]).toEqual([0, 1]);
    expect(nextAfter("2027-10-24T22:00Z")).toBe("2027-10-31T23:00:00.000Z");
    expect([
      leftAt("2027-10-24T22:00Z", "2027-10-31T22:59Z"),
      leftAt("2027-10-24T22:00Z", "2027-10-31T23:00Z"),
    ]).toEqual([0, 1]);
  });

  it("finds midnight in a zone that is off the hour, and in one that skips it", () => {
    const daily = (timeZone) => ({ accrual: { ...weekly.accrual, every: "day" }, timeZone });
    expect(nextAfter("2027-01-01T12:00Z", daily("Asia/Kathmandu"))).toBe("2027-01-01T18:15:00.000Z");
    expect(nextAfter("2024-09-07T12:00Z", daily("America/Santiago"))).toBe("2024-09-08T04:00:00.000Z");
  });

  it("stops at the cap, and takes nothing from a larger grant", () => {
    expect([leftAt("2027-01-01", "2027-12-01"), leftAt("2027-01-01", "2027-12-01", weekly, 8)]).toEqual([3, 8]);
  });

  it("opens downtime by itself, shows the next refill, and keeps what accrued when it is turned off", async () => {
    const { id, gm, tries, left } = await table("shadowdark");
    expect(await verdict(gm.call("PATCH", "/settings", { timeZone: "Mars/Olympus" }))).toBe("400 invalid-value");
    await gm.set({ accrual: { every: "week", cap: 3 }, timeZone: "Europe/Berlin" });
    const next = new Date((await gm.get()).accrual.next);
    expect(
      next.toLocaleString("en-GB", { timeZone: "Europe/Berlin", weekday: "long", hour: "2-digit", minute: "2-digit" }),
    ).toMatch(/^Monday,? 00:00$/);
    expect(await tries("learn", { skill: "Elvish" })).toBe("422 no-allowance");

    const earlier = next.getTime() - 15 * 86_400_000;
    await probe(
      worker,
      "sql",
      id,
      `UPDATE state SET value = json_set(value, '$.schedule.accruedAt', ${earlier}) WHERE key LIKE 'character:%'`,
    );
    await probe(worker, "restart", id);
    expect(await left()).toBe(2);
    expect(await tries("learn", { skill: "Elvish" })).toBe("200");
    await gm.set({ accrual: null, day: "3" });
    expect([await left(), (await gm.get()).accrual]).toEqual([1, null]);
  });
});

describe.each(RULESETS.map((ruleset) => [ruleset.title, ruleset]))("every activity of %s", (_, ruleset) => {
  it("can be done in a campaign, exported, and undone", async () => {
    const { gm, add } = await newCampaign(worker, ruleset.id);
    const party = [];
    for (const sheet of ruleset.sample) party.push(await add(gm, sheet));
    for (const { id, example, place, who = "actor" } of ruleset.activities) {
      if (id === ruleset.allowance.opening) continue;
      const opened = await gm.post("/downtime", { days: 30, place: place === "road" ? {} : FALLOW });
      const before = (await gm.get()).characters;
      const entry = await gm.act(id, who === "actor" ? party[0] : party, example);
      expect(entry.status, id).toBe("done");
      expect(await verdict(worker.post("/v1/campaigns/import", await gm.get("/export"))), id).toBe("200");
      await gm.post("/undo", { entry: entry.id });
      expect((await gm.get()).characters, id).toEqual(before);
      await gm.post("/undo", { entry: opened.id });
    }
  });
});
