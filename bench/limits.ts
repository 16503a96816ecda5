import { CASES } from "../test/limits/cases.ts";
import { COSTLY_RULES } from "../test/limits/costly-rules.ts";
import { probe } from "../test/limits/probe.ts";
import { STRAINS } from "../test/limits/strains.ts";
import { ACTIVITIES } from "../test/support/generate.ts";
import { startServe } from "../test/support/serve.ts";
import { cpuMs, median, report, residentMb, spentOn } from "./measure.ts";
import { send, type Rig as WholeRig, workerdUnder } from "./rig.ts";
import { Table } from "./table.ts";

type Rig = Pick<WholeRig, "origin" | "pid">;
type Request = Parameters<typeof probe>[1];

/** Medians. The wall time runs from the first byte sent to the last received. */
async function cost(
  rig: Rig,
  request: Request,
  runs: number,
  expected: number[],
): Promise<[cpu: number, wall: number]> {
  const [cpu, wall]: [number[], number[]] = [[], []];
  // The kernel books a thread's time when it goes to sleep.
  const settle = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 2));
  for (let run = 0; run < runs; run++) {
    let [spent, start] = [0, 0];
    const { status, text } = await probe(rig.origin, request, async () => {
      await settle();
      [spent, start] = [cpuMs(rig.pid), performance.now()];
    });
    wall.push(performance.now() - start);
    if (!expected.includes(status)) throw new Error(`${request.path} answered ${status}: ${text.slice(0, 300)}`);
    await settle();
    cpu.push(cpuMs(rig.pid) - spent);
  }
  return [median(cpu), median(wall)];
}

async function edges(rig: Rig, only: string): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const { name, most, far, request } of CASES.filter((edge) => edge.name.includes(only))) {
    const [within] = await cost(rig, request(most), 7, [200]);
    const before = residentMb(rig.pid);
    const past = await cost(rig, request(most + 1), 5, [400, 413]);
    const farPast = await cost(rig, request(far), 3, [400, 413]);
    rows.push([name, within, ...past, ...farPast, residentMb(rig.pid) - before]);
  }
  const columns = ["At it: CPU", "Past it: CPU", "wall", "100 times: CPU", "wall", "MB grown by 8 refusals"];
  report("Limits, in ms", ["Limit", ...columns], rows);
}

async function typical(rig: Rig, work: () => Promise<unknown>, tidyUp?: () => Promise<unknown>): Promise<number> {
  const spent: number[] = [];
  for (let run = 0; run < 15; run++) {
    spent.push(await spentOn(rig, work));
    await tidyUp?.();
  }
  return median(spent);
}

/** The same activity as the GM's action, undone after each run. */
async function inCampaign(rig: Rig, { path, body }: Request): Promise<number | string> {
  const [, ruleset, activity] = /^\/v1\/(?!characters|tables)(\w+)\/([\w-]+)$/.exec(path) ?? [];
  if (!ruleset) return "";
  const { character, party = [character], houseRules, options, repeat } = JSON.parse(body);
  const table = await Table.found(rig, ruleset);
  const together = ACTIVITIES.some((each) => each.name === `${ruleset}/${activity}` && each.activity.who === "party");
  const characters: string[] = [];
  for (const sheet of together ? party : party.slice(0, 1)) {
    characters.push((await table.ask("/characters", { character: sheet })).id as string);
  }
  if (houseRules) await send({ ...table.call("/settings", { houseRules }), method: "PATCH" });
  let entry: { id?: number; undoable?: true } = {};
  return typical(
    rig,
    async () => (entry = await table.ask("/actions", { activity, characters, options, repeat, free: true })),
    async () => entry.undoable && table.ask("/undo", { entry: entry.id }),
  );
}

async function strains(rig: Rig, only: string): Promise<void> {
  const rows: (string | number)[][] = [];
  const chosen = Object.entries({ ...STRAINS, ...COSTLY_RULES }).filter(([title]) => title.includes(only));
  for (const [name, [status, make]] of chosen) {
    const request = make();
    const [cpu] = await cost(rig, request, 15, [status]);
    const { link } = JSON.parse((await probe(rig.origin, request)).text);
    const page = link ? await typical(rig, () => send({ url: link })) : "";
    const action = status === 200 ? await inCampaign(rig, request) : "";
    rows.push([name, String(status), request.body.length / 1024, cpu, page, action]);
  }
  report(
    "The costliest bodies, ms of CPU",
    ["Request", "Status", "KB", "Stateless", "Its page", "In a campaign"],
    rows,
  );
}

/** Through `interlude serve`, since bare workerd hangs up on a client that is still sending. CPU and memory are workerd's. */
export async function limits(only = ""): Promise<void> {
  for (const section of [edges, strains]) {
    const { origin, pid, stop } = await startServe({ env: { RATE_LIMIT: "off" } });
    await section({ origin, pid: workerdUnder(pid as number) }, only).finally(stop);
  }
}
