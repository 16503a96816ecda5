import { describe, expect, it } from "vitest";
import { newCampaign, newTable, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

describe("a player's sheet", () => {
  it("is not in play until the GM approves it", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam");
    const { id, status, entry } = await sam.post("/characters", { character: { name: "Mira", coins: { gp: 9000 } } });
    expect([status, (await sam.get()).characters]).toEqual(["pending", []]);
    expect(await verdict(sam.tryAct("light", id))).toBe("409 awaiting-approval");
    expect((await gm.get()).pending).toMatchObject([{ id: entry, proposal: { coins: { gp: 9000 } } }]);
    await gm.post("/approve", { entry });
    expect((await sam.get()).characters).toMatchObject([{ id, owner: sam.id, character: { name: "Mira" } }]);
  });

  it("is refused at once if it has a key that the rule set does not know", async () => {
    const { gm } = await newCampaign(worker);
    const { body } = await gm.call("POST", "/characters", { character: { name: "Mira", gold: 5 } });
    expect(body).toMatchObject({ status: 400, field: "character.gold", detail: expect.stringContaining("coins") });
  });

  it("changes only in the fields edited, keeping what happened while the edit waited", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam", { name: "Mira", coins: { gp: 5, sp: 3 } });
    const { entry, status } = await sam.ok("PATCH", "/characters/Mira", { character: { Coins: { GP: "7" } } });
    expect([status, cp(await sam.sheet("Mira"))]).toEqual(["pending", 530]);
    await gm.act("award", "Mira", { xp: 2 });
    expect((await gm.post("/approve", { entry })).changes).toEqual([
      { by: "Mira", text: "Coins: 5 gp 3 sp → 7 gp 3 sp" },
    ]);
    expect(await sam.sheet("Mira")).toMatchObject({ xp: 2, coins: { gp: 7, sp: 3 } });
  });

  it("is not edited over a field that has changed since", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam", { name: "Mira" });
    const { entry } = await sam.ok("PUT", "/characters/Mira", { character: { name: "Mira", level: 2 } });
    await gm.ok("PATCH", "/characters/Mira", { character: { level: 3 } });
    expect(await verdict(gm.call("POST", "/approve", { entry }))).toBe("409 stale-edit");
  });

  it("is found by its new name, and no longer by the old, once it is renamed", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam", { name: "Mira" });
    const { entry } = await gm.ok("PATCH", "/characters/mira", { character: { name: "Wren" } });
    expect((await sam.character("wren")).id).toBe(sam.hero);
    expect(await verdict(sam.call("GET", "/characters/Mira"))).toBe("404 unknown-character");
    await gm.post("/undo", { entry });
    expect(await verdict(sam.call("GET", "/characters/Wren"))).toBe("404 unknown-character");
  });

  it("takes notes without waiting", async () => {
    const { join } = await newCampaign(worker, "shadowdark", { approval: "all" });
    const sam = await join("Sam", { name: "Mira" });
    expect((await sam.ok("PATCH", "/characters/Mira", { character: { notes: "Owes Hob." } })).status).toBe("done");
  });

  it("keeps projects, contacts, lowered DCs and, if asked, its purse when a newer file is imported over it", async () => {
    const { gm, join } = await newCampaign(worker);
    const earned = {
      projects: [{ name: "Boat", progress: 2, goal: 9 }],
      contacts: [{ name: "Hob" }],
      learning: { Elvish: 15 },
    };
    const sam = await join("Sam", { name: "Mira", coins: { gp: 40 }, ...earned });
    const newer = await sam.post("/characters/Mira/import", {
      character: { name: "Mira", level: 2, coins: { gp: 120 } },
      take: { coins: "here" },
    });
    expect(newer).toMatchObject({ status: "pending", warnings: [expect.stringMatching(/120 gp.*40 gp/)] });
    await gm.post("/approve", { entry: newer.entry });
    expect((await sam.get()).characters).toMatchObject([{ character: { level: 2, coins: { gp: 40 }, ...earned } }]);
  });

  it("keeps its own bag when a newer file says nothing of one", async () => {
    const { gm, join } = await newCampaign(worker, "splat", { approval: "none" });
    const sam = await join("Sam", { name: "Odile", bagCapacity: 14 });
    await sam.post("/characters/Odile/import", { character: { name: "Odile", level: 2 } });
    expect((await gm.get()).characters).toMatchObject([{ character: { level: 2, bagCapacity: 14 } }]);
  });
});

