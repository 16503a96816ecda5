import { expect, test } from "vitest";
import { HEX_MAP_CSS } from "../../src/present/map/css.ts";
import { drawChart } from "../../src/present/map/svg.ts";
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
