import { expect, test } from "vitest";
import { actingAs, newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

async function table() {
  const campaign = await newTable(worker, {
    players: { Ann: { name: "Mira", coins: { gp: 100 } }, Bo: { name: "Brim" } },
  });
  await campaign.ann.post("/news/seen");
  return campaign;
}

const summaries = ({ items }) => items.map(({ summary }) => summary);

test("A player is told of loot, a fine, a declined request and the GM's note, and of nothing that they did.", async () => {
  const { gm, ann } = await table();
  const asked = await ann.post("/characters/Mira/adjust", { items: [{ name: "Warhorse" }] });
  await ann.post("/characters/Mira/adjust", { coins: -1 });
  await ann.post("/news/seen");
  await gm.post("/sessions", { xp: 4, items: [{ name: "Wand", to: "Mira" }], note: "We opened the barrow." });
  await gm.post("/characters/Mira/adjust", { coins: -60, note: "A fine" });
  await gm.post("/characters/Brim/adjust", { coins: 5 });
  await gm.post("/decline", { entry: asked.id, reason: "Not in this town." });

  const { items, more } = await ann.get("/news");
  expect(items).toMatchObject([
    { kind: "session", note: "We opened the barrow." },
    { note: "A fine", changes: [{ by: "Mira", text: "Coins: 99 gp → 39 gp" }] },
    { entry: asked.id, status: "declined", note: "Not in this town.", changes: [] },
  ]);
  expect(items[0].changes.map(({ by, text }) => `${by} ${text}`)).toEqual(["Mira XP: 0 → 4", "Mira Items: + Wand"]);
  expect(more).toBe(false);
});

test("The marker is the member's own, covers only what was read, and outlasts a new key.", async () => {
  const { id, gm, ann, bo } = await table();
  await gm.post("/sessions", { xp: 1 });
  const { upTo } = await ann.get("/news");
  await gm.post("/gifts", { to: "Mira", coins: 5 });
  await ann.post("/news/seen", { upTo });
  const { key } = await gm.post(`/members/${ann.id}/key`);
  expect(summaries(await actingAs(worker, id, key).get("/news"))).toEqual([expect.stringContaining("5 gp")]);
  expect((await bo.get("/news")).items.map(({ kind }) => kind)).toEqual(["character", "session"]);
});

test("What was done and undone meanwhile is no news, and a long absence gives the latest twenty.", async () => {
  const { gm, ann } = await table();
  await gm.post("/undo", { entry: (await gm.post("/gifts", { to: "Mira", coins: 5 })).id });
  expect((await ann.get("/news")).items).toEqual([]);
  for (let coins = 1; coins <= 22; coins++) await gm.post("/gifts", { to: "Mira", coins });
  const news = await ann.get("/news");
  expect([news.items.length, news.more]).toEqual([20, true]);
  expect([summaries(news)[0], summaries(news)[19]]).toEqual([
    expect.stringMatching(/ 3 gp/),
    expect.stringMatching(/ 22 gp/),
  ]);
});

test("A recap covers the last session or a span of days, with new characters and gifts.", async () => {
  const { add, gm, ann } = await table();
  await gm.set({ calendar: { months: [{ name: "Thaw", days: 30 }] } });
  await gm.post("/sessions", { note: "First", downtime: { days: 7 } });
  await add(gm, { name: "Cole" });
  await ann.post("/gifts", { from: "Mira", to: "Cole", coins: 3 });
  await gm.ok("PATCH", "/characters/Cole", { character: { notes: "Bookkeeping" } });
  await gm.post("/sessions", { note: "Second", downtime: { days: 7 } });
  const told = async (query) => (await ann.get(`/recap?${query}`)).items.map(({ kind, note }) => note ?? kind);

  expect(await told("sessions=1")).toEqual(["character", "gift", "Second"]);
  expect(await told("sessions=5")).toEqual(["character", "character", "First", "character", "gift", "Second"]);
  expect(await told("from=8 Thaw")).toEqual(await told("sessions=1"));
  expect(await told("to=7")).toEqual(["character", "character", "First"]);
  expect(await ann.get("/recap.md?sessions=1")).toMatch(/^# .*\n\n## 8 Thaw\n\n- \*\*New character\.\*\* Cole/);
  expect(await verdict(ann.call("GET", "/recap?from=Smarch"))).toBe("400 invalid-value");
});

test("The log is searched by the starts of words, in the text that the reader may see.", async () => {
  const { gm, ann } = await table();
  const gift = await gm.post("/gifts", { to: "Mira", items: [{ name: "Ring of Éowan" }] });
  const again = await ann.post("/gifts", { from: "Mira", to: "Brim", items: [{ name: "Ring of Éowan" }] });
  await gm.post("/sessions", { note: "During the spring." });
  const secret = await gm.post("/roll", { notation: "1d6", secret: true, note: "The ring is cursed" });
  const found = async (member, query) => (await member.log(`?q=${query}`)).map(({ id }) => id);

  expect(await found(gm, "RING")).toEqual([secret.id, again.id, gift.id]);
  expect(await found(ann, "eowan ring")).toEqual([again.id, gift.id]);
  expect(await found(ann, "cursed")).toEqual([]);
  const { entries, next } = await ann.get("/log?q=ring&limit=1");
  expect([entries[0].id, ...(await found(ann, `ring&before=${next}`))]).toEqual([again.id, gift.id]);
  expect(await verdict(ann.call("GET", "/log?q=%25"))).toBe("400 invalid-value");
});
