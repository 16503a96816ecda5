import { Lexer } from "marked";
import { withoutWikiLinks } from "../../engine/words.ts";
import { IMPORT_LIMITS } from "../text.ts";
import { frontMatterOf, tooMany } from "./lines.ts";
import { plainText } from "./markup.ts";

/** A Markdown table, or the text between tables and headings. A text that is not Markdown is a single section. */
export interface Section {
  /** The nearest heading above it. */
  readonly title: string;
  readonly firstLine: number;
  readonly lines: readonly string[];
  readonly isMarkdownTable: boolean;
}

const HEADING = /^#{1,6} +\p{L}|^#{2,6} /u;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/;
export const BULLET = /^\s*[-*+•]\s+/;

/** Blanks a page's front matter, block ids and callout titles, and takes its lines out of quotes. */
function pageBody(lines: readonly string[]): string[] {
  const frontMatter = frontMatterOf(lines).length;
  // A single line that starts with ">" is more likely a roll, such as "> 12".
  const isQuoted = lines.filter((line) => line.startsWith(">")).length > 1;
  return lines.map((line, index) => {
    const unquoted = isQuoted ? line.replace(/^(?:> ?)+/, "") : line;
    const isHidden = index < frontMatter || /^(?:\^[\w-]+\s*$|\[!\w+\]|```|\{[:.])/.test(unquoted);
    return isHidden ? "" : withoutWikiLinks(unquoted);
  });
}

/** Rewrites the HTML tables that a Markdown page may hold as pipe tables. Other lines keep their numbers. */
function withPipeTables(lines: readonly string[]): string[] {
  const rewritten = [...lines];
  let start: number | undefined;
  lines.forEach((line, index) => {
    if (/^\s*<table\b/i.test(line)) start = index;
    if (start === undefined || !/<\/table>/i.test(line)) return;
    const [, ...rows] = lines
      .slice(start, index + 1)
      .join(" ")
      .split(/<tr\b[^<>]*>/i);
    const [header = "", ...body] = rows.map(
      (row) =>
        `${row
          .replaceAll("|", "\\|")
          .replace(/^\s+|<\/t[a-z]+>|<t(?:body|foot)>/gi, "")
          .replace(/<t[dh]\b[^<>]*>/gi, "|")}|`,
    );
    const table = [header, "|---|", ...body];
    // A table written on fewer lines than it has rows is left as it is.
    if (table.length <= index - start) for (let at = start; at <= index; at++) rewritten[at] = table[at - start] ?? "";
    start = undefined;
  });
  return rewritten;
}

/** Whether a table starts here: a row of headings with a rule under it. */
function startsTable(header: string, rule = ""): boolean {
  if (!header.includes("|") || !TABLE_RULE.test(rule)) return false;
  return header.trimStart().startsWith("|") || Lexer.lex(`${header.trim()}\n${rule.trim()}`)[0]?.type === "table";
}

export function sectionsOf(typed: readonly string[]): Section[] {
  const lines = withPipeTables(pageBody(typed));
  const sections: Section[] = [];
  let title = "";
  let open: (Section & { lines: string[] }) | undefined;
  lines.forEach((line, index) => {
    if (HEADING.test(line)) {
      title = plainText(line.replace(/^#+/, ""));
      open = undefined;
      return;
    }
    const next = lines[index + 1] ?? "";
    // Some tables have a rule under every row, and a new table follows a blank line or prose.
    const isMarkdownTable = !open?.isMarkdownTable && startsTable(line, next);
    if (isMarkdownTable || (open?.isMarkdownTable && !line.includes("|") && !continuesTable(lines, index))) {
      open = undefined;
    }
    if (!open && line.trim() !== "") {
      open = { title, firstLine: index + 1, lines: [], isMarkdownTable };
      sections.push(open);
    }
    open?.lines.push(line);
  });
  if (sections.length > 3 * IMPORT_LIMITS.tables) throw tooMany("sections", 3 * IMPORT_LIMITS.tables);
  return sections;
}

/** Whether more rows follow a stray line, with no header of their own. */
function continuesTable(lines: readonly string[], index: number): boolean {
  const offset = lines.slice(index + 1, index + 4).findIndex((line) => line.trim() !== "") + 1;
  const next = lines[index + offset] ?? "";
  return next.trimStart().startsWith("|") && !startsTable(next, lines[index + offset + 1]);
}
