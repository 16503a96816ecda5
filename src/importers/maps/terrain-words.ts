import { type BuiltInLand, isBuiltInLand, LAND_NAMES, TERRAINS } from "../../engine/hex/lands.ts";
import type { Layers } from "../../engine/hex/map.ts";
import { LIMITS } from "../../engine/limits.ts";
import { pastLimit } from "../../engine/refusal.ts";
import { capitalised, clipped, counted, grouped, quoted } from "../../engine/words.ts";
import { type Reporter, someOf } from "../report.ts";

/** Words for each land, without a plural's s. Where a hex has several, the earlier land wins: "Swamp Forest" is a swamp. Water comes last. */
const LAND_WORDS: readonly (readonly [BuiltInLand, string])[] = [
  ["mountains", "mountain mountainous mtn peak volcano volcanoes alpine crag"],
  ["swamp", "swamp swampy swampland marsh marshes marshy marshland bog fen wetland mire"],
  ["jungle", "jungle rainforest"],
  ["forest", "forest forested wood wooded woodland tree fir taiga"],
  ["hills", "hill hilly foothill highland badland down wold fin"],
  ["desert", "desert dune sand sandy cactus"],
  ["tundra", "tundra snow snowfield glacier ice icy arctic"],
  ["coast", "coast coastal coastline beach beaches shore island"],
  ["farmland", "farm farmland field cultivated orchard"],
  ["plains", "plain grass grassy grassland grazing meadow pasture prairie steppe savanna savannah heath moor moorland"],
  ["plains", "bush bushes brush brushland scrub scrubland shrub shrubland clear"],
  ["sea", "sea ocean reef shoal kelp"],
  ["lake", "lake loch pond lagoon water"],
];
const RANKS = new Map(LAND_WORDS.flatMap(([, words], rank) => words.split(" ").map((word) => [word, rank] as const)));
const wordsIn = (list: string): ReadonlySet<string> => new Set(list.split(" "));
/** These name a land whatever word comes before them, as in "Shroom Forest". "Field" does not: "Lava Fields" are not farmland. */
const SURE_NOUNS = wordsIn(
  "mountain swamp marsh marshes bog jungle forest wood woodland hill desert tundra coast volcano",
);
const ROADS = wordsIn("road highway trail path");
const RIVERS = wordsIn("river stream canal");
const FEATURES = wordsIn(
  "capital city town village thorp hamlet house keep castle fort fortress tower ruin cave shrine temple cathedral " +
    "monastery dungeon mine pyramid camp inn lair port oasis pool metropolis palace monument lighthouse",
);
/** These say nothing certain of the land. Text Mapper colours and marks its hexes with those of the last line. */
const HARMLESS = wordsIn(
  "a the and with of on in blank empty none default land flat open rolling low high heavy dense thick sparse deep shallow large " +
    "small old ruined mixed deciduous evergreen coniferous pine dead dormant inactive extinct ridge named rocky snowcapped cold other settlement " +
    "light dark grey gray green blue white black red yellow brown soil dust rock poisoned dry zone law chaos cliff arrow height",
);
const MAX_WORDINGS = 5_000;

/** What the GM can say that a word means. */
const MEANINGS = [...LAND_NAMES, ...TERRAINS, "road", "river", "nothing"] as const;
type Meaning = (typeof MEANINGS)[number];

/** What a file says of a hex. */
export interface Description {
  readonly layers?: Partial<Layers>;
  /** Something that stands in it, such as "Village". */
  readonly feature?: string;
  readonly label?: string;
  readonly notes?: string;
}

/** One thing that a file says of a hex, such as "Swamp Forest". */
interface Phrase {
  readonly text: string;
  readonly layers: Partial<Layers>;
  readonly feature?: string;
  /** Its land's place in `LAND_WORDS`. */
  readonly rank?: number;
  readonly isUnknown?: boolean;
}

const has = (words: { has(word: string): boolean }, word: string): boolean =>
  words.has(word) || words.has(word.replace(/s$/, ""));
const FIRST_WATER = LAND_WORDS.findIndex(([land]) => land === "sea");
const isWater = (rank: number): boolean => rank >= FIRST_WATER;

