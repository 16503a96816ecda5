import { describe, expect, it } from "vitest";
import { resolve } from "../../src/index.ts";
import { newCampaign, newTable, verdict } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const MIRA = { name: "Mira", coins: { gp: 120 }, stats: { int: 14 } };

const table = (more = {}) =>
  newTable(worker, { players: { Sam: MIRA, Kit: { name: "Torvald", coins: { gp: 75 } } }, downtime: {}, ...more });

describe("an action", () => {
  it("is rolled from a fresh seed, which replays to the same result outside the campaign", async () => {
    const { sam, kit } = await table();
    const entry = await sam.act("carouse", sam.hero, { spend: 100 });
    const replayed = resolve("shadowdark", "carouse", { character: MIRA, options: { spend: 100 }, seed: entry.seed });
    expect(entry).toMatchObject({ ...JSON.parse(JSON.stringify(replayed)), status: "done", dice: "server" });
    expect(await sam.sheet(sam.hero)).toEqual(entry.character);
    expect((await kit.act("carouse", kit.hero, { spend: 30 })).seed).not.toBe(entry.seed);
  });

  it("is the caller's only character's when it names none", async () => {
    const { sam } = await table();
    const entry = await sam.post("/actions", { activity: "learn", options: { skill: "Elvish" } });
    expect(entry.characters).toEqual([{ id: sam.hero, name: "Mira" }]);
  });

  it.each([
    ["a seed", {}, { seed: "oak" }, "seed"],
    ["faces", {}, { faces: [20] }, "faces"],
    ["house rules", {}, { houseRules: { naturals: false } }, "houseRules"],
    ["a free action", {}, { free: true }, "free"],
    ["a bonus", { bonus: 20 }, {}, "options.bonus"],
    ["advantage, however it is spelt", { ADVANTAGE: "advantage" }, {}, "options.advantage"],
  ])("is refused when a player sends %s", async (_, options, more, field) => {
    const { sam } = await table();
    const before = await sam.get();
    const refused = await sam.tryAct("learn", sam.hero, { skill: "Elvish", ...options }, more);
    expect([refused.status, refused.body.field]).toEqual([403, field]);
    expect(await sam.get()).toEqual(before);
  });

  it("takes the GM's table dice, and says so, but not the GM's seed", async () => {
    const { gm, sam } = await table();
    expect(await verdict(gm.tryAct("learn", sam.hero, { skill: "Elvish" }, { seed: "oak" }))).toBe("403 fair-dice");
    const entry = await gm.act("learn", sam.hero, { skill: "Elvish" }, { faces: [16] });
    expect(entry).toMatchObject({ dice: "table", outcome: "success", rolls: [{ faces: [16], total: 18 }] });
    expect(entry.seed).toBeUndefined();
  });

  it("is not for another player's character, nor is an award a player's to make", async () => {
    const { sam, kit } = await table();
    expect(await verdict(sam.tryAct("learn", kit.hero, { skill: "Elvish" }))).toBe("403 not-your-character");
    expect(await verdict(sam.tryAct("award", sam.hero, { xp: 9 }))).toBe("403 gm-only");
    expect(await verdict(sam.tryAct("learn", [sam.hero, kit.hero], { skill: "Elvish" }))).toBe("422 one-character");
    expect(await verdict(sam.tryAct("carouse", [sam.hero, "Mira"], { spend: 30 }))).toBe("400 invalid-value");
  });

  it("finds characters by an exact name first, then by a prefix that only one has", async () => {
    const { gm, add } = await newCampaign(worker);
    for (const name of ["Ann", "Anna", "Brim Qu'arkh"]) await add(gm, { name });
    const awarded = async (name) => (await gm.act("award", name, { xp: 1 })).character.name;
    expect([
      await awarded("ann"),
      await awarded("brim qu’arkh"),
      await awarded("br"),
      await awarded("qu’arkh"),
    ]).toEqual(["Ann", "Brim Qu'arkh", "Brim Qu'arkh", "Brim Qu'arkh"]);
    const { head } = await gm.get();
    expect((await gm.tryAct("award", "an", { xp: 1 })).body.detail).toMatch(/Ann \(.*Anna \(.*Which one/);
    expect(await verdict(gm.tryAct("award", "zed", { xp: 1 }))).toBe("404 unknown-character");
    expect((await gm.get()).head).toBe(head);
  });

  it("has odds under the campaign's house rules, which roll nothing", async () => {
    const { gm, sam } = await table();
    const body = { activity: "learn", options: { skill: "Elvish" } };
    expect((await sam.post("/odds", body)).outcomes.success).toBe(0.25);
    await gm.set({ standing: { bonus: 2 } });
    expect((await sam.post("/odds", body)).outcomes.success).toBe(0.35);
    expect((await sam.character(sam.hero)).allowance.left).toBe(1);
  });

  it("adds to the tally only what the server rolled in public", async () => {
    const { gm, sam } = await table();
    const { rolls } = await sam.post("/roll", { notation: "5d6+1" });
    await gm.post("/roll", { notation: "1d20", secret: true });
    await gm.post("/roll", { notation: "1d8", faces: [8] });
    const counts = [1, 2, 3, 4, 5, 6].map((face) => rolls[0].faces.filter((rolled) => rolled === face).length);
    expect(await sam.get("/tally")).toEqual({ dice: { 6: counts } });
  });

  it("counts each face once, however long ago its entry was made or approved", async () => {
    const { gm, join } = await newCampaign(worker);
    const sam = await join("Sam", { name: "Mira" });
    const waiting = [await sam.act("light", sam.hero, {}, { ask: true })];
    const faces = [];
    const count = async ({ rolls }) => {
      faces.push(...rolls[0].faces);
      const counts = [1, 2, 3, 4, 5, 6].map((face) => faces.filter((rolled) => rolled === face).length);
      expect(await sam.get("/tally")).toEqual({ dice: { 6: counts } });
    };
    for (let turn = 0; turn < 40; turn++) {
      await count(await sam.act("light", sam.hero));
      if (turn % 5 === 0) waiting.push(await sam.act("light", sam.hero, {}, { ask: true, note: `Torch ${turn}` }));
      if (turn % 10 === 0) await count(await gm.post("/approve", { entry: waiting.pop().id }));
    }
    for (const { id } of waiting) await count(await gm.post("/approve", { entry: id }));
  });

  it("takes the periods that a house rule gives to networking", async () => {
    const { gm, join } = await newCampaign(worker, "townroad");
    const sam = await join("Sam", { name: "Mira", contacts: ["Oda"] });
    await gm.set({ houseRules: { networkPeriods: 1 } });
    expect(await verdict(sam.tryAct("network", sam.hero, { contact: "Oda" }))).toBe("422 no-downtime");
    await gm.post("/downtime", { days: 3 });
    await sam.act("network", sam.hero, { contact: "Oda" });
    expect((await sam.character(sam.hero)).allowance.left).toBe(2);
  });
});

describe("a group activity", () => {
  it("waits for the other owner, and rolls only once they agree", async () => {
    const { sam, kit } = await table();
    const entry = await sam.act("carouse", [sam.hero, kit.hero], { spend: 100 });
    expect(entry).toMatchObject({ status: "pending", rolls: [], waiting: { gm: [], consent: [{ id: kit.hero }] } });
    expect(cp(await kit.sheet(kit.hero))).toBe(7500);
    expect(await verdict(sam.call("POST", "/approve", { entry: entry.id }))).toBe("403 not-asked");
    expect(await verdict(kit.call("POST", "/approve", { entry: entry.id, faces: [8, 8] }))).toBe("403 gm-only");
    const done = await kit.post("/approve", { entry: entry.id });
    expect(done).toMatchObject({ id: entry.id, status: "done", settled: { by: { name: "Kit" } } });
    expect(done.rolls).toHaveLength(2);
    expect(await verdict(kit.call("POST", "/approve", { entry: entry.id }))).toBe("409 not-pending");
  });

  it("can be approved by a GM who overrules the other player, with table dice, or declined by the owner", async () => {
    const { gm, sam, kit } = await table();
    const first = await sam.act("carouse", [sam.hero, kit.hero], { spend: 100 });
    expect((await kit.post("/decline", { entry: first.id })).status).toBe("declined");
    const second = await sam.act("carouse", [sam.hero, kit.hero], { spend: 100 });
    const { party } = await gm.post("/approve", { entry: second.id, faces: [7, 7], overrule: "Kit" });
    expect(party.map((sheet) => [cp(sheet), sheet.xp])).toEqual([
      [7000, 4],
      [2500, 4],
    ]);
  });

  it("is checked again on approval, and stays pending if it no longer holds", async () => {
    const { gm, sam, kit } = await table();
    const { id } = await sam.act("carouse", [sam.hero, kit.hero], { spend: 100 });
    await kit.post("/gifts", { coins: 50 });
    expect(await verdict(kit.call("POST", "/approve", { entry: id }))).toBe("422 cannot-afford");
    expect((await gm.get()).pending.map((entry) => entry.id)).toEqual([id]);
  });

  it("can be left open for others to join or leave, and is started by whoever proposed it", async () => {
    const { sam, kit } = await table();
    const { id } = await kit.act("carouse", kit.hero, { spend: 100 }, { open: true });
    expect(await verdict(kit.call("POST", "/approve", { entry: id }))).toBe("422 cannot-afford");
    expect(await verdict(kit.call("POST", "/actions/join", { entry: id, character: "Mira" }))).toBe(
      "403 not-your-character",
    );
    expect(await sam.post("/actions/join", { entry: id })).toMatchObject({ waiting: { open: true, consent: [] } });
    expect(await sam.post("/decline", { entry: id })).toMatchObject({
      status: "pending",
      characters: [{ id: kit.hero }],
    });
    await sam.post("/actions/join", { entry: id });
    const done = await kit.post("/approve", { entry: id });
    expect(done.party.map(({ name }) => name)).toEqual(["Torvald", "Mira"]);
    expect((await sam.log(`?character=${sam.hero}`))[0].id).toBe(id);
  });
});

describe("what waits for the GM", () => {
  it("is every action under `all`, and the GM can set their own options on approving", async () => {
    const { gm, sam } = await table({ approval: "all" });
    const { id, status } = await sam.act("learn", sam.hero, { skill: "Elvish" });
    expect(status).toBe("pending");
    const done = await gm.post("/approve", { entry: id, options: { bonus: 3 }, faces: [13] });
    expect(done).toMatchObject({ outcome: "success", options: { skill: "Elvish" }, gmOptions: { bonus: 3 } });
  });

  it("is a price of the player's own, but not one from the price list", async () => {
    const { gm, join } = await newCampaign(worker, "splat");
    const sam = await join("Sam", { name: "Odile", coins: { gp: 40 } });
    await gm.post("/downtime");
    await gm.set({ prices: "Item\tPrice\nRope\t1 gp\nLantern\t5 gp" });
    expect((await sam.act("trade", sam.hero, { buy: ["rope"] })).status).toBe("done");
    const cheap = await sam.act("trade", sam.hero, { buy: [{ name: "Lantern", cost: "1 cp" }] });
    expect(cheap.waiting.gm).toEqual(["Lantern at 1 cp"]);
    expect(cp(await sam.sheet(sam.hero))).toBe(3900);
  });

  it("is nothing under `none`, unless the player asks", async () => {
    const { sam } = await table({ approval: "none" });
    expect((await sam.post("/characters", { character: { name: "Pell" } })).status).toBe("done");
    expect((await sam.act("learn", sam.hero, { skill: "Elvish" }, { ask: true })).status).toBe("pending");
  });

  it("is at most 25 requests of one member", async () => {
    const { sam } = await table();
    const ask = (_, at) => verdict(sam.tryAct("learn", sam.hero, { skill: `Tongue ${at}` }, { ask: true }));
    const verdicts = await Promise.all(Array.from({ length: 26 }, ask));
    expect(verdicts.filter((one) => one !== "200")).toEqual(["413 past-limit"]);
  });
});
