// The GM's notes. A note with a day is a reminder.
import * as z from "zod";
import { integer, longText, name } from "../../engine/input/fields.ts";
import { malformed, pastLimit } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { dateOf } from "../../present/date.ts";
import { characterField, findCharacter } from "../characters/find.ts";
import type { Entry } from "../contract.ts";
import { CAMPAIGN_LIMITS } from "../limits.ts";
import { writeEntry } from "../log/write.ts";
import { type Call, operation } from "../operation.ts";
import { visibleTo } from "../overview/visible.ts";
import { notFound } from "../refusals.ts";
import { characterKey, type Note, noteKey, refOf } from "../state.ts";
import { dayOfDate } from "../time/dates.ts";

const shared = z.boolean().meta({ title: "Players can read it" });

function findNote(call: Call, id: Note["id"]): Note {
  // A number arrives as text in a path.
  const note = call.store.state.get(noteKey(/^\d+$/.test(`${id}`) ? id : findCharacter(call, `${id}`, "noteId").id));
  if (!note) throw notFound("note", "This campaign has no such note.", "noteId");
  return note;
}

/** Players learn of a secret note only that the GM has done something about a note. */
function writeNoteEntry(call: Call, note: Note, deed: string): Entry {
  const { state } = call.store;
  const character = note.character === undefined ? null : state.get(characterKey(note.character));
  const subject = character ? ` on ${character.sheet.name}` : "";
  const what =
    note.day === undefined
      ? `a note${subject}`
      : `a reminder${subject} for ${dateOf(note.day, state.get("policy").calendar)}`;
  const draft = { kind: "note", title: "Note", summary: `${call.member.name} ${deed} ${what}: ${note.text}` } as const;
  if (note.shared) return writeEntry(call, { ...draft, characters: character ? [refOf(character)] : [] });
  return writeEntry(call, {
    ...draft,
    secret: true,
    veiled: { outcome: "secret", summary: `${call.member.name} ${deed} a secret note.` },
  });
}

export const notes = operation({
  who: "member",
  route: "GET /notes",
  summary: "Read the GM's notes. Players get only those that are shared",
  answer:
    "`notes`, oldest first. A note's id is that of the entry that made it or, if it is from the roster, of its character.",
  input: z.strictObject({
    character: characterField.optional().meta({ description: "Only the notes on this character." }),
  }),
  reads: true,
  run(call, { character }): { notes: Note[] } {
    const id = character && findCharacter(call, character, "character").id;
    return {
      notes: visibleTo(call)
        .notes()
        .filter((note) => !id || note.character === id),
    };
  },
});

export const addNote = operation({
  who: "gm",
  route: "POST /notes",
  summary: "Write a note on the campaign or on a character. With a day, it is a reminder",
  answer: "Its entry, whose id is also the note's.",
  input: z.strictObject({
    text: longText.meta({ title: "Note" }),
    character: characterField.optional(),
    day: integer(0, CAMPAIGN_LIMITS.lastDay).optional().meta({ title: "Remind me on day" }),
    date: name.optional().meta({ title: "Remind me on", description: "In place of a day: a date of the calendar." }),
    inDays: integer(1, CAMPAIGN_LIMITS.downtimeDays).optional().meta({ title: "Remind me in so many days" }),
    shared: shared.default(false),
  }),
  example: { text: "The duke's ball", day: 30 },
  run(call, { text, character, date, inDays, ...input }) {
    const { store } = call;
    const { state } = store;
    if ([input.day, date, inDays].filter((each) => each !== undefined).length > 1) {
      throw malformed("invalid-value", "Give only one of day, date and inDays.", "day");
    }
    if (state.all("note").filter(({ id }) => typeof id === "number").length >= CAMPAIGN_LIMITS.notes) {
      throw pastLimit(
        `A campaign has at most ${grouped(CAMPAIGN_LIMITS.notes)} notes. Remove one that you no longer need.`,
      );
    }
    const named = date === undefined ? input.day : dayOfDate(store, date, state.get("policy").calendar);
    const note: Note = {
      id: store.entries.head + 1,
      text,
      character: character && findCharacter(call, character, "character").id,
      day: inDays === undefined ? named : state.get("clock").day + inDays,
      shared: input.shared,
    };
    state.set(noteKey(note.id), note);
    return writeNoteEntry(call, note, "writes");
  },
});

export const shareNote = operation({
  who: "gm",
  route: "PATCH /notes/{noteId}",
  summary: "Share a note with the players, or make it secret again",
  answer: "Its entry.",
  input: z.strictObject({
    noteId: integer(1).meta({ title: "Note", description: "Its id. A note from the roster is never shared." }),
    shared,
  }),
  example: { shared: true },
  run(call, input) {
    const note = { ...findNote(call, input.noteId), shared: input.shared };
    call.store.state.set(noteKey(note.id), note);
    return writeNoteEntry(call, note, note.shared ? "shares" : "keeps");
  },
});

export const dropNote = operation({
  who: "gm",
  route: "DELETE /notes/{noteId}",
  summary: "Remove a note, or a reminder that has been dealt with",
  answer: "Its entry.",
  input: z.strictObject({
    noteId: z
      .union([integer(1), name])
      .meta({ title: "Note", description: "Its id or, for a note from the roster, its character." }),
  }),
  run(call, { noteId }) {
    const note = findNote(call, noteId);
    call.store.state.set(noteKey(note.id), null);
    return writeNoteEntry(call, note, "removes");
  },
});
