import * as z from "zod";
import { characterField, findCharacter } from "../characters/find.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { type Call, type Chunk, operation } from "../operation.ts";
import { orderOf } from "../storage/entries.ts";
import { CSV_START, csvOf } from "./csv.ts";
import { entryFor } from "./entry-view.ts";
import { recapOf, recapStart } from "./recap.ts";

const input = z.strictObject({
  character: characterField.optional().meta({ description: "Only this character's entries." }),
});

interface LogCursor {
  /** The `order` of the latest entry when the download began. Later ones are left out. */
  readonly head: number;
  /** The `order` of the last entry sent. */
  readonly after: number;
}

/** The next page of a download, oldest first. */
function nextEntries(
  call: Call,
  typed: string | undefined,
  cursor?: LogCursor,
): { entries: Entry[]; next?: LogCursor } {
  const { entries } = call.store;
  const { head, after } = cursor ?? { head: entries.nextOrder() - 1, after: 0 };
  const character = typed && findCharacter(call, typed, "character").id;
  const { stored, more } = entries.page({ after, before: head + 1, character, limit: CAMPAIGN_LIMITS.logPage });
  const last = stored.at(-1);
  const next = more && last ? { head, after: orderOf(last.entry) } : undefined;
  return { entries: stored.map((one) => entryFor(call, one)), next };
}

export const csvFile = operation({
  who: "member",
  route: "GET /log.csv",
  summary: "Download the log as CSV",
  answer: "A CSV file.",
  input,
  reads: true,
  download: { type: "text/csv; charset=utf-8", fileName: "log.csv" },
  run(call, { character }, cursor?: LogCursor): Chunk<LogCursor> {
    const { entries, next } = nextEntries(call, character, cursor);
    return { text: (cursor ? "" : CSV_START) + csvOf(entries), next };
  },
});

interface RecapCursor extends LogCursor {
  /** The day of the last heading sent. */
  readonly day: number | undefined;
}

export const recapFile = operation({
  who: "member",
  route: "GET /recap.md",
  summary: "Download a recap, which holds only what players may read",
  answer: "A Markdown file.",
  input,
  reads: true,
  download: { type: "text/markdown; charset=utf-8", fileName: "recap.md" },
  run(call, { character }, cursor?: RecapCursor): Chunk<RecapCursor> {
    // A recap is made to be pasted for the table, so the GM's has no secrets either.
    const { entries, next } = nextEntries({ ...call, seesSecrets: false }, character, cursor);
    const { text, day } = recapOf(entries, cursor?.day);
    const start = cursor ? "" : recapStart(call.store.state.get("policy").name);
    return { text: start + text, next: next && { ...next, day } };
  },
});
