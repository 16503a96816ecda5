import * as z from "zod";
import { integer, longText } from "../../engine/input/fields.ts";
import { pastLimit } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { Entry, Member, Ref } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call, Reader } from "../operation.ts";
import { unknown } from "../refusals.ts";
import type { EntryRecord, StoredEntry } from "../storage/entries.ts";
import type { UndoStep } from "../storage/state-table.ts";
import type { Store } from "../storage/store.ts";
import { catchUpCalendar } from "../time/days.ts";
import { entryFor } from "./entry-view.ts";
import { countFaces } from "./tally.ts";

/** What an operation writes into the log. `record` fills in the rest. */
export type EntryDraft = Pick<StoredEntry, "kind" | "title" | "summary"> & Partial<StoredEntry>;

export const entryField = integer(1).meta({ title: "Entry", description: "Its number in the log." });
export const noteField = longText
  .optional()
  .meta({ title: "Note", description: "It is kept in the log.", control: undefined });
export const ofEntry = z.strictObject({ entry: entryField });

export function findEntry(store: Store, id: number): EntryRecord {
  const stored = store.entries.get(id);
  if (!stored) throw unknown("entry", `The log has no entry ${id}.`, "entry");
  return stored;
}

function signatureOf({ id, name }: Member): Ref {
  return { id, name };
}

export function settledBy({ member, now }: Call, reason?: string): StoredEntry["settled"] {
  return { by: signatureOf(member), at: new Date(now).toISOString(), reason };
}

function publish(reader: Reader, stored: EntryRecord, steps: readonly UndoStep[]): Entry {
  reader.store.news.push({ stored }, { keys: steps.map(([key]) => key) });
  return entryFor(reader, stored);
}

/** A GM can still write to a full log, for instance to remove whoever filled it. Call this before rolling dice. */
export function checkLogHasRoom({ store, member }: Reader & { readonly member: Member }): void {
  if (store.entries.head >= CAMPAIGN_LIMITS.entries && member.role !== "gm") {
    throw pastLimit(`The log is full, at ${grouped(CAMPAIGN_LIMITS.entries)} entries.`);
  }
}

/** Adds an entry, and with it writes whatever changes to the state are staged. */
export function record(call: Reader & { readonly member: Member }, line: EntryDraft): Entry {
  const { state, entries } = call.store;
  const id = entries.head + 1;
  checkLogHasRoom(call);
  catchUpCalendar(call.store);
  const steps = state.commit(id);
  const entry: StoredEntry = {
    id,
    order: entries.nextOrder(),
    status: "done",
    at: new Date(call.now).toISOString(),
    day: state.get("calendar").day,
    by: signatureOf(call.member),
    characters: [],
    rolls: [],
    changes: [],
    ...line,
  };
  if (steps.length > 0) entry.undoable = true;
  const stored = entries.add(entry, steps);
  countFaces(call.store, entry);
  return publish(call, stored, steps);
}

/** Changes an entry. Staged changes to the state, as when a pending one is approved, become its own. */
export function revise(reader: Reader, before: EntryRecord, changes: Partial<StoredEntry>): Entry {
  const { state, entries } = reader.store;
  const entry = { ...before.entry, ...changes };
  const happensNow = before.entry.status === "pending" && entry.status === "done";
  if (happensNow) {
    catchUpCalendar(reader.store);
    entry.day = state.get("calendar").day;
  }
  const steps = state.commit(entry.id);
  if (steps.length > 0) entry.undoable = true;
  return publish(reader, entries.revise(before, entry, steps.length > 0 ? steps : undefined), steps);
}

export const statusField = z.enum(["done", "pending", "declined", "undone"]);
