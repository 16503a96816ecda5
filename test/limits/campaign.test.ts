import { expect, test } from "vitest";
import { CAMPAIGN_LIMITS as MOST } from "../../src/campaign/limits.ts";
import { LIMITS } from "../../src/engine/limits.ts";
import { newCampaign, openCampaign, UNLIMITED } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";
import { letters, times } from "./probe.ts";

const worker = useWorker(UNLIMITED);
const past = (words) => ({ status: 413, detail: expect.stringContaining(`at most ${words}`) });
const idOf = (kind, at) => `${kind}_${`${at}`.padStart(10, "0")}`;

/** Imports a campaign that `grow` has filled, which is far quicker than a request for each thing. */
async function filled(grow, sheet = {}) {
  const { gm, add } = await newCampaign(worker, "townroad");
  await add(gm, { name: "Mira", ...sheet });
  const file = await gm.get("/export");
  const { value } = file.state.find(({ key }) => key.startsWith("character:"));
  const copy = (at) => ({
    key: `character:${idOf("c", at)}`,
    entry: 0,
    value: { ...value, id: idOf("c", at), sheet: { ...value.sheet, name: `Walker ${at}` } },
  });
  grow(file, copy);
  const made = await worker.post("/v1/campaigns/import", {
    ...file,
    counts: { ...file.counts, state: file.state.length },
  });
  expect(made.status, made.text).toBe(200);
  return openCampaign(worker, made.body);
}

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
