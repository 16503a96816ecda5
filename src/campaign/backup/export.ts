import * as z from "zod";
import type { CampaignFile } from "../contract.ts";
import { tallyOf } from "../log/tally.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, stop } from "../refusals.ts";
import type { StateKey } from "../state.ts";
import { goOn, STEP } from "../steps.ts";
import type { Held, StateRow } from "../storage/state-table.ts";
import type { Store } from "../storage/store.ts";

/** What an export is of: the newest entry, revision and row of the state when it began. */
type Moment = [head: number, revision: number, lastRow: number];

type EntryRow = { id: number; body: string; undo: string | null };

/** Stored JSON is passed on unparsed, so a step can take more. */
const SIZE = 2 * STEP.reading.size;

function momentOf({ db, entries }: Store): Moment {
  return [entries.head, db.number("SELECT max(id) FROM revisions"), db.number("SELECT max(rowid) FROM state")];
}

function heading(store: Store): string {
  const { db, members, entries, ruleset } = store;
  const fields: Omit<CampaignFile, "state" | "entries"> = {
    format: "interlude-campaign",
    version: 1,
    ruleset: ruleset.id,
    counts: { state: db.number("SELECT count(*) FROM state"), entries: entries.head },
    members: members.all(),
    tally: tallyOf(store),
  };
  return `${JSON.stringify(fields).slice(0, -1)},\n"state":[`;
}

const INTERRUPTED = conflict("export-interrupted", "The campaign changed while this export was paused. Start again.");

/** What the state held at the export's moment, where it has changed since. */
function keptFor(store: Store, moment: Moment): Map<StateKey, Held> {
  const { state } = store;
  if (state.kept?.moment === `${moment}`) return state.kept.rows;
  if (`${momentOf(store)}` !== `${moment}`) stop(INTERRUPTED);
  return new Map();
}

function statePiece({ store, stepwise }: Call, moment: Moment, after: number): string {
  const { db, state } = store;
  const kept = keptFor(store, moment);
  const query = "SELECT rowid, * FROM state WHERE rowid > ? AND rowid <= ?";
  // A later step of the state may be refused, which a stream that has begun could not say.
  const { rows, cut } = db.upTo<StateRow>(stepwise ? SIZE : Number.POSITIVE_INFINITY, query, after, moment[2]);
  const lines = rows.map(({ key, entry, value }, at) => {
    const then = kept.get(key);
    const fields = `"entry":${then?.entry ?? entry},"value":${then ? JSON.stringify(then.value) : value}`;
    return `${after > 0 || at > 0 ? "," : ""}\n{"key":${JSON.stringify(key)},${fields}}`;
  });
  if (cut) state.kept = { moment: `${moment}`, rows: kept };
  const text = `${after === 0 ? heading(store) : ""}${lines.join("")}${cut ? "" : '\n],\n"entries":['}`;
  return goOn(text, [...moment, cut ? (rows.at(-1) as StateRow).rowid : moment[2], 0]);
}

function entriesPiece({ db }: Store, moment: Moment, after: number): string {
  const [head, revision, lastRow] = moment;
  // An entry that has changed since the export began goes out as it was then, to agree with the state.
  const earlier = db.all<EntryRow>(
    "SELECT entry AS id, body, undo FROM revisions WHERE revisions.id > ? ORDER BY revisions.id",
    revision,
  );
  const query = "SELECT id, body, undo FROM entries WHERE id > ? AND id <= ?";
  const { rows, cut } = db.upTo<EntryRow>(SIZE, query, after, head);
  const lines = rows.map((row) => {
    const { id, body, undo } = earlier.find((old) => old.id === row.id) ?? row;
    return `${id > 1 ? "," : ""}\n{"entry":${body}${undo ? `,"undo":${undo}` : ""}}`;
  });
  const text = lines.join("");
  return cut ? goOn(text, [...moment, lastRow, (rows.at(-1) as EntryRow).id]) : `${text}\n]}\n`;
}

export const exportFile = operation({
  who: "gm",
  route: "GET /export",
  summary: "Export the whole campaign, with no keys or webhook addresses in it",
  answer: "A JSON file.",
  input: z.strictObject({}),
  reads: true,
  inParts: { type: "application/json", saveAs: "campaign.json" },
  run(call) {
    const { store, cursor } = call;
    if (cursor.length === 0) return statePiece(call, momentOf(store), 0);
    const [head = 0, revision = 0, lastRow = 0, row = 0, entry = 0] = cursor;
    const moment: Moment = [head, revision, lastRow];
    return row < lastRow ? statePiece(call, moment, row) : entriesPiece(store, moment, entry);
  },
});
