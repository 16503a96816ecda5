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

/** The byte-order mark is what makes Excel read UTF-8. */
export const CSV_START = `\ufeff${Object.keys(COLUMNS).join(",")}\r\n`;

export function csvOf(entries: readonly Entry[]): string {
  if (entries.length === 0) return "";
  const rows = entries.map((entry) => Object.values(COLUMNS).map((column) => column(entry)));
  // The library's own pattern misses a cell of several lines.
  return `${Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ })}\r\n`;
}
