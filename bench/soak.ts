import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "undici";
import { startServe } from "../test/support/serve.ts";
import { quantile, report, residentMb } from "./measure.ts";
import { workerdUnder } from "./rig.ts";
import { GAMBLE, gambler, Table } from "./table.ts";

const CAMPAIGNS = 200;
const PAUSE_MS = 1_000;

interface Tally {
  acknowledged: number;
  errors: number;
  unheard: number;
  unlogged: number;
  readonly times: number[];
}

async function listen(table: Table, key: string, tally: Tally): Promise<{ heard: Set<number>; close(): void }> {
  const heard = new Set<number>();
  const socket = new WebSocket(`${table.url.replace("http", "ws")}/live`, ["interlude", key]);
  socket.onmessage = ({ data }) => {
    for (const { id } of JSON.parse(data).entries) heard.add(id);
  };
  await new Promise((resolve, reject) => Object.assign(socket, { onopen: resolve, onerror: reject }));
  socket.onclose = () => tally.errors++;
  return { heard, close: () => Object.assign(socket, { onclose: null }).close() };
}

async function loggedIds(table: Table): Promise<Set<number>> {
  const ids = new Set<number>();
  for (let before: number | string | undefined = ""; before !== undefined; ) {
    const page: { entries: { id: number }[]; next?: number } = await table.ask(`/log?limit=500&before=${before}`);
    for (const { id } of page.entries) ids.add(id);
    before = page.next;
  }
  return ids;
}

/** Sets a campaign up, with its GM and a player listening, and gives what plays it until `end`. */
async function seat(origin: string, tally: Tally): Promise<(end: number) => Promise<void>> {
  const table = await Table.found({ origin }, "townroad");
  const key = await table.seat(gambler("Wren"));
  await table.openTown();
  const listeners = [await listen(table, table.gmKey, tally), await listen(table, key, tally)];
  return async (end) => {
    const ids: number[] = [];
    while (Date.now() < end) {
      await sleep(Math.random() * 2 * PAUSE_MS);
      const start = performance.now();
      await table.ask<{ id: number }>("/actions", GAMBLE, key).then(
        ({ id }) => ids.push(id),
        () => tally.errors++,
      );
      tally.times.push(performance.now() - start);
    }
    await sleep(3 * PAUSE_MS);
    const logged = await loggedIds(table);
    tally.acknowledged += ids.length;
    tally.unlogged += ids.filter((id) => !logged.has(id)).length;
    for (const { heard, close } of listeners) {
      tally.unheard += ids.filter((id) => !heard.has(id)).length;
      close();
    }
  };
}

/** Through `interlude serve`, as a self-hoster runs it. */
export async function soak(minutes = "10"): Promise<void> {
  const server = await startServe({ env: { RATE_LIMIT: "off" } });
  try {
    const tally: Tally = { acknowledged: 0, errors: 0, unheard: 0, unlogged: 0, times: [] };
    const games: ((end: number) => Promise<void>)[] = [];
    while (games.length < CAMPAIGNS) games.push(await seat(server.origin, tally));
    const end = Date.now() + Number(minutes) * 60_000;
    const memory: number[][] = [];
    const workerd = workerdUnder(server.pid as number);
    const watch = setInterval(
      () => memory.push([memory.length + 1, residentMb(workerd), residentMb(server.pid as number)]),
      60_000,
    );
    await Promise.all(games.map((play) => play(end))).finally(() => clearInterval(watch));
    const { acknowledged, errors, unlogged, unheard, times } = tally;
    report(
      `${CAMPAIGNS} campaigns with two listeners each, for ${minutes} minutes`,
      ["Actions", "Errors", "Missing from the log", "Missed by a listener", "Median ms", "p99 ms"],
      [[`${acknowledged}`, errors, unlogged, unheard, quantile(times, 0.5), quantile(times, 0.99)]],
    );
    report("Resident memory", ["Minute", "workerd, MB", "Node, MB"], memory);
  } finally {
    await server.stop();
  }
}
