import Papa from "papaparse";
import { COPPER_IN } from "../../engine/sheet/money.ts";
import { describeRoll } from "../../present/roll.ts";
import type { Entry } from "../contract.ts";
import { type Chunk, operation } from "../operation.ts";
import { characterKey, isKeyOf } from "../state.ts";
import type { EntryDifference } from "./difference.ts";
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

export function cellsOf(entry: Entry): unknown[] {
  return Object.values(COLUMNS).map((column) => column(entry));
}

/** What an entry added to one character's purse or, without `character`, to all characters' purses together. */
function gpGained(difference: EntryDifference, character: string | undefined): number {
  const steps = difference
    .filter(({ key }) => (character ? key === characterKey(character) : isKeyOf("character", key)))
    .flatMap(({ sheet = [] }) => sheet);
  const cp = steps.reduce(
    (sum, step) => sum + (step.kind === "amount" && step.key === "coins" ? step.to - step.from : 0),
    0,
  );
  return cp / COPPER_IN.gp;
}

export const csvFile = operation({
  who: "member",
  route: "GET /log.csv",
  summary: "Download the log as CSV",
  answer:
    "A CSV file. Its column `gp` is what the characters' purses gained or lost in all, or only the purse of `character`.",
  input: spanFields,
  reads: true,
  download: { type: "text/csv; charset=utf-8", fileName: "log.csv" },
  run(call, input, cursor?: Span): Chunk<Span> {
    const span = cursor ?? spanOf(call, input);
    const { entries, rest } = pageOf(call, span);
    const rows = entries.map((entry) => [
      ...cellsOf(entry),
      entry.changes.length > 0 ? gpGained(call.store.entries.differenceOf(entry.id), span.character) : 0,
    ]);
    return { text: (cursor ? "" : csvStart([...Object.keys(COLUMNS), "gp"])) + csvLines(rows), next: rest };
  },
});
