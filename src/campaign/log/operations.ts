import * as z from "zod";
import { integer, text } from "../../engine/input/fields.ts";
import { characterField, findCharacter } from "../characters/find.ts";
import type { Entry, LogPage, Tally } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { operation, type Reader } from "../operation.ts";
import { BROKEN_LINK } from "../refusals.ts";
import { type EntryWithCode, orderOf } from "../storage/entries.ts";
import { statusField } from "./entry.ts";
import { entryFor } from "./entry-view.ts";
import { entryField, findEntry, ofEntry } from "./find.ts";
import { searchLog } from "./search.ts";
import { tallyOf } from "./tally.ts";

export const log = operation({
  who: "member",
  route: "GET /log",
  summary: "Read the log",
  answer: "Entries, the latest to happen first, and `next` if there are older ones.",
  input: z.strictObject({
    before: entryField.optional().meta({ description: "Only entries that happened before this one." }),
    limit: integer(1)
      .default(50)
      .meta({ description: `Default: 50. A page holds at most ${CAMPAIGN_LIMITS.logPage}.` }),
    character: characterField.optional(),
    status: statusField.optional().meta({ description: "done, pending, declined or undone." }),
    q: text.optional().meta({ title: "Search", description: "Only entries whose text has all of these words." }),
  }),
  reads: true,
  run(call, { status, q, ...input }): LogPage {
    const boundary = input.before === undefined ? undefined : call.store.entries.get(input.before);
    const before = boundary && orderOf(boundary);
    const character = input.character && findCharacter(call, input.character, "character").id;
    const limit = Math.min(input.limit, CAMPAIGN_LIMITS.logPage);
    if (q !== undefined) return searchLog(call, q, { status, before, character, limit });
    const { stored, more } = call.store.entries.page({ status, before, character, limit });
    return { entries: stored.map((one) => entryFor(call, one)), next: more ? stored.at(-1)?.id : undefined };
  },
});

/** The story of a journey from its start to the end of this leg. Any other entry has only its own. */
function storySoFar(reader: Reader, stored: EntryWithCode): string[] {
  const earlier = (stored.earlierLegs ?? []).flatMap((id) => reader.store.entries.get(id) ?? []);
  return [...earlier, stored].flatMap((leg) => entryFor(reader, leg).story ?? []);
}

export const entry = operation({
  who: "member",
  route: "GET /log/{entry}",
  summary: "Read one entry",
  answer:
    "The entry. Each leg of a journey after the first also has `storySoFar`, which tells the journey from its start.",
  input: ofEntry,
  reads: true,
  run(call, input): Entry & { storySoFar?: string[] } {
    const stored = findEntry(call.store, input.entry);
    return { ...entryFor(call, stored), storySoFar: stored.earlierLegs && storySoFar(call, stored) };
  },
});

export const tally = operation({
  who: "member",
  route: "GET /tally",
  summary: "Count the faces that the server has rolled in public",
  answer: "For each kind of die, how often each face has come up.",
  input: z.strictObject({}),
  reads: true,
  run: ({ store }): Tally => ({ dice: tallyOf(store) }),
});

export interface LinkedEntry {
  readonly campaign: string;
  /** It came in a file, so this server did not see it happen. */
  readonly imported: boolean;
  readonly entry: Entry;
  readonly storySoFar: readonly string[];
}

export const linkedEntry = operation({
  who: "anyone",
  summary: "Read the entry behind a short link",
  input: ofEntry.extend({ code: z.string() }),
  reads: true,
  run(call, input): LinkedEntry {
    const { entries, state, meta } = call.store;
    const stored = entries.get(input.entry);
    if (stored?.code !== input.code) throw BROKEN_LINK;
    const reader = { ...call, seesSecrets: false };
    const { proposal: _, ...shown } = entryFor(reader, stored);
    return {
      campaign: state.get("policy").name,
      imported: shown.id <= (meta.get("imported") ?? 0),
      entry: shown,
      storySoFar: storySoFar(reader, stored),
    };
  },
});
