import { expect, test } from "vitest";
import { unseal } from "../../../src/links/envelope.ts";
import { useWorker } from "../../support/worker.ts";

const worker = useWorker();

test("the link to a stronghold's service carries that custom activity alone, and replays it", async () => {
  const brew = { title: "Brew ale", rolls: [{ skill: "Brewing" }], always: { coins: "2d6 gp" } };
  const { body } = await worker.post("/v1/townroad/stronghold", {
    character: { name: "Ann", skills: { Brewing: 3 }, strongholds: [{ name: "The Mill", services: ["Brew ale"] }] },
    options: { service: "Brew ale" },
    houseRules: { activities: [{ title: "A secret of the GM's" }, brew] },
  });
  const { pathname } = new URL(body.link);
  expect(JSON.stringify(unseal(pathname.slice("/r/".length)))).not.toContain("secret");
  const replayed = (await worker.get(pathname, { accept: "application/json" })).body;
  expect(replayed).toMatchObject({ summary: body.summary, rolls: body.rolls, changes: body.changes });
  expect(body.rolls).toHaveLength(2);
});
