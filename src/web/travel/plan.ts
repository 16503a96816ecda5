import { dequal } from "dequal/lite";
import { readHex } from "../../engine/hex/hex.ts";
import { DEFAULT_CONDITIONS, type HexMap } from "../../engine/hex/map.ts";
import { MapReader } from "../../engine/hex/reader.ts";
import { isRecord } from "../../engine/records.ts";
import type { Options } from "../../engine/run/activity.ts";
import type { Outset } from "../../rules/shadowdark/overland/destinations.ts";
import { stored } from "../store/stored.ts";

export interface RouteEnds {
  from?: string;
  to?: string;
}

export interface TravelPlan extends RouteEnds {
  map: HexMap;
  /** How the party travels, which carries over from one leg or journey to the next. */
  options: Options & Pick<Outset, "method">;
  /** The route before the last journey moved its start, and that journey's history entry, in case it is undone. */
  before?: RouteEnds & { entry: string };
}

const SAMPLE_MAP: HexMap = {
  columns: 8,
  rows: 7,
  grid: {
    land: ["ppphmmmp", "ppffmmpp", "ppfffmpp", "pppffppl", "aapppppl", "aapppwwp", "apppwwwp"],
    road: ["", "", "", "", "....yy", ".yyyy"],
    danger: ["....rd..", "....rrr.", "...r....", "........", "ss......", "ss....r.", "s....rr."],
    familiar: ["", "", "", "", "yy", "yyy", "yyy"],
  },
  hexes: { "0206": { label: "Fallow" }, "0702": { label: "Crow Tower" } },
};

export function isOwnMap(map: HexMap): boolean {
  return !dequal(map, SAMPLE_MAP);
}

export const plan = stored<TravelPlan>("map", {
  empty: { map: SAMPLE_MAP, from: "0206", to: "0702", options: { halt: true } },
  isOwnWork: ({ map }) => isOwnMap(map),
  isValid: ({ map, options, from = "0101", to = "0101" }) =>
    isRecord(options) &&
    new MapReader(map, DEFAULT_CONDITIONS).box.size >= 0 &&
    [from, to].every((end) => readHex(end)),
});

export function changePlan(change: Partial<TravelPlan>): void {
  plan.update((now) => ({ ...now, ...change }));
}
