import { type BuiltInLand, isBuiltInLand, type Terrain } from "../../engine/hex/lands.ts";
import type { Ground } from "../../engine/hex/reader.ts";

interface Look {
  readonly light: string;
  readonly dark: string;
  /** An SVG path around the hex's centre. */
  readonly sign: string;
}

/** How each land is drawn, and each terrain where a hex has no land. */
export const LOOKS: Record<BuiltInLand | Terrain, Look> = {
  normal: { light: "#f1ead2", dark: "#2c2d27", sign: "" },
  difficult: { light: "#c9d6a6", dark: "#31442e", sign: "M-13 6q6-13 12 0M1 3q6-13 12 0" },
  arduous: { light: "#c6b9ad", dark: "#51463f", sign: "M-14 8l9-17 6 11 4-7 9 13z" },
  plains: { light: "#e4ebb4", dark: "#3d4428", sign: "M-10 5l-2-6m4 6v-8m2 8l2-6M6 3l-2-5m4 5v-7m2 7l2-5" },
  farmland: { light: "#f3dd94", dark: "#574a1f", sign: "M-12-4h20M-10 1h20M-8 6h20" },
  coast: { light: "#f6e7cf", dark: "#4d4a40", sign: "M-13 0q7-7 13 0t13 0M-7 6h1m6 0h1m6 0h1" },
  forest: { light: "#a3cb8f", dark: "#24492a", sign: "M-13 4l6-12 6 12zm6 0v4M1 5l6-11 6 11zm6 0v4" },
  jungle: {
    light: "#7fc4a0",
    dark: "#12493d",
    sign: "M0 9q2-7 0-13m0 0q-7-5-11 2m11-2q7-5 11 2M0-4q-3-6-7-5M0-4q3-6 7-5",
  },
  hills: { light: "#dcc795", dark: "#55452c", sign: "M-14 6q7-14 14 0M0 3q7-14 14 0" },
  swamp: { light: "#b3bfa2", dark: "#353f36", sign: "M-12 4h24M-7 8h14M0 4v-11m-4 11l-3-8m11 8l3-8" },
  desert: { light: "#f7cf9c", dark: "#66421f", sign: "M0 8v-16m-6 5v4h6m6-6v4h-6" },
  tundra: { light: "#e9f0f2", dark: "#465258", sign: "M0-7v14M-6-4l12 8M6-4l-12 8" },
  mountains: { light: "#bdb0ab", dark: "#4d4046", sign: "M-15 8l9-17 6 11 4-7 10 13zM-9-3l3 2 3-2" },
  lake: { light: "#b4dcf0", dark: "#1f4a62", sign: "M-10 1q3-4 5 0t5 0 5 0 5 0" },
  sea: { light: "#8bbbe3", dark: "#172f57", sign: "M-12-2q3-5 6 0t6 0 6 0 6 0M-12 5q3-5 6 0t6 0 6 0 6 0" },
};

/** A land of the GM's own looks like its terrain, or like a lake, under whatever colour and symbol it has. */
export function lookOf({ land, terrain, water }: Pick<Ground, "land" | "terrain" | "water">): keyof typeof LOOKS {
  if (land !== undefined && isBuiltInLand(land)) return land;
  return water ? "lake" : terrain;
}
