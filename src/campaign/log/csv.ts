import Papa from "papaparse";
import { describeRoll } from "../../present/roll.ts";
import type { Entry } from "../contract.ts";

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
  // The library's own pattern misses a cell of several lines.
  return `${Papa.unparse([...rows], { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}\r\n`;
}

/** The byte-order mark is what makes Excel read UTF-8. */
export function csvStart(headings: string[]): string {
  return `\ufeff${csvLines([headings])}`;
}

export const CSV_START = csvStart(Object.keys(COLUMNS));

export function csvOf(entries: readonly Entry[]): string {
  return csvLines(entries.map((entry) => Object.values(COLUMNS).map((column) => column(entry))));
}
