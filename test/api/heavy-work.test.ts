import { expect, test } from "vitest";
import { useWorker } from "../support/worker.ts";

// The Worker, with a header on every answer that the object gave.
const MARKED = `
import { HeavyWork as Real } from "./worker.js";
export * from "./worker.js";
export { default } from "./worker.js";
export class HeavyWork extends Real {
  async fetch(request) {
    const answer = await super.fetch(request);
    return new Response(answer.body, { status: answer.status, headers: [...answer.headers, ["x-object", "yes"]] });
  }
}`;

const worker = useWorker({ wrapper: MARKED });

const character = { name: "Mira", coins: { gp: 900 }, rations: 9 };
const carouse = { character, options: { spend: 30 } };

test.each([
  ["a plain roll", "Worker", "/v1/roll", { notation: "1d20" }],
  ["one turn of an activity", "Worker", "/v1/shadowdark/carouse", carouse],
  ["a repeat", "object", "/v1/shadowdark/carouse", { ...carouse, Repeat: 3 }],
  ["a turn under house rules", "object", "/v1/shadowdark/carouse", { ...carouse, houseRules: { xpPerLevel: 5 } }],
  ["a large sheet", "object", "/v1/shadowdark/rest", { character: { ...character, notes: "a".repeat(19_000) } }],
  ["a journey", "object", "/v1/shadowdark/journey", { character, options: { hexes: 2 } }],
  ["a day that passes", "Worker", "/v1/shadowdark/time-passes", { character, options: { days: 1 } }],
  ["a week that passes", "object", "/v1/shadowdark/time-passes", { character, options: { days: 7 } }],
  ["a day's encounter checks", "Worker", "/v1/shadowdark/encounters", { character, options: { hours: 24 } }],
  ["a week's encounter checks", "object", "/v1/shadowdark/encounters", { character, options: { hours: 168 } }],
  ["a count of odds", "object", "/v1/shadowdark/carouse/odds", carouse],
  ["a command", "object", "/v1/command", { text: "roll 1d20" }],
  ["an import", "object", "/v1/characters/import?ruleset=shadowdark", character],
])("%s is answered by the %s, to any site", async (_, where, path, body) => {
  const { status, text, headers } = await worker.post(path, body);
  expect(status, text).toBe(200);
  expect(headers.has("x-object") ? "object" : "Worker").toBe(where);
  expect(headers.get("access-control-allow-origin")).toBe("*");
});

test("the object replays a link under the address that was asked for, and passes a refusal on", async () => {
  const { link, summary } = (await worker.post("/v1/shadowdark/carouse", carouse)).body;
  const replayed = await worker.get(link, { accept: "application/json" });
  expect([replayed.headers.get("x-object"), replayed.body]).toMatchObject(["yes", { link, summary }]);
  const refused = await worker.post("/v1/shadowdark/carouse/odds", { ...carouse, options: { spend: 1_800 } });
  expect(refused).toMatchObject({ status: 422, body: { code: "cannot-afford" } });
});
