import { odds, type RulesetId, resolve } from "interlude-rpg";
import { exampleOf } from "../src/chat/command/examples.ts";
import type { Activity, Fields } from "../src/engine/run/activity.ts";
import { SECRETS } from "../test/support/chat.ts";
import { ACTIVITIES } from "../test/support/generate.ts";
import { act, linkChannel, typed } from "./chat.ts";
import { cpu, median, micros, report } from "./measure.ts";
import { type Call, post, type Rig, send, withRig } from "./rig.ts";
import { Table } from "./table.ts";

const RUNS = 8;
const SIZES = { usual: 0, "ten times": 10 };

/** With that many times a well-travelled character's items and contacts added. */
function grown(sheet: Fields, times: number): Fields {
  const more = (field: string, count: number, make: (at: number) => Fields): unknown[] => [
    ...((sheet[field] as unknown[]) ?? []),
    ...Array.from({ length: count * times }, (_, at) => make(at)),
  ];
  return {
    ...sheet,
    items: more("items", 10, (at) => ({ name: `Keepsake no. ${at}`, cost: `${at} sp` })),
    contacts: more("contacts", 5, (at) => ({ name: `Acquaintance ${at}` })),
  };
}

/** Times an action in a campaign, by HTTP and by chat, each from the same fresh sheets. */
async function inCampaign(
  rig: Rig,
  ruleset: string,
  activity: Activity,
  party: Fields[],
  channel: number,
): Promise<Record<string, number>> {
  const table = await Table.found(rig, ruleset);
  const ids: string[] = [];
  for (const character of party) ids.push((await table.ask("/characters", { character })).id as string);
  await linkChannel(rig, table, "discord", channel);
  const afresh = (call: () => Call) => async (): Promise<Call> => {
    // A journey may have halted, and there is no downtime on one.
    await table.ask("/downtime", { place: {} });
    for (const [seat, id] of ids.entries())
      await send({ ...table.call(`/characters/${id}`, { character: party[seat] }), method: "PUT" });
    return call();
  };
  const action = { activity: activity.id, characters: ids, options: activity.example, free: true };
  const others = party.slice(1).map(({ name }) => ` with=${name}`);
  const line = (): Call =>
    typed(rig, "discord", `${exampleOf(activity)} character=${party[0]?.name}${others.join("")} free=yes`, channel);
  await act(await afresh(line)());
  return {
    "Campaign, odds": await cpu(
      rig,
      afresh(() => table.call("/odds", action)),
      RUNS,
    ),
    Campaign: await cpu(
      rig,
      afresh(() => table.call("/actions", action)),
      RUNS,
    ),
    "Discord, in a campaign": await cpu(rig, afresh(line), RUNS),
  };
}

async function timesOf(rig: Rig, at: number, times: number): Promise<Record<string, number>> {
  const { name, ruleset, activity, example } = ACTIVITIES[at] as (typeof ACTIVITIES)[number];
  const party = ((example.party ?? [example.character]) as Fields[]).map((sheet) => grown(sheet, times));
  const request = { party: party as { name: string }[], options: activity.example };
  const call = post(`${rig.origin}/v1/${name}`, request);
  const text = `${ruleset.id} ${exampleOf(activity)}`;
  const inLibrary = (work: typeof odds | typeof resolve): number =>
    micros(() => work(ruleset.id as RulesetId, activity.id, request), 15) / 1000;
  return {
    Library: inLibrary(resolve),
    "Library, odds": inLibrary(odds),
    HTTP: await cpu(rig, call, RUNS),
    "HTTP, odds": await cpu(rig, { ...call, url: `${call.url}/odds` }, RUNS),
    "Link page": await cpu(rig, { url: JSON.parse(await send(call)).link }, RUNS),
    "`/v1/command`": await cpu(rig, post(`${rig.origin}/v1/command`, { text, party }), RUNS),
    "`/v1/command`, odds": await cpu(rig, post(`${rig.origin}/v1/command`, { text: `odds ${text}`, party }), RUNS),
    // A campaign does this one only when the GM opens downtime.
    ...(activity.id !== ruleset.allowance.opening &&
      (await inCampaign(rig, ruleset.id, activity, party, at * 100 + times + 1))),
  };
}

/** Every activity through every interface. With "all", a row for each activity too. */
export function interfaces(detail?: string): Promise<void> {
  return withRig(async (rig) => {
    for (const [size, times] of Object.entries(SIZES)) {
      const all: [name: string, times: Record<string, number>][] = [];
      for (const [at, { name }] of ACTIVITIES.entries()) all.push([name, await timesOf(rig, at, times)]);
      const ways = Object.keys(all[0]?.[1] ?? {});
      const rows = ways.map((way) => {
        const ranked = all
          .flatMap(([name, ms]) => (ms[way] ? [[name, ms[way]] as const] : []))
          .sort((a, b) => b[1] - a[1]);
        return [way, median(ranked.map(([, ms]) => ms)), ranked[0]?.[1] ?? 0, ranked[0]?.[0] ?? ""];
      });
      report(`Every activity, ms of CPU at the ${size} size`, ["Interface", "Median", "Worst", "Which"], rows);
      if (detail === "all")
        report(
          "Each",
          ["Activity", ...ways],
          all.map(([name, ms]) => [name, ...ways.map((way) => ms[way] ?? "")]),
        );
    }
  }, SECRETS);
}
