import { gunzipSync } from "node:zlib";
import * as z from "zod";
import { compactMap } from "../../engine/hex/compact.ts";
import { Box } from "../../engine/hex/hex.ts";
import type { HexMap } from "../../engine/hex/map.ts";
import { MAX_LANDS, MAX_MAP_SIDE } from "../../engine/hex/map.ts";
import { mapField } from "../../engine/hex/schema.ts";
import { byName } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { readJson } from "../../engine/input/json.ts";
import { isRecord } from "../../engine/records.ts";
import type { Refusal } from "../../engine/refusal.ts";
import { malformed, orRefusal, orThrow, pastLimit } from "../../engine/refusal.ts";
import { listed, quoted } from "../../engine/words.ts";
import { MapDraft } from "./draft.ts";
import { isHexKey, readHexKey } from "./hex-key.ts";
import type { Meaning } from "./terrain-words.ts";
import { MEANINGS, TerrainWords } from "./terrain-words.ts";
import { isTextMapper, readTextMapper } from "./text-mapper.ts";
import { isWorldographer, readWorldographer } from "./worldographer.ts";

/** The most bytes that a compressed map may inflate to. */
export const MAX_INFLATED_MAP = 12 * 1024 * 1024;

export interface MapImport {
  readonly format: "interlude" | "text-mapper" | "hex-key" | "worldographer";
  readonly map: HexMap;
  readonly warnings: string[];
  /** Terrain words that were not understood, with the number of hexes that each left without a land. */
  readonly unknown: { word: string; hexes: number }[];
}

export const mapImportOptions = z.object({ words: byName(z.enum(MEANINGS)).default({}) });

const READERS = [
  { format: "worldographer", matches: isWorldographer, read: readWorldographer },
  { format: "hex-key", matches: isHexKey, read: readHexKey },
  { format: "text-mapper", matches: isTextMapper, read: readTextMapper },
] as const;

const NOT_A_MAP = malformed(
  "not-a-map",
  "That is not a map that Interlude reads. Give Text Mapper text, a spreadsheet with columns for the hex and its terrain, a Worldographer file, or a map downloaded from Interlude.",
);

function inflated(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_INFLATED_MAP });
  } catch (error) {
    if (error instanceof RangeError)
      throw pastLimit(`A compressed map inflates to at most ${MAX_INFLATED_MAP / 1024 ** 2} MB.`);
    throw malformed("bad-map", "That compressed file is damaged or cut short.");
  }
}

/** A Worldographer file is gzipped UTF-16, and every other format is plain UTF-8. */
function textOf(file: Uint8Array): string {
  const isGzip = file[0] === 0x1f && file[1] === 0x8b;
  return isGzip ? new TextDecoder("utf-16be").decode(inflated(file)) : new TextDecoder().decode(file);
}

function readOwn(text: string): MapImport {
  const json = orThrow(readJson(text, "The map"));
  const typed = isRecord(json) && isRecord(json.map) ? json.map : json;
  if (!isRecord(typed) || !["grid", "hexes", "columns"].some((key) => key in typed)) throw NOT_A_MAP;
  return { format: "interlude", map: orThrow(read(mapField, typed, "map")), warnings: [], unknown: [] };
}

function readMap(text: string, words: Record<string, Meaning>): MapImport {
  if (text.trimStart().startsWith("{")) return readOwn(text);
  const reader = READERS.find(({ matches }) => matches(text));
  if (!reader) throw NOT_A_MAP;
  const draft = new MapDraft(new TerrainWords(words));
  reader.read(text, draft);

  const { columns, rows } = Box.around([...draft.entries.keys()]);
  if (columns === 0) throw NOT_A_MAP;
  if (Math.max(columns, rows) > MAX_MAP_SIDE) {
    throw pastLimit(`A map has at most ${MAX_MAP_SIDE} columns and rows, and this one has ${columns} by ${rows}.`);
  }
  const unknown = [...draft.words.unknown]
    .map(([word, hexes]) => ({ word, hexes }))
    .sort((a, b) => b.hexes - a.hexes)
    .slice(0, MAX_LANDS);
  const { warnings } = draft;
  if (unknown.length > 0) {
    warnings.push(
      `These terrain words are unknown, so their hexes have no land: ${listed(unknown.map(({ word }) => quoted(word)))}.`,
    );
  }
  if (text.includes("\ufffd"))
    warnings.push("Some characters could not be read, and show as \ufffd. Save the file as UTF-8.");
  return { format: reader.format, map: compactMap(draft.entries, draft.settings), warnings, unknown };
}

/** Reads a map file. `words` says what the terrain words that an earlier try did not know mean. */
export function importMap(
  file: Uint8Array,
  { words = {} }: { words?: Record<string, Meaning> } = {},
): MapImport | Refusal {
  return orRefusal(() => readMap(textOf(file), words));
}
