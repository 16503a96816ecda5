import * as z from "zod";
import { integer } from "../../engine/input/fields.ts";
import { characterField, findCharacter } from "../characters/find.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { operation } from "../operation.ts";
import { stop, unknown } from "../refusals.ts";
import { goOn, STEP } from "../steps.ts";
import { entryFor } from "./entry-view.ts";
import { entryField, findEntry, ofEntry } from "./ledger.ts";
import { tallyOf } from "./tally.ts";

export const statusField = z.enum(["done", "pending", "declined", "undone"]);

export const log = operation({
  who: "member",
  route: "GET /log",
  summary: "Read the log",
  answer: "Entries, newest first, and `next` if there are older ones.",
  input: z.strictObject({
    before: entryField.optional().meta({ description: "Only entries older than this one." }),
    limit: integer(1)
      .default(50)
      .meta({ description: `Default: 50. A page holds at most ${CAMPAIGN_LIMITS.logPage}.` }),
    character: characterField.optional(),
    status: statusField.optional().meta({ description: "done, pending, declined or undone." }),
  }),
  reads: true,
  inParts: { type: "application/json" },
  run(call, input) {
    const character = input.character && findCharacter(call, input.character, "character").id;
    const [before = input.before, left = Math.min(input.limit, CAMPAIGN_LIMITS.logPage)] = call.cursor;
    const limit = Math.min(left, STEP.entries);
    const { filed, more } = call.store.entries.page({ status: input.status, before, character, limit });
    const entries = JSON.stringify(filed.map((one) => entryFor(call, one))).slice(1, -1);
    const text = call.cursor.length === 0 ? `{"entries":[${entries}` : entries && `,${entries}`;
    const last = filed.at(-1)?.entry.id;
    if (!more || last === undefined) return `${text}]}`;
    return left > filed.length ? goOn(text, [last, left - filed.length]) : `${text}],"next":${last}}`;
  },
});

export const entry = operation({
  who: "member",
  route: "GET /log/{entry}",
  summary: "Read one entry",
  answer: "The entry.",
  input: ofEntry,
  reads: true,
  run: (call, input) => entryFor(call, findEntry(call.store, input.entry)),
});

export const tally = operation({
  who: "member",
  route: "GET /tally",
  summary: "Count the faces that the server has rolled in public",
  answer: "For each kind of die, how often each face has come up.",
  input: z.strictObject({}),
  reads: true,
  run: ({ store }) => ({ dice: tallyOf(store) }),
});

export interface LinkedEntry {
  readonly campaign: string;
  /** It came in a file, so this server did not see it happen. */
  readonly imported: boolean;
  readonly entry: Entry;
}

export const BROKEN_LINK = unknown("entry", "This link is cut off or altered, or its campaign was deleted.");

export const linkedEntry = operation({
  who: "anyone",
  summary: "Read the entry behind a short link",
  input: ofEntry.extend({ code: z.string() }),
  reads: true,
  run(call, input): LinkedEntry {
    const { entries, state, meta } = call.store;
    const filed = entries.get(input.entry);
    if (filed?.code !== input.code) stop(BROKEN_LINK);
    const { proposal: _, ...shown } = entryFor({ ...call, seesSecrets: false }, filed);
    return { campaign: state.get("policy").name, imported: shown.id <= (meta.get("imported") ?? 0), entry: shown };
  },
});
