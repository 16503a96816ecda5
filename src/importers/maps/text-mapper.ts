import { type Hex, hexAt } from "../../engine/hex/hex.ts";
import { plainPunctuation, quoted, withoutWikiLinks } from "../../engine/words.ts";
import { type Account, someOf } from "../account.ts";
import { reportFrontMatter } from "../documents/grid.ts";
import { countOf } from "../text.ts";
import { kindOfPath, type MapDraft } from "./draft.ts";

/** A column, a row and perhaps a level: "0305", "030501", "-01-02" or "103.105". */
const POINT = String.raw`(-?\d{1,3})\.(-?\d{1,3})(?:\.(\d{1,3}))?|(-?\d\d)(-?\d\d)(\d\d)?`;
const HEX_LINE = new RegExp(String.raw`^(?:${POINT})(?:\s+(?<rest>.*))?$`);
const PATH_LINE = /^(?<points>-?\d[\d.]{2,10}-[\d.-]{3,})\s+(?<kind>[^\s"]+)\s*(?:"(?<label>[^"]*)")?/;
const PATH_POINT = new RegExp(`(?:${POINT})(?:-|$)`, "gy");
/** A label, or a tag such as name="Fallow", with its size and its rotation. */
const LABEL = /(?:\b([a-z]{1,20})=)?"([^"]*)"\s*\d*(?:\s*[a-z]{1,20}\([^()]{0,40}\))*/g;
/** Comments, and the lines that say only how the map is drawn. */
const STYLE =
  /^(?:#|<|(?:text|glow|label|license|url)\s|\S+\s+(?:attributes|path|lib|xml)\s|option\s+(?:global|coordinates-format))/;
const SYMBOL_LIBRARY = /^include\s+(?:\S*\/)?(?:default|gnomeyland|apocalypse|bright|gazetteer|traveller)\.txt$/;
const MAX_WORDS = 30;
const MAX_FRONT_MATTER_LINES = 1_000;

interface Point {
  readonly hex: Hex;
  readonly level: string;
}

function pointOf([, x, y, z, column = x, row = y, level = z]: RegExpMatchArray): Point {
  return { hex: hexAt(Number(column), Number(row)), level: `${Number(level ?? 0)}` };
}

/** In a note from Obsidian the map is a block of code, and the rest is prose. The lines keep their numbers. */
export function mapInNote(text: string, account: Account): string | undefined {
  const starts: number[] = [];
  for (const { index, 0: fence } of text.matchAll(/^`{3,9} ?text-mapper\b/gm)) {
    if (starts.push(index + fence.length) > 50) break;
  }
  if (starts.length === 0) return undefined;
  reportFrontMatter(text.split(/\r?\n/, MAX_FRONT_MATTER_LINES), account);
  const choices = starts.map((_, index) => `${index + 1}`);
  const sentence = `The note holds ${starts.length} maps, and only the first was read.`;
  const chosen = starts.length > 1 && account.ask({ word: "map", label: "Which map?", text: sentence, choices }, "1");
  const start = starts[Number(chosen || 1) - 1] ?? 0;
  const end = text.indexOf("```", start);
  return "\n".repeat(countOf(text.slice(0, start), "\n")) + text.slice(start, end < 0 ? undefined : end);
}

export function isTextMapper(lines: readonly string[]): boolean {
  return lines.some((line) => /^[a-z"“]/i.test(HEX_LINE.exec(line.trim())?.groups?.rest ?? ""));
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
  const [label, ...others] = labels;
  const described = draft.terrain.read(
    words
      .replace(/#.*/, "")
      .split(/[\s,]+/, MAX_WORDS)
      .filter(Boolean),
  );
  const notes = [described.notes, ...others, ...tags].filter(Boolean).join("\n");
  draft.add(hex, Object.assign(described, { label, notes }));
}

/** Reads a line for each hex and each path. Nothing is ever fetched. */
export function readTextMapper(typed: readonly string[], draft: MapDraft): void {
  const { account } = draft;
  const filled = typed
    .map((line, index) => ({ number: index + 1, text: plainPunctuation(line).trim() }))
    .filter(({ text }) => text);
  const lines = account.track(
    filled,
    ({ number, text }) => `${number} (${quoted(text)})`,
    (numbers) => `Lines left out because they are neither a hex nor a path: ${numbers}.`,
  );
  const hexes: { point: Point; rest: string }[] = [];
  lines.take(({ text }) => {
    const found = HEX_LINE.exec(text);
    return found && hexes.push({ point: pointOf(found), rest: found.groups?.rest ?? "" });
  });
  lines.take(({ text }) => STYLE.test(text) || SYMBOL_LIBRARY.test(text));
  const hasOption = (name: string): boolean =>
    lines.take(({ text }) => /^option\s+(\S+)/i.exec(text)?.[1]?.toLowerCase() === name).length > 0;
  draft.settings = {
    ...(hasOption("horizontal") && { orientation: "pointy" }),
    shifted: hasOption("swap-even-odd") ? "odd" : "even",
  };
  for (const { text } of lines.take((line) => /^include\s/.test(line.text))) {
    account.warn(
      `Interlude fetches nothing, so ${quoted(text)} was not followed. If that file has hexes, paste them in.`,
    );
  }

  const levels = [...new Set(hexes.map(({ point }) => point.level))].sort((a, b) => Number(a) - Number(b));
  const sentence = `The map has ${levels.length} levels, and only level ${levels[0]} was read.`;
  const level =
    levels.length > 1
      ? account.ask({ word: "level", label: "Which level?", text: sentence, choices: levels }, levels[0])
      : levels[0];
  for (const { point, rest } of hexes) if (point.level === level) readHexLine(point.hex, rest, draft);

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
  if (otherKinds.size > 0) account.warn(`Paths that are neither road nor river were left out: ${someOf(otherKinds)}.`);
  if (labels.size > 0)
    account.warn(`Only hexes have names here, so the names of paths were left out: ${someOf(labels)}.`);
}
