import { expect, test } from "vitest";
import { CAMPAIGN_LIMITS as MOST } from "../../src/campaign/limits.ts";
import { LIMITS } from "../../src/engine/limits.ts";
import { filledCampaign, idOf, newCampaign, probe } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";
import { letters, times } from "./probe.ts";

const worker = useWorker();
const past = (words) => ({ status: 413, detail: expect.stringContaining(`at most ${words}`) });
const filled = (grow, sheet = {}) => filledCampaign(worker, grow, sheet);

test("the last member joins, and the next is refused", async () => {
  const { join, invitee } = await filled(({ members }) =>
    members.push(...times(MOST.members - 2, (at) => ({ id: idOf("m", at), name: `Player ${at}`, role: "player" }))),
  );
  await join("Last");
  expect((await invitee.call("POST", "/players", { name: "Late" })).body).toMatchObject(past("2,000 members"));
});

test("the last character is added, and the next is refused", async () => {
  const { gm, add } = await filled(({ state }, copy) => state.push(...times(MOST.characters - 2, copy)));
  await add(gm, { name: "Last" });
  const late = await gm.call("POST", "/characters", { character: { name: "Late" } });
  expect(late.body).toMatchObject(past("2,000 characters"));
});

test("the last project is shared, and the next is refused", async () => {
  const project = (at) => ({ name: `wall${at}`, goal: 9 });
  const { gm } = await filled(({ state }) => {
    for (let at = 1; at < MOST.projects; at++) {
      state.push({
        key: `project:wall${at}`,
        entry: 0,
        value: { project: project(at), contributors: [], finished: false },
      });
    }
  });
  await gm.post("/projects", { project: project(0) });
  expect((await gm.call("POST", "/projects", { project: project(-1) })).body).toMatchObject(past("200 shared"));
});

test("a sheet of exactly the largest size is added, and one character more is refused", async () => {
  const { gm, add } = await newCampaign(worker, "townroad");
  const names = times(LIMITS.list, (at) => `${at}`.padEnd(110, "a"));
  const base = await gm.sheet(await add(gm, { name: "Ann", conditions: names, items: names }));
  const room = MOST.sheet - JSON.stringify(base).length;
  await add(gm, { ...base, name: "Bea", notes: letters(room) });
  const over = await gm.call("POST", "/characters", { character: { ...base, name: "Cat", notes: letters(room + 1) } });
  expect(over.body).toMatchObject(past("128 KB"));
});

test("sheets are added until the campaign is full, to within one of them", async () => {
  const sheet = { notes: letters(LIMITS.notes) };
  const { gm } = await filled(({ state }, copy) => {
    state.push(...times(Math.floor(MOST.state / JSON.stringify(copy(100).value).length) - 3, copy));
  }, sheet);
  const answers = [];
  for (const name of "ABCDE") answers.push(await gm.call("POST", "/characters", { character: { name, ...sheet } }));
  expect(answers[0].status).toBe(200);
  expect(answers[4].body).toMatchObject(past("12 MB"));
});

test("a page of the log is cut to the limit, not refused", async () => {
  const { gm } = await filled((file) => {
    const { entry } = file.entries.at(-1);
    file.entries.push(...times(MOST.logPage, (at) => ({ entry: { ...entry, id: entry.id + at + 1 } })));
    file.counts.entries = file.entries.length;
  });
  expect(await gm.log(`?limit=${MOST.logPage * 100}`)).toHaveLength(MOST.logPage);
});

test("a full log refuses a player, and still lets the GM write", async () => {
  const { id, gm, join } = await newCampaign(worker);
  const sam = await join("Sam");
  await probe(worker, "sql", id, `UPDATE entries SET id = ${MOST.entries - 1}`);
  await probe(worker, "restart", id);
  expect((await sam.post("/roll", { notation: "1d6" })).id).toBe(MOST.entries);
  const { body } = await sam.call("POST", "/roll", { notation: "1d6" });
  expect(body).toMatchObject({ status: 413, detail: expect.stringContaining("1,000,000 entries") });
  await gm.ok("DELETE", "/members/Sam");
});

test("an imported entry of exactly the largest size is kept, and one character more is refused", async () => {
  const { gm, join } = await newCampaign(worker);
  await join("Sam");
  const file = await gm.get("/export");
  const [{ entry }] = file.entries;
  const room = MOST.entry - JSON.stringify({ ...entry, note: "" }).length;
  const upload = (length) =>
    worker.post("/v1/campaigns/import", { ...file, entries: [{ entry: { ...entry, note: letters(length) } }] });
  expect((await upload(room)).status).toBe(200);
  expect((await upload(room + 1)).body).toMatchObject({ status: 413, detail: expect.stringContaining("one entry") });
});

test("house rules grow to exactly their largest size, and one character more is refused", async () => {
  const { gm } = await newCampaign(worker);
  const rows = (count) => times(count, (at) => ({ min: at + 1, text: letters(LIMITS.text) }));
  const encounterTables = { normal: rows(200), difficult: rows(200) };
  await gm.set({ houseRules: { encounterTables } });
  const table = (length) => [...rows(113), { min: 114, text: letters(length) }];
  const room = MOST.houseRules - JSON.stringify({ encounterTables, carouseOutcomes: table(0) }).length;
  await gm.set({ houseRules: { carouseOutcomes: table(room) } });
  const over = await gm.call("PATCH", "/settings", { houseRules: { carouseOutcomes: table(room + 1) } });
  expect(over.body).toMatchObject(past("512 KB"));
});

test("the most findings are written, and one more is refused", async () => {
  const { gm, add } = await newCampaign(worker, "townroad");
  const { id: entry } = await gm.act("research", await add(gm, { name: "Mira" }), {}, { free: true });
  const write = (count) => gm.call("POST", "/findings", { entry, findings: times(count, () => "It is old.") });
  expect((await write(MOST.findings)).body.findings).toHaveLength(MOST.findings);
  expect((await write(MOST.findings + 1)).body).toMatchObject(past("10 entries"));
});
