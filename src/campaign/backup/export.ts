import * as z from "zod";
import { tallyOf } from "../log/tally.ts";
import { type Call, type Chunk, operation } from "../operation.ts";
import type { Store } from "../storage/store.ts";
import type { CampaignFile } from "./file.ts";

interface ExportCursor {
  /** The newest entry and the newest revision when the export began. */
  readonly head: number;
  readonly revision: number;
  /** The last entry sent. */
  readonly after: number;
}

/** The file has a line for each row of the state and for each entry, so that it can be read and compared. */
function linesOf(rows: readonly unknown[]): string {
  return rows.map((row) => `\n${JSON.stringify(row)}`).join(",");
}

/** Everything but the entries. The state is read in one go, so it is that of one moment. */
function firstChunk({ store, member }: Call): Chunk<ExportCursor> {
  const { members, entries, ruleset } = store;
  const state = store.state.rows().map((row) => ({ ...row, value: JSON.parse(row.value) }));
  const heading: Omit<CampaignFile, "state" | "entries"> = {
    format: "interlude-campaign",
    version: 3,
    exportedBy: member.id,
    ruleset: ruleset.id,
    counts: { state: state.length, entries: entries.head },
    members: members.all(),
    tally: tallyOf(store),
  };
  const fields = Object.entries(heading).map(([key, value]) => `"${key}":${JSON.stringify(value)}`);
  return {
    text: `{${fields.join(",")},\n"state":[${linesOf(state)}\n],\n"entries":[`,
    next: { head: entries.head, revision: entries.lastRevision(), after: 0 },
  };
}

/** An entry that has changed since the export began is sent as it was then, so that it agrees with the state. */
function entriesChunk({ entries }: Store, cursor: ExportCursor): Chunk<ExportCursor> {
  const { rows, more } = entries.pageAsOf(cursor);
  const text = (cursor.after > 0 ? "," : "") + linesOf(rows);
  return more ? { text, next: { ...cursor, after: cursor.after + rows.length } } : { text: `${text}\n]}\n` };
}

export const exportFile = operation({
  who: "gm",
  route: "GET /export",
  summary: "Export the whole campaign, with no keys or webhook addresses in it",
  answer: "A JSON file.",
  input: z.strictObject({}),
  reads: true,
  download: { type: "application/json", fileName: "campaign.json" },
  run: (call, _input, cursor?: ExportCursor) => (cursor ? entriesChunk(call.store, cursor) : firstChunk(call)),
});
