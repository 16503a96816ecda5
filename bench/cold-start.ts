import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { Miniflare } from "miniflare";
import { cpuMs, spentOn } from "./measure.ts";
import { post, send, workerdUnder } from "./rig.ts";

/** Milliseconds of workerd's CPU. */
export interface ColdStart {
  /** From the start of the process to the first answer. */
  readonly total: number;
  readonly firstRequest: number;
}

const CAROUSE = { character: { name: "Mira", coins: { gp: 30 } }, options: { spend: 30 } };

/** A Hono Worker that only echoes JSON. */
export function bareWorker(): string {
  const contents = `import { Hono } from "hono";
export default new Hono().post("*", async (c) => c.json(await c.req.json()));`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

/** Starts a workerd for this script, and sends it one carouse. */
export async function coldStart(script: string): Promise<ColdStart> {
  const { compatibilityDate, compatibilityFlags } = JSON.parse(readFileSync("dist/bindings.json", "utf8"));
  const miniflare = new Miniflare({
    cf: false,
    compatibilityDate,
    compatibilityFlags,
    modules: [{ type: "ESModule", path: "worker.js", contents: script }],
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
  });
  try {
    const { origin } = await miniflare.unsafeGetDirectURL();
    const pid = workerdUnder(process.pid);
    const firstRequest = await spentOn({ pid }, () => send(post(`${origin}/v1/shadowdark/carouse`, CAROUSE)));
    return { total: cpuMs(pid), firstRequest };
  } finally {
    await miniflare.dispose();
  }
}
