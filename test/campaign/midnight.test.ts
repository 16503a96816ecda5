import { expect, test } from "vitest";
import { newCampaign, verdict } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

// The Worker and its objects share one isolate, so moving its clock moves theirs. The clock goes on running.
const CLOCKED = `
import app from "./worker.js";
export * from "./worker.js";
const realNow = Date.now;
let offset = 0;
Date.now = () => realNow() + offset;
export default {
  async fetch(request, env, ctx) {
    if (new URL(request.url).pathname !== "/clock") return app.fetch(request, env, ctx);
    offset = Date.parse(await request.text()) - realNow();
    return Response.json(true);
  },
};`;

const worker = useWorker({ wrapper: CLOCKED });

test("A weekly allowance comes as midnight passes, once in the week in which the clocks go forward.", async () => {
  await worker.post("/clock", "2027-03-20T12:00Z");
  const { gm, join } = await newCampaign(worker);
  const ann = await join("Ann", { name: "Mira" });
  await gm.set({ accrual: { every: "week", cap: 5, weekday: "monday" }, timeZone: "Europe/Berlin" });
  const left = async () => (await ann.character("Mira")).allowance.left;

  // Midnight in Berlin is 23:00 UTC before the change, and 22:00 UTC after it.
  await worker.post("/clock", "2027-03-21T22:59Z");
  expect(await verdict(ann.tryAct("learn", "Mira", { skill: "Elvish" }))).toBe("422 no-allowance");
  await worker.post("/clock", "2027-03-21T22:59:59.500Z");
  await expect.poll(left).toBe(1);

  await worker.post("/clock", "2027-03-28T21:59Z");
  expect([await left(), (await gm.get()).accrual.next]).toEqual([1, "2027-03-28T22:00:00.000Z"]);
  await worker.post("/clock", "2027-03-28T22:00Z");
  await ann.act("learn", "Mira", { skill: "Elvish" });
  await worker.post("/clock", "2027-03-28T23:30Z");
  expect(await left()).toBe(1);
});
