import { describe, expect, it } from "vitest";
import { copyOf, everything, newTable, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const COUNTERS = [
  { name: "Renown", start: 2 },
  { name: "Marks", givable: true, max: 5 },
  { name: "Stress", harmful: true, start: 3, accrual: { amount: -2, days: 7 } },
];

/** Sam's Mira, Kit's Torvald and the GM's Pell, who are the party Wolves. */
async function table(ruleset = "5e") {
  const campaign = await newTable(worker, {
    ruleset,
    players: { Sam: { name: "Mira" }, Kit: { name: "Torvald" } },
    others: [{ name: "Pell" }],
    parties: { Wolves: ["everyone"] },
  });
  const { gm } = campaign;
  const each = async (of) => (await gm.get()).characters.map(({ character, allowance }) => of(character, allowance));
  return { ...campaign, each, stash: async () => (await gm.get()).parties[0].stash };
}

async function withCounters() {
  const made = await table();
  await made.gm.set({ houseRules: { counters: COUNTERS } });
  return made;
}

describe("counters", () => {
  it("appear on every sheet, keep their value when their start changes, and are awarded and undone", async () => {
    const { gm, each } = await withCounters();
    await gm.set({ houseRules: { counters: [{ name: "Renown", start: 9 }] } });
    const award = await gm.act("award", "Wolves", { items: [{ name: "renown", quantity: 3 }] });
    expect(award.changes).toContainEqual({ by: "Pell", text: "Renown: 2 → 5" });
    await gm.post("/sessions", { counters: { renown: 1 } });
    await gm.post("/undo", { entry: award.id });
    expect(await each(({ counters }) => counters.Renown)).toEqual([3, 3, 3]);
  });

  it("wait for the GM when a player gains by the change", async () => {
    const { sam } = await withCounters();
    const status = async (counters) => (await sam.post("/characters/Mira/adjust", { counters })).status;
    expect([await status({ Renown: 1 }), await status({ Renown: -1 })]).toEqual(["pending", "done"]);
    expect([await status({ Stress: -1 }), await status({ Stress: 1 })]).toEqual(["pending", "done"]);
  });

  it("are given away only if the GM says so, and survive an export in a stash", async () => {
    const { gm, sam, stash } = await withCounters();
    await gm.post("/sessions", { counters: { Marks: 4 } });
    const gift = (body) => verdict(sam.call("POST", "/gifts", body));
    expect(await gift({ to: "Torvald", counters: { Renown: 1 } })).toBe("422 not-givable");
    expect(await gift({ to: "Torvald", counters: { Marks: 2 } })).toBe("422 no-room");
    await sam.post("/gifts", { to: "stash", counters: { marks: 3 } });
    expect([(await stash()).counters, (await sam.sheet("Mira")).counters.Marks]).toEqual([{ Marks: 3 }, 1]);
    const copy = await copyOf(worker, gm);
    const [before, after] = [await everything(gm), await everything(copy.gm)];
    expect([after.view.parties, after.view.characters]).toEqual([before.view.parties, before.view.characters]);
  });

  it("accrue as days pass, and undo takes that back", async () => {
    const { gm, each } = await withCounters();
    const stress = () => each(({ counters }) => counters.Stress);
    await gm.set({ day: 7 });
    expect(await stress()).toEqual([3, 3, 3]);
    await gm.set({ day: 8 });
    const later = await gm.set({ day: 30 });
    expect(await stress()).toEqual([0, 0, 0]);
    await gm.post("/undo", { entry: later.id });
    expect(await stress()).toEqual([1, 1, 1]);
  });
});

it("banked allowance is added and deducted like coins", async () => {
  const { gm, sam, each } = await table();
  await gm.post("/sessions", { allowance: 10, shares: [{ character: "Pell", allowance: 0 }] });
  const spent = await sam.post("/characters/Mira/adjust", { allowance: -4 });
  expect(spent).toMatchObject({ status: "done", changes: [{ by: "Mira", text: "Banked days: 10 → 6" }] });
  expect((await sam.post("/characters/Mira/adjust", { allowance: 1 })).status).toBe("pending");
  expect(await verdict(gm.call("POST", "/characters/Mira/adjust", { allowance: -7 }))).toBe("422 not-held");
  await gm.post("/downtime", { days: 3 });
  expect(await each((_, { left, banked }) => [left, banked])).toEqual([
    [9, 6],
    [13, 10],
    [3, 0],
  ]);
});

it("an adjustment takes the amounts of its own rule set and no other", async () => {
  const { gm } = await table("shadowdark");
  expect((await gm.post("/characters/Mira/adjust", { luck: true })).character.luck).toBe(true);
  for (const foreign of [{ surges: 1 }, { coins: "4 pp" }, { coins: { pp: 4 } }]) {
    expect((await gm.call("POST", "/characters/Mira/adjust", foreign)).status).toBe(400);
  }
});

describe("a session", () => {
  it.each([
    [{ coins: "4 pp" }, [1_334, 1_333, 1_333], 0],
    [{ coins: 100, shares: [{ character: "Pell", share: 0.5 }] }, [4_000, 4_000, 2_000], 0],
    [{ coins: 10, coinsTo: "each", shares: [{ character: "Pell", share: 0.5 }] }, [1_000, 1_000, 500], 0],
    [{ coins: 10, coinsTo: "stash" }, [0, 0, 0], 1_000],
    [{ items: ["200 gp", { name: "5 sp", to: "Pell" }] }, [0, 0, 50], 20_000],
  ])("hands out %j", async (session, purses, stashed) => {
    const { gm, each, stash } = await table();
    await gm.post("/sessions", session);
    expect([await each(cp), cp(await stash()), (await stash()).items]).toEqual([purses, stashed, []]);
  });

  it("gives one character different XP", async () => {
    const { gm, each } = await table();
    const { summary } = await gm.post("/sessions", { xp: 100, shares: [{ character: "Pell", xp: 50 }] });
    expect(await each(({ xp }) => xp)).toEqual([100, 100, 50]);
    expect(summary).toBe("The session ends for Mira, Torvald and Pell, with 100 XP each. Pell gets 50 XP.");
  });
});

describe("loot", () => {
  const loot = [
    { name: "Idol", cost: 90 },
    { name: "Helm", cost: 12, kind: "gear" },
  ];

  it.each(["5e", "shadowdark", "splat", "townroad"])("in %s sells from the stash at its value", async (ruleset) => {
    const { gm, each, stash } = await table(ruleset);
    await gm.post("/sessions", {
      items: loot,
      downtime: { days: 1, place: { town: "Fallow", townLevel: ruleset === "townroad" ? 3 : undefined } },
    });
    const sale = await gm.post("/stash/sell", { party: "Wolves", items: ["Idol"], split: true });
    await gm.post("/stash/sell", { items: ["Helm"] });
    expect([await each(cp), cp(await stash()), (await stash()).items]).toEqual([[3_000, 3_000, 3_000], 600, []]);
    await gm.post("/undo", { entry: sale.id });
    expect([await each(cp), (await stash()).items]).toMatchObject([[0, 0, 0], [{ name: "Idol" }]]);
  });

  it("that the price list knows is gear, and a player's sale of all the treasure waits", async () => {
    const { gm, sam, stash } = await table();
    await gm.post("/sessions", { items: [...loot, { name: "Longsword", cost: 15 }] });
    const { id, status } = await sam.post("/stash/sell");
    await gm.post("/sessions", { items: [{ name: "Crown", cost: 500 }] });
    await gm.post("/approve", { entry: id });
    const { items, coins } = await stash();
    expect([status, coins.gp, items.map(({ name }) => name)]).toEqual(["pending", 90, ["Helm", "Longsword", "Crown"]]);
  });

  it("is sold only within the rule set's limits", async () => {
    const { gm } = await table("splat");
    await gm.post("/sessions", { items: [...loot, { name: "Orb", cost: 9, kind: "relic" }] });
    const sale = (name) => verdict(gm.call("POST", "/stash/sell", { items: [name] }));
    expect(await sale("Idol")).toBe("422 no-downtime");
    await gm.post("/downtime");
    expect(await sale("Orb")).toBe("422 not-for-trade");
  });
});

describe("a gift", () => {
  it("of everything is what was there when it was asked for", async () => {
    const { gm, sam, stash } = await table();
    await gm.post("/sessions", { coins: 3, coinsTo: "stash", items: ["Gem", { name: "Gem", cost: 5 }] });
    const { id } = await sam.post("/gifts", { from: "stash", to: "Mira", everything: true });
    await gm.post("/gifts", { to: "Wolves", coins: 900 });
    await gm.post("/approve", { entry: id });
    const mira = await sam.sheet("Mira");
    expect([cp(mira), mira.items.length, cp(await stash())]).toEqual([300, 2, 90_000]);
  });

  it("waits when the other character, or the rest of the party, is somewhere else", async () => {
    const { gm, sam, kit } = await table();
    await gm.post("/sessions", { coins: 30 });
    await gm.post("/downtime", { characters: ["Mira"], place: { town: "Fallow" } });
    const status = async (giver, to) => (await giver.post("/gifts", { to, coins: 1 })).status;
    expect([await status(sam, "Torvald"), await status(sam, "stash")]).toEqual(["pending", "pending"]);
    expect([await status(kit, "Pell"), await status(kit, "stash")]).toEqual(["done", "done"]);
  });

  it("asks which of two things with one name is meant", async () => {
    const { gm, sam } = await table();
    await gm.act("award", "Mira", { items: [100, 10].map((cost) => ({ name: "Garnet", cost })) });
    expect(await verdict(sam.call("POST", "/gifts", { to: "Pell", items: ["Garnet"] }))).toBe("422 ambiguous-item");
    await sam.post("/gifts", { to: "Pell", items: [{ name: "Garnet", cost: 10 }] });
    expect((await gm.sheet("Pell")).items).toEqual([{ name: "Garnet", quantity: 1, cost: 10 }]);
  });
});

it("the log keeps what notes said", async () => {
  const { sam } = await table();
  for (const notes of ["Owes Hob.", "Owes Hob. And Bram.", "Paid."]) {
    await sam.ok("PATCH", "/characters/Mira", { character: { notes } });
  }
  const lines = (await sam.log()).slice(0, 3).map(({ changes }) => changes[0].text);
  expect(lines).toEqual(["Notes now say: Paid.", "Notes: + And Bram.", "Notes: + Owes Hob."]);
});

describe("a stash pays", () => {
  it("for a player's purchase once the GM approves, and the price can then be listed", async () => {
    const { gm, sam, stash } = await table();
    await gm.post("/sessions", { coins: 10, coinsTo: "stash" });
    const { id, status } = await sam.act("trade", "Mira", { buy: [{ name: "Raft", cost: 7 }] }, { fromStash: true });
    await gm.post("/approve", { entry: id });
    const mira = await sam.sheet("Mira");
    expect([status, cp(await stash()), cp(mira), mira.items[0].name]).toEqual(["pending", 300, 0, "Raft"]);

    const offered = async () => (await gm.get(`/menu?entry=${id}`)).offers.find(({ name }) => name === "add-price");
    const { path, body } = await offered();
    await gm.post(path, body);
    expect([(await gm.get("/prices?search=raft")).prices, await offered()]).toMatchObject([[{ cost: 7 }], undefined]);
  });

  it("for a group's activity, and only if it can", async () => {
    const { gm, each, stash } = await table("shadowdark");
    await gm.set({ houseRules: { activities: [{ title: "Feast", cost: 30, group: "together", always: { xp: 1 } }] } });
    await gm.post("/sessions", { coins: 3, items: ["29 gp"], downtime: { days: 1 } });
    expect(await verdict(gm.tryAct("feast", "Wolves", {}, { fromStash: true }))).toBe("422 cannot-afford");
    await gm.post("/gifts", { to: "Wolves", coins: 2 });
    await gm.act("feast", "Wolves", {}, { fromStash: true });
    expect([await each(cp), await each(({ xp }) => xp), cp(await stash())]).toEqual([[100, 100, 100], [1, 1, 1], 100]);
  });
});

it("goods that are named like an amount that can be given away become that amount", async () => {
  const { gm, sam } = await table();
  const volley = { title: "Volley", spends: 0, place: "anywhere", uses: { items: [{ name: "Arrows", quantity: 4 }] } };
  await gm.set({ houseRules: { counters: [{ name: "Arrows", givable: true }], activities: [volley] } });
  await gm.post("/sessions", { coins: 30, items: [{ name: "Arrows (20)", to: "Mira" }] });
  await sam.act("trade", "Mira", { buy: ["Arrows (20)", { name: "arrows", quantity: 3 }] });
  await sam.post("/gifts", { to: "Pell", items: [{ name: "Arrows", quantity: 5 }] });
  await sam.act("volley", "Mira");
  expect(await sam.sheet("Mira")).toMatchObject({ counters: { Arrows: 34 }, items: [] });
  expect(await verdict(gm.tryAct("volley", "Torvald"))).toBe("422 not-held");
});
