import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { COSTLY_RULES } from "../test/limits/costly-rules.ts";
import { times } from "../test/limits/probe.ts";
import { worldographer } from "../test/support/maps.ts";
import { workbook } from "../test/support/workbook.ts";
import { report, residentMb } from "./measure.ts";
import { post, type Rig, send } from "./rig.ts";

/** Cloudflare gives an isolate 128 MB, and a Durable Object's request 30 seconds. */
const MEMORY_MB = 128;
const SECONDS = 30;
const AT_ONCE = 6;

type Server = Pick<Rig, "origin" | "pid">;
type Request = readonly [path: string, body: string | Uint8Array];

function world(inside: string): Request {
  const xml = `\ufeff<map hexOrientation="COLUMNS"><terrainmap>Blank\t0</terrainmap><tiles><tilerow>0</tilerow></tiles>${inside}</map>`;
  return ["/v1/maps/import", gzipSync(Buffer.from(xml, "utf16le").swap16())];
}

const builderFile = (inside: string): Request => ["/v1/characters/import", `<D20Character>${inside}</D20Character>`];
const campaignFile = (rows: string[]): Request => [
  "/v1/campaigns/import",
  `{"format":"interlude-campaign","version":2,"ruleset":"5e","state":[${rows.map((value, at) => `{"key":"k${at}","entry":0,"value":${value}}`)}]}`,
];
const everyHex = (line: (hex: string) => string): string =>
  times(40_000, (at) => line(`${Math.floor(at / 200) + 1}.${(at % 200) + 1}`)).join("\n");

const REQUESTS: Record<string, () => Request> = {
  "Worldographer, 200×200": () => [
    "/v1/maps/import",
    worldographer(
      "COLUMNS",
      times(200, () => times(200, (row) => row % 3)),
    ),
  ],
  "Worldographer, roads between far points": () =>
    world(
      `<shapes>${`<shape tags="road">${'<p x="0" y="0"/><p x="44000" y="59000"/>'.repeat(500)}</shape>`.repeat(20)}</shapes>`,
    ),
  "Worldographer, 1.5 million empty elements": () => world("<a/>".repeat(1_500_000)),
  "Worldographer, 99,000 empty features": () => world(`<features>${"<feature/>".repeat(99_000)}</features>`),
  "Text Mapper, 200×200": () => ["/v1/maps/import", everyHex((hex) => `${hex} green forest "Place ${hex}"`)],
  "Hex key, 200×200": () => [
    "/v1/maps/import",
    `Hex,Terrain,Name,Notes\n${everyHex((hex) => `${hex},Forest,Place ${hex},Old oaks`)}`,
  ],
  "Hex key, then 3 million empty lines": () => ["/v1/maps/import", `Hex,Terrain\n0101,Forest${"\n".repeat(3_000_000)}`],
  "Hex key, 3 million empty cells": () => [
    "/v1/maps/import",
    `Hex,Terrain\n${`${",".repeat(99)}\n`.repeat(30_000)}0101,Forest`,
  ],
  "Character Builder, 500,000 empty elements": () => builderFile("<a/>".repeat(500_000)),
  "Character Builder, 99,000 empty elements": () => builderFile("<a/>".repeat(99_000)),
  "Character, 49,000 empty objects": () => [
    "/v1/characters/import",
    `{"name":"Ann","junk":[${times(49_000, () => "{}")}]}`,
  ],
  "Workbook, 75,000 cells": () => [
    "/v1/tables/sheets",
    workbook({ Roster: times(5_000, (row) => [`Hero ${row}`, ...times(14, (at) => row + at)]) }),
  ],
  "Workbook that inflates to 200 MB": () => ["/v1/tables/sheets", workbook({ Gear: " ".repeat(200_000_000) })],
  "Campaign import, 23 MB of empty objects": () => campaignFile(times(32, () => `[${times(240_000, () => "{}")}]`)),
  "Campaign import, 23 MB of small objects": () =>
    campaignFile(times(46, () => `[${times(27_000, () => '{"name":"Ann Lee"}')}]`)),
  "Campaign import, one text of 23 MB": () => campaignFile([`"${"a".repeat(23_000_000)}"`]),
  ...Object.fromEntries(
    Object.entries(COSTLY_RULES)
      .filter(([name]) => /long accented|50, repeated|Markdown|Foundry file of effects/.test(name))
      .map(([name, [, make]]) => [name, (): Request => [make().path, make().body]]),
  ),
};

interface Trial {
  readonly status: string;
  readonly ms: number;
  /** Of the slowest plain roll that was sent meanwhile. */
  readonly rollMs: number;
}

