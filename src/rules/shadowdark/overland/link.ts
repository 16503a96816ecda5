import { hexName, hexOf } from "../../../engine/hex/hex.ts";
import type { HexMap } from "../../../engine/hex/map.ts";
import { findHex } from "../../../engine/hex/places.ts";
import { MapReader } from "../../../engine/hex/reader.ts";
import { read } from "../../../engine/input/input.ts";
import { orThrow, Refusal } from "../../../engine/refusal.ts";
import type { Details, LinkedInput } from "../../../engine/run/activity.ts";
import { journeyOptions } from "./course.ts";
import type { JourneyEncounter } from "./diary.ts";
import { withoutUnmetRows } from "./encounter-tables.ts";

/** The chart's excerpt of the map, with the stops and the encounter rows that this journey met put back. */
function mapForReplay(reader: MapReader, excerpt: HexMap, details: Details): HexMap {
  const met = new Set((details.encounters as JourneyEncounter[]).map(({ text }) => text));
  const map = { ...excerpt, hexes: { ...excerpt.hexes }, lands: { ...excerpt.lands } };
  for (const name of new Set(details.chart?.trail?.path)) {
    const { stop, encounters, land = "" } = reader.entryAt(hexOf(name));
    if (stop || encounters) {
      map.hexes[name] = { ...map.hexes[name], stop, encounters: encounters && withoutUnmetRows(encounters, met) };
    }
    const ofLand = reader.land(land).encounters;
    if (ofLand) map.lands[land] = { ...map.lands[land], encounters: withoutUnmetRows(ofLand, met) };
  }
  return map;
}

/** Cuts a journey's map down to what its link needs. The GM's notes never go into a link. */
export function slimJourney({ options: typed, houseRules }: LinkedInput, details: Details): LinkedInput {
  const options = read(journeyOptions, typed);
  if (options instanceof Refusal || !options.map) return { options: typed, houseRules };
  const reader = new MapReader(options.map);
  // A label may name a hex that the excerpt leaves out, so both ends are given as hexes.
  const asHex = (end: string | undefined): string | undefined =>
    end && hexName(orThrow(findHex(end, reader.places(), "to")));
  // A map that went unused stays as an empty one, because the summary remarks on it.
  const map = details.chart?.map ? mapForReplay(reader, details.chart.map, details) : {};
  return { options: { ...options, from: asHex(options.from), to: asHex(options.to), map }, houseRules };
}
