import { cpu, report } from "./measure.ts";
import { type Call, type Rig, send, withRig } from "./rig.ts";
import { GAMBLE, gambler, Table } from "./table.ts";

const PARTY_SIZE = 5;

const SIZES = [
  { title: "5 characters, 30 prices", characters: 5, prices: 30 },
  { title: "500 characters, 3,000 prices", characters: 500, prices: 3_000 },
];

/** Town & Road has the most activities, and so the longest menu. */
async function menuCalls(rig: Pick<Rig, "origin">, characters: number, prices: number): Promise<Record<string, Call>> {
  const table = await Table.found(rig, "townroad");
  const key = await table.seat(gambler("Wren"));
  const names = ["Wren", ...Array.from({ length: characters - 1 }, (_, at) => `Guest ${at}`)];
  for (const name of names.slice(1)) await table.ask("/characters", { character: gambler(name) });
  for (let at = 0; at < characters; at += PARTY_SIZE) {
    await table.ask("/parties", { name: `Band ${at}`, characters: names.slice(at, at + PARTY_SIZE) });
  }
  const list = Array.from({ length: prices }, (_, at) => ({ name: `Ware ${at}`, cost: "1 gp" }));
  await send({ ...table.call("/settings", { houseRules: { prices: list } }), method: "PATCH" });
  await table.openTown();

  const step = (request: object): Call => table.call("/menu/step", request, key);
  const last = `Ware ${prices - 1}`;
  return {
    "An action, for comparison": table.call("/actions", GAMBLE, key),
    "A player's menu": table.call("/menu?choices=0", undefined, key),
    "The same, with ten choices for each ask": table.call("/menu", undefined, key),
    "The GM's menu": table.call("/menu?choices=0"),
    "A step that lists goods": step({ offer: "do-buy" }),
    "A step that searches them": step({ offer: "do-buy", search: last }),
    "A step that lists characters": step({ offer: "give-coins" }),
    "The preview of a purchase": step({ offer: "do-buy", answers: { "options.buy.0.name": last } }),
    "A preview with odds": step({ offer: "do-gamble", answers: { "options.wager": 2 } }),
  };
}

export function menu(): Promise<void> {
  return withRig(async (rig) => {
    const rows = new Map<string, number[]>();
    for (const { characters, prices } of SIZES) {
      for (const [name, call] of Object.entries(await menuCalls(rig, characters, prices))) {
        rows.set(name, [...(rows.get(name) ?? []), await cpu(rig, call)]);
      }
    }
    const columns = ["Request", ...SIZES.map(({ title }) => title)];
    report(
      "The menu, ms of CPU",
      columns,
      [...rows].map(([name, times]) => [name, ...times]),
    );
  });
}
