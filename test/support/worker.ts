import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll } from "vitest";

/** Starts the built Worker in workerd, on a loopback port. */
export async function startWorker({ bindings = {}, ...options } = {}) {
  const base = JSON.parse(readFileSync("dist/bindings.json", "utf8"));
  const miniflare = new Miniflare({
    ...base,
    bindings: { ...base.bindings, ...bindings },
    modules: [{ type: "ESModule", path: "dist/worker.js" }],
    cf: false,
    host: "127.0.0.1",
    // No test may reach the network: one that expects a call passes its own mock.
    outboundService: () => new Response("No outside calls in tests.", { status: 599 }),
    ...options,
  });
  const origin = (await miniflare.ready).origin;
  const request = (path, init) => fetch(path.startsWith("http") ? path : origin + path, init);
  const call = async (method, path, body, headers = {}) => {
    const raw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    const response = await request(path, { method, headers, body: raw ? body : JSON.stringify(body) });
    const text = await response.text();
    const json = response.headers.get("content-type")?.includes("json") && text;
    return { status: response.status, headers: response.headers, text, body: json ? JSON.parse(text) : undefined };
  };
  return {
    miniflare,
    origin,
    fetch: request,
    call,
    get: (path, headers) => call("GET", path, undefined, headers),
    post: (path, body, headers) => call("POST", path, body, headers),
    stop: () => miniflare.dispose(),
  };
}

/** One Worker for the tests of a file. */
export function useWorker(options) {
  const worker = {};
  beforeAll(async () => void Object.assign(worker, await startWorker(options)));
  afterAll(() => worker.stop());
  return worker;
}
