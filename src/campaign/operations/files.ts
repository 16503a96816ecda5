import * as z from "zod";
import { count } from "../../engine/fields.ts";
import { characterField, findCharacter } from "../characters.ts";
import type { CampaignFile, Entry } from "../contract.ts";
import { CSV_START, csvOf } from "../files/csv.ts";
import { recapOf, recapStart } from "../files/recap.ts";
import { type Call, operation } from "../operation.ts";
import type { Store } from "../storage/store.ts";
import { entryFor } from "../views/entry.ts";

const ENTRIES_PER_PIECE = 500;
const PIECE_SIZE = 1024 * 1024;

/** A file is fetched a piece at a time. Each is the input for the next (null after the last), a line break and text. */
function piece(text: string, next: object | false): string {
  return `${JSON.stringify(next || null)}\n${text}`;
}

const cursor = z.strictObject({ after: count.default(0), head: count.optional() });

/** Stored JSON is passed on unparsed. The state is read in one step, so it is that of one moment. */
function exportStart({ db, meta, members, entries, ruleset }: Store): string {
  const state = db
    .all<{ key: string; entry: number; value: string }>("SELECT * FROM state ORDER BY rowid")
    .map(({ key, entry, value }) => `{"key":${JSON.stringify(key)},"entry":${entry},"value":${value}}`);
  const heading: Omit<CampaignFile, "state" | "entries"> = {
    format: "interlude-campaign",
    version: 1,
    ruleset: ruleset.id,
    counts: { state: state.length, entries: entries.head },
    members: members.all(),
    tally: meta.get("tally") ?? {},
  };
  const text = `${JSON.stringify(heading).slice(0, -1)},\n"state":[\n${state.join(",\n")}\n],\n"entries":[`;
  return piece(text, { head: entries.head, revision: db.number("SELECT max(id) FROM revisions") });
}

type Exported = { id: number; body: string; undo: string | null };

export const exportPiece = operation({
  who: "gm",
  summary: "Export the whole campaign, with no keys or webhook addresses in it",
  input: cursor.extend({ revision: count.optional() }),
  reads: true,
  run({ store }, { after, head, revision }) {
    if (head === undefined) return exportStart(store);
    const { db } = store;
    // An entry that has changed since the export began goes out as it was then, to agree with the state.
    const earlier = db.all<Exported>(
      "SELECT entry AS id, body, undo FROM revisions WHERE revisions.id > ? ORDER BY revisions.id",
      revision ?? 0,
    );
    const { rows, cut } = db.upTo<Exported>(
      PIECE_SIZE,
      "SELECT id, body, undo FROM entries WHERE id > ? AND id <= ?",
      after,
      head,
    );
    const lines = rows.map((row) => {
      const { id, body, undo } = earlier.find((old) => old.id === row.id) ?? row;
      return `${id > 1 ? "," : ""}\n{"entry":${body}${undo ? `,"undo":${undo}` : ""}}`;
    });
    return piece(`${lines.join("")}${cut ? "" : "\n]}\n"}`, cut && { after: rows.at(-1)?.id, head, revision });
  },
});

const logCursor = cursor.extend({ character: characterField.optional() });
type LogCursor = z.output<typeof logCursor>;

function nextEntries(call: Call, input: LogCursor): [entries: Entry[], next: LogCursor | false] {
  const { entries } = call.store;
  const { after, head = entries.head } = input;
  const character = input.character && findCharacter(call, input.character, "character").id;
  const { filed, more } = entries.page({ after, before: head + 1, character, limit: ENTRIES_PER_PIECE });
  return [filed.map((one) => entryFor(call, one)), more && { after: filed.at(-1)?.entry.id ?? head, head, character }];
}

export const csvPiece = operation({
  who: "member",
  summary: "Download the log as CSV",
  input: logCursor,
  reads: true,
  run(call, input) {
    const [entries, next] = nextEntries(call, input);
    return piece(`${input.after === 0 ? CSV_START : ""}${csvOf(entries)}`, next);
  },
});

export const recapPiece = operation({
  who: "member",
  summary: "Download a recap in Markdown, which holds only what players may read",
  input: logCursor.extend({ day: count.optional() }),
  reads: true,
  run(call, input) {
    // A recap is made to be pasted for the table, so the GM's has no secrets either.
    const [entries, next] = nextEntries({ ...call, seesSecrets: false }, input);
    const { text, day } = recapOf(entries, input.day);
    const start = input.after === 0 ? recapStart(call.store.state.get("policy").name) : "";
    return piece(start + text, next && { ...next, day });
  },
});
