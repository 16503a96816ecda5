import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { type Call, type Rig, send } from "./rig.ts";

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] as number;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** Requests a second, by wrk with 16 connections. */
export async function rate(rig: Rig, { url, body = "", headers = {} }: Call, seconds: number): Promise<number> {
  const script = join(rig.folder, "request.lua");
  writeFileSync(script, `wrk.method = "POST"\nwrk.body = [==[${body}]==]\n`);
  const flags = Object.entries(headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const { stdout } = await promisify(execFile)("wrk", [
    "-t1",
    "-c16",
    "--timeout=10s",
    `-d${seconds}s`,
    "-s",
    script,
    ...flags,
    url,
  ]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`${url} failed under load:\n${stdout}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)?.[1]);
}

/** The best of alternating runs for each: a shared machine's noise only ever slows one. */
export async function sideBySide(
  rig: Rig,
  ours: Call,
  peer: Call,
  rounds = 5,
  before?: () => Promise<unknown>,
): Promise<[ours: number, peer: number]> {
  await rate(rig, ours, 1);
  const rates: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    await before?.();
    rates[0].push(await rate(rig, ours, 1));
    rates[1].push(await rate(rig, peer, 1));
  }
  return [Math.max(...rates[0]), Math.max(...rates[1])];
}

export function cpuMs(pid: number): number {
  return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
}

/** Milliseconds that workerd's main thread spends while this is done. */
export async function spentOn({ pid }: Pick<Rig, "pid">, work: () => Promise<unknown>): Promise<number> {
  // The kernel books a thread's time when it goes to sleep.
  const settled = (): Promise<number> => sleep(1).then(() => cpuMs(pid));
  const before = await settled();
  await work();
  return (await settled()) - before;
}

/** Milliseconds that workerd's main thread spends on one call, HTTP included: the mean of a run, after a warm-up. */
export async function cpu(rig: Rig, call: Call | (() => Call | Promise<Call>), runs = 30): Promise<number> {
  let spent = 0;
  for (let run = -Math.ceil(runs / 2); run < runs; run++) {
    const next = typeof call === "function" ? await call() : call;
    const once = await spentOn(rig, () => send(next));
    if (run >= 0) spent += once;
  }
  return spent / runs;
}

export function residentMb(pid: number): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** Microseconds for one call in this process. */
export function micros(work: () => unknown, budgetMs = 60): number {
  const timed = (): number => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < budgetMs; calls++) work();
    return ((performance.now() - start) * 1000) / calls;
  };
  timed();
  return Math.min(timed(), timed(), timed());
}

/** What one call adds to this process's memory: the median of the calls that no collection fell in. */
export function allocatedKb<Args extends unknown[]>(work: (...args: Args) => unknown, ...args: Args): number {
  const held = (): number => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  const gains = Array.from({ length: 200 }, () => {
    const before = held();
    work(...args);
    return held() - before;
  });
  return median(gains.filter((gain) => gain > 0)) / 1024;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Prints a Markdown table, as the docs hold them. */
export function report(
  title: string,
  columns: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const cell = (value: string | number): string =>
    typeof value === "string" ? value : value.toLocaleString("en", { maximumSignificantDigits: value < 10 ? 2 : 3 });
  const lines = [columns, columns.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}
