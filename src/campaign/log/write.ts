import { longText } from "../../engine/input/fields.ts";
import { pastLimit } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { Entry, EntryKind, Member, Ref } from "../contract.ts";
import { chargeIdleDays } from "../ledger/debts.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call, Reader } from "../operation.ts";
import type { StateKey } from "../state.ts";
import type { EntryWithCode } from "../storage/entries.ts";
import { passDays, remindersReached } from "../time/clock.ts";
import { revealArrivals } from "../travel/whereabouts.ts";
import { changesIn, type EntryDifference, stagedDifference } from "./difference.ts";
import type { StoredEntry, Without } from "./entry.ts";
import { withRoomForChanges } from "./entry-size.ts";
import { entryFor } from "./entry-view.ts";
import { countFaces } from "./tally.ts";

/** What an operation writes into the log. Its `changes` are added to those that the entry's difference gives. */
export type EntryDraft = Without<StoredEntry, FilledIn> & Partial<Pick<StoredEntry, FilledIn>>;

type FilledIn = "id" | "status" | "at" | "day" | "by" | "characters" | "rolls" | "changes";

/** The entry with some fields changed. Its kind stays, so the caller must give only fields that this kind has. */
export function withChanges<Some extends EntryDraft>(entry: Some, changes: Partial<StoredEntry>): Some {
  return { ...entry, ...changes };
}

type Writer = Reader & Pick<Call, "member" | "rehearse">;

export const noteField = longText
  .optional()
  .meta({ title: "Note", description: "It is kept in the log.", control: undefined });

function signatureOf({ id, name }: Member): Ref {
  return { id, name };
}

export function settledBy({ member, now }: Call, reason?: string): StoredEntry["settled"] {
  return { by: signatureOf(member), at: new Date(now).toISOString(), reason };
}

/** A GM can still write to a full log, for instance to remove whoever filled it. Call this before rolling dice. */
export function checkLogHasRoom({ store, member }: Writer): void {
  if (store.entries.head >= CAMPAIGN_LIMITS.entries && member.role !== "gm") {
    throw pastLimit(`The log is full, at ${grouped(CAMPAIGN_LIMITS.entries)} entries.`);
  }
}

/** Whether `changes` gives every field of an item or a contact. It does for the kinds in which someone types those in. */
export function showsInFull(kind: EntryKind): boolean {
  return kind === "character" || kind === "gift" || kind === "party";
}

/** Finishes an entry that happens now, and writes what is staged in its name. */
function commit(
  writer: Writer,
  draft: Without<StoredEntry, "day"> & { day?: number },
  entryOf: (key: StateKey) => number = () => draft.id,
): [StoredEntry, EntryDifference] {
  const { store } = writer;
  const isUndo = draft.kind === "undo";
  const asDaysPassed = [...(isUndo ? [] : chargeIdleDays(writer, draft.characters)), ...passDays(writer)];
  if (!isUndo) revealArrivals(store);
  const difference = stagedDifference(writer);
  const entry = withRoomForChanges({
    ...draft,
    day: draft.day ?? store.state.get("clock").day,
    summary: [draft.summary, ...asDaysPassed].join(" "),
    changes: [...changesIn(store, difference, showsInFull(draft.kind)), ...draft.changes],
  });
  if (draft.veiled) entry.veiled = { ...draft.veiled, summary: [draft.veiled.summary, ...asDaysPassed].join(" ") };
  const reminders = remindersReached(store);
  if (reminders.length > 0) entry.reminders = reminders;
  const keys = store.state.stagedKeys();
  if (keys.length > 0 && !isUndo) entry.undoable = true;
  writer.rehearse?.(entry);

  const changed = new Set(difference.map(({ key }) => key));
  store.state.commit((key) => (changed.has(key) ? entryOf(key) : store.state.lastEntryOf(key)));
  store.notices.push({ keys });
  if (difference.length > 0) store.newDifferences.push([entry.id, difference]);
  // An undo is never undone, so it keeps only what statements need.
  return [entry, isUndo ? difference.map(({ fields: _, ...kept }) => kept) : difference];
}

function publish(reader: Reader, stored: EntryWithCode): Entry {
  reader.store.notices.push({ stored });
  return entryFor(reader, stored);
}

/**
 * Adds an entry, and with it writes whatever is staged. `entryOf` lets an undo say which entry now counts as the last
 * to have changed a row.
 */
export function writeEntry(writer: Writer, draft: EntryDraft, entryOf?: (key: StateKey) => number): Entry {
  const { entries } = writer.store;
  checkLogHasRoom(writer);
  const blank = {
    id: entries.head + 1,
    order: entries.nextOrder(),
    status: "done" as const,
    at: new Date(writer.now).toISOString(),
    by: signatureOf(writer.member),
    characters: [],
    rolls: [],
  };
  const [entry, difference] = commit(writer, { ...blank, ...draft, changes: draft.changes ?? [] }, entryOf);
  const stored = entries.add(entry, difference);
  countFaces(writer.store, entry);
  return publish(writer, stored);
}

/** Marks a pending entry as done, and with it writes whatever is staged. The entry moves to the end of the log. */
export function completeEntry(writer: Writer, before: EntryWithCode, draft: EntryDraft): Entry {
  const { entries } = writer.store;
  const done = { status: "done", order: entries.nextOrder(), day: undefined } as const;
  const [entry, difference] = commit(writer, withChanges(before, { ...done, ...draft, changes: draft.changes ?? [] }));
  const stored = entries.revise(before, entry, difference);
  countFaces(writer.store, entry);
  return publish(writer, stored);
}

/** Changes how an entry reads. It leaves the state, and whatever is staged, alone. */
export function revise(writer: Writer, before: EntryWithCode, changes: Partial<StoredEntry>): Entry {
  const entry = withChanges(before, changes);
  writer.rehearse?.(entry);
  return publish(writer, writer.store.entries.revise(before, entry));
}
