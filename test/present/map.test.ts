import { expect, test } from "vitest";
import { hexOf } from "../../src/engine/hex/hex.ts";
import { HEX_MAP_CSS } from "../../src/present/map/css.ts";
import { Drawing, drawChart } from "../../src/present/map/svg.ts";
import { journey, TAME } from "../support/travel.ts";

const hexesOf = (svg) => [...svg.matchAll(/data-hex="([^"]+)"/g)].map(([, name]) => name);
const count = (svg, kind) => svg.split(new RegExp(`[" ]hex-${kind}[" ]`)).length - 1;

test("each hex of a map is drawn once, and a hole is not", () => {
  expect(hexesOf(drawChart({ map: { grid: { terrain: ["nd", "-a"] } } }))).toEqual(["0101", "0201", "0202"]);
});

test("terrain has a sign and a title as well as a colour", () => {
  const svg = drawChart({ map: { grid: { terrain: ["nda"] } } });
  expect(new Set(svg.match(/hex-sign" d="[^"]+"/g)).size).toBe(2);
  expect(svg).toContain("<title>0301: arduous, unsafe</title>");
});

test("labels stay text, and nothing is styled inline", () => {
  const svg = drawChart({ map: { hexes: { "0101": { label: '<b a="&">' } } } });
  expect(svg).toContain("&#60;b a=&#34;&#38;&#34;&#62;");
  expect(svg).not.toMatch(/<b |style/);
});

test("a trail shows its steps, wrong turns, camps, encounters and ends, off the map too", () => {
  const options = { from: "0102", to: "0101", map: { columns: 2, rows: 2 } };
  const svg = drawChart(journey(options, [1, 2, 5, 6, 20, 6, 6, 20]).details.chart);
  const kinds = ["step", "wrong", "camp", "encounter", "start", "goal", "off"];
  expect(kinds.map((kind) => count(svg, kind))).toEqual([3, 1, 1, 1, 1, 1, 1]);
  for (const kind of kinds) expect(HEX_MAP_CSS).toContain(`.hex-${kind}`);
});

test.each([3, 110, 1_000])("a journey of %i hexes with no map is drawn along its whole path", (hexes) => {
  const { chart, path } = journey({ ...TAME, hexes }).details;
  const svg = drawChart(chart);
  expect(hexesOf(svg)).toEqual(expect.arrayContaining(path));
  expect(hexesOf(svg).length).toBeLessThan(700);
  expect(svg).not.toMatch(/NaN|undefined/);
});

const NAMES = ["Blackwaterhollowmere", "The Sunken Tower of the Nine Drowned Kings", "Fallow", "Crow Tower"];

/** Each line of each name, with the width that its letters take. */
function linesIn(svg) {
  return [...svg.matchAll(/hex-place-name" font-size="(\d+)".*?<\/g>/g)].flatMap(([group, size]) =>
    [...group.matchAll(/x="(.+?)" y="(.+?)" textLength="(.+?)".*?>(.+?)</g)].map(([, x, y, width, text]) => {
      return { text, x: Number(x), y: Number(y) - size / 3, half: width / 2 - 1 };
    }),
  );
}

test.each(["flat", "pointy"].flatMap((orientation) => [0.72, 1, 2].map((scale) => [orientation, scale])))(
  "On %s hexes at scale %f, a name is whole, is inside the drawing, and is tapped with its own hex.",
  (orientation, scale) => {
    for (const label of NAMES) {
      for (const name of ["0101", "0303", "0505"]) {
        const drawing = new Drawing({ map: { columns: 5, rows: 5, orientation, hexes: { [name]: { label } } } });
        const { area } = drawing;
        const svg = drawing.svg(area, scale);
        const lines = linesIn(svg);
        expect(count(svg, "place")).toBe(1);
        expect(lines.map(({ text }) => text).join(" ")).toBe(label);
        for (const point of lines.flatMap(({ x, y, half }) => [x - half, x, x + half].map((end) => [end, y]))) {
          expect(drawing.hexUnder(point, area, scale)).toBe(hexOf(name));
          expect(point[0]).toBeGreaterThan(area.x);
          expect(point[0]).toBeLessThan(area.x + area.width);
          expect(point[1]).toBeLessThan(area.y + area.height);
        }
      }
    }
  },
);

test("On a crowded map, the goal keeps its name, and zooming in shows every name.", () => {
  const names = ["0101", "0102", "0201", "0202", "0301", "0302"];
  const hexes = Object.fromEntries(names.map((name) => [name, { label: `Wood${name}` }]));
  const drawing = new Drawing({ map: { columns: 3, rows: 2, hexes }, trail: { goal: "0302" } });
  const shownAt = (scale) => linesIn(drawing.svg(drawing.area, scale)).map(({ text }) => text);
  expect(shownAt(0.2)).toContain("Wood0302");
  expect(shownAt(0.2).length).toBeLessThan(names.length);
  expect(shownAt(2)).toHaveLength(names.length);
});

test("The players' map has a ring of unexplored hexes around it.", () => {
  const svg = drawChart({ map: { corner: "0305", grid: { terrain: ["n"] } }, isPartial: true });
  expect([count(svg, "off"), hexesOf(svg).length]).toEqual([6, 7]);
});
