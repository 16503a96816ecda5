import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { actingAs, everything, importCampaign, probe, wholeLog } from "../support/campaign.ts";
import { cp } from "../support/rules.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const fixture = (ruleset, name) => readFileSync(`test/fixtures/campaign/version-2/${ruleset}/${name}`, "utf8");

async function openDatabase(ruleset, { keys }) {
  const id = await probe(worker, "id");
  await probe(worker, "sql", id, fixture(ruleset, "database.sql").trim());
  await probe(worker, "restart", id);
  return { gm: actingAs(worker, id, keys.gm), kit: actingAs(worker, id, keys.kit) };
}

async function openExport(ruleset, { view }) {
  const { id, gm } = await importCampaign(worker, fixture(ruleset, "export.json"));
  const member = view.members.find(({ name }) => name === "Kit");
  const { key } = await gm.post(`/members/${member.id}/key`);
  return { gm, kit: actingAs(worker, id, key) };
}

/** What a waiting request shows may be worked out afresh. Every other entry stays as it was worded. */
const lastingPartOf = (entry) => {
  const { id, kind, status, by, characters, options } = entry;
  return status === "pending" ? { id, kind, status, by, characters, ...(options && { options }) } : entry;
};

describe.each(["shadowdark", "splat", "townroad"])("a released %s campaign", (ruleset) => {
  const frozen = JSON.parse(fixture(ruleset, "expected.json"));
  const { entries } = frozen;
  const frozenEntry = (id) => frozen.log.find((entry) => entry.id === id);

  describe.each([
    ["database", openDatabase],
    ["export", openExport],
  ])("opened from its %s", (_, openFrom) => {
    const open = () => openFrom(ruleset, frozen);

    it("has its sheets, people, settings, tally and log", async () => {
      const { gm } = await open();
      const { name, day, purse, towns, members, characters } = frozen.view;
      const view = await gm.get();
      expect(view).toMatchObject({ name, ruleset, day, purse, towns, members, characters });
      expect(view.pending.map(({ id }) => id).sort()).toEqual([entries.proposal, entries.edit].sort());
      expect(await gm.get("/settings")).toMatchObject(frozen.settings);
      expect(await gm.get("/tally")).toMatchObject(frozen.tally);
      expect((await wholeLog(gm)).slice(0, frozen.log.length)).toMatchObject(frozen.log.map(lastingPartOf));
    });

    it("applies the waiting edit when the GM approves it", async () => {
      const { gm } = await open();
      await gm.post("/approve", { entry: entries.edit });
      expect((await gm.sheet("Torvald")).items).toMatchObject([{ name: "Lantern", cost: "5 gp" }]);
    });

    it("plays the group's proposal when the other player agrees", async () => {
      const { gm, kit } = await open();
      await kit.post("/approve", { entry: entries.proposal });
      const { activity, characters } = frozenEntry(entries.proposal);
      expect(await gm.get(`/log/${entries.proposal}`)).toMatchObject({ status: "done", activity, characters });
    });

    it("keeps its secret rolls from players until the GM reveals them", async () => {
      const { gm, kit } = await open();
      for (const entry of [entries.secretRoll, entries.secretAction].filter(Boolean)) {
        expect((await kit.get(`/log/${entry}`)).rolls).toEqual([]);
        await gm.post("/reveal", { entry });
        expect((await kit.get(`/log/${entry}`)).rolls).toMatchObject(frozenEntry(entry).rolls);
      }
    });

    it("undoes an old award", async () => {
      const { gm } = await open();
      await gm.post("/undo", { entry: entries.award });
      expect(cp(await gm.sheet("Zoë"))).toBe(5_000);
    });

    if (entries.journey) {
      it("goes on with the halted journey", async () => {
        const { gm } = await open();
        const { outcome, details } = await gm.act("journey", "Pell", { halt: false });
        // The route crosses three normal hexes at four hours each, and a difficult one at eight.
        expect({ outcome, details }).toMatchObject({ outcome: "arrived", details: { at: "0301", hours: 20 } });
        expect(details.encounters[0]).toMatchObject({ day: 1, hour: 3 });
      });
    }

    it("is played on, exported and imported again with nothing lost", async () => {
      const { gm } = await open();
      await gm.act("throw-darts", "Zoë", {}, { free: true, faces: [5] });
      expect(cp(await gm.sheet("Zoë"))).toBe(6_000);
      const before = await everything(gm);
      const copy = await importCampaign(worker, (await gm.call("GET", "/export")).text);
      expect(await everything(copy.gm)).toEqual(before);
    });
  });
});
