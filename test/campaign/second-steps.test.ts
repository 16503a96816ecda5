// What holds for one request also holds after something else has changed.
import { describe, expect, it } from "vitest";
import { newTable, verdict } from "../support/campaign.ts";
import { TAME } from "../support/travel.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const MAP = {
  grid: { land: Array(6).fill("pppppp") },
  hexes: { "0103": { label: "Keep" }, "0301": { label: "Mill" }, "0606": { label: "Lair" } },
};

function table(ruleset = "shadowdark", more = {}) {
  const sheet = { coins: { gp: 100 }, rations: 30 };
  return newTable(worker, {
    ruleset,
    players: { Sam: { name: "Mira", ...sheet }, Kit: { name: "Tor", ...sheet } },
    ...more,
  });
}

describe("A waiting request", () => {
  it("for a character lapses when someone else gets them, and comes back on undo", async () => {
    const { gm, add, sam, kit } = await table();
    await add(gm, { name: "Oda" });
    const [first, second] = [await sam.post("/characters/Oda/owner"), await kit.post("/characters/Oda/owner")];
    await gm.post("/approve-all");
    expect((await gm.character("Oda")).owner).toBe(sam.id);
    expect((await kit.get(`/log/${second.id}`)).settled.reason).toBe("Oda has a new player.");
    await gm.post("/undo", { entry: first.id });
    expect((await kit.get(`/log/${second.id}`)).status).toBe("pending");
  });

  it("lapses when its sender's character is handed on, or its party disbands", async () => {
    const { gm, sam, kit } = await table();
    await gm.post("/parties", { name: "Wolves" });
    await sam.ok("PATCH", "/parties/Wolves", { add: ["Mira"] });
    await kit.post("/characters/Tor/adjust", { coins: 5 });
    await gm.post("/characters/Tor/owner", { owner: "Sam" });
    await gm.ok("DELETE", "/parties/Wolves");
    expect((await gm.get()).pending).toEqual([]);
  });

  it("keeps its goal when places are renamed, and is the same move as one to that hex", async () => {
    const { gm, sam, kit } = await table();
    await gm.set({ map: MAP, standing: TAME, showMap: true });
    await gm.post("/place", { place: { hex: "0101" } });
    const { id } = await sam.act("journey", ["Mira", "Tor"], { to: "Keep" });
    expect((await kit.act("journey", ["Tor", "Mira"], { to: "0103" })).id).toBe(id);
    await gm.post("/map/places", { place: "0103", name: "Ruin" });
    await gm.post("/map/places", { place: "0301", name: "Keep" });
    await gm.post("/approve", { entry: id });
    expect((await gm.character("Mira")).place.hex).toBe("0103");
  });

  it("is shown again if its custom activity is rewritten", async () => {
    const { gm, sam } = await table("shadowdark", { approval: "all" });
    const muse = (coins) => ({
      houseRules: { activities: [{ title: "Muse", rolls: [{ dice: "1d6" }], always: { coins } }] },
    });
    await gm.set(muse("5 gp"));
    await gm.post("/downtime");
    const { id } = await sam.act("muse", "Mira");
    await gm.set(muse("-50 gp"));
    expect(await verdict(gm.call("POST", "/approve", { entry: id }))).toBe("409 request-changed");
  });
});

describe("The campaign's stash follows everyone into the only party", () => {
  it.each([
    ["by a roster", (gm) => gm.post("/roster", { text: "Name,Party\nMira,Wolves\nTor,Wolves" })],
    [
      "one at a time",
      async (gm) => {
        await gm.post("/parties", { name: "Wolves", characters: ["Mira"] });
        await gm.ok("PATCH", "/parties/Wolves", { add: ["Tor"] });
      },
    ],
  ])("%s", async (_, form) => {
    const { gm } = await table();
    await gm.post("/gifts", { to: "stash", coins: 9 });
    await form(gm);
    const { stash, parties } = await gm.get();
    expect([stash.coins.gp, parties[0].stash.coins.gp]).toEqual([0, 9]);
  });
});

it("Undoing a downtime takes it from a newcomer too, unless they have used it.", async () => {
  const { gm, add } = await table("5e");
  await gm.post("/downtime", { days: 3 });
  const { id } = await gm.post("/downtime", { days: 14 });
  await add(gm, { name: "Oda", coins: { gp: 50 } });
  const used = await gm.act("live", "Oda", { days: 2 });
  expect((await gm.call("POST", "/undo", { entry: id })).body.suggestion.options).toEqual({ withLater: [used.id] });
  await gm.post("/undo", { entry: id, withLater: [used.id] });
  expect(await gm.character("Oda")).toMatchObject({ day: 4, allowance: { left: 3 } });
});

it("The entry that moves a party into a hidden hex calls it by its name.", async () => {
  const { gm } = await table();
  await gm.set({ map: MAP });
  expect((await gm.post("/place", { place: { at: "Keep" } })).summary).toContain("at Keep");
  expect((await gm.post("/downtime", { place: { at: "Mill" } })).summary).toContain("at Mill");
});

