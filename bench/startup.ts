import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, report } from "./measure.ts";

async function timed(runs: number, work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

async function serveOnce(): Promise<void> {
  const data = mkdtempSync(join(tmpdir(), "interlude-bench-"));
  const server = spawn(process.execPath, ["dist/cli.js", "serve", "--port", "0", "--data", data]);
  await once(server.stdout, "data");
  server.kill();
  await once(server, "exit");
  rmSync(data, { recursive: true });
}

export async function startup(): Promise<void> {
  const node = (...words: string[]): Promise<number> => timed(9, () => execFileSync(process.execPath, words));
  report(
    "Starting",
    ["What", "ms"],
    [
      ["Node alone", await node("-e", "0")],
      ["`interlude roll 1d20`", await node("dist/cli.js", "roll", "1d20")],
      ["`interlude shadowdark learn Elvish`", await node("dist/cli.js", "shadowdark", "learn", "Elvish")],
      ["Importing the library", await node("--input-type=module", "-e", 'await import("./dist/index.js")')],
      ["`interlude serve`, up and down again", await timed(3, serveOnce)],
    ],
  );
}
