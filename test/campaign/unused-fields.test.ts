import { expect, test } from "vitest";
import { newCampaign } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();

test("A field that could have no effect is refused, and the refusal names it.", async () => {
  const { gm, join } = await newCampaign(worker);
  const sam = await join("Sam", { name: "Mira" });
  const waiting = await sam.post("/characters/Mira/adjust", { coins: 5 });
  const requests = [
    ["POST", "/actions", { activity: "light", characters: ["Mira"], leave: ["Mira"] }],
    ["POST", "/place", { place: { at: "Fallow", town: "Mire" } }],
    ["POST", "/approve", { entry: waiting.id, faces: [6] }],
    ["POST", "/projects", { character: "Mira", project: { name: "Bridge", goal: 9 } }],
  ];
  const fields = [];
  for (const request of requests) fields.push((await gm.call(...request)).body.field);
  expect(fields).toEqual(["leave", "place.at", "faces", "character"]);
});

test("The reason for leaving an open activity is kept in its entry.", async () => {
  const { gm, join } = await newCampaign(worker);
  const sheet = { coins: { gp: 100 } };
  const [sam, kit] = [await join("Sam", { name: "Mira", ...sheet }), await join("Kit", { name: "Tor", ...sheet })];
  await gm.post("/downtime");
  const { id } = await sam.act("carouse", "Mira", { spend: 30 }, { open: true });
  await kit.post("/actions/join", { entry: id });
  expect((await kit.post("/decline", { entry: id, reason: "Too dear" })).amended).toEqual(["Kit leaves: Too dear"]);
});
