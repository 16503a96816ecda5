import { expect, test } from "vitest";
import { copyOf, newCampaign, newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const DABBLE = {
  title: "Dabble",
  secret: true,
  cost: "2 gp",
  rolls: [{ dice: "1d6" }],
  outcomes: [
    { min: 1, max: 3, conditions: ["cursed"], coins: "-5 gp" },
    { min: 4, max: 6, coins: "30 gp" },
  ],
};
const DELVE = { title: "Delve", secret: true, rolls: [{ dice: "1d10" }], stages: [{ goal: 20, reward: { xp: 9 } }] };

async function table() {
  const campaign = await newTable(worker, {
    ruleset: "townroad",
    players: { Sam: { name: "Mira", coins: { gp: 10 } } },
    settings: { houseRules: { activities: [DABBLE, DELVE] } },
    downtime: { days: 9 },
  });
  const roll = (activity, faces, more = {}) => campaign.gm.act(activity, "Mira", {}, { faces, ...more });
  const reveal = ({ id }) => campaign.gm.post("/reveal", { entry: id });
  return { ...campaign, roll, reveal };
}

test("The cost and the time are taken at once, and the outcome when the GM reveals it.", async () => {
  const { sam, roll, reveal } = await table();
  const entry = await roll("dabble", [1]);
  expect(await sam.character("Mira")).toMatchObject({ allowance: { left: 8 } });
  expect(await sam.sheet("Mira")).toMatchObject({ coins: { gp: 8 }, conditions: [] });
  await reveal(entry);
  expect(await sam.sheet("Mira")).toMatchObject({ coins: { gp: 3 }, conditions: ["cursed"] });
});

test("A repeat tells players only what it cost, and secret winnings don't pay for more turns.", async () => {
  const { sam, roll, reveal } = await table();
  const entry = await roll("dabble", [6, 6, 6, 6, 6], { repeat: 9 });
  const seen = await sam.get(`/log/${entry.id}`);
  expect([seen.repeats, seen.summary]).toEqual([5, expect.stringContaining("In all: -10 gp.")]);
  await reveal(entry);
  expect((await sam.sheet("Mira")).coins.gp).toBe(150);
});

test("A loss that is revealed late stops at what is held by then.", async () => {
  const { gm, sam, roll, reveal } = await table();
  const entry = await roll("dabble", [1]);
  await gm.post("/characters/Mira/adjust", { coins: -6 });
  await reveal(entry);
  expect(await sam.sheet("Mira")).toMatchObject({ coins: { gp: 0, sp: 0, cp: 0 }, conditions: ["cursed"] });
});

test("Secret progress builds up unseen, in whatever order it is revealed.", async () => {
  const { sam, roll, reveal } = await table();
  const [first, second, third] = [await roll("delve", [7]), await roll("delve", [5]), await roll("delve", [10])];
  expect([second.details.progress, third.outcome]).toEqual([12, "finished"]);
  expect(await sam.sheet("Mira")).toMatchObject({ projects: [], xp: 0 });
  await reveal(second);
  await reveal(first);
  expect((await sam.sheet("Mira")).projects).toMatchObject([{ progress: 12 }]);
  await reveal(third);
  expect(await sam.sheet("Mira")).toMatchObject({ projects: [], xp: 9 });
});

test("Secret work on a shared project shows when it is revealed.", async () => {
  const { gm, sam, roll, reveal } = await table();
  await gm.post("/projects", { project: { name: "Delve", progress: 1, goal: 20, activity: "delve" } });
  const entry = await roll("delve", [7]);
  expect((await sam.get()).projects).toMatchObject([{ progress: 1 }]);
  await reveal(entry);
  expect((await sam.get()).projects).toMatchObject([{ progress: 8, contributors: [{ name: "Mira", amount: 7 }] }]);
  expect((await sam.sheet("Mira")).projects).toEqual([]);
});

test("Undoing the activity drops its outcome, and undoing the reveal lets it be revealed again.", async () => {
  const { gm, sam, roll, reveal } = await table();
  const undone = await roll("dabble", [6]);
  await gm.post("/undo", { entry: undone.id });
  await reveal(undone);
  expect((await sam.sheet("Mira")).coins.gp).toBe(10);

  const entry = await roll("dabble", [6]);
  await reveal(entry);
  expect(await verdict(gm.call("POST", "/undo", { entry: entry.id }))).toBe("409 later-entry");
  await gm.post("/undo", { entry: entry.id + 1 });
  expect((await sam.sheet("Mira")).coins.gp).toBe(8);
  await reveal(entry);
  expect((await sam.sheet("Mira")).coins.gp).toBe(38);
});

test("An outcome that waits is kept in an export.", async () => {
  const { gm, roll } = await table();
  const entries = [await roll("dabble", [6]), await roll("delve", [7])];
  const copy = await copyOf(worker, gm);
  for (const { id } of entries) await copy.gm.post("/reveal", { entry: id });
  expect(await copy.gm.sheet("Mira")).toMatchObject({ coins: { gp: 38 }, projects: [{ progress: 7 }] });
});

test("A sheet's project can be shared as a hidden one, and a player's namesake is not refused.", async () => {
  const { gm, join } = await newCampaign(worker, "townroad", { approval: "none" });
  const projects = [{ name: "Ritual", progress: 1, goal: 9 }];
  const [sam, kit] = [await join("Sam", { name: "Mira", projects }), await join("Kit", { name: "Tor", projects })];
  await gm.post("/projects", { character: "Mira", name: "Ritual", hidden: true, perDay: 2 });
  expect([(await sam.get()).projects, (await gm.get()).projects]).toMatchObject([[], [{ hidden: true, perDay: 2 }]]);
  expect((await kit.post("/projects", { name: "Ritual" })).status).toBe("done");
  expect((await gm.get()).projects.map(({ name }) => name).sort()).toEqual(["Ritual", "Ritual (hidden)"]);
});

test("Only the GM checks for encounters, or learns how likely they are.", async () => {
  const sam = await (await newCampaign(worker)).join("Sam", { name: "Mira" });
  const options = { hours: 8 };
  const answers = [
    sam.tryAct("encounters", "Mira", options),
    sam.call("POST", "/odds", { activity: "encounters", options }),
    sam.call("POST", "/odds", { activity: "time-passes", options }),
  ];
  expect(await Promise.all(answers.map(verdict))).toEqual(["403 gm-only", "403 gm-only", "403 secret"]);
});
