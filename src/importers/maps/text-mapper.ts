import { hexOf } from "../../engine/hex/hex.ts";
import { pastLimit } from "../../engine/refusal.ts";
import { grouped, listed, plainPunctuation, quoted } from "../../engine/words.ts";
import type { MapDraft } from "./draft.ts";

const COORDINATES = String.raw`(?:-?\d{1,3}\.-?\d{1,3}|\d{4}|\d{6})`;
const HEX_LINE = new RegExp(`^(${COORDINATES})\\s+(.*)$`);
const PATH_LINE = new RegExp(`^(${COORDINATES}(?:-${COORDINATES})+)\\s+(\\S+)`);
const POINT = new RegExp(`(?:^|-)(${COORDINATES})`, "g");
/** Text Mapper gives a hex its background with these words, and they say nothing certain about the land. */
const COLOUR = /^(?:(?:light|dark|blue)-)?(?:grey|gray|green|blue|white|black|red|yellow|brown|soil|dust|rock)$/i;
const MAX_PATH_POINTS = 5_000;

function linesOf(text: string): string[] {
  return plainPunctuation(text)
    .split(/[\r\n]+/)
    .map((line) => line.trim());
}

export function isTextMapper(text: string): boolean {
  return linesOf(text).some((line) => /^[a-z"]/i.test(HEX_LINE.exec(line)?.[2] ?? ""));
}

/** Reads a line for each hex and each path. Styles and includes are skipped, and nothing is ever fetched. */
export function readTextMapper(text: string, draft: MapDraft): void {
  const lines = linesOf(text);
  for (const line of lines) {
    const [, name, rest = ""] = HEX_LINE.exec(line) ?? [];
    if (!name) continue;
    const [described = "", label] = rest.split('"');
    const words = described.split(/[\s,]+/).filter((word) => word && !COLOUR.test(word));
    draft.add(hexOf(name), { ...draft.words.read(words), label: label?.trim() });
  }

  const skipped = new Set<string>();
  let points = 0;
  for (const line of lines) {
    const [, path, kind = ""] = PATH_LINE.exec(line) ?? [];
    if (!path) continue;
    const hexes = [...path.matchAll(POINT)].map(([, name]) => hexOf(name as string));
    points += hexes.length;
    if (points > MAX_PATH_POINTS) throw pastLimit(`A map's paths have at most ${grouped(MAX_PATH_POINTS)} points.`);
    if (/river|stream|canal/i.test(kind)) draft.addLine("river", hexes);
    else if (/road|trail|highway/i.test(kind)) draft.addLine("road", hexes);
    else skipped.add(quoted(kind));
  }
  if (skipped.size > 0)
    draft.warnings.push(`Paths that are neither road nor river were left out: ${listed([...skipped].slice(0, 10))}.`);
}