describe("a gift", () => {
  const items = [{ name: "Torch", quantity: 3, cost: "5 sp" }];
  const mira = { name: "Mira", coins: { gp: 10 }, rations: 2, items };
  const table = () => newTable(worker, { players: { Sam: mira, Kit: { name: "Torvald" } } });

  it("moves coins, rations and items at the cost on the giver's sheet", async () => {
    const { sam } = await table();
    await sam.post("/gifts", {
      to: "Torvald",
      coins: "2 gp 5 sp",
      rations: 0.5,
      items: [{ name: "torch", quantity: 2, cost: 900 }, "Ration"],
    });
    const [mira, torvald] = [await sam.sheet("Mira"), await sam.sheet("Torvald")];
    expect([cp(mira), mira.rations, mira.items]).toEqual([750, 0.5, [{ name: "Torch", quantity: 1, cost: "5 sp" }]]);
    expect([cp(torvald), torvald.rations, torvald.items]).toEqual([
      250,
      1.5,
      [{ name: "Torch", quantity: 2, cost: "5 sp" }],
    ]);
  });

  it.each([
    [{ to: "Torvald", coins: 11 }, "422 cannot-afford"],
    [{ to: "Torvald", coins: -1 }, "400 bad-money"],
    [{ to: "Torvald", coins: 1, rations: 3 }, "422 not-held"],
    [{ to: "Torvald", items: [{ name: "Torch", quantity: 4 }] }, "422 not-held"],
    [{ to: "Mira", coins: 1 }, "400 invalid-value"],
    [{ to: "Torvald" }, "400 missing-field"],
  ])("of %j is refused whole", async (gift, expected) => {
    const { sam } = await table();
    const before = await sam.get();
    expect(await verdict(sam.call("POST", "/gifts", gift))).toBe(expected);
    expect(await sam.get()).toEqual(before);
  });

  it("goes into the party purse at once, and comes out with the GM's approval", async () => {
    const { gm, sam, kit } = await table();
    await sam.post("/gifts", { to: "Purse", coins: 6 });
    await gm.post("/gifts", { to: "purse", coins: 1 });
    const { id, status } = await kit.post("/gifts", { from: "purse", to: "Torvald", coins: 4 });
    expect([status, (await gm.get()).purse.gp]).toEqual(["pending", 7]);
    await gm.post("/approve", { entry: id });
    expect([(await gm.get()).purse.gp, cp(await kit.sheet("Torvald"))]).toEqual([3, 400]);
  });
});

describe("a shared project", () => {
  const smith = (name) => ({ name, items: ["Smith's tools"], proficiencies: ["Smith's tools"] });

  async function forge() {
    const campaign = await newTable(worker, { ruleset: "splat", players: { Sam: smith("Odile"), Kit: smith("Bram") } });
    const { gm } = campaign;
    await gm.post("/projects", { project: { name: "Bell", goal: 30 } });
    await gm.post("/downtime");
    // The proficiency bonus adds 2 to each face.
    const work = (who, face, more = {}) => gm.act("craft", who, { item: "bell" }, { faces: [face], ...more });
    return { ...campaign, work };
  }

  it("takes 7 and 9 from two characters at once, and credits both", async () => {
    const { gm, work } = await forge();
    const entries = await Promise.all([work("Odile", 5), work("Bram", 7)]);
    const [{ progress, contributors }] = (await gm.get()).projects;
    expect(progress).toBe(16);
    expect(Object.fromEntries(contributors.map(({ name, amount }) => [name, amount]))).toEqual({ Odile: 7, Bram: 9 });
    expect(entries.map(({ character }) => character.projects)).toEqual([[], []]);
  });

  it("goes to whoever finishes it, and undoing that roll restores item, progress and time", async () => {
    const { gm, work } = await forge();
    const first = await work("Odile", 18);
    const before = await gm.get();
    const last = await work("Bram", 12);
    expect(last.character.items.map(({ name }) => name)).toContain("Bell");
    expect((await gm.get()).projects).toMatchObject([
      { finished: true, contributors: [{ amount: 20 }, { amount: 10 }] },
    ]);
    expect(await verdict(gm.call("POST", "/undo", { entry: first.id }))).toBe("409 later-entry");
    await gm.post("/undo", { entry: last.id });
    expect(await gm.get()).toEqual({ ...before, head: last.id + 1 });
    expect(await gm.get(`/log/${last.id}`)).toMatchObject({ status: "undone", rolls: last.rolls });
  });

  it("can come from a player's own sheet, with the GM's approval, and be dropped", async () => {
    const { gm, sam } = await forge();
    await gm.act("craft", "Odile", { item: "Anvil", cost: 80 }, { faces: [8] });
    await gm.post("/approve", { entry: (await sam.post("/projects", { name: "anvil" })).id });
    await gm.post("/projects/drop", { name: "Bell" });
    expect((await gm.get()).projects).toMatchObject([
      { name: "Anvil", progress: 10, contributors: [{ name: "Odile", amount: 10 }] },
    ]);
    expect((await sam.sheet("Odile")).projects).toEqual([]);
  });
});

describe("house rules", () => {
  it("change key by key, are checked on entry, and go back to the default with null", async () => {
    const { gm } = await newCampaign(worker);
    await gm.set({ houseRules: { learnLowestDc: 12 } });
    await gm.set({ houseRules: { NATURALS: false } });
    expect(await verdict(gm.call("PATCH", "/settings", { name: "Lost", houseRules: { natural: true } }))).toBe(
      "400 unknown-key",
    );
    expect(await gm.get("/settings")).toMatchObject({
      name: "The Fallow Marches",
      houseRules: { learnLowestDc: 12, naturals: false },
    });
    await gm.set({ houseRules: { naturals: null } });
    expect((await gm.get("/settings")).houseRules).toEqual({ learnLowestDc: 12 });
  });

  it("add custom activities, whose entries read as they did after the activity is deleted", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam", { name: "Mira" });
    await gm.set({ houseRules: { activities: [{ id: "busk", title: "Busk", always: { coins: "3 gp" } }] } });
    await gm.post("/downtime");
    expect((await sam.get("/activities")).activities).toMatchObject([
      { id: "busk", title: "Busk", options: { type: "object" } },
    ]);
    const { character, ...entry } = await sam.act("busk", "Mira");
    expect(cp(character)).toBe(300);
    await gm.set({ houseRules: { activities: null } });
    expect(await sam.get(`/log/${entry.id}`)).toEqual(entry);
    expect(await verdict(sam.tryAct("busk", "Mira"))).toBe("404 unknown-activity");
  });
});
