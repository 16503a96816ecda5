import { expect, test } from "vitest";
import { LIMITS } from "../../src/engine/limits.ts";
import { importCampaign, newCampaign, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";
import { times } from "./probe.ts";

const worker = useWorker();
const hexByHex = (side) =>
  Object.fromEntries(
    times(side * side, (at) => [`${1 + (at % side)},${1 + Math.floor(at / side)}`, { land: "forest", danger: "safe" }]),
  );

test("The largest map can be given hex by hex, to a journey and to a campaign.", async () => {
  const map = { columns: 200, rows: 200, hexes: hexByHex(200) };
  const options = { from: "199,198", to: "199,200", familiar: true, map };
  const { body } = await worker.post("/v1/shadowdark/journey", { character: { name: "Mira" }, options });
  expect([body.outcome, body.details.hours]).toEqual(["arrived", 16]);
  const { gm } = await newCampaign(worker);
  await gm.set({ map });
  expect((await gm.get("/settings")).map.grid.land).toEqual(Array(200).fill("f".repeat(200)));
});

test("A campaign takes 900 prices, an award to 40 characters, a long note and half a year of time.", async () => {
  const { gm, add } = await newCampaign(worker);
  await gm.set({ prices: times(900, (at) => `Ware no. ${at}: 1 gp`).join("\n") });
  expect((await gm.get("/settings")).houseRules.prices).toHaveLength(900);
  for (let at = 0; at < 40; at++) await add(gm, { name: `Walker ${at}`, rations: 200 });
  const note = "It was a long night. ".repeat(200).trim();
  const entry = await gm.act("award", "everyone", { xp: 1 }, { note });
  expect([entry.characters.length, entry.note]).toEqual([40, note]);
  expect((await gm.act("time-passes", "Walker 39", { days: 180 })).character.rations).toBe(20);
});

test("A chain of introductions can't grow a character's day past what an export holds.", async () => {
  const { gm, add } = await newCampaign(worker, "townroad");
  await add(gm, { name: "Mira", contacts: [{ name: "Hob", type: "laborer", loyalty: 6, connection: 7 }] });
  await gm.post("/downtime", { days: 1, place: { town: "Fallow", townLevel: 3 } });
  const { contacts } = await gm.sheet("Mira");
  const meet = async (member, at) => {
    const name = `${"→".repeat(100)} ${at}`;
    await member.ok("PATCH", "/characters/Mira", { character: { contacts: [{ ...contacts[0], name }] } });
    return verdict(member.tryAct("call-contact", "Mira", { contact: name }));
  };
  expect(await meet(gm, "first")).toBe("200");

  // Copies of that roll fill the day to one short of its limit.
  const file = await gm.get("/export");
  const { today } = file.state.find(({ key }) => key.startsWith("character:")).value.schedule;
  const [[key, faces]] = Object.entries(today.rolls);
  today.rolls = Object.fromEntries(times(LIMITS.dailyRecord - 1, (at) => [`${key} ${at}`, faces]));
  const { gm: busy } = await importCampaign(worker, file);
  expect([await meet(busy, "last"), await meet(busy, "extra")]).toEqual(["200", "422 day-full"]);
  expect(await verdict(worker.post("/v1/campaigns/import", await busy.get("/export")))).toBe("200");
});
