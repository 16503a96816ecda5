import { firstPart, nextPart } from "../src/campaign/backup/file.ts";
import { CAMPAIGN_LIMITS } from "../src/campaign/limits.ts";
import { cpu, median, report, spentOn } from "./measure.ts";
import { type Call, post, type Rig, send, withRig } from "./rig.ts";
import { GAMBLE, gambler, Table } from "./table.ts";

interface Crowd {
  readonly title: string;
  readonly ruleset: string;
  readonly people: number;
  /** Of each sheet, with 30 characters of JSON to an item. */
  readonly items: number;
}

const CROWDS: readonly Crowd[] = [
  { title: "Table of 6", ruleset: "townroad", people: 6, items: 30 },
  { title: "500, 2 KB each", ruleset: "townroad", people: 500, items: 30 },
  { title: "2,000, 6 KB each", ruleset: "townroad", people: CAMPAIGN_LIMITS.characters - 1, items: 110 },
  { title: "2,000 bare Splat sheets", ruleset: "splat", people: CAMPAIGN_LIMITS.characters - 1, items: 0 },
];

const idOf = (kind: string, at: number): string => `${kind}_${`${at}`.padStart(10, "0")}`;

/** An export with a player for each character, and a thousand actions. */
async function fileOf(rig: Rig, { ruleset, people, items }: Crowd): Promise<Parameters<typeof firstPart>[0]> {
  const table = await Table.found(rig, ruleset);
  const pack = Array.from({ length: items }, (_, at) => ({ name: `Thing ${at}`, cost: "1 gp" }));
  await table.ask("/characters", { character: { ...gambler("Wren"), items: pack } });
  await table.ask("/actions", { activity: "award", options: { xp: 1, coins: 3 } });
  const file = JSON.parse(await send(table.call("/export")));
  const { value } = file.state.at(-1);
  for (let at = 1; at < people; at++) {
    const [id, owner, name] = [idOf("c", at), idOf("m", at), `Guest ${at}`];
    file.members.push({ id: owner, name, role: "player" });
    file.state.push({
      key: `character:${id}`,
      entry: 0,
      value: { ...value, id, owner, sheet: { ...value.sheet, name } },
    });
  }
  const { entry } = file.entries.at(-1);
  while (file.entries.length < 1_000) file.entries.push({ entry: { ...entry, id: file.entries.length + 1 } });
  return { ...file, counts: { state: file.state.length, entries: file.entries.length } };
}

/** The costliest part, each taken at its median over a few passes. */
async function worstOf(pass: () => Promise<number[]>): Promise<number> {
  const passes: number[][] = [];
  for (let run = 0; run < 5; run++) passes.push(await pass());
  return Math.max(...(passes[0] as number[]).map((_, part) => median(passes.map((spent) => spent[part] ?? 0))));
}

async function measure(rig: Rig, crowd: Crowd): Promise<Record<string, number | string>> {
  const file = await fileOf(rig, crowd);
  let table!: Table;
  const importing = await worstOf(async () => {
    const first = post(`${rig.origin}/v1/campaigns/import`, firstPart(file));
    const spent = [await spentOn(rig, async () => (table = Table.from(rig, await send(first))))];
    for (let arrived = { state: 0, entries: 0, done: false }; !arrived.done; ) {
      const part = table.call("/import", nextPart(file, arrived));
      spent.push(await spentOn(rig, async () => (arrived = JSON.parse(await send(part)))));
    }
    return spent;
  });

  const asleep = (call: Call): Promise<number> => cpu(rig, () => rig.evict(table.id).then(() => call), 10);
  const place = { town: "Fallow", townLevel: 3 };
  const downtime = table.call("/downtime", { days: 30, place, characters: ["everyone"] });
  await send(downtime);
  const action = crowd.ruleset === "townroad" ? GAMBLE : { activity: "award", options: { xp: 1 } };

  return {
    "Act, by name": await asleep(table.call("/actions", { ...action, characters: ["Wren"] })),
    "Edit a sheet": await asleep({ ...table.call("/characters/Wr", { character: { notes: "" } }), method: "PATCH" }),
    "500 entries of the log": await asleep(table.call("/log?limit=500")),
    "Downtime for all": await asleep(downtime),
    "The board": await asleep(table.call("")),
    Export: await asleep(table.call("/export")),
    CSV: await asleep(table.call("/log.csv")),
    Recap: await asleep(table.call("/recap.md")),
    "Import in parts: the slowest part": importing,
    "Import in one request": await cpu(rig, post(`${rig.origin}/v1/campaigns/import`, file), 2),
  };
}

export function crowds(only = ""): Promise<void> {
  return withRig(async (rig) => {
    const chosen = CROWDS.filter(({ title }) => title.includes(only));
    const columns: Record<string, number | string>[] = [];
    for (const crowd of chosen) columns.push(await measure(rig, crowd));
    report(
      "Campaigns that have just woken, ms of CPU",
      ["Request", ...chosen.map(({ title }) => title)],
      Object.keys(columns[0] ?? {}).map((row) => [row, ...columns.map((column) => column[row] ?? "")]),
    );
  });
}