function splitWords(text: string): string[] {
  // Text Mapper numbers the variants of a symbol, as in "swamp2".
  return text.split(/[^\p{L}\d']+/u).flatMap((word) => word.replace(/(?<=\p{L})\d$/u, "") || []);
}

/** The word in a text that names a settlement or the like, as a label. */
export function featureIn(text: string): string | undefined {
  const word = splitWords(text.slice(0, LIMITS.name).toLowerCase()).findLast((each) => has(FEATURES, each));
  return word && capitalised(word);
}

export function namesLand(text: string): boolean {
  return splitWords(text.slice(0, LIMITS.name).toLowerCase()).some((word) => has(RANKS, word));
}

function layersFor(meaning: Meaning): Partial<Layers> {
  if (meaning === "nothing") return {};
  if (meaning === "road" || meaning === "river") return { [meaning]: true };
  return isBuiltInLand(meaning) ? { land: meaning } : { terrain: meaning };
}

/** Reads the free text with which a file describes its hexes, and reports the words that it is unsure of. */
export class TerrainWords {
  /** For each unknown wording, how many hexes it left without a land. */
  private readonly unknown = new Map<string, number>();
  private readonly phrases = new Map<string, Phrase>();
  /** Wordings whose land was chosen by only a part of them. */
  private readonly guesses = new Set<string>();
  /** Unknown wordings in hexes that have a land anyway. */
  private readonly noted = new Set<string>();

  constructor(private readonly reporter: Reporter) {}

  /** `parts` are the separate things that the file says of one hex, such as "Forest" and "Imperial Highway". */
  read(parts: readonly string[]): Description {
    const phrases = parts.map((part) => this.phraseOf(part));
    // The phrase that wins comes last. What the GM has said of a word has no rank, and wins over all.
    const ranked = phrases.toSorted((a, b) => (b.rank ?? -1) - (a.rank ?? -1));
    const layers: Partial<Layers> = {};
    for (const phrase of ranked) Object.assign(layers, phrase.layers);
    const feature = ranked.findLast((phrase) => phrase.feature)?.feature;

    const ranks = phrases.map(({ rank }) => rank).filter((rank) => rank !== undefined);
    if (ranks.some(isWater) && !ranks.every(isWater) && this.guesses.size < MAX_WORDINGS) {
      this.guesses.add(`${quoted(phrases.map(({ text }) => text).join(", "))} as ${layers.land}`);
    }
    const unknown = phrases.filter(({ isUnknown }) => isUnknown).map(({ text }) => text);
    if (layers.land || layers.terrain) {
      for (const text of unknown) this.noted.add(quoted(text));
      return { layers, feature, notes: capitalised(unknown.join(", ")) };
    }
    for (const text of unknown) this.unknown.set(text, (this.unknown.get(text) ?? 0) + 1);
    return { layers, feature };
  }

  /** Asks what the unknown wordings mean, and returns them, the commonest first. */
  report(): { word: string; hexes: number }[] {
    const unknown = [...this.unknown].map(([word, hexes]) => ({ word, hexes })).sort((a, b) => b.hexes - a.hexes);
    for (const { word, hexes } of unknown) {
      this.ask(
        word,
        `The terrain ${quoted(word)} is unknown, which leaves ${counted(hexes, "hex", "hexes")} without a land.`,
      );
    }
    if (this.guesses.size > 0) this.reporter.warn(`Terrain read by a part of its name: ${someOf(this.guesses)}.`);
    if (this.noted.size > 0) {
      this.reporter.warn(`Unknown words beside a known land, kept in the hexes' notes: ${someOf(this.noted)}.`);
    }
    return unknown;
  }

  private ask(word: string, text: string): Meaning | undefined {
    return this.reporter.ask({ word, label: `What is ${quoted(word)}?`, text, choices: MEANINGS });
  }

  private phraseOf(typed: string): Phrase {
    let phrase = this.phrases.get(typed);
    if (phrase) return phrase;
    if (this.phrases.size >= MAX_WORDINGS)
      throw pastLimit(`A map has at most ${grouped(MAX_WORDINGS)} kinds of terrain.`);
    phrase = this.interpret(
      clipped(typed.trim(), LIMITS.name)
        .toLowerCase()
        .replace(/[\s_-]+/g, " ")
        .trim(),
    );
    this.phrases.set(typed, phrase);
    return phrase;
  }

  private interpret(text: string): Phrase {
    const meaning = this.reporter.answerTo(text, MEANINGS) && this.ask(text, "");
    if (meaning) return { text, layers: layersFor(meaning) };
    const terrain = TERRAINS.find((each) => each === text);
    if (terrain) return { text, layers: { terrain } };

    const words = splitWords(text);
    const ranks = words.flatMap((word) => RANKS.get(word) ?? RANKS.get(word.replace(/s$/, "")) ?? []);
    const [road, river] = [ROADS, RIVERS].map((known) => words.some((word) => has(known, word)));
    const feature = featureIn(text);
    const phrase = { text, layers: { ...(road && { road }), ...(river && { river }) }, feature };
    // The other words are then the name of the road or the town, as in "King's Highway".
    if (ranks.length === 0 && (road || river || feature)) return phrase;

    const isPlain = words.every((word) => [RANKS, HARMLESS, ROADS, RIVERS, FEATURES].some((known) => has(known, word)));
    // "Dead Lands" are a land, although neither word says which.
    if (ranks.length === 0 && /\b(?:land|ridge)s?$/.test(text)) return { ...phrase, isUnknown: true };
    const isSure = has(SURE_NOUNS, words.at(-1) ?? "");
    // "Water Meadow" and "Sea Cave" are not water, and the words don't say what they are.
    const isMixed = ranks.some(isWater) && (!ranks.every(isWater) || feature || /\b(?:cliff|rock)/.test(text));
    if (!isSure && (!isPlain || isMixed)) return { ...phrase, isUnknown: true };
    const rank = Math.min(...ranks);
    const land = LAND_WORDS[rank]?.[0];
    if (!isPlain) this.guesses.add(`${quoted(text)} as ${land}`);
    return land ? { ...phrase, layers: { ...phrase.layers, land }, rank } : phrase;
  }
}
