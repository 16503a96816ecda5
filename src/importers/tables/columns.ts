import { fold } from "../../engine/names.ts";
import { quoted } from "../../engine/words.ts";
import { isFinished, sentence } from "../../rules/common/sentences.ts";
import { badRow, checkRows, type Delimiter, fullestColumn, type GridRow } from "./grid.ts";
import { endsRanges, headerOf, isData, isMaxHeading, isRollHeading } from "./header.ts";
import { type Draft, lastFace, looksLikeRoll, notARange, readRange } from "./ranges.ts";

// Headings are matched folded.
const EFFECTS: readonly (readonly [string, RegExp])[] = [
  ["xp", /^(?:xp|exp|experience)(?:points|gain(?:ed)?|award|reward)?$/],
  ["losePercent", /^(?:losepercent|(?:coins|wealth|gold)?(?:lost|loss|lose),?\(?%\)?|%(?:lost|loss))$/],
  ["luck", /^luck(?:tokens?)?$/],
  ["contact", /^contact$/],
  ["magicItem", /^magicitem$/],
];

interface Layout {
  readonly headings: readonly string[];
  /** What each column gives, if its heading names an effect. */
  readonly effects: readonly (string | undefined)[];
  readonly roll: number;
  readonly max: number | undefined;
  readonly delimiter: Delimiter;
}

function sentences(parts: readonly string[]): string {
  return parts.map((part, at) => (at === parts.length - 1 || /[:;,]$/.test(part) ? part : sentence(part))).join(" ");
}

function contentOf({ cells }: GridRow, layout: Layout): Pick<Draft, "text" | "columns"> {
  const { headings, effects, roll, max, delimiter } = layout;
  const parts: string[] = [];
  const columns: Record<string, string> = {};
  cells.forEach((cell, column) => {
    if (column === roll || column === max || /^[-–—]?$/.test(cell)) return;
    const heading = headings[column] ?? "";
    const effect = effects[column];
    const numeric = /^[-+]?[\d.,]{1,12}%?$/.test(cell);
    // A comma typed in the text, with no quotes around it.
    const thousands = /^\d{3}\b/.test(cell) && /\d$/.test(cells[column - 1] ?? "");
    const spilt =
      delimiter === "," && column >= headings.length && (headings.length > 0 || thousands || /^\p{Ll}/u.test(cell));
    if (effect) columns[effect] = cell;
    else if (spilt && parts.length > 0) parts.push(`${parts.pop()}${thousands ? "," : ", "}${cell}`);
    else if (!(numeric && column < roll)) parts.push(numeric && heading ? `${heading}: ${cell}` : cell);
  });
  return { text: sentences(parts), columns };
}

function rangeOf({ number, cells }: GridRow, { roll, max }: Layout): Draft["range"] {
  const [from = "", to = ""] = [cells[roll], max === undefined ? "" : cells[max]];
  if (!from) throw badRow(number, "there is no roll.");
  const range = readRange(from);
  if (!range) throw notARange(number, from);
  if (/^[-–—]?$/.test(to)) return range;
  if (to === "+") return { min: range.min };
  const end = readRange(to);
  if (!end) throw notARange(number, to);
  return end.max === undefined ? { min: range.min } : { min: range.min, max: lastFace(end.max, range.min) };
}

/** What a row without a readable roll is: the rest of the one above, a row gone wrong, or a note. */
function roleOf(row: GridRow, layout: Layout, above: Draft | undefined, more: boolean): "rest" | "fault" | "note" {
  const typed = row.cells[layout.roll] ?? "";
  if (row.cells.filter(Boolean).length > 1) {
    const numbered = /\d/.test(typed) || looksLikeRoll(row.cells[layout.max ?? -1] ?? "");
    return numbered || (more && above) ? "fault" : "note";
  }
  // Only a paste wraps into the first column. In a saved sheet, text there is a heading.
  const wrapped = !typed || (layout.delimiter === "\t" && (more || !isFinished(above?.text ?? "")));
  return above && wrapped ? "rest" : "note";
}

function readRows(rows: readonly GridRow[], layout: Layout, warnings: string[]): Draft[] {
  const drafts: Draft[] = [];
  const hasRoll = ({ cells }: GridRow): boolean => looksLikeRoll(cells[layout.roll] ?? "");
  const last = rows.findLast(hasRoll)?.number ?? 0;
  for (const row of rows) {
    const { number, cells } = row;
    const words = cells.filter(Boolean).join(" ");
    if (words === "" || cells.join() === layout.headings.join()) continue;
    const above = drafts.at(-1);
    const role = hasRoll(row) ? undefined : roleOf(row, layout, above, number < last);
    if (above && role === "rest") {
      above.text = `${above.text} ${words}`.trim();
      warnings.push(`Row ${number} has no roll, and was read as the rest of row ${above.number}.`);
    } else if (role === "note") {
      warnings.push(`Row ${number} has no roll, and was left out: ${quoted(words)}.`);
    } else {
      drafts.push({ number, range: rangeOf(row, layout), ...contentOf(row, layout) });
      checkRows(drafts);
    }
  }
  return drafts;
}

/** Reads a spreadsheet or a Markdown table. */
export function draftsOfGrid(grid: readonly GridRow[], delimiter: Delimiter, warnings: string[]): Draft[] {
  const header = headerOf(grid);
  const headings = header?.cells ?? [];
  const start = header
    ? grid.indexOf(header) + 1
    : grid.findIndex((row) => isData(row) || (row.cells.length > 1 && /^\d/.test(row.cells[0] ?? "")));
  const rows = grid.slice(Math.max(start, 0));
  const named = headings.findIndex(
    (heading, column) => isRollHeading(heading) && rows.some(({ cells }) => looksLikeRoll(cells[column] ?? "")),
  );
  const roll = named >= 0 ? named : fullestColumn(rows, looksLikeRoll);

  // A long table is often set in two halves, side by side.
  const again = header ? headings.indexOf(headings[roll] ?? "", roll + 1) : -1;
  if (named >= 0 && again > 0) {
    const half = (from: number, to?: number): Draft[] => {
      const cut = [header as GridRow, ...rows].map(({ number, cells }) => ({ number, cells: cells.slice(from, to) }));
      return draftsOfGrid(cut, delimiter, warnings);
    };
    return [...half(0, again), ...half(again)];
  }

  const ends = headings.findIndex(isMaxHeading);
  const max = ends >= 0 ? ends : !headings[roll + 1] && endsRanges(rows, roll) ? roll + 1 : undefined;
  const bare = (cell: string, column: number): boolean => column > (max ?? roll) && /^\d{1,6}$/.test(cell);
  if (!header && rows.every(({ cells }) => cells.length > 2 && cells.some(bare))) {
    warnings.push(
      'A column of numbers has no heading, and was read as text. If it is XP, add a header: "Roll, Text, XP".',
    );
  }
  const effects = headings.map((heading) => EFFECTS.find(([, pattern]) => pattern.test(fold(heading)))?.[0]);
  return readRows(rows, { headings, effects, roll, max, delimiter }, warnings);
}
