import { DANGERS, type Danger, LAND_NAMES, type Terrain } from "../../engine/hex/lands.ts";
import type { HexEntry } from "../../engine/hex/map.ts";
import type { MapReader } from "../../engine/hex/reader.ts";
import { capitalised } from "../../engine/words.ts";
import { LOOKS, lookOf } from "../../present/map/looks.ts";

export interface Tool {
  readonly title: string;
  /** What it means for a journey, or how to use it. */
  readonly advice: string;
  /** What it paints. A field that is undefined is cleared. */
  readonly paint?: HexEntry;
  readonly colour?: string;
  /** What it does instead of painting. */
  readonly does?: "name" | "reveal" | "hide" | "align";
}

const PACES: Record<Terrain, string> = {
  normal: "is crossed at the usual pace",
  difficult: "takes twice as long to cross",
  arduous: "takes a whole day for each hex",
};

const CHECKS: Record<Danger, string> = {
  safe: "Nothing is met in a safe hex.",
  unsafe: "Encounters are checked every 3 hours. A hex that is not painted is unsafe.",
  risky: "Encounters are checked every 2 hours.",
  deadly: "Encounters are checked every hour.",
};

export const FOG_TOOLS: Tool[] = [
  { title: "Reveal", does: "reveal", advice: "Players see a hex as soon as you tap it. Shaded hexes are hidden." },
  { title: "Hide", does: "hide", advice: "Tap a hex to hide it from players again." },
];

export const ALIGN_TOOL: Tool = {
  title: "Line up",
  does: "align",
  advice: "Drag the picture until it lies under the grid.",
};

function landBrush(land: string, reader: MapReader): Tool {
  const { terrain = "normal", water = false, color } = reader.land(land);
  return {
    title: capitalised(land),
    advice: `This land ${water ? "can only be sailed" : PACES[terrain]}.`,
    paint: { land, terrain: undefined },
    colour: color ?? LOOKS[lookOf({ land, terrain, water })].light,
  };
}

/** The tools that change a map, by group. */
export function editingTools(reader: MapReader): Record<string, Tool[]> {
  const lands = [...new Set([...LAND_NAMES, ...Object.keys(reader.map.lands ?? {})])];
  return {
    Places: [{ title: "Places", does: "name", advice: "Tap a hex to name it and to write its notes." }],
    Land: [
      ...lands.map((land) => landBrush(land, reader)),
      { title: "No land", paint: { land: undefined, terrain: undefined }, advice: "It clears a hex's land." },
    ],
    Roads: [
      { title: "Road", paint: { road: true }, advice: "A road is quick in any land, and nobody gets lost on it." },
      { title: "River", paint: { river: true }, advice: "A river can be sailed, and is crossed freely." },
      { title: "Neither", paint: { road: undefined, river: undefined }, advice: "It clears roads and rivers." },
    ],
    Risk: [
      ...DANGERS.map((danger) => ({ title: capitalised(danger), paint: { danger }, advice: CHECKS[danger] })),
      { title: "Familiar", paint: { familiar: true }, advice: "Nobody gets lost in a familiar hex." },
      { title: "Strange", paint: { familiar: false }, advice: "The party can get lost on leaving a strange hex." },
    ],
  };
}
