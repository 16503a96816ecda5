import { readFileSync } from "node:fs";
import { resolve } from "../src/index.ts";
import { times } from "../test/limits/probe.ts";
import { allocatedKb, cpu, report } from "./measure.ts";
import { type Call, post, type Rig, send, withRig } from "./rig.ts";

const RICH = { name: "Wren", level: 3, coins: { gp: 1e6 } };

const hexName = (column: number, row: number): string => `${column},${row}`;
const terrainAt = (column: number, row: number): string =>
  "nnndnadn".charAt((column * column * 7 + row * 13 + column * row) % 8);

function journey(side: number, form: "hexes" | "grid"): object {
  const words: Record<string, string> = { n: "normal", d: "difficult", a: "arduous" };
  const cells = times(side * side, (at) => [Math.floor(at / side) + 1, (at % side) + 1] as const);
  const map =
    form === "grid"
      ? { grid: { terrain: times(side, (row) => times(side, (column) => terrainAt(column + 1, row + 1)).join("")) } }
      : {
          hexes: Object.fromEntries(
            cells.map((cell) => [
              cell.map((part) => String(part).padStart(2, "0")).join(""),
              { terrain: words[terrainAt(...cell)] },
            ]),
          ),
        };
  return { party: walkers(6), options: { from: hexName(1, 1), to: hexName(side, side), map, forage: true } };
}

function walkers(count: number): object[] {
  return times(count, (seat) => ({ name: `Walker ${seat}`, rations: 70 }));
}

function cases({ origin }: Rig): Record<string, Call> {
  const at = (path: string, body: unknown): Call => post(`${origin}/v1/${path}`, body);
  const file = (path: string, body: string): Call => ({ url: `${origin}/v1/${path}`, body });
  const repeated = (path: string, options: object, repeat: number): Call =>
    at(path, { character: RICH, options, repeat });
  const foundry = JSON.parse(readFileSync("test/fixtures/sheets/foundry-4.json", "utf8"));
  const builderFile = readFileSync("test/fixtures/sheets/character-builder.dnd4e", "utf8");
  const table = (rows: number): string =>
    times(rows, (row) => `${row + 1},"You wake in a barn. Gain ${row % 6} XP and lose 5% of your coins."`).join("\n");
  return {
    "60-day journey for six, 50×50 map by hex": at("shadowdark/journey", journey(50, "hexes")),
    "The same, as a grid": at("shadowdark/journey", journey(50, "grid")),
    "The same, on ten times the hexes": at("shadowdark/journey", journey(158, "grid")),
    "Gamble, `repeat: 40`": repeated("townroad/gamble", { wager: 2 }, 40),
    "Gamble, `repeat: 400`": repeated("townroad/gamble", { wager: 2 }, 400),
    "Worship, `repeat: 400` (400 contacts)": repeated("townroad/worship", { temple: "Dawn", type: "noble" }, 400),
    "Shadowdark carouse, `repeat: 400`": repeated("shadowdark/carouse", { spend: 30 }, 400),
    "Exact odds of crime": repeated("townroad/crime/odds", { crime: "theft" }, 1),
    "Exact odds of gamble, `repeat: 2` (400 paths)": repeated("townroad/gamble/odds", { wager: 2 }, 2),
    "Sampled odds of gamble, `repeat: 400`": repeated("townroad/gamble/odds", { wager: 2 }, 400),
    "Sampled odds of a week's journey for six": at("shadowdark/journey/odds", {
      party: walkers(6),
      options: { hexes: 5 },
    }),
    "Sampled odds of a 60-day journey for six": at("shadowdark/journey/odds", journey(50, "grid")),
    "Import a Shadowdarklings file": file(
      "characters/import",
      readFileSync("test/fixtures/sheets/shadowdarklings.json", "utf8"),
    ),
    "Import a Foundry file": at("characters/import", foundry),
    "The same, with ten times the items": at("characters/import", {
      ...foundry,
      items: times(10, () => foundry.items).flat(),
    }),
    "Import a table of 20 rows": file("tables/import", table(20)),
    "Import a table of 200 rows": file("tables/import", table(200)),
    "Import a price list of 1,000 rows": file(
      "tables/import?kind=prices",
      times(1_000, (row) => `Ware no. ${row},${row + 1} sp`).join("\n"),
    ),
    "Import a 200 KB Foundry file": at("characters/import", {
      ...foundry,
      items: times(170, () => foundry.items).flat(),
    }),
    "Import a 200 KB Character Builder file": file(
      "characters/import",
      builderFile.replace(
        "<RulesElementTally>",
        `<RulesElementTally>${'<RulesElement name="Trait" type="Racial Trait" internal-id="ID_TRAIT" legality="rules-legal" />\n'.repeat(2_000)}`,
      ),
    ),
    "Roll 1000d6": at("roll", { notation: "1000d6" }),
    "The catalogue": { url: `${origin}/v1/rulesets` },
    "`/docs`": { url: `${origin}/docs` },
  };
}

export function heavy(only = ""): Promise<void> {
  return withRig(async (rig) => {
    const rows: [string, number, number][] = [];
    for (const [name, call] of Object.entries(cases(rig)).filter(([title]) => title.includes(only))) {
      rows.push([name, await cpu(rig, call, 60), ((call.body?.length ?? 0) + (await send(call)).length) / 1024]);
    }
    report("Heavy requests", ["Request", "ms of CPU", "KB in and out"], rows);

    const travel = (side: number): number => allocatedKb(resolve, "shadowdark", "journey", journey(side, "grid"));
    const gamble = (repeat: number): number =>
      allocatedKb(resolve, "townroad", "gamble", { character: RICH, options: { wager: 2 }, repeat });
    report(
      "KB that the library allocates",
      ["Request", "Usual", "Ten times"],
      [
        ["60-day journey, by the map's hexes", travel(50), travel(158)],
        ["Gamble, by `repeat`", gamble(40), gamble(400)],
      ],
    );
  });
}
