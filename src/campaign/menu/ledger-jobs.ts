// The jobs of the GM's ledger: upkeep, debts, notes and reminders. None of them belongs on a first screen.

import { formatMoney } from "../../engine/sheet/money.ts";
import { clipped } from "../../engine/words.ts";
import { addNote, dropNote, shareNote } from "../ledger/notes.ts";
import { upkeepIn } from "../ledger/upkeep.ts";
import { dropUpkeep, settleDebt, setUpkeep } from "../ledger/upkeep-operations.ts";
import type { Call } from "../operation.ts";
import { visibleTo } from "../overview/visible.ts";
import { type Note, noteKey } from "../state.ts";
import type { Body, Choice, Subject } from "./contract.ts";
import type { Job } from "./job.ts";
import { ask, choicesOf, type Question } from "./questions.ts";

const MAX_REMINDERS = 10;
const MAX_NOTE_IN_TITLE = 60;

/** Either `input` names who pays, or `payer` asks. */
export function newUpkeepJob(input: Body, ...payer: Question[]): Job {
  return {
    group: "more",
    input,
    name: "set-upkeep",
    title: "Set a recurring cost or income",
    operation: setUpkeep,
    asks: [
      ...payer,
      ask(setUpkeep, "name"),
      ask(setUpkeep, "coins", { standIn: 1 }),
      ask(setUpkeep, "every", { choices: () => choicesOf([1, 7, 30]), standIn: 1 }),
    ],
    extras: () => [ask(setUpkeep, "income", { first: true })],
  };
}

/** `owes` is the copper that the character or the party has failed to pay. */
export function upkeepJobs({ store, member }: Call, { kind, id }: Pick<Subject, "kind" | "id">, owes = 0): Job[] {
  const shared = { group: "more", input: { [kind]: id }, neverFirst: true } as const;
  const debt = `the debt of ${formatMoney(owes)}`;
  const pay: Job = { ...shared, name: "pay-debt", title: `Pay ${debt}`, group: "goods", operation: settleDebt };
  if (member.role !== "gm") return owes > 0 ? [pay] : [];

  const forgive: Job = {
    ...pay,
    name: "forgive-debt",
    title: `Forgive ${debt}`,
    input: { ...pay.input, forgive: true },
  };
  const running = (): Choice[] =>
    upkeepIn(store)
      .filter(({ payer }) => payer === id)
      .map(({ name, cp }) => ({ label: name, hint: formatMoney(Math.abs(cp)), value: name }));
  return [
    ...(owes > 0 ? [pay, forgive] : []),
    newUpkeepJob(shared.input),
    {
      ...shared,
      name: "drop-upkeep",
      title: "End a recurring cost or income",
      operation: dropUpkeep,
      asks: [ask(dropUpkeep, "name", { kind: "one", choices: running })],
      onlyIfPossible: true,
    },
  ];
}

/** `input` names the character that the note is on, if any. */
export function newNoteJob(input: Body = {}): Job {
  return {
    name: "add-note",
    title: "Write a note or a reminder",
    group: "more",
    operation: addNote,
    input,
    asks: [ask(addNote, "text")],
    extras: () => [ask(addNote, "inDays", { first: true }), ask(addNote, "shared", { first: true })],
  };
}

/** The GM's jobs for a note, for as long as it is kept. One from the roster has no entry, and is never shared. */
export function noteJobs({ store, seesSecrets }: Call, noteId: Note["id"]): Job[] {
  const note = store.state.get(noteKey(noteId));
  if (!note || !(note.shared || seesSecrets)) return [];
  const entry = typeof noteId === "number" ? noteId : undefined;
  const job = (name: string, verb: string): Omit<Job, "operation"> => ({
    name,
    title: `${verb}: ${clipped(note.text, MAX_NOTE_IN_TITLE)}`,
    group: "more",
    entry,
    input: { noteId },
  });
  const sharing = note.shared ? job("hide-note", "Make secret") : job("share-note", "Share with the players");
  return [
    { ...job("drop-note", note.day === undefined ? "Remove the note" : "Dismiss the reminder"), operation: dropNote },
    ...(entry ? [{ ...sharing, operation: shareNote, input: { noteId, shared: !note.shared } }] : []),
  ];
}

/** A job that dismisses each reminder whose day has come. */
export function reminderJobs(call: Call): Job[] {
  const today = call.store.state.get("clock").day;
  const due = visibleTo(call)
    .notes()
    .filter(({ day }) => day !== undefined && day <= today);
  return due
    .slice(0, MAX_REMINDERS)
    .flatMap(({ id }) => noteJobs(call, id).slice(0, 1))
    .map((job) => ({ ...job, group: "table", neverFirst: true }));
}
