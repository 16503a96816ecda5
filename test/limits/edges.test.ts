import { afterAll, describe, expect, test } from "vitest";
import { LIMITS } from "../../src/engine/limits.ts";
import { startServe } from "../support/serve.ts";
import { CASES } from "./cases.ts";
import { COSTLY_RULES } from "./costly-rules.ts";
import { probe } from "./probe.ts";
import { STRAINS } from "./strains.ts";

// Bare workerd hangs up on a client that is still sending, which may then miss the refusal.
const server = await startServe({ env: { RATE_LIMIT: "off" } });
afterAll(server.stop);

describe.each(CASES)("$name", ({ most, far, request, says }) => {
  test("is accepted at its limit", async () => {
    const { status, text } = await probe(server.origin, request(most));
    expect(status, text.slice(0, 300)).toBe(200);
  });

  test("is refused just past it, and the limit is named", async () => {
    const { status, problem } = await probe(server.origin, request(most + 1));
    expect([400, 413]).toContain(status);
    expect(problem.detail).toContain(`at most ${says}`);
  });

  test("is refused at 100 times, naming that limit or a wider one", async () => {
    const { status, problem } = await probe(server.origin, request(far));
    expect([400, 413]).toContain(status);
    expect(problem.detail).toMatch(/at most \d/);
    expect(problem.detail.length).toBeLessThan(LIMITS.text);
  });
});

test.each(Object.entries({ ...STRAINS, ...COSTLY_RULES }))("%s gets its answer", async (_, [status, request]) => {
  expect((await probe(server.origin, request())).status).toBe(status);
});
