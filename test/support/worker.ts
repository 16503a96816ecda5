import { readFileSync } from "node:fs";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll } from "vitest";
import { COMMAND_LIMITS } from "../../src/chat/limits.ts";
import { SECRETS } from "./chat.ts";
import { clientOf } from "./client.ts";

/** What the Worker draws pictures with. */
const PICTURE_MODULES = [
  { type: "CompiledWasm", path: "dist/resvg.wasm" },
  { type: "Data", path: "dist/map-font.bin" },
] as const;

/** No rate limits, and trust in the chat requests that tests sign. */
export const BINDINGS = { RATE_LIMIT: "off", ...SECRETS };

// The Worker, with a campaign that also lets a test run SQL, count the rows that it touches, and drop its memory.
const PROBE = `
import app, { Campaign as Real } from "./worker.js";
export * from "./worker.js";
export class Campaign extends Real {
  cursors = [];
  constructor(ctx, env) {
    super(ctx, env);
    const { sql } = ctx.storage;
    const exec = sql.exec.bind(sql);
    sql.exec = (...query) => this.cursors[this.cursors.push(exec(...query)) - 1];
  }
  sql(query) { return this.ctx.storage.sql.exec(query).toArray(); }
  restart() { this.ctx.abort(); }
  meter() {
    const cursors = this.cursors.splice(0);
    const sum = (key) => cursors.reduce((total, cursor) => total + cursor[key], 0);
    return { written: sum("rowsWritten"), read: sum("rowsRead") };
  }
}
export default {
  async fetch(request, env, ctx) {
    const [, probe, method, id] = new URL(request.url).pathname.split("/");
    if (probe !== "probe") return app.fetch(request, env, ctx);
    if (method === "id") return Response.json(env.CAMPAIGNS.newUniqueId().toString());
    const answer = env.CAMPAIGNS.get(env.CAMPAIGNS.idFromString(id))[method](await request.text());
    return Response.json(await (method === "restart" ? answer.catch(() => true) : answer));
  },
};`;

// A busy machine must not change an answer, so no call times out, and a chat command is late only while `isSlow` is set.
const PATIENCE = `
let isSlow = false;
const [realTimer, realSignal] = [setTimeout, AbortSignal.timeout.bind(AbortSignal)];
const HOUR = 3_600_000;
globalThis.setTimeout = (run, delay, ...rest) =>
  realTimer(run, delay === ${COMMAND_LIMITS.acknowledgeAfter} && !isSlow ? HOUR : delay, ...rest);
AbortSignal.timeout = () => realSignal(HOUR);`;

/** Starts the built Worker in workerd, on a loopback port. `wrapper` is a module that imports it as "./worker.js". */
export async function startWorker({ bindings = BINDINGS, wrapper = PROBE, ...options } = {}) {
  const base = JSON.parse(readFileSync("dist/bindings.json", "utf8"));
  const miniflare = new Miniflare({
    ...base,
    bindings: { ...base.bindings, ...bindings },
    modules: [
      { type: "ESModule", path: "dist/wrapper.js", contents: PATIENCE + wrapper },
      { type: "ESModule", path: "dist/worker.js" },
      ...PICTURE_MODULES,
    ],
    cf: false,
    host: "127.0.0.1",
    // Miniflare's own port would pass every request through a second Worker.
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
    // No test may reach the network: one that expects a call passes its own mock.
    outboundService: () => new Response("No outside calls in tests.", { status: 599 }),
    ...options,
  });
  return { ...clientOf((await miniflare.unsafeGetDirectURL()).origin), stop: () => miniflare.dispose() };
}

const shared = new Map();

/** The Worker with these very options, which all the files in this process share. Miniflare stops it when the process ends. */
export function useSharedWorker(options) {
  const worker = {};
  beforeAll(async () => {
    if (!shared.has(options)) shared.set(options, startWorker(options));
    Object.assign(worker, await shared.get(options));
  });
  return worker;
}

/** A Worker for the tests of a file. With `options` it is their own, and without it is shared. */
export function useWorker(options = undefined) {
  if (!options) return useSharedWorker();
  const worker = {};
  beforeAll(async () => void Object.assign(worker, await startWorker(options)));
  afterAll(() => worker.stop());
  return worker;
}
