import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { everything, newCampaign, newTable, probe, verdict, wholeLog } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const times = (count, attempt) => Promise.all(Array.from({ length: count }, (_, at) => attempt(at)));

const table = (sheet = {}) => newTable(worker, { players: { Sam: { name: "Mira", coins: { gp: 40 }, ...sheet } } });

describe("requests that arrive together", () => {
  it("spend exactly what a character's purse affords: 57 of 200", async () => {
    const { gm, join } = await newCampaign(worker, "splat");
    const sam = await join("Sam", { name: "Odile", coins: { gp: 40 } });
    await gm.set({ prices: "Rope, 7 sp" });
    await gm.post("/downtime");
    const verdicts = await times(200, () => verdict(sam.tryAct("trade", sam.hero, { buy: ["Rope"] })));
    expect(verdicts.toSorted()).toEqual([...Array(57).fill("200"), ...Array(143).fill("422 cannot-afford")]);
    const sheet = await sam.sheet("Odile");
    expect([cp(sheet), sheet.items[0].quantity]).toEqual([10, 57]);
    expect((await wholeLog(gm)).filter(({ activity }) => activity === "trade")).toHaveLength(57);
  });

  it("spend exactly what the party purse affords: 33 of 200", async () => {
    const { gm } = await table();
    await gm.post("/gifts", { to: "purse", coins: 100 });
    const verdicts = await times(200, () => verdict(gm.call("POST", "/gifts", { from: "purse", coins: 3 })));
    expect(verdicts.filter((one) => one === "200")).toHaveLength(33);
    expect((await gm.get()).purse).toEqual({ gp: 1, sp: 0, cp: 0 });
  });

  it("make one roll, charge and entry of one idempotency key sent 50 times", async () => {
    const { id, gm, sam } = await table();
    const { id: head } = await gm.post("/downtime");
    const send = () =>
      sam.call("POST", "/actions", { activity: "carouse", options: { spend: 30 } }, { "idempotency-key": "tap" });
    const answers = await times(50, send);
    await probe(worker, "restart", id);
    answers.push(await send());
    expect(new Set(answers.map(({ status, text }) => `${status} ${text}`))).toEqual(
      new Set([`200 ${answers[0].text}`]),
    );
    expect([(await gm.get()).head, await sam.sheet("Mira")]).toEqual([head + 1, answers[0].body.character]);
  });
});

describe("an idempotency key", () => {
  const key = { "idempotency-key": "tap" };

  it("is each caller's own, and is refused with another body or route", async () => {
    const { gm, sam } = await table();
    const mine = await sam.post("/roll", { notation: "1d6" }, key);
    expect((await gm.post("/roll", { notation: "1d6" }, key)).id).toBe(mine.id + 1);
    expect(await verdict(sam.call("POST", "/roll", { notation: "1d8" }, key))).toBe("409 idempotency-key-reused");
    expect(await verdict(sam.call("POST", "/gifts", { notation: "1d6" }, key))).toBe("409 idempotency-key-reused");
  });

  it("is not used up by a refusal", async () => {
    const { gm, sam } = await table();
    expect(await verdict(sam.call("POST", "/gifts", { coins: 41 }, key))).toBe("422 cannot-afford");
    await gm.act("award", "Mira", { coins: 1 });
    expect(await verdict(sam.call("POST", "/gifts", { coins: 41 }, key))).toBe("200");
  });

  it.each([
    [7, 0],
    [8, 1],
  ])("after %i days makes %i more entries", async (days, more) => {
    const { id, gm } = await table();
    const first = await gm.post("/roll", { notation: "1d6" }, key);
    await probe(worker, "sql", id, `UPDATE replies SET day = day - ${days}; DELETE FROM meta WHERE name = 'swept'`);
    await probe(worker, "restart", id);
    expect((await gm.post("/roll", { notation: "1d6" }, key)).id).toBe(first.id + more);
  });
});

