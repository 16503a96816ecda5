import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { firstPart, nextPart } from "../src/campaign/backup/file.ts";
import { cpu, report, spentOn } from "./measure.ts";
import { post, type Rig, send, withRig } from "./rig.ts";
import { Table } from "./table.ts";

function rosterOf(rows: number, gold = 0): { text: string } {
  const row = (at: number): string =>
    `Hero ${at},Player ${at >> 1},Band ${at >> 4},Rogue,3,${at * 10},${gold + at}.5,12,${at % 9}`;
  const lines = Array.from({ length: rows }, (_, at) => row(at + 1));
  return { text: ["Character,Player,Party,Class,Level,XP,Gold,Downtime Days,Renown", ...lines].join("\n") };
}

async function rosterTimes(rig: Rig, rows: number): Promise<number[]> {
  const table = await Table.found(rig, "5e");
  const timed = (path: string, body?: unknown): Promise<number> => spentOn(rig, () => table.ask(path, body));
  return [
    rows,
    await timed("/roster", { ...rosterOf(rows), preview: true }),
    await timed("/roster", rosterOf(rows)),
    await timed("/roster", rosterOf(rows, 1)),
    await spentOn(rig, () => send(table.call("/roster.csv"))),
  ];
}

async function upkeepTimes(rig: Rig, characters: number): Promise<number[]> {
  const table = await Table.found(rig, "5e");
  await table.ask("/roster", rosterOf(characters, 5_000));
  for (let at = 1; at <= characters; at++) {
    await table.ask("/upkeep", { character: `Hero ${at}`, name: "Rent", coins: 1, every: 7 });
  }
  const passTo = (day: number): Promise<number> =>
    spentOn(rig, () => send({ ...table.call("/settings", { day }), method: "PATCH" }));
  const weeks: number[] = [];
  for (let week = 1; week <= 520; week++) weeks.push(await passTo(1 + 7 * week));
  const mean = (some: number[]): number => some.reduce((sum, ms) => sum + ms) / some.length;
  return [characters, mean(weeks.slice(0, 52)), mean(weeks.slice(-52)), await passTo(1 + 14 * 520)];
}

/** An export of version 2 in which one character has gained a coin in each of very many entries. */
function oldExport(entries: number): Parameters<typeof firstPart>[0] {
  const file = JSON.parse(readFileSync("test/fixtures/campaign/version-2/shadowdark/export.json", "utf8"));
  const row = file.state.find(({ value }: { value?: { sheet?: { name: string } } }) => value?.sheet?.name === "Zoë");
  const { by, at, day } = file.entries[0].entry;
  const award = {
    kind: "character",
    status: "done",
    by,
    at,
    day,
    title: "Award",
    summary: "Zoë: +1 gp.",
    undoable: true,
  };
  while (file.entries.length < entries) {
    const id = file.entries.length + 1;
    const undo = [[row.key, row.entry, [[["sheet", "coins", "gp"], row.value.sheet.coins.gp++]]]];
    const characters = [{ id: row.value.id, name: "Zoë" }];
    file.entries.push({ entry: { ...award, id, characters, rolls: [], changes: [] }, undo });
    row.entry = id;
  }
  return { ...file, counts: { ...file.counts, entries } };
}

/** The last part of an import upgrades the whole log, as the first request to an older database does. */
async function statementTimes(rig: Rig, entries: number): Promise<number[]> {
  const file = oldExport(entries);
  const table = Table.from(rig, await send(post(`${rig.origin}/v1/campaigns/import`, firstPart(file))));
  let upgrade = 0;
  for (let arrived = { state: 0, entries: 0, done: false }; !arrived.done; ) {
    upgrade = await spentOn(rig, async () => (arrived = await table.ask("/import", nextPart(file, arrived))));
  }
  // workerd drops the connections that stood idle during so long a request.
  await setTimeout(1_000);
  const page = (query: string): Promise<number> => cpu(rig, table.call(`/characters/Zoë/statement?limit=50&${query}`));
  return [entries, await page(""), await page("latest=true"), await page("amount=xp&latest=true"), upgrade];
}

export function ledger(): Promise<void> {
  return withRig(async (rig) => {
    await rosterTimes(rig, 200);
    report(
      "A roster, ms of CPU",
      ["Rows", "Preview", "Import", "Import again, all changed", "Download"],
      [await rosterTimes(rig, 200), await rosterTimes(rig, 2_000)],
    );
    report(
      "Weekly upkeep for ten years, ms of CPU",
      ["Characters", "A week of the first year", "A week of the tenth", "Ten more years at once"],
      [await upkeepTimes(rig, 50), await upkeepTimes(rig, 500)],
    );
    report(
      "A page of 50 lines of a statement, ms of CPU",
      ["Entries", "First page", "Last page", "Last page of an amount that never changed", "Upgrading the log, once"],
      [await statementTimes(rig, 100), await statementTimes(rig, 100_000)],
    );
  });
}
