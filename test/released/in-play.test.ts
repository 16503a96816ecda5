// Campaigns that released builds stored in the middle of play: halted, split, lost, in downtime and with requests waiting.
// Each fixture holds the database, the export, what the released API said of them, and what it did on each next step.

import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { actingAs, importCampaign, probe, wholeLog } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const FOLDER = "test/fixtures/campaign/in-play";
const DAY = 86_400_000;

const worker = useWorker();

/** Moves every time in milliseconds to today, so that as much has accrued as on the day of freezing. */
function asOfToday(stored, frozenAt) {
  const shift = (Math.floor(Date.now() / DAY) - Math.floor(frozenAt / DAY)) * DAY;
  return stored.replace(/(?<=[:,[])\d{13}(?=[,}\]])/g, (time) => Number(time) + shift);
}

async function openDatabase({ database, frozenAt, keys }) {
  const id = await probe(worker, "id");
  await probe(worker, "sql", id, asOfToday(database, frozenAt));
  await probe(worker, "restart", id);
  return Object.fromEntries(Object.entries(keys).map(([name, key]) => [name, actingAs(worker, id, key)]));
}

async function openExport(frozen) {
  const campaign = await importCampaign(worker, asOfToday(frozen.export, frozen.frozenAt));
  const members = { GM: campaign.gm };
  for (const { id, name } of frozen.members.filter(({ role }) => role === "player")) {
    members[name] = actingAs(worker, campaign.id, (await members.GM.post(`/members/${id}/key`)).key);
  }
  return members;
}

/** The GM's view, with the characters by name. */
async function viewOf(gm) {
  const view = await gm.get();
  return { ...view, characters: Object.fromEntries(view.characters.map((one) => [one.character.name, one])) };
}

describe.each(readdirSync(FOLDER))("%s", (file) => {
  const frozen = JSON.parse(gunzipSync(readFileSync(`${FOLDER}/${file}`)));
  const { holdings } = frozen;

  describe.each([
    ["database", openDatabase],
    ["export", openExport],
  ])("opened from its %s", (_, open) => {
    it("has the same sheets, days, places, allowances, stashes, projects, settings and log", async () => {
      const { GM } = await open(frozen);
      const { day, date, members } = frozen;
      const places = Object.values(holdings.characters).map(({ place }) => place);
      // The first release did not list a town that had no level.
      const towns =
        frozen.towns.length > 0
          ? frozen.towns
          : [...new Set(places.flatMap(({ town }) => town ?? []))].map((name) => ({ name }));
      // What had accrued used to be out of reach once the accrual was turned off. It is banked now.
      for (const { allowance } of Object.values(holdings.characters)) allowance.open ||= allowance.left > 0;
      // Players now always see the hex in which they stand.
      const revealed = expect.toSatisfy(
        (hexes) =>
          hexes.toSorted().join() ===
          [
            ...new Set([
              ...frozen.settings.revealed,
              ...(frozen.settings.map ? places.flatMap(({ hex }) => hex ?? []) : []),
            ]),
          ]
            .sort()
            .join(),
      );
      expect(await viewOf(GM)).toMatchObject({ ...holdings, day, towns, members, ...(date && { date }) });
      expect(await GM.get("/settings")).toMatchObject({
        ...frozen.settings,
        towns,
        ...(frozen.settings.revealed && { revealed }),
      });
      expect((await wholeLog(GM)).slice(0, frozen.log.length).reverse()).toMatchObject(frozen.log);
    });

    it.each(frozen.steps.map((step) => [step.title, step]))("%s", async (_, { requests, status, changed }) => {
      const members = await open(frozen);
      let answer: unknown;
      for (const [by, path, body] of requests) answer = await members[by].post(path, body);
      expect(answer).toMatchObject({ status });

      const view = await viewOf(members.GM);
      expect(view).toMatchObject(changed);
      for (const [name, { character, place }] of Object.entries(holdings.characters)) {
        if (!(name in changed.characters)) expect(view.characters[name]).toMatchObject({ character, place });
      }
    });
  });
});
