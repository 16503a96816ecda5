import { expect, it } from "vitest";
import { newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const table = () =>
  newTable(worker, {
    players: { Sam: { name: "Mira", coins: { gp: 2_000 }, rations: 20 } },
    others: [{ name: "Torvald", rations: 20 }],
  });

it("A 14-day carouse in a 2-day downtime leaves the character 12 days ahead.", async () => {
  const { gm, sam, days } = await table();
  await gm.post("/downtime", { days: 2 });
  await sam.act("carouse", "Mira", { spend: 1_800 });
  expect(await days()).toEqual([3, 15, 3]);
});

it("The campaign's day follows once everyone is past it, and those who act together end on one day.", async () => {
  const { gm, days } = await table();
  await gm.act("time-passes", "Mira", { days: 5, danger: "safe" });
  expect(await days()).toEqual([1, 6, 1]);
  await gm.act("time-passes", "everyone", { days: 2, danger: "safe" });
  expect(await days()).toEqual([8, 8, 8]);
  expect(await verdict(gm.call("PATCH", "/settings", { day: 7 }))).toBe("422 day-runs-backward");
});

it("A request that is approved later happens when it is approved.", async () => {
  const { gm, sam } = await table();
  const asked = await sam.act("light", "Mira", {}, { ask: true });
  await gm.post("/downtime", { days: 5 });
  await gm.post("/approve", { entry: asked.id });
  expect((await gm.log())[0]).toMatchObject({ id: asked.id, day: 6 });
  expect((await gm.get("/recap")).items.at(-1)).toMatchObject({ entry: asked.id, date: "Day 6" });
  // The characters arrived on the first day.
  expect((await gm.get("/recap.md")).match(/^## .*/gm)).toEqual(["## Day 1", "## Day 6"]);
});

it("A player can't pass time or rest to their own profit.", async () => {
  const { sam, days } = await table();
  const asked = [await sam.act("time-passes", "Mira", { days: 1 }), await sam.act("rest", "Mira")];
  await sam.act("forage", "Mira");
  expect([asked.map(({ status }) => status), await days()]).toEqual([
    ["pending", "pending"],
    [1, 1, 1],
  ]);
  expect(await verdict(sam.tryAct("forage", "Mira"))).toBe("422 once-a-day");
});

it("With a calendar, dates show in place of day numbers.", async () => {
  const { gm } = await table();
  const months = [
    { name: "Thaw", days: 30 },
    { name: "Sowing", days: 20 },
  ];
  await gm.set({ calendar: { months, start: { day: 28, month: 1, year: 812 } }, day: 25 });
  expect((await gm.get()).date).toMatch(/^2 Thaw,? 813$/);
});

it("A hidden project advances as days pass, and players never see it.", async () => {
  const { gm, sam } = await table();
  await gm.post("/projects", { project: { name: "The cult's ritual", goal: 10 }, hidden: true, perDay: 2 });
  await gm.post("/downtime", { days: 3 });
  expect((await gm.get()).projects).toMatchObject([{ progress: 6 }]);
  expect(JSON.stringify([await sam.get(), await sam.log(), await sam.get("/recap.md")])).not.toContain("cult");
});
