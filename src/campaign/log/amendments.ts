import { listOf, text } from "../../engine/input/fields.ts";
import { changesBetween } from "../../engine/sheet/changes.ts";
import { namesOf } from "../../engine/words.ts";
import { readState } from "../backup/state-schemas.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { type Call, operation } from "../operation.ts";
import { conflict } from "../refusals.ts";
import type { CharacterState } from "../state.ts";
import type { EntryRecord, StoredEntry } from "../storage/entries.ts";
import { patched } from "../storage/patch.ts";
import type { UndoStep } from "../storage/state-table.ts";
import type { Store } from "../storage/store.ts";
import { revealTrail } from "../travel/fog.ts";
import { type EntryDraft, findEntry, ofEntry, record, revise, settledBy } from "./ledger.ts";

/** Names an entry by what anyone may know of it. */
function describe({ id, title, characters }: StoredEntry): string {
  const who = characters.length > 6 ? "" : namesOf(characters);
  return `entry ${id} (${title}${who && `: ${who}`})`;
}

/** Changes an old entry, and adds one that says so. */
function amend(
  call: Call,
  stored: EntryRecord,
  changes: Partial<StoredEntry>,
  draft: EntryDraft,
  stage?: () => void,
): Entry {
  const { id, characters } = stored.entry;
  const amended = revise(call, stored, changes);
  // What is staged here belongs to the new entry, and not to the old one.
  stage?.();
  record(call, { ...draft, characters, about: id });
  return amended;
}

function checkNothingLater(store: Store, id: number, steps: readonly UndoStep[]): void {
  const later = steps.map(([key]) => store.state.lastEntryOf(key)).filter((last) => last !== id);
  if (later.length === 0) return;
  const { entry } = findEntry(store, Math.max(...later));
  throw conflict("later-entry", `Undo ${describe(entry)} first: it builds on entry ${id}.`, "entry");
}

export const undo = operation({
  who: "gm",
  route: "POST /undo",
  summary: "Undo an entry, unless a later one has touched the same sheet, purse or project",
  answer: "The entry, which stays in the log as undone.",
  input: ofEntry.extend({ reason: text.optional().meta({ title: "Reason" }) }),
  example: { entry: 7 },
  run(call, { entry: id, reason }) {
    const { store } = call;
    const stored = findEntry(store, id);
    const { status, undoable } = stored.entry;
    if (status !== "done")
      throw conflict("not-done", `Entry ${id} is ${status}, so there is nothing to undo.`, "entry");
    if (!undoable) throw conflict("not-undoable", `Entry ${id} changed nothing that undo restores.`, "entry");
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
    const summary = `${call.member.name} undoes ${describe(stored.entry)}.`;
    const undone = { status: "undone", settled: settledBy(call, reason), undoable: undefined } as const;
    return amend(call, stored, undone, { kind: "undo", title: "Undo", summary, changes, note: reason });
  },
});

export const reveal = operation({
  who: "gm",
  route: "POST /reveal",
  summary: "Show players an entry's secret rolls, seed and true result, and the trail of a journey",
  answer: "The entry.",
  input: ofEntry,
  example: { entry: 7 },
  run(call, { entry: id }) {
    const stored = findEntry(call.store, id);
    if (!stored.entry.secret || stored.entry.revealed)
      throw conflict("not-secret", `Entry ${id} hides nothing.`, "entry");
    const summary = `${call.member.name} reveals ${describe(stored.entry)}.`;
    return amend(call, stored, { revealed: true }, { kind: "reveal", title: "Revealed", summary }, () =>
      revealTrail(call.store, stored.entry.details),
    );
  },
});

export const writeFindings = operation({
  who: "gm",
  route: "POST /findings",
  summary: "Write the findings of a piece of research, for the players to read",
  answer: "The entry.",
  input: ofEntry.extend({
    findings: listOf(text.meta({ control: "long-text" }), CAMPAIGN_LIMITS.findings)
      .min(1)
      .meta({ title: "Findings" }),
  }),
  example: { entry: 7, findings: ["The door is dwarven.", "It opens at dusk.", "Its key was melted down."] },
  run(call, { entry: id, findings }) {
    const stored = findEntry(call.store, id);
    if (!stored.entry.findings) throw conflict("no-findings", `Entry ${id} takes no findings.`, "entry");
    const summary = `${call.member.name} writes the findings of ${describe(stored.entry)}.`;
    return amend(call, stored, { findings }, { kind: "findings", title: "Findings", summary, story: findings });
  },
});
