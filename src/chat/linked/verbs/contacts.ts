import * as z from "zod";
import { fullName } from "../../../campaign/chat-links/full-names.ts";
import * as operations from "../../../campaign/operations.ts";
import { findNamed } from "../../../engine/names.ts";
import type { Contact } from "../../../engine/sheet/character.ts";
import { quoted } from "../../../engine/words.ts";
import { badCommand } from "../../command/terms.ts";
import { Words } from "../../command/words.ts";
import { posted } from "../posting.ts";
import { OF_CHARACTER, verb } from "../verb.ts";

function contactLine({ name, attitude, note }: Contact): string {
  return `${name}${attitude ? ` (${attitude})` : ""}${note ? `: ${note}` : ""}`;
}

export const contacts = verb({
  id: "contacts",
  summary: "See your contacts.",
  example: "contacts",
  options: OF_CHARACTER,
  main: "character",
  async run(chat, options) {
    const { character } = await chat.call("sheetOf", options);
    const lines = character.contacts.map(contactLine);
    const text = lines.length === 0 ? `${character.name} has no contacts yet.` : undefined;
    return { title: character.name, text, sections: [{ heading: "Contacts", lines }], aside: true };
  },
});

export const contact = verb({
  id: "contact",
  synonyms: ["add contact", "new contact", "drop contact", "remove contact", "rename contact"],
  summary: "Add, rename, annotate or drop one contact.",
  example: 'contact Bram note="owes me a boat"',
  options: operations.changeContact.input.omit({ characterId: true }).extend({
    add: z.boolean().optional().meta({ title: "Add", description: "It is someone new." }),
    ...OF_CHARACTER.shape,
  }),
  main: "name",
  phrase(words, { names }, word) {
    const character = words.takeClause(["for"], { until: [], accepts: ({ text }) => names.isName(text) })?.text;
    const deed = words.takeFirst("add", "new", "drop", "remove", "rename") ?? word.split(" ")[0];
    const rename = words.takeClause(deed === "rename" ? ["to"] : ["rename"], { until: [] })?.text;
    const colon = words.terms.findIndex(({ value, closed }) => !closed && /[:,]$|^-$|^note$/i.test(value));
    const note = colon < 0 ? undefined : new Words(words.terms.splice(colon + 1)).text;
    words.takeLast("-", "note");
    return {
      add: deed === "add" || deed === "new" || undefined,
      drop: deed === "drop" || deed === "remove" || undefined,
      attitude: words.terms.length > 1 ? words.takeLast("friend", "foe", "patron") : undefined,
      ...{ character, rename, note: note || undefined, name: words.takeText() },
    };
  },
  async run(chat, { character, name: typed, add, ...changes }) {
    const { id, character: sheet } = await chat.call("sheetOf", { character });
    const name = add ? typed : fullName(typed, sheet.contacts);
    if (add || Object.keys(changes).length > 0) {
      return posted(chat, await chat.call("changeContact", { characterId: id, name, ...changes }));
    }
    const known = findNamed(sheet.contacts, name);
    if (known) return { text: contactLine(known), aside: true };
    throw badCommand(
      `${sheet.name} has no contact ${quoted(typed)}. To add one, write "contact add Bram". For a note, write "contact Bram: owes me a boat".`,
    );
  },
});
