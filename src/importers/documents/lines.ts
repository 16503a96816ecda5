import { malformed, pastLimit, type Refusal } from "../../engine/refusal.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { checkFile, describeCode } from "../identify.ts";
import type { Reporter } from "../report.ts";
import { IMPORT_LIMITS, UNREADABLE, unfenced } from "../text.ts";
/** How large a text of one kind may be. Empty rows at its end don't count. */
export interface TextLimits extends Record<"characters" | "lines" | "lineLength" | "columns" | "cells", number> {
  /** Starts a refusal, as in "A roster". */
  readonly subject?: string;
}

export function notATable(description: string): Refusal {
  const detail = `This is ${description}. Import a table from a spreadsheet, from Markdown or as plain text.`;
  return malformed("unknown-format", detail);
}

export function tooMany(what: string, max: number, subject = "A table"): Refusal {
  return pastLimit(`${subject} has at most ${grouped(max)} ${what}.`);
}

/** Front matter that only helps to file a note. It is left out without a warning. */
const FILING_KEY =
  /^(?:title|tags?|alias(?:es)?|cssclass(?:es)?|layout|publish|share|(?:date[ _-]?)?(?:created|modified|updated)|date)$/i;

/** The lines of a Markdown page's front matter, with the rules around it. */
export function frontMatterOf(lines: readonly string[]): string[] {
  const opens = lines[0] === "---" && /^\w[\w -]*:/.test(lines[1] ?? "");
  return opens ? lines.slice(0, lines.indexOf("---", 1) + 1) : [];
}

function reportFrontMatter(lines: readonly string[], reporter: Reporter): void {
  const keys = frontMatterOf(lines).flatMap((line) => /^\w[^:]*(?=:)/.exec(line) ?? []);
  reporter.track(keys, quoted, (names) => `Front matter left out: ${names}.`).take((key) => FILING_KEY.test(key));
}

/** The lines of a file or a paste. It refuses one that is past the limits, or that is not plain text. */
export function linesOf(text: string, reporter: Reporter, limits: TextLimits = IMPORT_LIMITS): string[] {
  checkFile(text);
  const other = describeCode(text);
  if (other) throw notATable(other);
  // A spreadsheet may save thousands of empty rows.
  let end = text.length;
  while (end > 0 && ",;\t\r\n ".includes(text.charAt(end - 1))) end--;
  if (end > limits.characters) throw tooMany("characters", limits.characters, limits.subject);
  const lines = unfenced(text.slice(0, end))
    .replace(/[\ufeff\u200b]/g, "")
    .split(/\r{0,2}\n|[\r\f\u2028\u2029]/, limits.lines + 1);
  if (lines.length > limits.lines) throw tooMany("lines", limits.lines, limits.subject);
  if (lines.some((line) => line.length > limits.lineLength)) {
    throw tooMany("characters in a line", limits.lineLength, limits.subject);
  }
  const broken = lines.findIndex((line) => line.includes(UNREADABLE));
  if (broken >= 0) {
    reporter.warn(
      `Line ${broken + 1} has an unreadable character, shown as ${UNREADABLE}. Correct it, or save the file as UTF-8.`,
    );
  }
  reportFrontMatter(lines, reporter);
  // Typesetting leaves ligatures such as "ﬁ" in a paste, and Japanese keyboards type wide digits.
  return lines.map((line) =>
    line.normalize().replace(/[\ufb00-\ufb06\uff0e\uff10-\uff19]+/g, (odd) => odd.normalize("NFKC")),
  );
}
