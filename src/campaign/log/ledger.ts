import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { pastLimit } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { Entry, Member, Ref } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import type { Call, Reader } from "../operation.ts";
import { stop, unknown } from "../refusals.ts";
import type { Filed, StoredEntry } from "../storage/entries.ts";
import type { Step } from "../storage/state-table.ts";
import type { Store } from "../storage/store.ts";
import { entryFor } from "./entry-view.ts";
import { countFaces } from "./tally.ts";

/** What an operation says of itself. */
export type Line = Pick<StoredEntry, "kind" | "title" | "summary"> & Partial<StoredEntry>;

export const entryField = integer(1).meta({ description: "An entry's id." });
export const ofEntry = z.strictObject({ entry: entryField });

export function findEntry(store: Store, id: number): Filed {
  return store.entries.get(id) ?? stop(unknown("entry", `The log has no entry ${id}.`, "entry"));
}

function signatureOf({ id, name }: Member): Ref {
  return { id, name };
}

export function settledBy({ member, now }: Call, reason?: string): StoredEntry["settled"] {
  return { by: signatureOf(member), at: new Date(now).toISOString(), reason };
}

function publish(reader: Reader, filed: Filed, steps: readonly Step[]): Entry {
  reader.store.news.push({ filed }, { keys: steps.map(([key]) => key) });
  return entryFor(reader, filed);
}

/** A GM can still write to a full log, for instance to remove whoever filled it. Call this before rolling dice. */
export function checkLogHasRoom({ store, member }: Reader & { readonly member: Member }): void {
  if (store.entries.head >= CAMPAIGN_LIMITS.entries && member.role !== "gm") {
    stop(pastLimit(`The log is full, at ${grouped(CAMPAIGN_LIMITS.entries)} entries.`));
  }
}

/** Adds an entry, and with it writes whatever changes to the state are staged. */
export function record(call: Reader & { readonly member: Member }, line: Line): Entry {
  const { state, entries } = call.store;
  const id = entries.head + 1;
  checkLogHasRoom(call);
  const steps = state.commit(id);
  const entry: StoredEntry = {
    id,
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
  const filed = entries.add(entry, steps);
  countFaces(call.store, entry);
  return publish(call, filed, steps);
}

/** Changes an entry. Staged changes to the state, as when a pending one is approved, become its own. */
export function revise(reader: Reader, { entry, code }: Filed, changes: Partial<StoredEntry>): Entry {
  const { state, entries } = reader.store;
  const steps = state.commit(entry.id);
  const revised = { entry: { ...entry, ...changes }, code };
  if (steps.length > 0) revised.entry.undoable = true;
  return publish(reader, entries.revise(revised, steps.length > 0 ? steps : undefined), steps);
}
