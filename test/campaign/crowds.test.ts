import { describe, expect, it } from "vitest";

import { letters, times } from "../limits/probe.ts";
import { filledCampaign, newCampaign, probe, verdict, wholeLog } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const CROWD = 320;
const NAMES = ["Mira", ...times(CROWD - 1, (at) => `Walker ${at}`)];
const crowded = (sheet = {}) =>
  filledCampaign(worker, ({ state }, copy) => state.push(...times(CROWD - 1, copy)), sheet);
const namesIn = (characters) => characters.map(({ character }) => character.name);
const TOWN = { characters: ["everyone"], days: 3, place: { town: "Fallow", townLevel: 3 } };

describe("a change to hundreds of characters", () => {
  it("reaches everyone once, passes the days once, and is one entry with one undo", async () => {
    const { gm } = await crowded();
    const before = await gm.get();
    const last = await gm.post("/downtime", TOWN);
    const after = await gm.get();
    expect(after.day).toBe(4);
    expect(after.characters.map(({ allowance }) => allowance.left)).toEqual(NAMES.map(() => 6));
    const entries = (await gm.log()).filter(({ kind }) => kind === "downtime");
    expect([entries.length, entries[0].id]).toEqual([1, last.id]);
    expect(entries.toReversed().flatMap(({ characters }) => characters.map(({ name }) => name))).toEqual(NAMES);
    for (const { id } of entries) await gm.post("/undo", { entry: id });
    expect(await gm.get()).toMatchObject({ day: 1, towns: [], characters: before.characters });
  });

  it("moves time on from today if anyone at all has already passed the latest days", async () => {
    const { gm } = await crowded();
    await gm.post("/downtime", { days: 1, characters: [NAMES.at(-1)] });
    await gm.post("/downtime", { days: 7, characters: ["everyone"] });
    expect((await gm.get()).day).toBe(1 + 1 + 7);
  });

  it("writes nothing if any setting beside a new accrual is refused, and else makes them together", async () => {
    const { gm } = await crowded();
    const { head } = await gm.get();
    const accrual = { every: "week", cap: 2 };
    expect(await verdict(gm.call("PATCH", "/settings", { accrual, houseRules: { nonsense: 1 } }))).toBe(
      "400 unknown-key",
    );
    expect((await gm.get()).head).toBe(head);
    const { id } = await gm.set({ accrual, day: 9 });
    await gm.post("/undo", { entry: id });
    expect(await gm.get()).toMatchObject({ accrual: null, day: 1 });
  });

  it("happens once under one Idempotency-Key", async () => {
    const { gm } = await crowded();
    const open = () => gm.post("/downtime", TOWN, { "idempotency-key": "tap" });
    const [first, second] = await Promise.all([open(), open()]);
    expect(second).toEqual(first);
    expect(await gm.get()).toMatchObject({ day: 4, head: first.id });
  });

  it("changes nobody if the last name is unknown or given twice", async () => {
    const { gm } = await crowded();
    const { head } = await gm.get();
    const open = (name) => verdict(gm.call("POST", "/downtime", { characters: [...NAMES, name] }));
    expect([await open("Zed"), await open("MIRA")]).toEqual(["404 unknown-character", "400 invalid-value"]);
    expect((await gm.get()).head).toBe(head);
  });

  it("starts a new accrual from now for all of them", async () => {
    const { gm } = await filledCampaign(worker, ({ state }, copy) => {
      state.push(
        ...times(CROWD - 1, copy).map((row) => ({
          ...row,
          value: { ...row.value, schedule: { ...row.value.schedule, accruedAt: 0 } },
        })),
      );
    });
    await gm.set({ accrual: { every: "day", cap: 9 } });
    const { characters, accrual } = await gm.get();
    expect([accrual.cap, ...characters.map(({ allowance }) => allowance.left)]).toEqual([9, ...NAMES.map(() => 0)]);
  });
});

describe("a long answer", () => {
  it("comes whole to a client that asks for its first part, and lists every character and entry once", async () => {
    const campaign = await filledCampaign(worker, (file, copy) => {
      file.state.push(...times(CROWD - 1, copy));
      const entry = { ...file.entries.at(-1).entry, kind: "gift", order: undefined };
      file.entries.push(...times(549, (at) => ({ entry: { ...entry, id: at + 2, day: 1 + (at >> 8) } })));
      file.counts.entries = file.entries.length;
    });
    const { gm } = campaign;
    for (const path of ["", "/log?limit=500", "/export", "/log.csv", "/recap.md"]) {
      const first = await gm.call("GET", `${path}${path.includes("?") ? "&" : "?"}part=first`);
      expect([first.text, first.headers.get("next-part")], path).toEqual([(await gm.call("GET", path)).text, null]);
    }
    expect(namesIn((await gm.get()).characters)).toEqual(NAMES);
    expect((await wholeLog(gm)).map(({ id }) => id)).toEqual(times(550, (at) => at + 1));
    expect((await gm.get("/recap.md")).match(/^## .*/gm)).toEqual(["## Day 1", "## Day 2", "## Day 3"]);
  });
});

describe("a large export", () => {
  const heavy = () => crowded({ notes: letters(1_000) });

  // Compressed, all of it would fit in the sockets between, and nothing would wait for the reader.
  const begin = (id, { key }) =>
    worker.fetch(`/v1/campaigns/${id}/export`, {
      headers: { authorization: `Bearer ${key}`, "accept-encoding": "identity" },
    });

  it("is whole when streamed to a slow reader, whatever happens meanwhile", async () => {
    const { id, gm } = await crowded({ notes: letters(15_000) });
    const before = await gm.get("/export");
    const slow = await begin(id, gm);
    await gm.act("award", NAMES.at(-1), { xp: 5 });
    await probe(worker, "restart", id);
    expect(await slow.json()).toEqual(before);
  });

  it("says that it was cut short if its campaign is deleted on the way", async () => {
    const { id, gm } = await heavy();
    // Far more than the sockets between can hold.
    const more = `WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
      INSERT INTO entries SELECT i, status, member, code, json_set(body, '$.id', i, '$.note', hex(zeroblob(25000))), difference, i FROM n, entries WHERE id = 1`;
    await probe(worker, "sql", id, more);
    await probe(worker, "restart", id);
    const slow = await begin(id, gm);
    await gm.ok("DELETE", "");
    expect((await slow.text()).slice(-120)).toContain("This download was cut short. There is no such campaign.");
  });
});

it("Names follow a renaming, a retirement and their undoing, asleep or awake.", async () => {
  const { id, gm, add } = await newCampaign(worker);
  const [mira, twin] = [await add(gm, { name: "Mira" }), await add(gm, { name: "Ann" })];
  const found = async (name) => {
    const awake = (await gm.call("GET", `/characters/${name}`)).body;
    await probe(worker, "restart", id);
    expect((await gm.call("GET", `/characters/${name}`)).body).toEqual(awake);
    return awake.id ?? awake.code;
  };
  const renamed = await gm.ok("PATCH", "/characters/Ann", { character: { name: "Mira" } });
  expect([await found("Ann"), await found("Mira")]).toEqual(["unknown-character", "ambiguous-character"]);
  const retired = await gm.post(`/characters/${mira}/life`, { life: "retired" });
  expect(await found("Mira")).toBe(twin);
  for (const entry of [retired.id, renamed.entry, 2]) await gm.post("/undo", { entry });
  expect([await found("Ann"), await found("Mira")]).toEqual(["unknown-character", mira]);
});