async function trial({ origin }: Server, [path, body]: Request, copies: number): Promise<Trial> {
  const signal = AbortSignal.timeout(SECONDS * 1000);
  // workerd drops a kept connection if its thread has been busy for five seconds.
  const headers = { connection: "close" };
  const one = async (): Promise<string> => {
    const response = await fetch(origin + path, { method: "POST", body, headers, signal });
    await response.arrayBuffer();
    return `${response.status}`;
  };
  const start = performance.now();
  let [ms, rollMs] = [0, 0];
  // workerd hangs up on a client that is still sending what it has refused.
  const answers = Promise.all(
    times(copies, () => one().catch(() => (signal.aborted ? "too slow" : "cut off"))),
  ).finally(() => {
    ms = performance.now() - start;
  });
  while (ms === 0) {
    const sent = performance.now();
    await send({ ...post(`${origin}/v1/roll`, { notation: "1d20" }), headers });
    rollMs = Math.max(rollMs, performance.now() - sent);
    await sleep(10);
  }
  return { status: [...new Set(await answers)].join(), ms, rollMs };
}

function peakMb(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** Miniflare can't limit the heap, so this starts workerd itself. */
async function withCappedWorkerd(work: (server: Server) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "interlude-stress-"));
  const { compatibilityDate, durableObjects } = JSON.parse(readFileSync("dist/bindings.json", "utf8"));
  const objects = Object.entries<{ className: string }>(durableObjects);
  for (const file of ["worker.js", "resvg.wasm", "map-font.bin"]) copyFileSync(`dist/${file}`, join(folder, file));
  const config = `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  v8Flags = ["--max-old-space-size=${MEMORY_MB}"],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "interlude")],
  services = [
    (name = "internet", network = (allow = [])),
    (name = "disk", disk = (path = "${folder}", writable = true)),
    (name = "interlude", worker = (
      modules = [
        (name = "worker.js", esModule = embed "worker.js"),
        (name = "resvg.wasm", wasm = embed "resvg.wasm"),
        (name = "map-font.bin", data = embed "map-font.bin")],
      compatibilityDate = "${compatibilityDate}",
      compatibilityFlags = ["nodejs_compat"],
      bindings = [(name = "RATE_LIMIT", text = "off"), ${objects.map(([name, { className }]) => `(name = "${name}", durableObjectNamespace = "${className}")`)}],
      durableObjectNamespaces = [${objects.map(([name, { className }]) => `(className = "${className}", uniqueKey = "${name}", enableSql = true)`)}],
      durableObjectStorage = (localDisk = "disk")))]);`;
  writeFileSync(join(folder, "config.capnp"), config);
  const binary = createRequire(import.meta.resolve("miniflare"))("workerd").default;
  const workerd = spawn(binary, ["serve", join(folder, "config.capnp"), "--control-fd=1"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [listening] = await once(workerd.stdout, "data", { signal: AbortSignal.timeout(SECONDS * 1000) });
    await work({ origin: `http://127.0.0.1:${JSON.parse(listening).port}`, pid: workerd.pid as number });
  } finally {
    workerd.kill("SIGKILL");
    rmSync(folder, { recursive: true });
  }
}

/**
 * Sends each of the heaviest requests to a new workerd, alone and then six at once, while plain rolls go on. A request
 * that needs more heap than the cap ends workerd, and the benchmark fails. The peak is of the whole process, so it
 * includes buffers and garbage. workerd has one thread, so here a roll also waits for work in a Durable Object.
 */
export async function stress(only = ""): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const [name, make] of Object.entries(REQUESTS).filter(([title]) => new RegExp(only).test(title))) {
    const request = make();
    const row: (string | number)[] = [name, request[1].length / 1024];
    await withCappedWorkerd(async (server) => {
      await send(post(`${server.origin}/v1/roll`, { notation: "1d20" }));
      const idle = residentMb(server.pid);
      // This resets the peak that the kernel keeps.
      writeFileSync(`/proc/${server.pid}/clear_refs`, "5");
      for (const copies of [1, AT_ONCE]) {
        const { status, ms, rollMs } = await trial(server, request, copies);
        if (/too slow|500/.test(status)) process.exitCode = 1;
        row.push(status, ms, rollMs, peakMb(server.pid) - idle);
      }
    }).catch((error) => {
      row.push(`failed: ${error.cause?.message ?? error.message}`);
      process.exitCode = 1;
    });
    rows.push(row);
  }
  const measures = ["ms", "slowest roll, ms", "peak MB added"];
  const columns = ["Request", "KB", "Alone", ...measures, "Six at once", ...measures];
  report(`The heaviest requests, within ${MEMORY_MB} MB of heap and ${SECONDS} s`, columns, rows);
}
