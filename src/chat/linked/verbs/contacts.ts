import * as z from "zod";
import * as operations from "../../../campaign/operations.ts";
import { findNamed } from "../../../engine/names.ts";
import type { Contact } from "../../../engine/sheet/character.ts";
import { quoted } from "../../../engine/words.ts";
import { blank } from "../../command/blanks.ts";
import { fullName } from "../../command/full-names.ts";
import { menuMessage } from "../../flow/flow.ts";
import { intent } from "../chat.ts";
import { characterOf } from "../names.ts";
import { characterOption, listing, verb } from "../verb.ts";

function contactLine({ name, attitude, note }: Contact): string {
  return `${name}${attitude ? ` (${attitude})` : ""}${note ? `: ${note}` : ""}`;
}

export const contacts = verb({
  id: "contacts",
  summary: "See your contacts.",
  patterns: ["contacts [<character>]"],
  options: characterOption,
  run({ call }, options) {
    const { character } = characterOf(call, options.character);
    const lines = character.contacts.map(contactLine);
    return { title: character.name, ...listing("Contacts", lines, `${character.name} has no contacts yet.`) };
  },
});

const DETAILS = "[<attitude>] [for <character>] [: <text:note>]";
const fields = operations.changeContact.input.omit({ characterId: true });

export const contact = verb({
  id: "contact",
  summary: "Add, rename, annotate or drop one contact.",
  patterns: [
    [`contact add <name> ${DETAILS}`, { add: true }],
    ["contact drop <name> [for <character>]", { drop: true }],
    "contact rename <name> to <name:rename> [for <character>]",
    `contact <name> ${DETAILS}`,
  ],
  blanks: { attitude: blank(1, ([{ word }]) => fields.shape.attitude.safeParse(word).data) },
  example: "contact Bram: owes me a boat",
  options: fields.partial().extend({
    add: z.boolean().optional().meta({ title: "Add", description: "It is someone new." }),
    ...characterOption.shape,
  }),
  run(chat, { character, name: typed, add, ...changes }, { unquoted, hasPairs }) {
    const { id, character: sheet } = characterOf(chat.call, character);
    if (typed === undefined) return menuMessage(chat, { character: id, near: ["contact"] });
    const name = add ? typed : fullName(typed, sheet.contacts);
    const known = findNamed(sheet.contacts, name);
    if (known && !add && Object.keys(changes).length === 0) return { text: contactLine(known), aside: true };
    const isMeant = known || add || hasPairs || !unquoted.includes(typed);
    const doubt = isMeant ? undefined : `${sheet.name} has no contact ${quoted(typed)} yet, so this would add one.`;
    return { ...intent("changeContact", { characterId: id, name, ...changes }), doubt };
  },
});
