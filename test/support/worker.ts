import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll } from "vitest";
import { clientOf } from "./client.ts";

/** What the Worker draws pictures with. */
export const PICTURE_MODULES = [
  { type: "CompiledWasm", path: "dist/resvg.wasm" },
  { type: "Data", path: "dist/map-font.bin" },
] as const;

/** Starts the built Worker in workerd, on a loopback port. */
export async function startWorker({
  bindings = {},
  modules = [{ type: "ESModule", path: "dist/worker.js" }],
  ...options
} = {}) {
  const base = JSON.parse(readFileSync("dist/bindings.json", "utf8"));
  const miniflare = new Miniflare({
    ...base,
    bindings: { ...base.bindings, ...bindings },
    modules: [...modules, ...PICTURE_MODULES],
    cf: false,
    host: "127.0.0.1",
    // No test may reach the network: one that expects a call passes its own mock.
    outboundService: () => new Response("No outside calls in tests.", { status: 599 }),
    ...options,
  });
  return { ...clientOf((await miniflare.ready).origin), miniflare, stop: () => miniflare.dispose() };
}

/** One Worker for the tests of a file. */
export function useWorker(options) {
  const worker = {};
  beforeAll(async () => void Object.assign(worker, await startWorker(options)));
  afterAll(() => worker.stop());
  return worker;
}
