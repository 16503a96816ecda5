import { expect, test } from "vitest";
import { newCampaign, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const packOf = (houseRules, ruleset = "shadowdark") => ({
  format: "interlude-pack",
  version: 1,
  ruleset,
  title: "Fairs",
  houseRules,
});

test("A pack's preview names what it adds and replaces, and adding it keeps the GM's other rules.", async () => {
  const { gm } = await newCampaign(worker);
  await gm.set({ houseRules: { learnLowestDc: 12, activities: [{ title: "Darts" }, { title: "Skittles" }] } });
  const pack = packOf({
    learnLowestDc: 15,
    carouseMostMembers: 4,
    activities: [{ title: "Darts", cost: 1 }, { title: "Eels" }],
  });
  const { adds, replaces } = await gm.post("/packs/preview", { pack });
  expect([adds.length, adds[0], replaces.length, replaces[0]]).toEqual([2, "Eels", 2, "Darts"]);
  expect((await gm.get("/settings")).houseRules.learnLowestDc).toBe(12);

  const { id } = await gm.post("/packs", { pack });
  expect((await gm.get("/settings")).houseRules).toMatchObject({
    learnLowestDc: 15,
    activities: [{ id: "darts", cost: 1 }, { id: "skittles" }, { id: "eels" }],
  });
  await gm.post("/undo", { entry: id });
  expect((await gm.get("/settings")).houseRules.activities).toHaveLength(2);
});

test.each([
  [{ name: "Mira" }, "400 not-a-pack"],
  [packOf({}, "splat"), "400 wrong-ruleset"],
  [packOf({ activities: [{ title: "Darts", cost: "1d6" }] }), "400 bad-activity"],
  ["Fairs", "404 unknown-pack"],
])("The pack %j is refused.", async (pack, refusal) => {
  expect(await verdict(worker.post("/v1/rulesets/shadowdark/packs", { pack }))).toBe(refusal);
});

test("Every activity of the fifth edition pack has odds, and plays in a campaign.", async () => {
  const { gm, add } = await newCampaign(worker, "5e");
  await add(gm, { name: "Oda", level: 3, hp: { current: 20, max: 20 }, coins: { gp: 5_000 } });
  await gm.post("/packs", { pack: "Low company" });
  const { activities } = await gm.get("/activities");
  expect(activities.map(({ title }) => title)).toEqual(["Carouse", "Work", "Prize fighting", "Gamble", "Heist"]);
  for (const { id, example } of activities) {
    await gm.post("/downtime", { days: 30 });
    const { outcomes } = await gm.post("/odds", { activity: id, characters: ["Oda"], options: example });
    expect(Object.keys(outcomes), id).toContain((await gm.act(id, "Oda", example)).outcome);
  }
});

test("A secret activity of the GM's own tells its player nothing.", async () => {
  const { gm, join } = await newCampaign(worker);
  const outcomes = [
    { min: 0, text: "It is a trap." },
    { min: 1, text: "It is a trap, and a good one." },
  ];
  const scout = {
    title: "Scout",
    place: "anywhere",
    spends: 0,
    secret: true,
    rolls: [{ ability: "wis", dc: 12 }],
    outcomes,
  };
  await gm.set({ houseRules: { activities: [scout] } });
  const ann = await join("Ann", { name: "Mira" });
  const entry = await ann.act("scout", "Mira");
  expect(JSON.stringify([entry, await ann.log(), await ann.get("/activities")])).not.toContain("trap");
  expect([entry.outcome, (await gm.log())[0].summary]).toEqual(["secret", expect.stringContaining("trap")]);
});
