import { listOf, text } from "../../engine/input/fields.ts";
import { Refusal } from "../../engine/refusal.ts";
import { counted, listed } from "../../engine/words.ts";
import { lapseRequests, restoreLapsed } from "../approvals/lapse.ts";
import { readState } from "../backup/state-schemas.ts";
import type { Entry } from "../contract.ts";
import { nextDayOf } from "../ledger/upkeep.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import { isKeyOf, type StateKey } from "../state.ts";
import { type EntryWithCode, orderOf } from "../storage/entries.ts";
import type { Store } from "../storage/store.ts";
import { describeEntry } from "./amendments.ts";
import { entryFor } from "./entry-view.ts";
import { entryField, findEntry, ofEntry } from "./find.ts";
import { type Obstacle, stageReverse } from "./reverse.ts";
import { revise, settledBy, writeEntry } from "./write.ts";

function findUndoable(store: Store, id: number): EntryWithCode {
  const stored = findEntry(store, id);
  const { status, undoable } = stored;
  if (status !== "done") throw conflict("not-done", `Entry ${id} is ${status}, so there is nothing to undo.`, "entry");
  if (!undoable) throw conflict("not-undoable", `Entry ${id} changed nothing that undo restores.`, "entry");
  return stored;
}

function latestFirst(entries: readonly EntryWithCode[]): EntryWithCode[] {
  return entries.toSorted((a, b) => orderOf(b) - orderOf(a));
}

/** The later entries that caused an obstacle, latest first. It leaves out those that are being undone too. */
function causesOf(store: Store, obstacle: Obstacle, after: EntryWithCode, undone: readonly EntryWithCode[]): number[] {
  const causes: number[] = [];
  for (const { id, row } of store.entries.changesTo(obstacle.key, orderOf(after))) {
    if (undone.some((entry) => entry.id === id) || !obstacle.isCausedBy(row)) continue;
    causes.push(id);
    if (obstacle.isShortfall || causes.length > CAMPAIGN_LIMITS.undoneAtOnce) break;
  }
  return causes;
}

/** Stages the reverse of each entry, latest first. If one can't be undone, it stops and returns why. */
function stageUndo(
  call: Call,
  entries: readonly EntryWithCode[],
): { obstacles: Obstacle[]; causes: number[] } | undefined {
  const { store } = call;
  for (const stored of latestFirst(entries)) {
    const { id } = stored;
    const isImported = id <= (store.meta.get("imported") ?? 0);
    const obstacles = stageReverse(call, store.entries.differenceOf(id), {
      hasCause: (obstacle) => causesOf(store, obstacle, stored, entries).length > 0,
      checked: (key, value) => (isImported ? readState(store.ruleset, key, value) : value),
    });
    if (obstacles.length === 0) continue;
    return { obstacles, causes: [...new Set(obstacles.flatMap((each) => causesOf(store, each, stored, entries)))] };
  }
  return undefined;
}

/** Finds every later entry that has to be undone too, by trying the undo with more and more of them. */
function refusalFor(call: Call, wanted: EntryWithCode): Refusal {
  const { store } = call;
  const { id } = wanted;
  const tryWith = (later: readonly EntryWithCode[]): ReturnType<typeof stageUndo> =>
    store.tentatively(() => stageUndo(call, [wanted, ...later]));

  const inTheWay: EntryWithCode[] = [];
  let blocked = tryWith(inTheWay);
  const firstFew = blocked?.obstacles.slice(0, 3).map((obstacle) => `${obstacle.text}.`) ?? [];
  const reasons = [`Entry ${id} can't be undone by itself.`, ...firstFew].join(" ");
  while (blocked) {
    if (blocked.causes.length === 0) return conflict("later-entry", reasons, "entry");
    if (inTheWay.length + blocked.causes.length > CAMPAIGN_LIMITS.undoneAtOnce) {
      const count = `More than ${CAMPAIGN_LIMITS.undoneAtOnce} later entries are in the way.`;
      return conflict("later-entry", `${reasons} ${count}`, "entry");
    }
    inTheWay.push(...blocked.causes.map((cause) => findEntry(store, cause)));
    blocked = tryWith(inTheWay);
  }
  const later = latestFirst(inTheWay);
  return new Refusal(409, "later-entry", `${reasons} In the way: ${listed(later.map(describeEntry))}.`, "entry", {
    label: `Undo it with ${counted(later.length, "later entry", "later entries")}`,
    options: { withLater: later.map((entry) => entry.id) },
  });
}

