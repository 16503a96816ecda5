import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { Miniflare, Response } from "miniflare";

export interface Call {
  readonly url: string;
  /** Default: POST with a body, else GET. */
  readonly method?: string;
  readonly body?: string | Buffer;
  readonly headers?: Record<string, string>;
}

/** Interlude and its bare peers in one workerd, each on a socket of its own, with no proxy in front. */
export interface Rig {
  readonly origin: string;
  readonly peer: string;
  readonly folder: string;
  /** workerd's, whose CPU time and memory are read from /proc. */
  readonly pid: number;
  /** Puts a campaign to sleep. */
  evict(id: string): Promise<void>;
  /** Stops workerd, and keeps its folder for another. */
  halt(): Promise<void>;
  stop(): Promise<void>;
}

/** The Worker, and on the campaign a way to drop its memory, as hibernation does after ten idle seconds. */
const SLEEPY = `
import { Campaign as Real } from "./worker.js";
export { default, Channel, HeavyWork } from "./worker.js";
export class Campaign extends Real {
  sleep() { this.ctx.abort(); }
}`;

export function workerdUnder(parent: number): number {
  const children = readFileSync(`/proc/${parent}/task/${parent}/children`, "utf8").trim().split(" ");
  return Number(children.findLast((pid) => readFileSync(`/proc/${pid}/comm`, "utf8").startsWith("workerd")));
}

export async function startRig(
  bindings: Record<string, string> = {},
  folder = mkdtempSync(join(tmpdir(), "interlude-bench-")),
): Promise<Rig> {
  const base = JSON.parse(readFileSync("dist/bindings.json", "utf8"));
  const peer = buildSync({
    entryPoints: ["bench/peer.ts"],
    bundle: true,
    format: "esm",
    write: false,
    external: ["cloudflare:*"],
  });
  const shared = {
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
    outboundService: () => new Response("No outside calls in benchmarks.", { status: 599 }),
  };
  const miniflare = new Miniflare({
    cf: false,
    durableObjectsPersist: folder,
    workers: [
      {
        ...base,
        ...shared,
        name: "interlude",
        bindings: { RATE_LIMIT: "off", ...bindings },
        modules: [
          { type: "ESModule", path: "dist/bench.js", contents: SLEEPY },
          { type: "ESModule", path: "dist/worker.js" },
          { type: "CompiledWasm", path: "dist/resvg.wasm" },
          { type: "Data", path: "dist/map-font.bin" },
        ],
      },
      {
        ...shared,
        name: "peer",
        compatibilityDate: base.compatibilityDate,
        compatibilityFlags: base.compatibilityFlags,
        durableObjects: { LOG: { className: "OneInsert", useSQLite: true } },
        modules: [{ type: "ESModule", path: "peer.js", contents: peer.outputFiles[0]?.text }],
      },
    ],
  });
  return {
    origin: (await miniflare.unsafeGetDirectURL("interlude")).origin,
    peer: (await miniflare.unsafeGetDirectURL("peer")).origin,
    folder,
    pid: workerdUnder(process.pid),
    async evict(id) {
      const campaigns = await miniflare.getDurableObjectNamespace("CAMPAIGNS", "interlude");
      await campaigns
        .get(campaigns.idFromString(id))
        .sleep()
        .catch(() => {});
    },
    halt: () => miniflare.dispose(),
    stop: () => miniflare.dispose().finally(() => rmSync(folder, { recursive: true })),
  };
}

export async function withRig(work: (rig: Rig) => Promise<void>, bindings?: Record<string, string>): Promise<void> {
  const rig = await startRig(bindings);
  await work(rig).finally(rig.stop);
}

/** A refusal would be timed as a fast answer, so any error stops the benchmark. */
export async function send({
  url,
  body,
  headers,
  method = body === undefined ? "GET" : "POST",
}: Call): Promise<string> {
  const response = await fetch(url, { method, body, headers });
  const text = await response.text();
  if (!response.ok) throw new Error(`${url.slice(0, 100)} answered ${response.status}: ${text.slice(0, 300)}`);
  return text;
}

export function post(url: string, body: unknown, key?: string): Call {
  return { url, body: JSON.stringify(body), headers: key ? { authorization: `Bearer ${key}` } : {} };
}
