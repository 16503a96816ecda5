import type { ChildProcess } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { writePidFile } from "./orphan.ts";
import type { Settings } from "./settings.ts";

interface Runtime {
  /** The Worker's own socket on 127.0.0.1, which passes none of Miniflare's development routes. */
  port: number;
  /** Settles when workerd exits, with the signal that ended it. */
  exited: Promise<NodeJS.Signals | null>;
  stop(): Promise<void>;
}

/** Miniflare doesn't expose the process that it starts, so we ask Node's diagnostics channel. */
function nextChild(): Promise<ChildProcess> {
  return new Promise((resolve) => {
    const listener = (message: unknown): void => {
      const child = (message as { process: ChildProcess }).process;
      child.once("spawn", () => {
        unsubscribe("child_process", listener);
        resolve(child);
      });
    };
    subscribe("child_process", listener);
  });
}

/** Runs the built Worker, which lies beside this code in dist/. */
export async function startRuntime({ data, variables }: Settings): Promise<Runtime> {
  const options = JSON.parse(readFileSync(join(import.meta.dirname, "bindings.json"), "utf8"));
  for (const namespace of Object.values<{ className: string; unsafeUniqueKey: string }>(options.durableObjects)) {
    // This names the folder of databases and keys every id. Change it, and all stored campaigns are stranded.
    namespace.unsafeUniqueKey = `interlude-${namespace.className}`;
  }
  const exited = nextChild().then(async (child) => {
    writePidFile(data, child);
    await once(child, "exit");
    return child.signalCode;
  });
  const miniflare = new Miniflare({
    ...options,
    bindings: { ...options.bindings, ...variables },
    modulesRoot: import.meta.dirname,
    modules: [
      { type: "ESModule", path: join(import.meta.dirname, "worker.js") },
      { type: "CompiledWasm", path: join(import.meta.dirname, "resvg.wasm") },
      { type: "Data", path: join(import.meta.dirname, "map-font.bin") },
    ],
    durableObjectsPersist: data,
    cf: false,
    host: "127.0.0.1",
    port: 0,
    // With `proxy`, the request line holds the whole address, so the Worker sees https if the client used it.
    unsafeDirectSockets: [{ host: "127.0.0.1", proxy: true }],
  });
  const { port } = await miniflare.unsafeGetDirectURL();
  return { port: Number(port), exited, stop: () => miniflare.dispose() };
}