/**
 * For each row that the undo changes, the entry that then counts as the last to have changed it. That is the one before
 * the undone entries or, if another has changed the row since, the undo itself.
 */
function lastEntriesAfterUndo({ state, entries }: Store, undone: readonly EntryWithCode[]): Map<StateKey, number> {
  const last = new Map<StateKey, number>();
  for (const entry of latestFirst(undone)) {
    for (const { key, earlier } of entries.differenceOf(entry.id)) {
      last.set(key, (last.get(key) ?? state.lastEntryOf(key)) === entry.id ? earlier : entries.head + 1);
    }
  }
  return last;
}

/** Upkeep is paid in the entries that move the day, so undoing the entry that set it refunds nothing. */
function sayPaymentsStay({ state, entries }: Store, { id, day }: EntryWithCode): string[] {
  return entries.differenceOf(id).flatMap(({ key }) => {
    const upkeep = isKeyOf("upkeep", key) && state.written(key);
    if (!upkeep || nextDayOf(upkeep, day) > state.get("clock").day) return [];
    return `Payments and debts for ${upkeep.name} that have fallen due since then stay. To take them back, undo the entries that moved the day, or ${upkeep.isIncome ? "deduct" : "award"} the coins.`;
  });
}

export const undo = operation({
  who: "gm",
  route: "POST /undo",
  summary: "Undo an entry, and leave later play alone",
  answer: "The entry, which stays in the log as undone. `undo` is the new entry that says what was changed back.",
  input: ofEntry.extend({
    reason: text.optional().meta({ title: "Reason" }),
    withLater: listOf(entryField, CAMPAIGN_LIMITS.undoneAtOnce).default([]).meta({
      title: "Later entries",
      description: "The entries in the way, as a refusal lists them. They are undone too.",
    }),
  }),
  example: { entry: 7 },
  run(call, { entry: id, reason, withLater }): Entry & { undo: Entry } {
    const { store } = call;
    const wanted = findUndoable(store, id);
    const later = [...new Set(withLater)].filter((each) => each !== id).map((each) => findUndoable(store, each));
    const undone = [wanted, ...later];
    if (stageUndo(call, undone)) {
      store.state.unstage();
      if (withLater.length === 0 || store.tentatively(() => stageUndo(call, [wanted]))) throw refusalFor(call, wanted);
      throw conflict(
        "later-entry",
        `Not all of those later entries can be undone, but entry ${id} can be.`,
        "withLater",
      );
    }

    const characters = new Map(undone.flatMap((entry) => entry.characters.map((ref) => [ref.id, ref])));
    const last = lastEntriesAfterUndo(store, undone);
    const nextId = store.entries.head + 1;
    const summary = [
      `${call.member.name} undoes ${listed(undone.map(describeEntry))}.`,
      ...new Set(undone.flatMap((entry) => sayPaymentsStay(store, entry))),
    ].join(" ");
    const made = writeEntry(
      call,
      { kind: "undo", title: "Undo", summary, note: reason, characters: [...characters.values()], about: id },
      (key) => last.get(key) ?? nextId,
    );
    lapseRequests(call);
    for (const stored of undone) {
      revise(call, stored, { status: "undone", settled: settledBy(call, reason), undoable: undefined });
      restoreLapsed(call, stored.id);
      const { kind, about } = stored;
      if (kind === "reveal" && about) revise(call, findEntry(store, about), { revealed: undefined });
    }
    return { ...entryFor(call, findEntry(store, id)), changes: made.changes, undo: made };
  },
});
