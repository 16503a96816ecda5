import { type Hex, hexAt } from "../../engine/hex/hex.ts";
import { plainPunctuation, quoted, withoutWikiLinks } from "../../engine/words.ts";
import { frontMatterOf, linesOf, tooMany } from "../documents/lines.ts";
import { type Parts, type Reporter, someOf } from "../report.ts";
import { countOf } from "../text.ts";
import { kindOfPath, MAP_FILE_LIMITS, MAP_TEXT, type MapDraft } from "./draft.ts";

/** A column, a row and perhaps a level: "0305", "030501", "-01-02" or "103.105". */
const POINT = String.raw`(-?\d{1,3})\.(-?\d{1,3})(?:\.(\d{1,3}))?|(-?\d\d)(-?\d\d)(\d\d)?`;
/** Groups 1 to 6 are the point's, and group 7 is the rest of the line. */
const HEX_LINE = new RegExp(String.raw`^(?:${POINT})(?:\s+(.*))?$`);
const PATH_LINE = /^(?<points>-?\d[\d.]{2,10}-[\d.-]{3,})\s+(?<kind>[^\s"]+)\s*(?:"(?<label>[^"]*)")?/;
const PATH_POINT = new RegExp(`(?:${POINT})(?:-|$)`, "gy");
/** A label, or a tag such as name="Fallow", with its size and its rotation. */
const LABEL = /(?:\b([a-z]{1,20})=)?"([^"]*)"\s*\d*(?:\s*[a-z]{1,20}\([^()]{0,40}\))*/g;
/** Comments, and the lines that say only how the map is drawn. */
const STYLE =
  /^(?:#|<|(?:text|glow|label|license|url)\s|\S+\s+(?:attributes|path|lib|xml)\s|option\s+(?:global|coordinates-format))/;
const SYMBOL_LIBRARY = /^include\s+(?:\S*\/)?(?:default|gnomeyland|apocalypse|bright|gazetteer|traveller)\.txt$/;
const MAX_WORDS = 30;
/** A block of code in an Obsidian note. One that is never closed runs to the end. */
const MAP_BLOCK = /^`{3,9} ?text-mapper\b([\s\S]*?)(?:`{3,9}|(?![\s\S]))/gm;

interface Line {
  readonly number: number;
  readonly text: string;
}

interface Point {
  readonly hex: Hex;
  readonly level: number;
}

function pointOf(found: RegExpMatchArray): Point {
  const [column, row, level] = found[1] ? found.slice(1, 4) : found.slice(4, 7);
  return { hex: hexAt(Number(column), Number(row)), level: Number(level ?? 0) };
}

/** Numbers the lines that are not empty. Those that are never taken are reported after `leftOut`. */
function trackLines(typed: readonly string[], leftOut: string, reporter: Reporter): Parts<Line> {
  return reporter.track(
    typed.map((line, index) => ({ number: index + 1, text: plainPunctuation(line).trim() })).filter(({ text }) => text),
    ({ number, text }) => `${number} (${quoted(text)})`,
    (numbers) => `${leftOut}: ${numbers}.`,
  );
}

const lineBreaksOf = (text: string): string => "\n".repeat(countOf(text, "\n"));

/** Reports what a note has besides its maps. Headings and rules hold nothing that could be lost. */
function reportProse(note: string, reporter: Reporter): void {
  const prose = note.replace(MAP_BLOCK, lineBreaksOf);
  if (prose.trim() === "") return;
  const lines = linesOf(prose, reporter, MAP_TEXT);
  const frontMatter = frontMatterOf(lines).length;
  trackLines(lines, "Lines left out because they are outside the map's block of code", reporter).take(
    ({ number, text }) => number <= frontMatter || /^#{1,6} |^[-*_ ]+$/.test(text),
  );
}

/** The map in a note from Obsidian, or nothing if the text is no such note. The lines keep their numbers. */
export function mapInNote(note: string, reporter: Reporter): string | undefined {
  const blocks: RegExpExecArray[] = [];
  for (const block of note.matchAll(MAP_BLOCK)) {
    if (blocks.push(block) > MAP_FILE_LIMITS.blocks) throw tooMany("maps", MAP_FILE_LIMITS.blocks, "A note");
  }
  const choices = blocks.map((_, index) => `${index + 1}`);
  const text = `The note holds ${blocks.length} maps, and only the first was read.`;
  const chosen = blocks.length > 1 && reporter.ask({ word: "map", label: "Which map?", text, choices }, "1");
  const block = blocks[Number(chosen || 1) - 1];
  if (!block) return undefined;
  reportProse(note, reporter);
  return lineBreaksOf(note.slice(0, block.index)) + block[1];
}

export function isTextMapper(lines: readonly string[]): boolean {
  return lines.some((line) => /^[a-z"“]/i.test(HEX_LINE.exec(line.trim())?.[7] ?? ""));
}

function readHexLine(hex: Hex, rest: string, draft: MapDraft): void {
  const labels: string[] = [];
  const tags: string[] = [];
  // A quote that is never closed still starts a label.
  const closed = countOf(rest, '"') % 2 === 0 ? rest : `${rest}"`;
  const words = closed.replace(LABEL, (_, tag: string | undefined, text: string) => {
    // Obsidian's plug-in writes a link as "page|label".
    const shown = withoutWikiLinks(text).replace(/^[^|]*\|/, "");
    if (tag && tag !== "name") tags.push(`${tag}: ${shown}`);
    else labels.push(shown);
    return " ";
  });
  const terrain = draft.terrain.read(
    words
      .replace(/#.*/, "")
      .match(/[^\s,]+/g)
      ?.slice(0, MAX_WORDS) ?? [],
  );
  const notes = [terrain.notes, ...labels.slice(1), ...tags].filter(Boolean).join("\n");
  draft.add(hex, { layers: terrain.layers, feature: terrain.feature, label: labels[0], notes });
}

/** Takes the lines that describe a hex, and reads those of one level. Returns that level. */
function readHexes(lines: Parts<Line>, draft: MapDraft): number {
  const hexes: { point: Point; rest: string }[] = [];
  lines.take(({ text }) => {
    const found = HEX_LINE.exec(text);
    return found && hexes.push({ point: pointOf(found), rest: found[7] ?? "" });
  });
  const choices = [...new Set(hexes.map(({ point }) => point.level))].sort((a, b) => a - b).map(String);
  const text = `The map has ${choices.length} levels, and only level ${choices[0]} was read.`;
  const question = { word: "level", label: "Which level?", text, choices };
  const level = Number(choices.length > 1 ? draft.reporter.ask(question, choices[0]) : choices[0]);
  for (const { point, rest } of hexes) if (point.level === level) readHexLine(point.hex, rest, draft);
  return level;
}

/** Takes the lines that describe a path, and lays the roads and rivers of one level. */
function readPaths(lines: Parts<Line>, level: number, draft: MapDraft): void {
  const { reporter } = draft;
  const [otherKinds, labels] = [new Set<string>(), new Set<string>()];
  lines.take(({ text }) => {
    const { points = "", kind = "", label } = PATH_LINE.exec(text)?.groups ?? {};
    const found = [...points.matchAll(PATH_POINT)];
    if (found.length < 2 || found.map(([whole]) => whole).join("") !== points) return false;
    const used = kindOfPath(kind);
    const onLevel = found.map(pointOf).filter((point) => point.level === level);
    if (used)
      draft.addPath(
        used,
        onLevel.map(({ hex }) => hex),
      );
    else otherKinds.add(quoted(kind));
    if (label) labels.add(quoted(label));
    return true;
  });
  if (otherKinds.size > 0) reporter.warn(`Paths that are neither road nor river were left out: ${someOf(otherKinds)}.`);
  if (labels.size > 0)
    reporter.warn(`Only hexes have names here, so the names of paths were left out: ${someOf(labels)}.`);
}

/** Reads a line for each hex and each path. Nothing is ever fetched. */
export function readTextMapper(typed: readonly string[], draft: MapDraft): void {
  const { reporter } = draft;
  const lines = trackLines(typed, "Lines left out because they are neither a hex nor a path", reporter);
  const level = readHexes(lines, draft);
  lines.take(({ text }) => STYLE.test(text) || SYMBOL_LIBRARY.test(text));
  const hasOption = (name: string): boolean =>
    lines.take(({ text }) => /^option\s+(\S+)/i.exec(text)?.[1]?.toLowerCase() === name).length > 0;
  draft.settings = {
    ...(hasOption("horizontal") && { orientation: "pointy" }),
    shifted: hasOption("swap-even-odd") ? "odd" : "even",
  };
  for (const { text } of lines.take((line) => /^include\s/.test(line.text))) {
    reporter.warn(
      `Interlude fetches nothing, so ${quoted(text)} was not followed. If that file has hexes, paste them in.`,
    );
  }
  readPaths(lines, level, draft);
}
