// No test runner is imported here: the fuzzer uses it too.
import { newCampaign } from "./campaign.ts";

const TALES = {
  shadowdark: [
    ["learn", { skill: "Elvish" }],
    ["carouse", { spend: 30 }],
    ["journey", { from: "0101", to: "0103" }],
  ],
  townroad: [
    ["gamble", { wager: "2 gp" }],
    ["craft", { item: "Longsword", cost: "150 gp" }],
  ],
  "5e": [["profession", { days: 2 }]],
  splat: [["trade", { buy: [{ name: "Rope", cost: "1 gp" }] }]],
};

/** The export of a short campaign that has most kinds of entry, and a request that still waits. */
export async function playedExport(server, ruleset) {
  const { gm, join, add } = await newCampaign(server, ruleset, { name: "Fallow" });
  const player = await join("Bo");
  await gm.set({
    ...(ruleset !== "shadowdark" && { prices: "Lantern 5 gp" }),
    map: { columns: 3, rows: 3 },
    accrual: { every: "week", cap: 2 },
  });
  await add(gm, { name: "Mira", coins: { gp: 500 }, rations: 9, items: ["Smith's tools"] });
  await gm.post("/projects", { project: { name: "Bridge", progress: 7, goal: 40 } });
  await gm.post("/downtime", { days: 3, place: { town: "Fallow", townLevel: 3 } });
  await gm.post("/undo", { entry: (await gm.post("/gifts", { to: "purse", coins: 3 })).id });
  await gm.post("/roll", { notation: "2d6", secret: true });
  await player.post("/characters", { character: { name: "Ann" } });
  for (const [activity, options] of TALES[ruleset]) await gm.act(activity, "Mira", options, { free: true });
  return gm.get("/export");
}
