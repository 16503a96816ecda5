import { compactMap } from "../../engine/hex/compact.ts";
import { Box } from "../../engine/hex/hex.ts";
import { type HexMap, MAX_LANDS } from "../../engine/hex/map.ts";
import { mapField } from "../../engine/hex/schema.ts";
import { read } from "../../engine/input/input.ts";
import { readJson } from "../../engine/input/json.ts";
import { isRecord } from "../../engine/records.ts";
import { malformed, orRefusal, orThrow, type Refusal } from "../../engine/refusal.ts";
import { linesOf } from "../documents/lines.ts";
import { importFile } from "../files.ts";
import { describeCode, describeJson } from "../identify.ts";
import { type Report, Reporter, type Words } from "../report.ts";
import { checkSize, MAP_TEXT, MapDraft } from "./draft.ts";
import { hexKeyIn, readHexKey } from "./hex-key.ts";
import { isTextMapper, mapInNote, readTextMapper } from "./text-mapper.ts";
import { inflatedText, isWorldographer, readWorldographer } from "./worldographer.ts";

export interface MapImport extends Report {
  readonly format: "interlude" | "text-mapper" | "hex-key" | "worldographer";
  readonly map: HexMap;
  /** Terrain words that were not understood, with the number of hexes that each left without a land. */
  readonly unknown: { word: string; hexes: number }[];
}

/** `what` describes the file, if we can tell what it is. */
function notAMap(what?: string): Refusal {
  return malformed(
    "not-a-map",
    `That is ${what ? `${what}, and ` : ""}not a map that Interlude reads. Give Text Mapper text, a spreadsheet with columns for the hex and its terrain, a Worldographer file, or a map downloaded from Interlude.`,
  );
}

function readOwn(text: string): MapImport {
  const json = orThrow(readJson(text, "The map"));
  const typed = isRecord(json) && isRecord(json.map) ? json.map : json;
  if (!isRecord(typed) || !["grid", "hexes", "columns"].some((key) => key in typed)) throw notAMap(describeJson(json));
  return { format: "interlude", map: orThrow(read(mapField, typed, "map")), warnings: [], unknown: [] };
}

/** Fills the draft, and says what the format was. */
function readInto(draft: MapDraft, text: string): MapImport["format"] {
  if (isWorldographer(text)) {
    readWorldographer(text, draft);
    return "worldographer";
  }
  const other = describeCode(text);
  if (other) throw notAMap(other);
  const inNote = mapInNote(text, draft.reporter);
  const lines = linesOf(inNote ?? text, draft.reporter, MAP_TEXT);
  const key = inNote === undefined && hexKeyIn(lines);
  if (key) readHexKey(key, draft);
  else if (isTextMapper(lines)) readTextMapper(lines, draft);
  return key ? "hex-key" : "text-mapper";
}

/** Reads the text of a map. `words` answers the questions of an earlier try. */
export function importMap(text: string, { words }: { words?: Words } = {}): MapImport | Refusal {
  return orRefusal(() => {
    if (text.trimStart().startsWith("{")) return readOwn(text);
    const draft = new MapDraft(new Reporter(words));
    const format = readInto(draft, text);
    const { columns, rows } = Box.around([...draft.entries.keys()]);
    if (columns === 0) throw notAMap();
    checkSize(columns, rows);
    draft.labelFeatures();
    const unknown = draft.terrain.report().slice(0, MAX_LANDS);
    return { format, map: compactMap(draft.entries, draft.settings), unknown, ...draft.reporter.report() };
  });
}

export async function importMapFile(file: Uint8Array, words?: Words): Promise<MapImport> {
  const isGzip = file[0] === 0x1f && file[1] === 0x8b;
  return isGzip
    ? orThrow(importMap(inflatedText(file), { words }))
    : importFile(file, words, (text) => importMap(text, { words }));
}
