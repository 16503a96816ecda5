import { describe, expect, it } from "vitest";
import { newTable, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

const table = () =>
  newTable(worker, {
    players: { Sam: { name: "Mira", coins: { gp: 40 }, items: ["Rope"] } },
    others: [{ name: "Torvald" }],
  });

describe.each([
  ["the GM's command", "dead", (gm) => gm.post("/characters/Mira/life", { life: "dead" })],
  ["an awarded condition", "dead", (gm) => gm.act("award", "Mira", { conditions: ["Dead"] })],
  ["an edited sheet", "dead", (gm) => gm.ok("PATCH", "/characters/Mira", { character: { conditions: ["dead"] } })],
  ["starving", "dead", (gm) => gm.act("time-passes", "Mira", { days: 20, danger: "safe" })],
  ["retiring", "retired", (gm) => gm.post("/characters/Mira/life", { life: "retired" })],
])("a character who is out of play through %s", (_, life, remove) => {
  it("gets no share or downtime, can't act, and can be brought back", async () => {
    const { gm, sam } = await table();
    await remove(gm);
    await gm.post("/actions", { activity: "award", options: { xp: 3, coins: 10 } });
    await gm.post("/downtime");
    expect(await gm.character("Mira")).toMatchObject({
      life,
      allowance: { open: false, left: 0 },
      character: { xp: 0, coins: { gp: 40 } },
    });
    expect(await gm.sheet("Torvald")).toMatchObject({ xp: 3, coins: { gp: 10 } });
    expect(await verdict(sam.tryAct("learn", "Mira", { skill: "Elvish" }))).toBe(`422 ${life}`);
    expect(await verdict(sam.call("POST", "/actions", { activity: "light" }))).toBe("400 missing-field");
    await gm.post("/characters/Mira/life", { life: "active" });
    expect((await sam.post("/actions", { activity: "light" })).status).toBe("done");
  });
});

it("The GM moves a dead character's gear to the stash in one step.", async () => {
  const { gm } = await table();
  await gm.post("/characters/Mira/life", { life: "dead" });
  await gm.post("/gifts", { from: "Mira", to: "stash", everything: true });
  expect((await gm.get()).stash).toMatchObject({ coins: { gp: 40 }, items: [{ name: "Rope", quantity: 1 }] });
  expect(await gm.sheet("Mira")).toMatchObject({ coins: { gp: 0 }, items: [] });
});
