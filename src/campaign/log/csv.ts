import Papa from "papaparse";
import { describeRoll } from "../../present/roll.ts";
import type { Entry } from "../contract.ts";
import { type Chunk, operation } from "../operation.ts";
import { pageOf, type Span, spanFields, spanOf } from "./span.ts";

const COLUMNS: Readonly<Record<string, (entry: Entry) => unknown>> = {
  id: ({ id }) => id,
  at: ({ at }) => at,
  day: ({ day }) => day,
  status: ({ status }) => status,
  by: ({ by }) => by.name,
  characters: ({ characters }) => characters.map(({ name }) => name).join(", "),
  title: ({ title }) => title,
  outcome: ({ outcome }) => outcome,
  summary: ({ summary }) => summary,
  rolls: ({ rolls }) => rolls.map((roll) => describeRoll(roll)).join(" | "),
  dice: ({ dice }) => dice,
  changes: ({ changes }) => changes.map(({ by, text }) => `${by}: ${text}`).join(" | "),
  note: ({ note }) => note,
  link: ({ link }) => link,
};

export function csvLines(rows: readonly unknown[][]): string {
  if (rows.length === 0) return "";
  // A spreadsheet would run a cell that begins like a formula. The library's own pattern misses a cell of several lines.
  return `${Papa.unparse([...rows], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}\r\n`;
}

/** The byte-order mark is what makes Excel read UTF-8. */
export function csvStart(headings: string[]): string {
  return `\ufeff${csvLines([headings])}`;
}

export function csvOf(entries: readonly Entry[]): string {
  return csvLines(entries.map((entry) => Object.values(COLUMNS).map((column) => column(entry))));
}

export const csvFile = operation({
  who: "member",
  route: "GET /log.csv",
  summary: "Download the log as CSV",
  answer: "A CSV file.",
  input: spanFields,
  reads: true,
  download: { type: "text/csv; charset=utf-8", fileName: "log.csv" },
  run(call, input, cursor?: Span): Chunk<Span> {
    const { entries, rest } = pageOf(call, cursor ?? spanOf(call, input));
    return { text: (cursor ? "" : csvStart(Object.keys(COLUMNS))) + csvOf(entries), next: rest };
  },
});
