import { orThrow } from "../src/engine/refusal.ts";
import { importMap } from "../src/importers/maps/import.ts";
import { startBrowser } from "../test/support/browser.ts";
import { worldographer } from "../test/support/maps.ts";
import { allocatedKb, cpu, median, report } from "./measure.ts";
import { post, send, withRig } from "./rig.ts";

/** The middle one has ten times the hexes of the first. The last is the largest that is allowed. */
const SIDES = [32, 100, 200];
const LANDS = ["forest", "plains", "hills", "plains", "swamp", "farmland", "mountains"];

function range<T>(length: number, make: (at: number) => T): T[] {
  return Array.from({ length }, (_, at) => make(at + 1));
}

function linesOf(side: number, line: (hex: string, land: string) => string): string {
  const hexOf = (...place: number[]): string => place.map((part) => `${part}`.padStart(3, "0")).join("");
  const landAt = (column: number, row: number): string => LANDS[(column * column + 3 * row) % LANDS.length] as string;
  return range(side, (column) => range(side, (row) => line(hexOf(column, row), landAt(column, row))).join("\n")).join(
    "\n",
  );
}

const FILES: Record<string, (side: number) => Buffer> = {
  "Text Mapper": (side) =>
    Buffer.from(linesOf(side, (hex, land) => `${hex.slice(0, 3)}.${hex.slice(3)} green ${land}`)),
  "a hex key": (side) => Buffer.from(`Hex,Terrain\n${linesOf(side, (hex, land) => `${hex},${land}`)}`),
  Worldographer: (side) =>
    worldographer(
      "COLUMNS",
      range(side, (column) => range(side, (row) => (column * row) % 3)),
    ),
};

const fileOf = (side: number): string => `${FILES["Text Mapper"]?.(side)}`;

/** Milliseconds from a tap to the frame that shows its hex painted. Needs Chromium. */
async function painting(): Promise<number[]> {
  const site = await startBrowser();
  try {
    const medians: number[] = [];
    for (const side of SIDES) {
      const page = await site.open("/docs");
      const saved = JSON.stringify({
        version: 1,
        data: { map: orThrow(importMap(fileOf(side))).map, from: "1010", options: {} },
      });
      await page.evaluate((text) => localStorage.setItem("interlude:map", text), saved);
      await page.goto("/#/travel");
      await page.getByRole("button", { name: "Edit the map" }).click();
      await page.getByRole("radio", { name: "Land", exact: true }).check();
      await page.getByRole("radio", { name: "Desert" }).check();
      await page.evaluate(`window.times = [];
        addEventListener("pointerup", ({ timeStamp }) =>
          requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - timeStamp))), true)`);
      for (const hex of range(9, (at) => `${10 + (at % 3)}${10 + Math.floor((at - 1) / 3)}`)) {
        await page.locator(`[data-hex="${hex}"]`).click();
        await page.locator(`.hex-desert[data-hex="${hex}"]`).waitFor();
      }
      medians.push(median(await page.evaluate("times")));
    }
    return medians;
  } finally {
    await site.stop();
  }
}

export async function maps(): Promise<void> {
  const rows: (string | number)[][] = [];
  const row = async (title: string, measure: (side: number) => Promise<number> | number): Promise<void> => {
    const figures: number[] = [];
    for (const side of SIDES) figures.push(await measure(side));
    rows.push([title, ...figures]);
  };
  await withRig(async (rig) => {
    for (const [format, make] of Object.entries(FILES)) {
      await row(`Import ${format}, ms of CPU`, (side) =>
        cpu(rig, { url: `${rig.origin}/v1/maps/import`, body: make(side) }, 10),
      );
    }
    await row("A week's journey for four, ms of CPU", async (side) => {
      const party = range(4, (at) => ({ name: `Walker ${at}`, rations: 20 }));
      const options = { from: "1010", to: "1615", map: orThrow(importMap(fileOf(side))).map };
      const call = post(`${rig.origin}/v1/shadowdark/journey`, { party, options, seed: "oak" });
      const { days } = JSON.parse(await send(call)).details;
      if (days < 7) throw new Error(`The journey took only ${days} days.`);
      return cpu(rig, call);
    });
  });
  await row("Import Text Mapper, KB allocated", (side) => allocatedKb(importMap, fileOf(side)));
  rows.push(["Paint a hex, ms until it shows", ...(await painting())]);
  report("Maps", ["What", ...SIDES.map((side) => `${side} by ${side}`)], rows);
}
