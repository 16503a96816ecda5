import { type Chunk, operation } from "../operation.ts";
import { CSV_START, csvOf } from "./csv.ts";
import { recapOf, recapStart } from "./recap.ts";
import { pageOf, type Span, spanFields, spanOf } from "./span.ts";

export const csvFile = operation({
  who: "member",
  route: "GET /log.csv",
  summary: "Download the log as CSV",
  answer: "A CSV file.",
  input: spanFields,
  reads: true,
  download: { type: "text/csv; charset=utf-8", fileName: "log.csv" },
  run(call, input, cursor?: Span): Chunk<Span> {
    const { entries, rest } = pageOf(call, cursor ?? spanOf(call, input), input.character);
    return { text: (cursor ? "" : CSV_START) + csvOf(entries), next: rest };
  },
});

interface RecapCursor {
  readonly span: Span;
  /** The day of the last heading sent. */
  readonly day: number | undefined;
}

export const recapFile = operation({
  who: "member",
  route: "GET /recap.md",
  summary: "Download a recap, which holds only what players may read",
  answer: "A Markdown file.",
  input: spanFields,
  reads: true,
  download: { type: "text/markdown; charset=utf-8", fileName: "recap.md" },
  run(call, input, cursor?: RecapCursor): Chunk<RecapCursor> {
    // A recap is made to be pasted for the table, so the GM's has no secrets either.
    const reader = { ...call, seesSecrets: false };
    const { entries, rest } = pageOf(reader, cursor?.span ?? spanOf(call, input), input.character);
    const { text, day } = recapOf(entries, cursor?.day);
    const start = cursor ? "" : recapStart(call.store.state.get("policy").name);
    return { text: start + text, next: rest && { span: rest, day } };
  },
});
