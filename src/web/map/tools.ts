import { DANGERS, LAND_NAMES, TERRAINS } from "../../engine/hex/lands.ts";
import type { HexEntry, HexMap } from "../../engine/hex/map.ts";
import { inWords } from "../words.tsx";

export interface Tool {
  readonly title: string;
  /** What it paints. A field that is undefined is cleared. */
  readonly paint?: HexEntry;
  /** What it does instead of painting. */
  readonly does?: "start" | "goal" | "name" | "reveal" | "hide" | "align";
}

function brushes(names: readonly string[], paintOf: (name: never) => HexEntry): Tool[] {
  return names.map((name) => ({ title: inWords(name), paint: paintOf(name as never) }));
}

/** The tools that change a map, by group. */
export function editingTools({ lands = {} }: HexMap): Record<string, Tool[]> {
  const landNames = [...new Set([...LAND_NAMES, ...Object.keys(lands)])].filter(Boolean);
  return {
    Land: [
      ...brushes(landNames, (land) => ({ land, terrain: undefined })),
      { title: "No land", paint: { land: undefined, terrain: undefined } },
    ],
    Roads: [
      { title: "Road", paint: { road: true } },
      { title: "River", paint: { river: true } },
      { title: "No road", paint: { road: undefined } },
      { title: "No river", paint: { river: undefined } },
    ],
    Terrain: brushes(TERRAINS, (terrain) => ({ terrain })),
    Danger: [
      ...brushes(DANGERS, (danger) => ({ danger })),
      { title: "Familiar", paint: { familiar: true } },
      { title: "Strange", paint: { familiar: false } },
    ],
    Name: [{ title: "Name", does: "name" }],
  };
}
