import * as z from "zod";
import { characterField, findCharacter } from "../characters/find.ts";
import type { Entry } from "../contract.ts";
import { type Call, operation } from "../operation.ts";
import { type Cursor, goOn, STEP } from "../steps.ts";
import { CSV_START, csvOf } from "./csv.ts";
import { entryFor } from "./entry-view.ts";
import { recapOf, recapStart } from "./recap.ts";

const input = z.strictObject({
  character: characterField.optional().meta({ description: "Only this character's entries." }),
});

/** The entries up to the one that was newest at the first step, oldest first. */
function nextEntries(call: Call, typed: string | undefined): [entries: Entry[], next: Cursor | undefined] {
  const { entries } = call.store;
  const [head = entries.head, after = 0] = call.cursor;
  const character = typed && findCharacter(call, typed, "character").id;
  const { filed, more } = entries.page({ after, before: head + 1, character, limit: STEP.entries });
  return [filed.map((one) => entryFor(call, one)), more ? [head, filed.at(-1)?.entry.id ?? head] : undefined];
}

export const csvFile = operation({
  who: "member",
  route: "GET /log.csv",
  summary: "Download the log as CSV",
  answer: "A CSV file.",
  input,
  reads: true,
  inParts: { type: "text/csv; charset=utf-8", saveAs: "log.csv" },
  run(call, { character }) {
    const [entries, next] = nextEntries(call, character);
    const text = `${call.cursor.length === 0 ? CSV_START : ""}${csvOf(entries)}`;
    return next ? goOn(text, next) : text;
  },
});

export const recapFile = operation({
  who: "member",
  route: "GET /recap.md",
  summary: "Download a recap, which holds only what players may read",
  answer: "A Markdown file.",
  input,
  reads: true,
  inParts: { type: "text/markdown; charset=utf-8", saveAs: "recap.md" },
  run(call, { character }) {
    // A recap is made to be pasted for the table, so the GM's has no secrets either.
    const [entries, next] = nextEntries({ ...call, seesSecrets: false }, character);
    const { text, day } = recapOf(entries, call.cursor[2]);
    const start = call.cursor.length === 0 ? recapStart(call.store.state.get("policy").name) : "";
    return next ? goOn(start + text, day === undefined ? next : [...next, day]) : start + text;
  },
});
