import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bareWorker, type ColdStart, coldStart } from "./cold-start.ts";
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
  const ours: ColdStart[] = [];
  const bare: ColdStart[] = [];
  const [worker, echo] = [readFileSync("dist/worker.js", "utf8"), bareWorker()];
  for (let run = 0; run < 9; run++) {
    ours.push(await coldStart(worker));
    bare.push(await coldStart(echo));
  }
  const [total, bareTotal] = [median(ours.map((run) => run.total)), median(bare.map((run) => run.total))];
  report(
    "Starting",
    ["What", "ms"],
    [
      ["Node alone", await node("-e", "0")],
      ["`interlude roll 1d20`", await node("dist/cli.js", "roll", "1d20")],
      ["`interlude shadowdark learn Elvish`", await node("dist/cli.js", "shadowdark", "learn", "Elvish")],
      ["Importing the library", await node("--input-type=module", "-e", 'await import("./dist/index.js")')],
      ["`interlude serve`, up and down again", await timed(3, serveOnce)],
      ["Cold start: workerd's CPU from its start to the first answered carouse", total],
      ["The same for a bare Hono Worker", bareTotal],
      ["Cold start, as a multiple of the bare Worker's (at most 4)", total / bareTotal],
      ["CPU of the first request alone", median(ours.map((run) => run.firstRequest))],
    ],
  );
}
