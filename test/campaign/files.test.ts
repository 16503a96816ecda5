import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { firstPart, nextPart } from "../../src/campaign/backup/file.ts";
import {
  actingAs,
  everything,
  importCampaign,
  newCampaign,
  openCampaign,
  probe,
  verdict,
} from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const fixture = (name) => readFileSync(`test/fixtures/campaign/version-1/${name}`, "utf8");
const upload = (file) => worker.post("/v1/campaigns/import", file);

async function lived() {
  const campaign = await newCampaign(worker, "townroad");
  const { gm, join } = campaign;
  const sam = await join("Sam", { name: "Mïra", coins: { gp: 400 }, notes: "One line.\nAnother." });
  await gm.set({ houseRules: { prices: [{ name: "Bell", cost: 90 }] }, accrual: { every: "week", cap: 9 } });
  await gm.post("/downtime", { days: 4, place: { town: "Fallow", townLevel: 3 } });
  await sam.act("craft", sam.hero, { item: "Bell" });
  await sam.act("investigate", sam.hero, { topic: "bells" });
  await gm.post("/undo", { entry: (await sam.post("/gifts", { to: "purse", coins: 5 })).id });
  const last = await sam.act("gamble", sam.hero, { wager: 2 });
  const pending = await sam.act("work", sam.hero, {}, { ask: true });
  return { ...campaign, sam, last, pending };
}

