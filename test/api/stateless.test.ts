import { expect, test } from "vitest";
import { odds, resolve } from "../../src/index.ts";
import { ACTIVITIES } from "../support/generate.ts";
import { useWorker } from "../support/worker.ts";

const worker = useWorker();
const carouse = { character: { name: "Mira", coins: { gp: 120 } }, options: { spend: 100 }, seed: "oak" };

test("the Worker gives the library's result, and a link", async () => {
  const { status, body } = await worker.post("/v1/shadowdark/carouse", carouse);
  const { link, ...result } = body;
  expect(status).toBe(200);
  expect(result).toEqual(resolve("shadowdark", "carouse", carouse));
  expect(link.startsWith(`${worker.origin}/r/`)).toBe(true);
});

test.each(ACTIVITIES)(
  "$name and its odds are the same in workerd as in Node",
  async ({ name, ruleset, activity, example }) => {
    const request = { ...example, seed: "oak" };
    const { link, ...result } = (await worker.post(`/v1/${name}`, request)).body;
    expect(result).toEqual(JSON.parse(JSON.stringify(resolve(ruleset.id, activity.id, request))));
    expect((await worker.get(link)).status).toBe(200);
    expect((await worker.post(`/v1/${name}/odds`, request)).body).toEqual(odds(ruleset.id, activity.id, request));
  },
);

test("a drawn seed is returned, and gives the same result again", async () => {
  const { body } = await worker.post("/v1/shadowdark/carouse", { ...carouse, seed: undefined });
  expect((await worker.post("/v1/shadowdark/carouse", { ...carouse, seed: body.seed })).body).toEqual(body);
});

test.each([
  ["/v1/shadowdark/carouse", "{", 400, "bad-json"],
  ["/v1/shadowdark/carouse", "null", 400, "invalid-value"],
  ["/v1/shadowdark/carouse", {}, 400, "missing-field", "character"],
  [
    "/v1/shadowdark/carouse",
    { ...carouse, character: { name: "Mira", gold: 5 } },
    400,
    "unknown-key",
    "character.gold",
    '"coins"',
  ],
  ["/v1/shadowdark/carouse", { ...carouse, options: { spnd: 30 } }, 400, "unknown-key", "options.spnd", '"spend"'],
  [
    "/v1/shadowdark/carouse",
    { ...carouse, houseRules: { carouseDi: "1d6" } },
    400,
    "unknown-key",
    "houseRules.carouseDi",
    '"carouseDie"',
  ],
  ["/v1/shadowdark/carouse", { ...carouse, party: [carouse.character] }, 400, "character-and-party", "party"],
  ["/v1/shadowdark/carouse", { ...carouse, repeat: 401 }, 413, "past-limit", "repeat"],
  ["/v1/shadowdark/carouse", { ...carouse, options: { spend: 300 } }, 422, "cannot-afford"],
  ["/v1/shadowdark/carouse/odds", { ...carouse, options: { spend: 300 } }, 422, "cannot-afford"],
  ["/v1/shadowdark/carose", carouse, 404, "unknown-activity", "activity", '"carouse"'],
  ["/v1/shadowdark/constructor", carouse, 404, "unknown-activity", "activity"],
  ["/v1/shadow/carouse", carouse, 404, "unknown-ruleset", "ruleset", '"shadowdark"'],
  ["/v1/roll", { notation: "1d0" }, 400, "bad-notation", "notation"],
])("%s with %j is a %i problem, %s", async (path, request, status, code, field, words = "") => {
  const { body, headers, ...response } = await worker.post(path, request);
  expect([response.status, body.status, body.code, body.field]).toEqual([status, status, code, field]);
  expect(body.detail).toContain(words);
  expect(headers.get("content-type")).toBe("application/problem+json");
  expect(headers.get("access-control-allow-origin")).toBe("*");
});

test("an unknown route is a problem too", async () => {
  expect((await worker.get("/v1/shadowdark/carouse")).body).toMatchObject({ status: 404, code: "unknown-route" });
});

test("other sites may call the stateless routes, and not a campaign's", async () => {
  const allowed = async (path) => (await worker.call("OPTIONS", path)).headers.get("access-control-allow-origin");
  expect([await allowed("/v1/splat/rest"), await allowed("/v1/campaigns")]).toEqual(["*", null]);
});

test("a body with a byte-order mark reads as one without", async () => {
  expect((await worker.post("/v1/roll", '\ufeff{"notation":"1d1"}')).body.total).toBe(1);
});

test("refused odds come as a 200 to a caller who prefers that", async () => {
  const dear = { ...carouse, options: { spend: 300 } };
  const { status, body } = await worker.post("/v1/shadowdark/carouse/odds", dear, { prefer: "status=200" });
  expect([status, body.status, body.code]).toEqual([200, 422, "cannot-afford"]);
});
