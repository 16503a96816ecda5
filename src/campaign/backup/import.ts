import * as z from "zod";
import { count, listOf, name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { malformed, orThrow, pastLimit } from "../../engine/refusal.ts";
import { findRuleset } from "../../rules/index.ts";
import type { ImportProgress } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { TALLIED_SIDES } from "../log/tally.ts";
import { operation } from "../operation.ts";
import { handKeys } from "../overview/operations.ts";
import { conflict, stop } from "../refusals.ts";
import { ref, role, type StateKey } from "../state.ts";
import type { Step } from "../storage/state-table.ts";
import type { Store } from "../storage/store.ts";
import { exportedEntry } from "./entry-schema.ts";
import { readState, singleSchemas } from "./state-schemas.ts";

const stateRow = z.compile(z.strictObject({ key: z.string().max(1_000), entry: count, value: z.unknown() }));

// Rows are read one by one, so that junk is refused at its first.
const part = z.strictObject({
  state: z.array(z.unknown()).default([]),
  entries: z.array(z.unknown()).default([]),
  more: z.boolean().default(false).meta({ description: "Further parts follow." }),
});

function damaged(detail: string, field: string): never {
  stop(malformed("bad-export", detail, field));
}

function progressOf({ db, entries, meta }: Store): ImportProgress {
  return { state: db.number("SELECT count(*) FROM state"), entries: entries.head, done: !meta.get("importing") };
}

function finish(store: Store): void {
  const { meta, db, state, ruleset } = store;
  const [expected, held] = [meta.get("importing"), progressOf(store)];
  for (const kind of ["state", "entries"] as const) {
    if (held[kind] !== expected?.[kind])
      damaged(`The file should hold ${expected?.[kind]} in ${kind}, and ${held[kind]} arrived.`, kind);
  }
  const absent = Object.keys(singleSchemas(ruleset)).find((key) => !db.first("SELECT 1 FROM state WHERE key = ?", key));
  if (absent) damaged(`The file's state has no ${absent}.`, "state");
  if (state.size() > CAMPAIGN_LIMITS.importBody)
    stop(pastLimit("The file's state is more than a campaign can hold.", "state"));
  meta.set("importing", undefined);
  meta.set("imported", held.entries);
}

function takePart(store: Store, input: z.output<typeof part>): void {
  const { entries, state, ruleset } = store;
  for (const [at, row] of input.state.entries()) {
    const { key, entry, value } = orThrow(read(stateRow, row, `state.${at}`));
    const size = state.write(key as StateKey, readState(ruleset, key, value), entry);
    if (size > CAMPAIGN_LIMITS.entry) stop(pastLimit("Part of the file's state is too large.", "state"));
  }
  input.entries.forEach((typed, at) => {
    const { entry, undo = [] } = orThrow(read(exportedEntry, typed, `entries.${at}`));
    if (entry.id > entries.head + 1)
      damaged(`Entry ${entries.head + 1} is missing: the next one sent is ${entry.id}.`, "entries");
    if (entry.id > entries.head) entries.add(entry, undo as Step[]);
  });
  if (!input.more) finish(store);
}

export const importCampaign = operation({
  who: "founder",
  summary: "Create a campaign from an export",
  answer: "Its new id, a key for its first GM, and an invite key. The GM gives the other members new keys.",
  input: z.strictObject({
    format: z.literal("interlude-campaign"),
    version: z.literal(1),
    ruleset: name,
    counts: z.strictObject({
      state: count,
      entries: count,
    }),
    members: z.compile(listOf(ref.extend({ role }), CAMPAIGN_LIMITS.members)),
    tally: z.record(z.string(), listOf(count, 100)),
    ...part.shape,
  }),
  issuesKey: true,
  takesFile: true,
  run({ store }, { ruleset, counts, members, tally, state, entries, more }) {
    const gm = members.find((member) => member.role === "gm") ?? damaged("The file has no GM.", "members");
    if (new Set(members.map(({ id }) => id)).size < members.length) damaged("A member is listed twice.", "members");
    const fits = ([sides, faces]: [string, number[]]): boolean =>
      `${faces.length}` === sides && TALLIED_SIDES.includes(faces.length);
    if (!Object.entries(tally).every(fits)) damaged("The tally does not match its dice.", "tally");
    store.meta.set("ruleset", orThrow(findRuleset(ruleset)).id);
    store.meta.set("faces", { dice: tally, through: counts.entries });
    store.meta.set("importing", counts);
    store.members.add(members);
    takePart(store, { state, entries, more });
    return handKeys(store, gm);
  },
});

export const importPart = operation({
  who: "gm",
  route: "POST /import",
  summary: "Send the next part of an import that was begun with `more`",
  answer: "How much has arrived. Sending a part twice does no harm.",
  input: part,
  example: { entries: [], more: true },
  duringImport: true,
  takesFile: true,
  run({ store }, input) {
    if (store.meta.get("importing")) takePart(store, input);
    else if (store.meta.get("imported") === undefined)
      stop(conflict("not-importing", "This campaign is not being imported."));
    return progressOf(store);
  },
});
