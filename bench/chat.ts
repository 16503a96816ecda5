import { PLATFORMS, SECRETS, TYPED } from "../test/support/chat.ts";
import { quantile, report } from "./measure.ts";
import { type Call, type Rig, send, withRig } from "./rig.ts";
import { Table } from "./table.ts";

const CHANNELS = 50;
/** A table that types this fast is far busier than any real one. */
const PAUSE_MS = 500;
const COMMANDS_EACH = 20;

export function typed({ origin }: Rig, platform: string, text: string, channel: number): Call {
  const { path, headers, body } = TYPED[platform as keyof typeof TYPED](text, { channel });
  return { url: origin + path, headers, body };
}

export async function linkChannel(rig: Rig, table: Table, platform: string, channel: number): Promise<void> {
  const { code } = await table.ask("/chat/code", {});
  await send(typed(rig, platform, `link ${code}`, channel));
  const { pending } = await table.ask("");
  for (const { id, kind } of pending) if (kind === "people") await table.ask("/approve", { entry: id });
}

/** Chat answers a refusal with 200 too, so an action is known by its entry's link. */
export async function act(call: Call): Promise<void> {
  const reply = await send(call);
  if (!reply.includes("/e/")) throw new Error(`The command was refused: ${reply.slice(0, 400)}`);
}

async function latencies(rig: Rig, platform: string): Promise<number[]> {
  const channels = Array.from({ length: CHANNELS }, (_, at) => at + 1);
  for (const channel of channels) {
    await linkChannel(rig, await Table.found(rig, "townroad"), platform, channel);
    for (const text of ["create Wren gp=1000", "open 100 town=Fallow townLevel=3"])
      await send(typed(rig, platform, text, channel));
  }
  const times: number[] = [];
  const play = async (channel: number): Promise<void> => {
    for (let command = 0; command < COMMANDS_EACH; command++) {
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 2 * PAUSE_MS));
      const call = typed(rig, platform, "gamble 2", channel);
      const start = performance.now();
      await act(call);
      times.push(performance.now() - start);
    }
  };
  await Promise.all(channels.map(play));
  return times;
}

export function chat(): Promise<void> {
  return withRig(async (rig) => {
    const rows: (string | number)[][] = [];
    for (const platform of PLATFORMS) {
      const times = await latencies(rig, platform);
      rows.push([platform, quantile(times, 0.5), quantile(times, 0.99)]);
    }
    report(
      `A linked command, with ${CHANNELS} channels each sending two a second`,
      ["Platform", "Median ms", "p99 ms"],
      rows,
    );
  }, SECRETS);
}
