import { beforeAll, expect, test } from "vitest";
import { ROUTES } from "../../src/api/campaigns/routes.ts";
import { readJson } from "../../src/engine/input/json.ts";
import { LIMITS } from "../../src/engine/limits.ts";
import { seal } from "../../src/links/envelope.ts";
import { newCampaign } from "../support/campaign.ts";
import { useWorker } from "../support/worker.ts";
import { nested } from "./probe.ts";

const worker = useWorker();
const campaign = {};
beforeAll(async () => {
  Object.assign(campaign, await newCampaign(worker));
  await campaign.add(campaign.gm, { name: "Mira" });
});

const NAMED = { status: 413, detail: expect.stringContaining(`nests at most ${LIMITS.nesting} deep`) };
const objects = (depth) => `${'{"a":'.repeat(depth)}0${"}".repeat(depth)}`;
const DEEP = [LIMITS.nesting + 1, LIMITS.nesting * 100, 80_000].flatMap((depth) => [
  `{"character":${nested(depth - 1)}}`,
  objects(depth),
]);

test.each([
  "/v1/roll",
  "/v1/shadowdark/learn",
  "/v1/splat/trade/odds",
  "/v1/command",
  "/v1/characters/import",
  "/v1/tables/import",
  "/v1/rulesets/townroad/house-rules",
  "/v1/campaigns",
  "/v1/campaigns/import",
])("%s refuses deep JSON, and names the limit", async (path) => {
  for (const body of DEEP) expect((await worker.post(path, body)).body).toMatchObject(NAMED);
});

test.each(ROUTES.filter(({ method, operation }) => method !== "GET" && operation.who !== "host"))(
  "$method $path does too",
  async (route) => {
    const path = route.path.replace("/v1/campaigns/{id}", "").replace(/\{\w+\}/, "Mira");
    const caller = route.name === "join" ? campaign.invitee : campaign.gm;
    for (const body of DEEP) expect((await caller.call(route.method, path, body)).body).toMatchObject(NAMED);
  },
);

test("deep JSON typed in a command is refused", async () => {
  for (const depth of [LIMITS.nesting + 1, 2_000]) {
    const { body } = await worker.post("/v1/command", { text: `shadowdark journey map='${objects(depth)}'` });
    expect(body.detail).toMatch(/nests at most 32 deep|map has no field "a"/);
  }
});

test("a link that holds deep JSON is broken", async () => {
  const token = seal(["oak", "success", 0, "shadowdark", "learn", JSON.parse(nested(LIMITS.nesting * 100)), {}]);
  expect((await worker.get(`/r/${token}`, { accept: "application/json" })).body.code).toBe("broken-link");
});

test("brackets, commas and colons inside text count for nothing, whatever is escaped before them", () => {
  const marks = "[{,:".repeat(LIMITS.values + 1);
  const texts = [marks, `"${marks}`, "\\", marks, `\\"${marks}`];
  expect(readJson(JSON.stringify(texts))).toEqual(texts);
});

test("an object's keys are counted across the objects inside it", () => {
  const json = `{${'"a":{},'.repeat(LIMITS.keys)}"b":0}`;
  expect(readJson(json)).toMatchObject({ detail: "The body has at most 50,000 keys in one object." });
});
