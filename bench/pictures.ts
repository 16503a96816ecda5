import { hexAt, hexName } from "../src/engine/hex/hex.ts";
import type { HexMap } from "../src/engine/hex/map.ts";
import { median, report } from "./measure.ts";
import { type Call, send, withRig } from "./rig.ts";
import { Table } from "./table.ts";

const SIDES = [10, 100, 200];
const RUNS = 3;
const LANDS = "ppfphwafm";

/** Mixed lands, a road along every tenth row, and as many places as the map has columns. */
function mapOf(side: number): HexMap {
  const all = Array.from({ length: side }, (_, at) => at);
  const places = all.map((at) => [hexName(hexAt(at + 1, ((at * 37) % side) + 1)), { label: `Crow Tower ${at}` }]);
  return {
    grid: {
      land: all.map((row) => all.map((column) => LANDS[(column * column + 3 * row) % LANDS.length]).join("")),
      road: all.map((row) => (row % 10 === 4 ? "y".repeat(side) : "")),
    },
    hexes: Object.fromEntries(places),
  };
}

/** The median of the milliseconds until the whole answer has arrived. */
async function waitFor(call: Call, runs = RUNS): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) {
    const start = performance.now();
    await send(call);
    times.push(performance.now() - start);
  }
  return median(times);
}

export async function pictures(): Promise<void> {
  const rows = new Map<string, number[]>();
  const note = (title: string, figure: number): unknown => rows.set(title, [...(rows.get(title) ?? []), figure]);
  const measure = async (title: string, url: string): Promise<void> => {
    note(`${title}, ms`, await waitFor({ url }));
    note(`${title}, KB`, (await (await fetch(url)).arrayBuffer()).byteLength / 1024);
  };
  for (const side of SIDES) {
    await withRig(async (rig) => {
      const table = await Table.found(rig, "shadowdark");
      const key = await table.seat({ name: "Mira", ...{ rations: 30 } });
      await send({ ...table.call("/settings", { map: mapOf(side), standing: { familiar: true } }), method: "PATCH" });
      const whole = await table.ask("/map/link", { secret: true });
      await table.ask("/place", { place: { hex: "0202" } });
      const options = { to: "0908", halt: false };
      const leg = await table.ask("/actions", { activity: "journey", characters: ["Mira"], options });
      note("The first picture after a start, ms", await waitFor({ url: `${leg.picture}` }, 1));
      await measure("A journey, for players", `${leg.picture}`);
      await measure("The land around a party, for the GM", `${whole.picture}`);
      note("`map` in chat, ms", await waitFor(table.call("/command", { text: "map" }, key)));
      note("The GM's places with their days, ms", await waitFor(table.call("/menu?character=Mira", undefined)));
      await table.ask("/place", { place: {} });
      await measure("The whole map, with no party on it", `${whole.picture}`);
    });
  }
  const columns = ["What", ...SIDES.map((side) => `${side} by ${side}`)];
  report(
    "Pictures of a map",
    columns,
    [...rows].map(([title, figures]) => [title, ...figures]),
  );
}
