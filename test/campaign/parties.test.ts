import { describe, expect, it } from "vitest";
import { newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

async function table(ruleset = "shadowdark") {
  const campaign = await newTable(worker, {
    ruleset,
    players: { Sam: { name: "Mira", rations: 9 } },
    others: ["Torvald", "Wren", "Odo"].map((name) => ({ name, rations: 9 })),
    parties: { Wolves: ["Mira", "Torvald"], Crows: ["Wren", "Odo"] },
  });
  const xp = async () => (await campaign.gm.get()).characters.map(({ character }) => character.xp);
  return { ...campaign, xp };
}

describe("a party", () => {
  it("stands for its members, and takes them from any other", async () => {
    const { gm, xp } = await table();
    await gm.ok("PATCH", "/parties/Wolves", { add: ["Wren"] });
    await gm.post("/actions", { activity: "award", party: "Wolves", options: { xp: 2 } });
    await gm.act("award", "crows", { xp: 5 });
    expect(await xp()).toEqual([2, 2, 2, 5]);
    expect((await gm.get()).parties.map(({ characters }) => characters.length)).toEqual([3, 1]);
  });

  it("must be named when everyone would reach past it", async () => {
    const { gm, xp } = await table();
    expect(await verdict(gm.call("POST", "/actions", { activity: "award", options: { xp: 1 } }))).toBe("400 say-who");
    expect(await verdict(gm.call("POST", "/downtime", {}))).toBe("400 say-who");
    await gm.act("award", "everyone", { xp: 1 });
    expect(await xp()).toEqual([1, 1, 1, 1]);
  });

  it("keeps a group's loot in its stash, from which a player takes with approval", async () => {
    const { gm, sam } = await table();
    await gm.act("award", "Wolves", { items: ["Silver idol"] });
    expect([(await gm.get()).parties[0].stash.items, (await gm.sheet("Mira")).items]).toMatchObject([
      [{ name: "Silver idol" }],
      [],
    ]);
    const taking = await sam.post("/gifts", { from: "stash", to: "Mira", items: ["Silver idol"] });
    expect(taking.status).toBe("pending");
    await gm.post("/approve", { entry: taking.id });
    expect([(await gm.get()).parties[0].stash.items, (await gm.sheet("Mira")).items]).toMatchObject([
      [],
      [{ name: "Silver idol" }],
    ]);
  });

  it("makes a forced march together", async () => {
    const { gm, sam } = await table("townroad");
    await gm.post("/downtime", { party: "Wolves", place: {} });
    const { characters } = await sam.act("forced-march", "Mira");
    expect(characters.map(({ name }) => name)).toEqual(["Mira", "Torvald"]);
  });
});

it("Ending a session is one entry, and one undo takes it all back.", async () => {
  const { gm } = await table();
  const before = await gm.get();
  const items = [{ name: "Silver idol" }, { name: "Potion", to: "Torvald" }];
  const entry = await gm.post("/sessions", {
    party: "Wolves",
    xp: 3,
    coins: "121 gp",
    items,
    note: "The barrow",
    downtime: { days: 7 },
  });
  const after = await gm.get();
  expect([after.head, after.day, after.parties[0].stash.items.length]).toEqual([before.head + 1, 8, 1]);
  expect(after.characters).toMatchObject([
    { character: { xp: 3, coins: { gp: 60, sp: 5 }, items: [] }, allowance: { left: 1 } },
    { character: { xp: 3, coins: { gp: 60, sp: 5 }, items: [{ name: "Potion" }] }, allowance: { left: 1 } },
    { character: { xp: 0 }, allowance: { left: 0 } },
    { character: { xp: 0 }, allowance: { left: 0 } },
  ]);
  await gm.post("/undo", { entry: entry.id });
  expect(await gm.get()).toMatchObject({ day: 1, characters: before.characters, parties: before.parties });
});
