import { describe, expect, it } from "vitest";
import { newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const MAP = {
  columns: 3,
  rows: 12,
  hexes: { "0101": { label: "Fallow" }, "0105": { label: "Black Keep", notes: "A lich sleeps here" } },
};
const TAME = { danger: "safe", familiar: true };
// Three hours on the move in unsafe land, and a 1 on the encounter die.
const HALT = [{ to: "Black Keep", familiar: true, halt: true }, { faces: [1] }];

async function table() {
  const campaign = await newTable(worker, {
    players: { Sam: { name: "Mira", rations: 30, hp: { current: 4, max: 14 } }, Kit: { name: "Torvald", rations: 30 } },
    settings: { map: MAP, towns: [{ name: "Fallow" }, { name: "Mire" }] },
    place: { town: "Fallow" },
  });
  const where = async () => (await campaign.gm.get()).characters.map(({ whereabouts }) => whereabouts);
  return { ...campaign, where };
}

describe("a journey", () => {
  it("starts where its party stands, also for a second leg, and arrives in a town by its hex", async () => {
    const { gm, where } = await table();
    const out = await gm.act("journey", "everyone", { to: "Black Keep", ...TAME });
    const back = await gm.act("journey", "everyone", { to: "Fallow", ...TAME });
    expect([out.details.path[0], back.details.path[0], await where()]).toEqual([
      "0101",
      "0105",
      ["in Fallow", "in Fallow"],
    ]);
    // Four hexes of 4 hours are two days each way.
    expect([(await gm.sheet("Mira")).rations, (await gm.get()).day]).toEqual([26, 5]);
  });

  it("needs a goal on the campaign's map, and says whom to ask about a town with no hex", async () => {
    const { gm, sam } = await table();
    expect(await verdict(sam.tryAct("journey", "Mira", { hexes: 4 }))).toBe("422 no-goal");
    await gm.post("/place", { place: { town: "Mire" } });
    expect((await gm.tryAct("journey", "Mira", { to: "Black Keep" })).body.detail).toContain(
      "The GM can give it a hex",
    );
  });

  it("leaves a town's standing values behind", async () => {
    const { gm } = await table();
    await gm.post("/place", { place: { town: "Fallow", ...TAME } });
    const { rolls } = await gm.act("journey", "everyone", { to: "Black Keep", halt: false });
    expect(rolls.map(({ label }) => label).join()).toMatch(/Navigation/);
  });

  it("is a request when a player asks, whether or not its goal is on the hidden map", async () => {
    const { gm, sam, where } = await table();
    const asked = [await sam.act("journey", "Mira", { to: "0103" }), await sam.act("journey", "Mira", { to: "0909" })];
    expect(asked.map(({ status, waiting }) => [status, waiting.gm])).toEqual(Array(2).fill(["pending", ["a journey"]]));
    expect(await verdict(gm.call("POST", "/approve", { entry: asked[1].id }))).toBe("422 off-the-map");
    expect(await where()).toEqual(["in Fallow", "in Fallow"]);
  });

  it("goes on for all who are on it, and a newcomer can join it at a halt", async () => {
    const { gm, sam, add, where } = await table();
    expect((await gm.act("journey", "everyone", ...HALT)).outcome).toBe("encounter");
    await add(gm, { name: "Wren", rations: 9 });
    const asked = await sam.act("journey", ["Mira", "Wren"], { to: "0103", halt: false });
    await gm.post("/approve", { entry: asked.id });
    expect(await where()).toEqual(Array(3).fill("at hex 0103"));
  });

  it("can be left at a halt", async () => {
    const { gm } = await table();
    await gm.act("journey", "everyone", ...HALT);
    await gm.act("journey", "Mira", { halt: false }, { leave: ["Torvald"] });
    expect((await gm.get()).characters.map(({ travelling }) => travelling)).toEqual([false, true]);
  });
});

describe("a town", () => {
  it("keeps its people when it is renamed", async () => {
    const { gm, where } = await table();
    await gm.set({ towns: [{ name: "Fallowmere", was: "Fallow" }] });
    expect([await where(), (await gm.character("Mira")).place.hex]).toEqual([Array(2).fill("in Fallowmere"), "0101"]);
  });

  it("heals those who spend downtime there, and downtime moves nobody", async () => {
    const { gm, where } = await table();
    await gm.post("/place", { characters: ["Torvald"], place: { hex: "0203" } });
    await gm.post("/downtime", { days: 7 });
    expect([await where(), (await gm.sheet("Mira")).hp.current]).toEqual([["in Fallow", "at hex 0203"], 14]);
  });
});

describe("players see", () => {
  it("only revealed hexes, the goal on arrival, and never the GM's notes", async () => {
    const { gm, sam } = await table();
    expect((await sam.get("/settings")).map.hexes).toEqual({ "0101": { label: "Fallow" } });
    const { id, details } = await gm.act("journey", "everyone", { to: "Black Keep", ...TAME });
    expect(details.notes).toMatchObject([{ text: "A lich sleeps here" }]);
    expect((await sam.get("/settings")).revealed).toContain("0105");
    await gm.post("/map/reveal", { hexes: ["0301"] });
    const { link } = await sam.post("/map/link");
    const page = (await worker.get(new URL(link).pathname)).text;
    expect([page.includes("Black Keep"), page.includes('data-hex="0301"'), page.includes("0302: unexplored")]).toEqual([
      true,
      true,
      true,
    ]);
    expect(JSON.stringify([page, await sam.get("/settings"), await sam.get(`/log/${id}`)])).not.toContain("lich");
  });
});

it("A map that was edited on an older copy does not overwrite a newer one.", async () => {
  const { gm } = await table();
  const { mapEntry } = await gm.get("/settings");
  await gm.set({ map: { ...MAP, rows: 13 }, mapEntry });
  expect(await verdict(gm.call("PATCH", "/settings", { map: MAP, mapEntry }))).toBe("409 map-changed");
});
