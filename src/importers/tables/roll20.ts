import { plainText } from "../documents/markup.ts";
import { Reporter } from "../report.ts";
import { type DraftTable, type WeightedRow, weighted } from "./draft.ts";

const ITEM = /^\s*!import-table-item\s+--/i;

/** The export replaces characters that have a meaning in Roll20's chat with their codes, such as `<%%91%%>` for "[". */
function unescaped(text: string): string {
  return text.replace(/<%%(\d{2,3})%%>/g, (_, code) => String.fromCharCode(Number(code)));
}

/** Reads the commands that Roll20's TableExport script writes: a table's name, a result and its weight on each line. */
export function readRoll20Tables(lines: readonly string[]): DraftTable[] {
  const tables = new Map<string, WeightedRow[]>();
  lines.forEach((line, index) => {
    if (!ITEM.test(line)) return;
    const [title = "", text = "", weight = ""] = line
      .replace(ITEM, "")
      .split(/\s--/)
      .map((part) => part.trim());
    const results = tables.get(title) ?? [];
    results.push({ number: index + 1, text: plainText(unescaped(text)), weight: Number(weight || 1) });
    tables.set(title, results);
  });
  return [...tables].map(([title, results]) => ({
    title,
    captions: [],
    drafts: weighted(results),
    reporter: new Reporter(),
  }));
}
