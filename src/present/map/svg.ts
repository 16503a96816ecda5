import { Box, type Hex, hexName, hexOf, type Lower, neighbours } from "../../engine/hex/hex.ts";
import { type Chart, DEFAULT_LAND, type Land, MapReader } from "../../engine/hex/map.ts";
import { clipped } from "../../engine/words.ts";
import { centreOf, escaped, HALF_HEIGHT, OUTLINE, placed, RADIUS } from "./shapes.ts";
import { describeTrail, drawTrail } from "./trail.ts";

export type { Chart };

const TERRAIN_SIGNS = {
  normal: "",
  difficult: "M-13 6q6-13 12 0M1 3q6-13 12 0",
  arduous: "M-14 8l9-17 6 11 4-7 9 13z",
};
const DANGER_SIGNS = { safe: "○", unsafe: "", risky: "!", deadly: "!!" };
/** Open country is drawn as a whole rectangle up to this many hexes, and past that only along the trail. */
const MAX_OPEN = 600;

function describe({ terrain, danger, familiar }: Land): string {
  return `${terrain}, ${danger}${familiar ? ", familiar" : ""}`;
}

function drawHex(hex: Hex, reader: MapReader, lower: Lower): string {
  const name = hexName(hex);
  const land = reader.landAt(hex);
  const label = reader.labels.get(hex);
  const kinds = `hex-${land.terrain} hex-${land.danger}`;
  const [terrain, danger] = [TERRAIN_SIGNS[land.terrain], DANGER_SIGNS[land.danger]];
  return [
    `<g class="hex ${escaped(kinds)}${reader.covers(hex) ? "" : " hex-off"}" data-hex="${name}" ${placed(hex, lower)}>`,
    `<title>${escaped(`${name}${label ? ` ${label}` : ""}: ${describe(land)}`)}</title>`,
    `<path class="hex-ground" d="${OUTLINE}"/>`,
    land.familiar ? `<path class="hex-known" d="${OUTLINE}" transform="scale(.88)"/>` : "",
    terrain && `<path class="hex-sign" d="${terrain}"/>`,
    `<text class="hex-name" y="-14">${name}</text>`,
    danger && `<text class="hex-danger" y="20">${danger}</text>`,
    "</g>",
  ].join("");
}

function shownHexes(reader: MapReader, { trail = {}, lower = "even" }: Chart): Hex[] {
  const walked = (trail.path ?? []).map(hexOf);
  const ends = [trail.start, trail.goal].flatMap((name) => (name ? hexOf(name) : []));
  if (!reader.endless) {
    const charted = reader.box.hexes().filter((hex) => reader.covers(hex));
    return [...new Set([...charted, ...walked, ...ends])];
  }
  const all = Box.around([...reader.box.corners, ...walked, ...ends], 1);
  // A journey due north would otherwise be a sliver.
  const wider = Math.max(0, Math.ceil((Math.min(all.rows, 11) - all.columns) / 2));
  const open = new Box(all.left - wider, all.top, all.columns + 2 * wider, all.rows);
  if (open.size <= MAX_OPEN) return open.hexes();
  const near = (walked.length > 0 ? walked : ends).flatMap((hex) => [hex, ...neighbours(hex, lower)]);
  return [...new Set([...reader.box.hexes(), ...near])];
}

/**
 * An SVG of a map and any trail, styled by `HEX_MAP_CSS`. A result's chart holds a large map only
 * along the trail, so whoever has the whole one can draw `{ ...chart, map }`.
 */
export function drawChart(chart: Chart): string {
  const { lower = "even", trail = {} } = chart;
  const reader = new MapReader(chart.map ?? {}, { ...DEFAULT_LAND, ...chart.land });
  const hexes = shownHexes(reader, chart);
  const box = Box.around(hexes);
  const [left] = centreOf(box.hexAt(0) || 0, lower);
  const width = (box.columns * 1.5 + 0.5) * RADIUS + 8;
  const height = (box.rows + 0.5) * 2 * HALF_HEIGHT + 8;
  const view = `${left - RADIUS - 4} ${(box.top - 0.5) * 2 * HALF_HEIGHT - 4} ${width} ${height}`;
  const labels = [...reader.labels].map(
    ([hex, label]) => `<text y="29" ${placed(hex, lower)}>${escaped(clipped(label, 24))}</text>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" class="hex-map" role="img" aria-label="${escaped(describeTrail(trail))}" viewBox="${view}" width="${width}" height="${height}">`,
    ...hexes.map((hex) => drawHex(hex, reader, lower)),
    `<g class="hex-marks">${drawTrail(trail, lower)}${labels.join("")}</g></svg>`,
  ].join("");
}

/** The signs in words, for a caption. */
export const CHART_KEY =
  "Hills: difficult. Peaks: arduous. ○ safe, ! risky, !! deadly. Dotted border: familiar. Ring: start. Flag: goal. Dashed line: wrong turn. Tent: camp, with its day. Crossed disc: encounter.";
