import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { notFound } from "../refusals.ts";
import type { EntryWithCode } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";

export const entryField = integer(1).meta({ title: "Entry", description: "Its number in the log." });
export const ofEntry = z.strictObject({ entry: entryField });

export function findEntry(store: Store, id: number): EntryWithCode {
  const stored = store.entries.get(id);
  if (!stored) throw notFound("entry", `The log has no entry ${id}.`, "entry");
  return stored;
}