describe("undo", () => {
  it("names the later entry that stands in the way, and works once that is undone", async () => {
    const { gm, sam, join } = await table();
    await join("Kit", { name: "Torvald" });
    const award = await gm.act("award", "Mira", { coins: 5 });
    const gift = await sam.post("/gifts", { to: "purse", coins: 45 });
    await gm.act("award", "Torvald", { xp: 1 });
    const refused = await gm.call("POST", "/undo", { entry: award.id });
    expect([refused.status, refused.body.detail]).toEqual([
      409,
      expect.stringContaining(`entry ${gift.id} (Gift: Mira)`),
    ]);
    await gm.post("/undo", { entry: gift.id });
    expect(await gm.post("/undo", { entry: award.id, reason: "Wrong chest." })).toMatchObject({ status: "undone" });
    expect([cp(await sam.sheet("Mira")), (await sam.get()).purse.gp]).toEqual([4000, 0]);
    const [latest] = await sam.log();
    expect(latest).toMatchObject({ kind: "undo", about: award.id, changes: [{ text: "Coins: 45 gp → 40 gp" }] });
    expect(await verdict(gm.call("POST", "/undo", { entry: award.id }))).toBe("409 not-done");
    expect(await verdict(gm.call("POST", "/undo", { entry: latest.id }))).toBe("409 not-undoable");
  });

  it("goes by when an entry took effect, not by when it was asked for", async () => {
    const { gm, sam } = await table();
    await gm.post("/downtime");
    const asked = await sam.act("carouse", "Mira", { spend: 30 }, { ask: true });
    const award = await gm.act("award", "Mira", { coins: 20 });
    await sam.post("/gifts", { coins: 30 });
    await gm.post("/approve", { entry: asked.id, faces: [7] });
    const refused = await gm.call("POST", "/undo", { entry: award.id });
    expect(refused.body.suggestion.options).toEqual({ withLater: [asked.id] });
    expect(await verdict(gm.call("POST", "/undo", { entry: asked.id }))).toBe("200");
  });

  it("walks any history back through each of its states, which memory and disk agree on", async () => {
    const who = fc.constantFrom("Ann", "Brim");
    const holder = fc.constantFrom("Ann", "Brim", "purse");
    const sum = fc.integer({ min: 1, max: 60 });
    const act = (activity, options) =>
      fc
        .record({
          activity: fc.constant(activity),
          characters: fc.tuple(who),
          options: fc.record(options),
          repeat: fc.integer({ min: 1, max: 3 }),
        })
        .map((body) => ["POST", "/actions", body]);
    const step = fc.oneof(
      act("gamble", { wager: sum }),
      act("crime", { crime: fc.constant("theft") }),
      act("craft", { item: fc.constantFrom("Bell", "constructor"), cost: sum }),
      act("award", { xp: sum }),
      fc.record({ from: holder, to: holder, coins: sum }).map((body) => ["POST", "/gifts", body]),
      fc.record({ character: who, name: fc.constant("Bell") }).map((body) => ["POST", "/projects", body]),
      fc
        .record({ days: sum, place: fc.record({ town: who, townLevel: fc.integer({ min: 1, max: 4 }) }) })
        .map((body) => ["POST", "/downtime", body]),
      fc
        .tuple(who, sum)
        .map(([name, bonus]) => ["PATCH", `/characters/${name}`, { character: { skills: { constructor: bonus } } }]),
      sum.map((topLevel) => ["PATCH", "/settings", { houseRules: { topLevel }, day: topLevel }]),
    );
    const property = fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 25 }), async (steps) => {
      const { id, gm, add } = await newCampaign(worker, "townroad");
      for (const name of ["Ann", "Brim"]) await add(gm, { name, coins: { gp: 100 } });
      await gm.post("/downtime", { days: 9, place: { town: "Fallow", townLevel: 3 } });
      const state = async () => ({ ...(await gm.get()), head: 0, settings: await gm.get("/settings") });
      const history = [];
      for (const [method, path, body] of steps) {
        const before = await state();
        const { status } = await gm.call(method, path, body);
        expect(status).toBeLessThan(500);
        const [latest] = await gm.log("?limit=1");
        if (status === 200 && latest.undoable) history.unshift([latest.id, before]);
        else expect(await state()).toEqual(before);
      }
      const remembered = await everything(gm);
      await probe(worker, "restart", id);
      expect(await everything(gm)).toEqual(remembered);
      for (const [entry, before] of history) {
        await gm.post("/undo", { entry });
        expect(await state()).toEqual(before);
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 4, endOnFailure: true });
  });
});