it("Loot and upkeep take every coin of the rule set, and XP or a counter is never an item.", async () => {
  const { gm } = await table("5e");
  await gm.set({ houseRules: { counters: [{ name: "Renown" }] } });
  await gm.post("/upkeep", { character: "Mira", name: "Rent", coins: "1 pp", every: 7 });
  const items = [{ name: "50 XP" }, { name: "3 Renown" }, { name: "Crown", cost: "5 pp" }];
  await gm.post("/sessions", { items, downtime: { days: 7 } });
  expect(await gm.sheet("Mira")).toMatchObject({ xp: 50, counters: { Renown: 3 }, coins: { gp: 90 } });
  expect((await gm.get()).stash.items).toMatchObject([{ name: "Crown", cost: "50 gp" }]);
});

describe("Players don't learn", () => {
  it("an earlier leg or a hidden goal when a later leg is revealed", async () => {
    const { gm, sam } = await table();
    await gm.set({ map: MAP, standing: { danger: "deadly", familiar: true } });
    await gm.post("/place", { place: { hex: "0101" } });
    // There is a check each hour, and a hex takes four. The first leg ends in its second hex.
    await gm.act("journey", "Mira", { to: "Lair" }, { faces: [6, 6, 6, 6, 1] });
    const leg = await gm.act("journey", "Mira", {}, { faces: [1] });
    await gm.post("/reveal", { entry: leg.id });
    const { details } = await sam.get(`/log/${leg.id}`);
    expect(details.path).toEqual(leg.details.path.slice(1));
    expect(details.encounters).toEqual(leg.details.encounters.slice(1));
    expect(details.chart.trail.encounters).toHaveLength(1);
    expect(details.chart.trail.goal).toBeUndefined();
  });

  it("the standing danger from the odds of a journey", async () => {
    const { gm, sam } = await table();
    const odds = () => verdict(sam.call("POST", "/odds", { activity: "journey", options: { hexes: 1 } }));
    expect(await odds()).toBe("200");
    await gm.set({ standing: { danger: "deadly" } });
    expect(await odds()).toBe("403 secret");
  });

  it("from a repeat that a secret project is finished", async () => {
    const { gm, sam } = await table("townroad");
    await gm.set({ houseRules: { activities: [{ title: "Delve", secret: true, stages: [{ goal: 2 }] }] } });
    await gm.post("/downtime", { days: 9 });
    expect(await verdict(sam.tryAct("delve", "Mira", {}, { repeat: 5 }))).toBe("422 secret-repeat");
  });
});

it("A field that the rest of its request leaves without effect is refused, by its name.", async () => {
  const { gm } = await table();
  const requests = [
    ["POST", "/actions", { activity: "journey", characters: ["Mira"], options: { hexes: 1 }, leave: ["Tor"] }],
    ["POST", "/characters/Mira/contacts", { name: "Bram", drop: true, note: "Gone" }],
    ["POST", "/sessions", { coins: 9, coinsTo: "stash", shares: [{ character: "Mira", share: 2 }] }],
    ["POST", "/sessions", { coinsTo: "each" }],
    ["PATCH", "/settings", { towns: [{ name: "Mire", was: "Nowhere" }] }],
    ["PATCH", "/settings", { name: "Fen", mapEntry: 1 }],
    ["PATCH", "/settings", { name: "Fen", renameDays: true }],
    ["PATCH", "/settings", { prices: "Rope, 1 gp", houseRules: { prices: [] } }],
  ];
  const fields = [];
  for (const request of requests) fields.push((await gm.call(...request)).body.field);
  expect(fields).toEqual(["leave", "note", "shares", "coins", "towns.0.was", "map", "calendar", "prices"]);
});

it("The log names the cost that an overruled player really pays.", async () => {
  const { gm, sam } = await table();
  await gm.post("/downtime");
  const { id } = await sam.act("carouse", ["Mira", "Tor"], { spend: 30 });
  const { amended } = await gm.post("/approve", { entry: id, options: { spend: 100 }, overrule: "Kit" });
  expect(amended).toContain("The GM overruled Kit: Tor pays 50 gp.");
});

it("The loot of a session of two parties can be sold, but has nobody to be split among.", async () => {
  const { gm } = await table("5e", { parties: { Wolves: ["Mira"], Owls: ["Tor"] } });
  await gm.post("/sessions", { characters: ["everyone"], items: [{ name: "Idol", cost: 40 }] });
  expect((await gm.call("POST", "/stash/sell", { party: "purse", split: true })).body.field).toBe("split");
  await gm.post("/stash/sell", { party: "purse" });
  expect((await gm.get()).stash.coins.gp).toBe(40);
});

it("A roster that names no party puts a newcomer into the party that everyone is in.", async () => {
  const { gm } = await table("5e", { parties: { Wolves: ["Mira", "Tor"] }, downtime: { days: 5 } });
  const { characters } = await gm.post("/roster", { text: "Name,Level\nOda,2" });
  expect([characters[0].party, (await gm.character("Oda")).allowance.left]).toEqual(["Wolves", 5]);
});
