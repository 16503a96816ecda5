import { describe, expect, it } from "vitest";
import { newTable } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const table = () => newTable(worker, { players: { Sam: { name: "Mira" } } });

describe("the live feed", () => {
  it("greets with the campaign, answers a ping, and then sends each change", async () => {
    const { gm, sam } = await table();
    const feed = await sam.listen();
    expect(await feed.next()).toEqual({ type: "hello", head: 2, campaign: await sam.get(), entries: [], gap: false });
    feed.socket.send("ping");
    expect(await feed.next()).toBe("pong");
    await gm.act("award", "Mira", { coins: 5 });
    expect(await feed.next()).toEqual({
      type: "change",
      head: 3,
      entries: await sam.log("?limit=1"),
      characters: (await sam.get()).characters,
      gone: [],
      pendingTotal: 0,
    });
    await sam.post("/gifts", { to: "purse", coins: 2 });
    expect((await feed.next()).overview.purse.gp).toBe(2);
    feed.close();
  });

  it("says nothing of a refusal, and tells of an undo with the entry that it changed", async () => {
    const { gm, sam } = await table();
    const feed = await sam.listen();
    await feed.next();
    await sam.call("POST", "/gifts", { coins: 1 });
    await gm.post("/undo", { entry: 2 });
    expect(await feed.next()).toMatchObject({
      entries: [
        { id: 2, status: "undone" },
        { id: 3, kind: "undo" },
      ],
      gone: [sam.hero],
    });
    feed.close();
  });

  it("catches up on entries that were made or changed while it was away", async () => {
    const { gm, sam } = await table();
    await sam.post("/roll", { notation: "1d6" });
    const { id } = await sam.act("light", "Mira", {}, { ask: true });
    await gm.post("/approve", { entry: id });
    await gm.post("/roll", { notation: "1d6" });
    const feed = await sam.listen(`?since=${id}`);
    expect(await feed.next()).toMatchObject({
      head: id + 1,
      gap: false,
      entries: [{ id, status: "done" }, { id: id + 1 }],
    });
    feed.close();
  });

  it("says so when it has missed more than it can send", async () => {
    const { gm, sam } = await table();
    await Promise.all(Array.from({ length: 201 }, () => gm.post("/roll", { notation: "1d6" })));
    for (const [since, gap] of [
      [2, true],
      [3, false],
    ]) {
      const feed = await sam.listen(`?since=${since}`);
      const hello = await feed.next();
      expect([hello.gap, hello.entries[0].id, hello.entries.length]).toEqual([gap, 4, 200]);
      feed.close();
    }
  });

  it("closes a member's oldest listener to make room for an eleventh, and a demoted GM's", async () => {
    const { gm, sam } = await table();
    await gm.ok("PATCH", "/members/Sam", { role: "gm" });
    const feeds = [];
    for (let count = 0; count < 11; count++) feeds.push(await sam.listen());
    await gm.ok("PATCH", "/members/Sam", { role: "player" });
    expect(await Promise.all(feeds.map(({ closed }) => closed))).toEqual([4429, ...Array(10).fill(4409)]);
    await gm.post("/roll", { notation: "1d6", secret: true });
    expect(feeds.map(({ texts }) => texts.length)).toEqual(Array(11).fill(2));
  });
});
