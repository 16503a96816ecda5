import { describe, expect, test } from "vitest";
import { useWorker } from "../support/worker.ts";

const FALLOW = { name: "Fallow", ruleset: "splat" };
const LIMIT = 5;
const worker = useWorker({ bindings: { CREATE_SECRET: "open sesame" } });
const RIGHT = { authorization: "Bearer open sesame" };

const create = (address, headers = RIGHT) =>
  worker.post("/v1/campaigns", FALLOW, { "cf-connecting-ip": address, ...headers });

/** It tries twice the limit and once more, because the minute may turn on the way. */
async function statusesOf(attempt) {
  const statuses = [];
  for (let count = 1; count <= 2 * LIMIT + 1; count++) statuses.push((await attempt(count)).status);
  return statuses;
}

describe("the rate of new campaigns", () => {
  test("All addresses of an IPv6 /64 share one limit, however they are written.", async () => {
    const statuses = await statusesOf((count) =>
      create(count % 2 ? `2001:db8:0:1::${count}` : `2001:DB8::1:${count}:0:0:1`),
    );
    expect(statuses.slice(0, LIMIT)).toEqual(Array(LIMIT).fill(200));
    expect(statuses).toContain(429);
  });

  test.each(["2001:db8:1:N::1", "192.0.2.N", "::ffff:198.51.100.N"])("Each %s has its own limit.", async (pattern) => {
    expect(new Set(await statusesOf((count) => create(pattern.replace("N", count))))).toEqual(new Set([200]));
  });
});

describe("a server with CREATE_SECRET", () => {
  test("Creating and importing take the secret, and playing does not.", async () => {
    const { id, gmKey } = (await create("203.0.113.1")).body;
    const file = await worker.get(`/v1/campaigns/${id}/export`, { authorization: `Bearer ${gmKey}` });
    for (const [path, body] of [
      ["/v1/campaigns", FALLOW],
      ["/v1/campaigns/import", file.body],
    ]) {
      const send = (headers) => worker.post(path, body, { "cf-connecting-ip": "203.0.113.1", ...headers });
      expect(await send({})).toMatchObject({ status: 401, body: { code: "secret-needed" } });
      expect(await send({ authorization: `Bearer ${gmKey}` })).toMatchObject({
        status: 401,
        body: { code: "wrong-secret" },
      });
      expect(await send(RIGHT)).toMatchObject({ status: 200, body: { gmKey: expect.any(String) } });
    }
  });

  test("Wrong secrets count towards the limit.", async () => {
    expect(await statusesOf(() => create("203.0.113.2", { authorization: "Bearer open barley" }))).toContain(429);
  });
});