describe("an export", () => {
  it("imports to the same state, half-done project and all, however it was saved", async () => {
    const { gm } = await lived();
    const { text, body } = await gm.call("GET", "/export");
    const original = await everything(gm);
    expect(original.view.characters[0].character.projects).toMatchObject([{ progress: 20, goal: 90 }]);
    for (const file of [
      text,
      `\ufeff${text}`,
      text.replace(/(\.\d{3})Z"/g, '$1+00:00"'),
      JSON.stringify(body, null, 4).replaceAll("\n", "\r\n"),
    ]) {
      const copy = await importCampaign(worker, file);
      expect(await everything(copy.gm)).toEqual(original);
      expect(await copy.gm.get("/export")).toEqual(body);
    }
  });

  it("gives a campaign that plays on under new keys, keeps its secrets, and says where its entries came from", async () => {
    const { gm, sam, last, pending } = await lived();
    const copy = await importCampaign(worker, await gm.get("/export"));
    for (const { key } of [gm, sam])
      expect(await verdict(actingAs(worker, copy.id, key).call("GET", ""))).toBe("401 wrong-key");
    const again = actingAs(worker, copy.id, (await copy.gm.post("/members/Sam/key")).key);
    expect(JSON.stringify(await again.log())).not.toContain("misleading");
    const undone = await copy.gm.post("/undo", { entry: last.id });
    expect((await again.sheet(sam.hero)).coins.gp).toBe(355);
    expect((await copy.gm.post("/approve", { entry: pending.id })).character.coins.gp).toBe(364);
    expect((await worker.get(undone.link)).text).toContain("imported from a file");
  });

  it("of a large campaign is that of one moment, and imports in parts that may be sent twice", async () => {
    const { id, gm, add } = await newCampaign(worker);
    await add(gm, { name: "Mira" });
    await gm.act("award", "Mira", { xp: 1 }, { note: "n".repeat(1_000) });
    await gm.post("/undo", { entry: 2 });
    // Far more than the sockets between can hold, so that the last entries are read after the undo below.
    await probe(
      worker,
      "sql",
      id,
      `WITH RECURSIVE n(i) AS (SELECT 4 UNION ALL SELECT i + 1 FROM n WHERE i < 600)
      INSERT INTO entries SELECT i, status, member, code, json_set(body, '$.id', i, '$.note', hex(zeroblob(25000))), difference, i FROM n, entries WHERE id = 2`,
    );
    await probe(worker, "restart", id);
    const last = await gm.act("award", "Mira", { xp: 5 });
    const response = await worker.fetch(`/v1/campaigns/${id}/export`, {
      headers: { authorization: `Bearer ${gm.key}`, "accept-encoding": "identity" },
    });
    await gm.post("/undo", { entry: last.id });
    const file = await response.json();
    expect([file.entries.length, file.entries.at(-1).entry.status]).toEqual([601, "done"]);

    const copy = await importCampaign(worker, firstPart(file));
    expect(await verdict(copy.gm.call("GET", ""))).toBe("409 importing");
    const first = nextPart(file);
    let progress = await copy.gm.post("/import", first);
    expect(await copy.gm.post("/import", first)).toEqual(progress);
    expect(await verdict(copy.gm.call("POST", "/import", { entries: file.entries.slice(-1), more: true }))).toBe(
      "400 bad-export",
    );
    await probe(worker, "restart", copy.id);
    while (!progress.done) progress = await copy.gm.post("/import", nextPart(file, progress));
    expect([(await copy.gm.sheet("Mira")).xp, (await copy.gm.get()).head]).toEqual([5, 601]);
  });
});

describe("an import", () => {
  const frozen = () => JSON.parse(fixture("export.json"));
  const sheetIn = (file) => file.state.find(({ key }) => key.startsWith("character:")).value.sheet;

  it.each([
    ["lacks its last entry", (file) => file.entries.pop(), "400 bad-export"],
    ["lacks an entry in the middle", (file) => file.entries.splice(2, 1), "400 bad-export"],
    ["holds too many values", (file) => Object.assign(file, { entries: [Array(600_000).fill(0)] }), "413 past-limit"],
    ["has no GM", (file) => file.members.shift(), "400 bad-export"],
    ["has negative coins", (file) => Object.assign(sheetIn(file).coins, { gp: -1 }), "400 invalid-value"],
    ["is of a later version", (file) => Object.assign(file, { version: 4 }), "400 newer-version"],
    [
      "nests without end",
      (file) =>
        Object.assign(file.entries[0].entry, { details: { a: JSON.parse(`${"[".repeat(99)}${"]".repeat(99)}`) } }),
      "413 past-limit",
    ],
  ])("is refused if the file %s", async (_, damage, expected) => {
    const file = frozen();
    damage(file);
    expect(await verdict(upload(file))).toBe(expected);
  });

  it("leaves out a chart that cannot be drawn", async () => {
    const file = frozen();
    file.entries[0].entry.details = { days: 2, chart: { trail: { camps: [{ day: "<b>", hex: "0101" }] } } };
    expect((await (await importCampaign(worker, file)).gm.get("/log/1")).details).toEqual({ days: 2 });
  });

  it("of a file with any one value swapped is refused, or gives a campaign that never fails", async () => {
    const places = (value, path = []) => [
      path,
      ...(value && typeof value === "object"
        ? Object.keys(value).flatMap((key) => places(value[key], [...path, key]))
        : []),
    ];
    const swaps = fc.tuple(
      fc.constantFrom(...places(frozen()).slice(1)),
      fc.constantFrom(null, undefined, 0, -1, 1e300, "", "constructor", [], {}, [[]], true),
    );
    for (const [path, value] of fc.sample(swaps, { seed: 4, numRuns: 40 })) {
      const file = frozen();
      path.slice(0, -1).reduce((held, key) => held[key], file)[path.at(-1)] = value;
      const answers = [await upload(file)];
      if (answers[0].status === 200) {
        const { gm } = openCampaign(worker, answers[0].body);
        for (const tail of ["", "/log.csv", "/recap.md", "/settings"]) answers.push(await gm.call("GET", tail));
        for (const { id, link, status, undoable } of await gm.log()) {
          if (path[0] === "entries" && Number(path[1]) === id - 1) answers.push(await worker.get(link));
          if (undoable || status === "pending")
            answers.push(await gm.call("POST", undoable ? "/undo" : "/approve", { entry: id }));
        }
      }
      expect(Math.max(...answers.map(({ status }) => status)), `${path} = ${JSON.stringify(value)}`).toBeLessThan(500);
    }
  });
});

// These files never change: every release must open them.
describe("a campaign stored by version 1", () => {
  async function expectAsFrozen(gm) {
    expect(await everything(gm)).toMatchObject(JSON.parse(fixture("expected.json")));
    const [pending] = (await gm.get()).pending;
    const { id, status } = await gm.post("/approve", { entry: pending.id });
    expect(status).toBe("done");
    await gm.post("/undo", { entry: id });
    for (const entry of await gm.log()) if (entry.undoable) await gm.post("/undo", { entry: entry.id });
    expect((await gm.get()).characters).toEqual([]);
  }

  it("opens from its export", async () => {
    await expectAsFrozen((await importCampaign(worker, fixture("export.json"))).gm);
  });

  it("opens from its database, with its keys, and migrates to the schema of a new one", async () => {
    const id = await probe(worker, "id");
    await probe(worker, "sql", id, fixture("database.sql").trim());
    await probe(worker, "restart", id);
    await expectAsFrozen(actingAs(worker, id, fixture("gm-key.txt").trim()));
    const schemaOf = (campaign) =>
      probe(worker, "sql", campaign, "SELECT name, sql FROM sqlite_master WHERE name NOT GLOB '_*' ORDER BY name");
    expect(await schemaOf(id)).toEqual(await schemaOf((await newCampaign(worker)).id));
  });
});

it("refuses an older file's row that is too large to store", async () => {
  const file = JSON.parse(fixture("export.json"));
  file.state.push({ key: "standing", entry: 0, value: { danger: "a".repeat(2_500_000) } });
  expect(await upload(file)).toMatchObject({
    status: 413,
    body: { detail: "That is more than a campaign can store." },
  });
});
