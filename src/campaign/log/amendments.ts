import { listOf, text } from "../../engine/input/fields.ts";
import { changesBetween } from "../../engine/sheet/changes.ts";
import { namesOf } from "../../engine/words.ts";
import { readState } from "../backup/state-schemas.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { type Call, operation } from "../operation.ts";
import { conflict, stop } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import type { Filed, StoredEntry } from "../storage/entries.ts";
import { patched } from "../storage/patch.ts";
import type { Step } from "../storage/state-table.ts";
import type { Store } from "../storage/store.ts";
import { findEntry, type Line, ofEntry, record, revise, settledBy } from "./ledger.ts";

/** Names an entry by what anyone may know of it. */
function describe({ id, title, characters }: StoredEntry): string {
  const who = characters.length > 6 ? "" : namesOf(characters);
  return `entry ${id} (${title}${who && `: ${who}`})`;
}

/** Changes an old entry, and adds one that says so. */
function amend(call: Call, filed: Filed, changes: Partial<StoredEntry>, line: Line): Entry {
  const { id, characters } = filed.entry;
  const amended = revise(call, filed, changes);
  record(call, { ...line, characters, about: id });
  return amended;
}

function checkNothingLater(store: Store, id: number, steps: readonly Step[]): void {
  const later = steps.map(([key]) => store.state.lastEntryOf(key)).filter((last) => last !== id);
  if (later.length === 0) return;
  const { entry } = findEntry(store, Math.max(...later));
  stop(conflict("later-entry", `Undo ${describe(entry)} first: it builds on entry ${id}.`, "entry"));
}

export const undo = operation({
  who: "gm",
  route: "POST /undo",
  summary: "Undo an entry, unless a later one has touched the same sheet, purse or project",
  answer: "The entry, which stays in the log as undone.",
  input: ofEntry.extend({ reason: text.optional() }),
  example: { entry: 7 },
  run(call, { entry: id, reason }) {
    const { store } = call;
    const filed = findEntry(store, id);
    const { status, undoable } = filed.entry;
    if (status !== "done")
      stop(conflict("not-done", `Entry ${id} is ${status}, so there is nothing to undo.`, "entry"));
    if (!undoable) stop(conflict("not-undoable", `Entry ${id} changed nothing that undo restores.`, "entry"));
    const steps = store.entries.stepsOf(id);
    checkNothingLater(store, id, steps);
    const changes = steps.flatMap(([key, earlier, patch]) => {
      const held = store.state.get(key);
      const restored = patched(held, patch);
      // The way back may have come in an imported file.
      const value = id <= (store.meta.get("imported") ?? 0) ? readState(store.ruleset, key, restored) : restored;
      store.state.write(key, value, earlier);
      const [from, to] = [held, value] as (CharacterState | null)[];
      return key.startsWith("character:") && from && to
        ? changesBetween(store.ruleset, store.house, from.sheet, to.sheet)
        : [];
    });
    store.news.push({ keys: steps.map(([key]) => key) });
    const summary = `${call.member.name} undoes ${describe(filed.entry)}.`;
    const undone = { status: "undone", settled: settledBy(call, reason), undoable: undefined } as const;
    return amend(call, filed, undone, { kind: "undo", title: "Undo", summary, changes, note: reason });
  },
});

export const reveal = operation({
  who: "gm",
  route: "POST /reveal",
  summary: "Show players an entry's secret rolls, seed and true result",
  answer: "The entry.",
  input: ofEntry,
  example: { entry: 7 },
  run(call, { entry: id }) {
    const filed = findEntry(call.store, id);
    if (!filed.entry.secret || filed.entry.revealed)
      stop(conflict("not-secret", `Entry ${id} hides nothing.`, "entry"));
    const summary = `${call.member.name} reveals ${describe(filed.entry)}.`;
    return amend(call, filed, { revealed: true }, { kind: "reveal", title: "Revealed", summary });
  },
});

export const writeFindings = operation({
  who: "gm",
  route: "POST /findings",
  summary: "Write the findings of a piece of research, for the players to read",
  answer: "The entry.",
  input: ofEntry.extend({ findings: listOf(text, CAMPAIGN_LIMITS.findings).min(1) }),
  example: { entry: 7, findings: ["The door is dwarven.", "It opens at dusk.", "Its key was melted down."] },
  run(call, { entry: id, findings }) {
    const filed = findEntry(call.store, id);
    if (!filed.entry.findings) stop(conflict("no-findings", `Entry ${id} takes no findings.`, "entry"));
    const summary = `${call.member.name} writes the findings of ${describe(filed.entry)}.`;
    return amend(call, filed, { findings }, { kind: "findings", title: "Findings", summary, story: findings });
  },
});
