import type { BuiltInLand } from "../../engine/hex/lands.ts";
import { isBuiltInLand, LAND_NAMES, TERRAINS } from "../../engine/hex/lands.ts";
import type { HexEntry } from "../../engine/hex/map.ts";
import { LIMITS } from "../../engine/limits.ts";
import { lookUp } from "../../engine/names.ts";
import { clipped } from "../../engine/words.ts";

/** Words for each land. Where a text has several, the earlier land wins, so "Swamp Forest" is a swamp. */
const LAND_WORDS: readonly [BuiltInLand, RegExp][] = [
  ["lake", /\b(?:lakes?|lochs?|ponds?|lagoons?|water)\b/],
  ["mountains", /\b(?:mountains?|mountainous|mtns?|peaks?|volcanos?|volcanoes|alpine)\b/],
  ["swamp", /\b(?:swamps?|swampy|marsh|marshes|marshland|bogs?|fens?|wetlands?|mires?)\b/],
  ["jungle", /\b(?:jungles?|rainforests?)\b/],
  ["forest", /\b(?:forests?|forested|woods?|woodlands?|trees?|firs?|taiga)\b/],
  ["hills", /\b(?:hills?|hilly|foothills|highlands?|badlands|downs)\b/],
  ["desert", /\b(?:deserts?|dunes?|sand|sandy)\b/],
  ["tundra", /\b(?:tundra|snow|snowfields?|glaciers?|ice|icy|arctic)\b/],
  ["coast", /\b(?:coasts?|coastal|beach|beaches|shores?|islands?)\b/],
  ["farmland", /\b(?:farms?|farmlands?|fields?|cultivated|orchards?)\b/],
  [
    "plains",
    /\b(?:plains?|grass|grasslands?|grazing|meadows?|prairies?|steppes?|savannah?|shrubland|heath|moors?|clear)\b/,
  ],
];
const SEA = /\b(?:seas?|oceans?|reefs?|shoals?)\b/;
const ROAD = /\b(?:roads?|highways?|trails?)\b/;
const RIVER = /\b(?:rivers?|streams?|canals?)\b/;
/** These name something in a hex, or nothing at all, and so say nothing of its land. */
const NO_LAND =
  /^(?:blank|empty|none|-*|(?:small |large |ruined )?(?:city|town|village|thorp|hamlet|house|keep|castle|fort|tower|ruins?|caves?|shrine|temple|dungeon|mine|cliffs?))$/;

/** What the GM can say that a word means. */
export const MEANINGS = [...LAND_NAMES, ...TERRAINS, "road", "river", "nothing"] as const;
export type Meaning = (typeof MEANINGS)[number];

function entryFor(meaning: Meaning): HexEntry {
  if (meaning === "nothing") return {};
  if (meaning === "road" || meaning === "river") return { [meaning]: true };
  return isBuiltInLand(meaning) ? { land: meaning } : { terrain: meaning };
}

/** Reads the free text with which a file describes a hex, and counts the words that it does not know. */
export class TerrainWords {
  /** For each unknown word, how many hexes it left without a land. */
  readonly unknown = new Map<string, number>();

  constructor(private readonly meanings: Readonly<Record<string, Meaning>>) {}

  /** `parts` are the separate things that the file says of one hex, such as "Forest" and "Imperial Highway". */
  read(parts: readonly string[]): HexEntry {
    const texts = parts.map((part) =>
      part
        .trim()
        .toLowerCase()
        .replace(/[\s_-]+/g, " "),
    );
    const given = texts.map((text) => lookUp(this.meanings, text));
    const text = texts.filter((_, index) => given[index] === undefined).join(", ");

    const land = SEA.test(text) ? "sea" : LAND_WORDS.find(([, words]) => words.test(text))?.[0];
    const terrain = TERRAINS.find((each) => texts.includes(each));
    const entry: HexEntry = {
      ...(land && { land }),
      ...(terrain && { terrain }),
      ...(ROAD.test(text) && { road: true }),
      ...(RIVER.test(text) && { river: true }),
    };
    for (const meaning of given) if (meaning) Object.assign(entry, entryFor(meaning));

    const isKnown = (part: string, index: number): boolean =>
      given[index] !== undefined || [NO_LAND, ROAD, RIVER].some((words) => words.test(part.trim()));
    for (const [index, part] of entry.land || entry.terrain ? [] : texts.entries()) {
      const word = clipped(part, LIMITS.name);
      if (!isKnown(part, index)) this.unknown.set(word, (this.unknown.get(word) ?? 0) + 1);
    }
    return entry;
  }
}