describe("the log", () => {
  it("pages from the newest, and filters by character and by status", async () => {
    const { gm, sam, join } = await table();
    await join("Kit", { name: "Torvald" });
    for (const who of ["Mira", "Torvald", "Mira"]) await gm.act("award", who, { xp: 1 });
    await sam.act("light", "Mira", {}, { ask: true });
    const ids = async (query) => (await sam.log(query)).map(({ id }) => id);
    expect(await sam.get("/log?limit=2&before=6")).toMatchObject({ entries: [{ id: 5 }, { id: 4 }], next: 4 });
    expect(await ids("?before=&limit=")).toEqual([8, 7, 6, 5, 4, 3, 2, 1]);
    expect(await ids("?character=mira")).toEqual([8, 7, 5, 2]);
    expect(await ids("?character=mira&status=done&before=7")).toEqual([5, 2]);
    expect(await ids("?status=pending")).toEqual([8]);
    expect(await verdict(sam.call("GET", "/log?limit=many"))).toBe("400 invalid-value");
  });

  it("gives each entry a short link, which shows that entry to anyone and no other", async () => {
    const { gm } = await table({ name: "<b>x</b>" });
    const { link, id, summary } = await gm.act("light", "<b>x</b>", {}, { faces: [4] });
    expect(link.length - worker.origin.length).toBeLessThan(70);
    expect((await worker.get(link, { accept: "application/json" })).body).toMatchObject({
      id,
      summary,
      rolls: [{ faces: [4] }],
    });
    const page = (await worker.get(link)).text;
    expect(page).toContain("&lt;b&gt;x&lt;/b&gt;");
    expect(page).toContain("rolled at the table");
    expect(page).not.toContain("<b>x</b>");
    for (const broken of [`${link.slice(0, -1)}${id - 1}`, link.slice(0, -5)])
      expect((await worker.get(broken)).status).toBe(404);
    await gm.post("/undo", { entry: id });
    expect((await worker.get(link)).text).toContain("undone");
  });

  it("downloads as CSV with no formula, and as a recap with no markup", async () => {
    const { gm, sam } = await table({ name: "=1+1" });
    await gm.act("award", "=1+1", { xp: 1 }, { note: '@everyone "see"\n# [this](http://x.test) <b>x</b>' });
    await gm.post("/undo", { entry: (await gm.act("award", "=1+1", { xp: 77 })).id });
    const { data } = Papa.parse(await sam.get("/log.csv"), { header: true, skipEmptyLines: true });
    expect(data.map(({ id, status }) => `${id} ${status}`)).toEqual([
      "1 done",
      "2 done",
      "3 done",
      "4 undone",
      "5 done",
    ]);
    expect(data[2]).toMatchObject({ characters: "'=1+1", note: `'@everyone "see"\n# [this](http://x.test) <b>x</b>` });
    expect(data.flatMap(Object.values).filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
    const recap = await sam.get("/recap.md");
    expect(recap).toMatch(/^# The Fallow Marches\n\n## Day 1\n/);
    expect(recap).toContain('\\@everyone "see" \\# \\[this\\](http\\://x.test) \\<b\\>x\\</b\\>');
    expect(recap).not.toContain("77 XP");
  });
});

describe("the rows that a request touches", () => {
  it("are at most six written for an action with dice, an idempotency key and a shared project", async () => {
    const { id, gm, join } = await newCampaign(worker, "splat");
    const sam = await join("Sam", { name: "Odile", items: ["Smith's tools"], proficiencies: ["Smith's tools"] });
    await gm.post("/projects", { project: { name: "Bell", goal: 300 } });
    await gm.post("/downtime");
    await probe(worker, "meter", id);
    await sam.post("/actions", { activity: "craft", options: { item: "Bell" } }, { "idempotency-key": "tap" });
    expect((await probe(worker, "meter", id)).written).toBeLessThanOrEqual(6);
  });

  it("are no more with 20,000 entries than with a few, even straight after waking", async () => {
    const { id, gm, sam } = await table();
    await times(60, () => gm.act("light", sam.hero));
    const measure = async () => {
      // The entries below are written behind the tally's back.
      const counted = "json_set(value, '$.through', (SELECT max(id) FROM entries))";
      await probe(worker, "sql", id, `UPDATE meta SET value = ${counted} WHERE name = 'faces'`);
      await probe(worker, "restart", id);
      await sam.post(
        "/actions",
        { activity: "light", characters: [sam.hero] },
        { "idempotency-key": crypto.randomUUID() },
      );
      for (const query of ["", `?character=${sam.hero}`, "?status=pending"]) await sam.log(query);
      return probe(worker, "meter", id);
    };
    const young = await measure();
    const upTo = (most) => `WITH RECURSIVE n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < ${most})`;
    await probe(
      worker,
      "sql",
      id,
      `${upTo(20_000)} INSERT INTO entries SELECT i, status, member, code, body, difference, i FROM n, entries WHERE id = 9`,
    );
    expect(await measure()).toEqual(young);
  });
});
