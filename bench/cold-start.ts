import { rmSync } from "node:fs";
import { buildSync } from "esbuild";
import { Miniflare } from "miniflare";
import { exampleRequest } from "../src/present/catalogue.ts";
import { SECRETS } from "../test/support/chat.ts";
import { ACTIVITIES } from "../test/support/generate.ts";
import { typed } from "./chat.ts";
import { cpuMs, median, report, spentOn } from "./measure.ts";
import { type Call, post, type Rig, send, startRig, workerdUnder } from "./rig.ts";
import { GAMBLE, gambler, Table } from "./table.ts";

const RUNS = 5;
const RUNS_OF_EACH_ACTIVITY = 3;
const CAROUSE = { character: { name: "Mira", coins: { gp: 30 } }, options: { spend: 30 } };

const BARE_WORKER = `import { Hono } from "hono";
export default new Hono().post("*", async (c) => c.json(await c.req.json()));`;

/** Milliseconds of workerd's CPU before its first request, and for that request. */
type Start = [starting: number, firstRequest: number];

async function timeFirst(pid: number, call: Call): Promise<Start> {
  return [cpuMs(pid), await spentOn({ pid }, () => send(call))];
}

async function bareStart(): Promise<Start> {
  const stdin = { contents: BARE_WORKER, resolveDir: "." };
  const contents = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0]?.text;
  const miniflare = new Miniflare({
    cf: false,
    modules: [{ type: "ESModule", path: "worker.js", contents }],
    unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }],
  });
  const { origin } = await miniflare.unsafeGetDirectURL();
  return timeFirst(workerdUnder(process.pid), post(origin, CAROUSE)).finally(() => miniflare.dispose());
}

/** Sets up what the first requests need, in a workerd that is then stopped. Each is given the origin of a new one. */
async function firstCalls(rig: Rig): Promise<Record<string, (fresh: Rig) => Call>> {
  const { link } = JSON.parse(await send(post(`${rig.origin}/v1/shadowdark/carouse`, CAROUSE)));
  const table = await Table.found(rig, "townroad");
  const key = await table.seat(gambler("Wren"));
  await table.openTown();
  return {
    "A roll": ({ origin }) => post(`${origin}/v1/roll`, { notation: "2d20kh1+3" }),
    "A link": ({ origin }) => ({ url: origin + new URL(link).pathname }),
    "A command": ({ origin }) => post(`${origin}/v1/command`, { text: "shadowdark learn skill=Elvish name=Mira" }),
    "A command in Slack": (fresh) => typed(fresh, "slack", "roll 1d20", 1),
    "An action in a campaign": ({ origin }) => post(`${origin}/v1/campaigns/${table.id}/actions`, GAMBLE, key),
    "An import": ({ origin }) => post(`${origin}/v1/characters/import?ruleset=shadowdark`, CAROUSE.character),
  };
}

async function medianStart(start: () => Promise<Start>, times = RUNS): Promise<Start> {
  const runs: Start[] = [];
  while (runs.length < times) runs.push(await start());
  return [median(runs.map(([starting]) => starting)), median(runs.map(([, request]) => request))];
}

/** The first request of each kind to a workerd that has just started, against that of a Hono Worker that echoes JSON. */
export async function coldStart(): Promise<void> {
  const first = await startRig(SECRETS);
  const calls = await firstCalls(first).finally(first.halt);
  const startWith = (callTo: (fresh: Rig) => Call) => async (): Promise<Start> => {
    const rig = await startRig(SECRETS, first.folder);
    return timeFirst(rig.pid, callTo(rig)).finally(rig.halt);
  };
  const bare = await medianStart(bareStart);
  const starts: [string, Start][] = [["A bare Hono Worker", bare]];
  for (const [name, callTo] of Object.entries(calls)) starts.push([name, await medianStart(startWith(callTo))]);

  const activities: [string, Start][] = [];
  for (const { name, ruleset, activity } of ACTIVITIES) {
    const start = startWith(({ origin }) => post(`${origin}/v1/${name}`, exampleRequest(ruleset, activity)));
    activities.push([name, await medianStart(start, RUNS_OF_EACH_ACTIVITY)]);
  }
  activities.sort(([, a], [, b]) => a[1] - b[1]);
  const middle = Math.floor(activities.length / 2);
  for (const [name, start] of activities.slice(middle, middle + 1))
    starts.push([`The median activity, ${name}`, start]);
  for (const [name, start] of activities.slice(-4)) starts.push([`One of the four slowest, ${name}`, start]);

  rmSync(first.folder, { recursive: true });
  report(
    "A cold start, ms of CPU",
    ["First request", "Starting workerd", "The request", "Times the bare one"],
    starts.map(([name, [starting, request]]) => [name, starting, request, request / bare[1]]),
  );
}
