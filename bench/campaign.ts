import { median, percent, rate, report, sideBySide } from "./measure.ts";
import { type Call, post, type Rig, send, withRig } from "./rig.ts";
import { GAMBLE, gambler, Table } from "./table.ts";

const OLD = { characters: 500, entries: 100_000 };
const PARTY_SIZE = 10;

async function seated(rig: Rig, characters: number): Promise<{ table: Table; act: Call }> {
  const table = await Table.found(rig, "townroad");
  const key = await table.seat(gambler("Wren"));
  for (let seat = 1; seat < characters; seat++) await table.seat(gambler(`Guest ${seat}`));
  for (let first = 1; first + PARTY_SIZE <= characters + 1; first += PARTY_SIZE) {
    const members = Array.from({ length: PARTY_SIZE }, (_, at) => first + at).filter((seat) => seat < characters);
    await table.ask("/parties", { name: `Band ${first}`, characters: members.map((seat) => `Guest ${seat}`) });
  }
  await table.openTown();
  return { table, act: table.call("/actions", GAMBLE, key) };
}

async function wallMs(call: Call): Promise<number> {
  const start = performance.now();
  await send(call);
  return performance.now() - start;
}

async function compare(young: Call, old: Call): Promise<(string | number)[]> {
  const times: [number[], number[]] = [[], []];
  for (let run = 0; run < 400; run++) {
    times[0].push(await wallMs(young));
    times[1].push(await wallMs(old));
  }
  return [median(times[0]), median(times[1]), `${(median(times[1]) / median(times[0])).toFixed(2)}×`];
}

export function campaign(): Promise<void> {
  return withRig(async (rig) => {
    const busy = await seated(rig, 6);
    const insert = post(`${rig.peer}/insert`, GAMBLE);
    const [ours, bare] = await sideBySide(rig, busy.act, insert, 7, () => busy.table.openTown());
    report(
      "A player's action, requests a second",
      ["Campaign", "Bare one-insert object", "Share"],
      [[ours, bare, percent(ours / bare)]],
    );

    const old = await seated(rig, OLD.characters);
    while ((await old.table.ask<{ id: number }>("/actions", { ...GAMBLE, characters: ["Wren"] })).id < OLD.entries) {
      await rate(rig, old.act, 2);
      await old.table.openTown(["Wren"]);
    }
    const young = await seated(rig, OLD.characters);
    const small = await seated(rig, 6);
    report(
      "500 characters in 50 parties, new and at 100,000 entries, median ms for a round trip",
      ["Request", "New", "Old", "Slower by"],
      [
        ["Act", ...(await compare(young.act, old.act))],
        ["Act, against a new table of six", ...(await compare(small.act, old.act))],
        ["The board", ...(await compare(young.table.call(""), old.table.call("")))],
        ["The log's first page", ...(await compare(young.table.call("/log"), old.table.call("/log")))],
        [
          "One character's log",
          ...(await compare(young.table.call("/log?character=Wren"), old.table.call("/log?character=Wren"))),
        ],
      ],
    );
  });
}
