import * as z from "zod";
import { count, listOf, name } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { findNamed } from "../../engine/names.ts";
import { malformed, orThrow, pastLimit, type Refusal } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";
import { findRuleset } from "../../rules/index.ts";
import type { Member } from "../contract/views.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { rowDifference } from "../log/difference.ts";
import { storedEntry } from "../log/entry.ts";
import { missingFor } from "../log/reverse.ts";
import { TALLIED_SIDES } from "../log/tally.ts";
import { operation } from "../operation.ts";
import { type Created, issueFirstKeys } from "../overview/operations.ts";
import { conflict } from "../refusals.ts";
import { idField, REQUIRED_KEYS, ref, role, type StateKey } from "../state.ts";
import type { Store } from "../storage/store.ts";
import { oldUndoSteps, upgradeCampaign } from "../storage/upgrade.ts";
import type { ImportProgress } from "./file.ts";
import { readState } from "./state-schemas.ts";
import { streamExport } from "./stream.ts";

const VERSION = 3;

const stateRow = z.strictObject({ key: z.string().max(1_000), entry: count, value: z.unknown() });

/** What an entry's difference leads back to is checked if it is undone. Older files have `undo` in its place. */
export const exportedEntry = z.strictObject({
  entry: storedEntry,
  difference: z.array(rowDifference).default([]),
  undo: oldUndoSteps.optional(),
});

const exportHeading = z.strictObject({
  format: z.literal("interlude-campaign"),
  version: z.literal([1, 2, VERSION]),
  ruleset: name,
  exportedBy: idField.optional(),
  gm: name.optional().meta({ description: "The GM who gets the key. Default: whoever made the export." }),
  counts: z.strictObject({ state: count, entries: count }),
  members: listOf(ref.extend({ role }), CAMPAIGN_LIMITS.members),
  tally: z.record(z.string(), listOf(count, 100)),
  more: z.boolean().default(false).meta({ description: "Further parts follow." }),
});

function damaged(detail: string, field: string): Refusal {
  return malformed("bad-export", detail, field);
}

function progressOf({ db, entries, meta }: Store): ImportProgress {
  return { state: db.number("SELECT count(*) FROM state"), entries: entries.head, done: !meta.get("importing") };
}

function addStateRow(store: Store, typed: unknown, index: number): void {
  const { state, meta } = store;
  const { key, entry, value } = orThrow(read(stateRow, typed, `state.${index}`));
  if (index >= CAMPAIGN_LIMITS.stateRows)
    throw pastLimit("The file's state is more than a campaign can hold.", "state");
  if (meta.get("importing")?.isCurrent) state.write(key as StateKey, readState(store.ruleset, key, value), entry);
  else state.writeUnchecked(key, value ?? null, entry);
}

/** An entry that has already arrived is skipped, so that a part can be sent twice. */
function addEntry({ entries }: Store, typed: unknown, index: number): void {
  const { entry, difference, undo } = orThrow(read(exportedEntry, typed, `entries.${index}`));
  if (entry.id > entries.head + 1) {
    throw damaged(`Entry ${entries.head + 1} is missing: the next one sent is ${entry.id}.`, "entries");
  }
  if (entry.id > entries.head) entries.add(entry, difference, undo);
}

function finish(store: Store): void {
  const { meta, state } = store;
  const [expected, held] = [meta.get("importing"), progressOf(store)];
  for (const kind of ["state", "entries"] as const) {
    if (held[kind] !== expected?.[kind]) {
      throw damaged(`The file should hold ${expected?.[kind]} in ${kind}, and ${held[kind]} arrived.`, kind);
    }
  }
  if (expected?.isCurrent) store.entries.dropOldSteps();
  else upgradeCampaign(store, (key, value) => readState(store.ruleset, key, value));
  const absent = REQUIRED_KEYS.find((key) => !state.has(key));
  if (absent) throw damaged(`The file's state has no ${absent}.`, "state");
  for (const character of state.characters()) {
    const [[field] = []] = missingFor(store, character);
    if (field)
      throw damaged(
        `The file lacks ${character.sheet.name}'s ${field === "party" ? "party" : "town or journey"}.`,
        "state",
      );
  }
  meta.set("importing", undefined);
  meta.set("imported", held.entries);
}

function importingGm({ members, exportedBy, gm: named }: z.output<typeof exportHeading>): Member {
  const gms = members.filter(({ role }) => role === "gm");
  const gm = named === undefined ? (gms.find(({ id }) => id === exportedBy) ?? gms[0]) : findNamed(gms, named);
  if (!gm) throw damaged(`The file has no GM${named === undefined ? "" : ` called ${quoted(named)}`}.`, "members");
  return gm;
}

/** Fills a new campaign from an export, or from the first part of one. */
export async function importExport(store: Store, file: ReadableStream<Uint8Array>): Promise<Created> {
  // The state can be checked only against its rule set and version, which a file may name last.
  // Until then its rows wait in the database, because several imports at once would not fit in memory.
  const typed = await streamExport(file, (list, row, index) =>
    list === "entries" ? addEntry(store, row, index) : addStateRow(store, row, index),
  );

  const heading = orThrow(read(exportHeading, typed));
  const { members, tally, counts } = heading;
  const gm = importingGm(heading);
  if (new Set(members.map(({ id }) => id)).size < members.length) throw damaged("A member is listed twice.", "members");
  const fits = ([sides, faces]: [string, number[]]): boolean =>
    `${faces.length}` === sides && TALLIED_SIDES.includes(faces.length);
  if (!Object.entries(tally).every(fits)) throw damaged("The tally does not match its dice.", "tally");

  return store.atomically(() => {
    store.meta.set("ruleset", orThrow(findRuleset(heading.ruleset)).id);
    store.meta.set("faces", { dice: tally, through: counts.entries });
    store.meta.set("importing", { ...counts, isCurrent: heading.version === VERSION });
    store.members.add(members);
    // The rows of an older file are checked when it is upgraded.
    for (const { key, entry, value } of heading.version === VERSION ? store.state.takeRows() : []) {
      store.state.write(key, readState(store.ruleset, key, JSON.parse(value)), entry);
    }
    if (!heading.more) finish(store);
    return issueFirstKeys(store, gm);
  });
}

export const importPart = operation({
  who: "gm",
  route: "POST /import",
  summary: "Send the next part of an import that was begun with `more`",
  answer: "How much has arrived. Sending a part twice does no harm.",
  input: z.strictObject({
    state: z.array(z.unknown()).default([]),
    entries: z.array(z.unknown()).default([]),
    more: exportHeading.shape.more,
  }),
  example: { entries: [], more: true },
  duringImport: true,
  run({ store }, { state, entries, more }): ImportProgress {
    if (store.meta.get("importing")) {
      for (const [index, row] of state.entries()) addStateRow(store, row, index);
      for (const [index, row] of entries.entries()) addEntry(store, row, index);
      if (!more) finish(store);
    } else if (store.meta.get("imported") === undefined) {
      throw conflict("not-importing", "This campaign is not being imported.");
    }
    return progressOf(store);
  },
});
