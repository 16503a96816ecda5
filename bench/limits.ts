import { CASES } from "../test/limits/cases.ts";
import { COSTLY_RULES } from "../test/limits/costly-rules.ts";
import { probe } from "../test/limits/probe.ts";
import { STRAINS } from "../test/limits/strains.ts";
import { startServe } from "../test/support/serve.ts";
import { cpuMs, median, report, residentMb } from "./measure.ts";
import { type Rig as WholeRig, workerdUnder } from "./rig.ts";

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

async function strains(rig: Rig, only: string): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const [name, [status, make]] of Object.entries({ ...STRAINS, ...COSTLY_RULES }).filter(([title]) =>
    title.includes(only),
  )) {
    const request = make();
    rows.push([name, String(status), request.body.length / 1024, ...(await cost(rig, request, 15, [status]))]);
  }
  report("The costliest bodies", ["Request", "Status", "KB", "ms of CPU", "ms of wall time"], rows);
}

/** Through `interlude serve`, since bare workerd hangs up on a client that is still sending. CPU and memory are workerd's. */
export async function limits(only = ""): Promise<void> {
  for (const section of [edges, strains]) {
    const { origin, pid, stop } = await startServe({ env: { RATE_LIMIT: "off" } });
    await section({ origin, pid: workerdUnder(pid as number) }, only).finally(stop);
  }
}
