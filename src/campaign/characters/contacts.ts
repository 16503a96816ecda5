import * as z from "zod";
import { name, text } from "../../engine/input/fields.ts";
import { didYouMean, findNamed, nameKey, sameName, withEntryAt } from "../../engine/names.ts";
import { malformed } from "../../engine/refusal.ts";
import { type Contact, contact } from "../../engine/sheet/character.ts";
import { quoted } from "../../engine/words.ts";
import { requestKind, submit } from "../approvals/requests.ts";
import { operation } from "../operation.ts";
import { conflict, notFound } from "../refusals.ts";
import { idField, refOf, type Schedule } from "../state.ts";
import { withSchedule } from "../time/schedule.ts";
import { checkControl, findCharacter, ofCharacter } from "./find.ts";
import { admitSheet } from "./room.ts";
import { stageCharacter } from "./stage.ts";

const contactChange = z.strictObject({
  name: name.meta({
    title: "Contact",
    description: "A name that is not on the sheet adds a contact.",
    control: "sheet:contacts",
  }),
  rename: name.optional().meta({ title: "New name" }),
  note: text.optional().meta({ title: "Note" }),
  attitude: contact.shape.attitude.meta({ title: "Attitude", advanced: true }),
  drop: z.boolean().optional().meta({ title: "Drop the contact", advanced: true }),
});

/** Being rid of a foe, or of someone who is owed a favour, is a gain. */
function isBurden(known: Contact & { owed?: number }): boolean {
  return known.attitude === "foe" || Boolean(known.owed);
}

/** What was rolled for a contact today stays rolled under their new name. */
function withRollsRenamed({ today }: Schedule, from: string, to: string): Schedule["today"] {
  const renamed = (key: string): string =>
    key.replace(/:(.*)$/s, (all, who) => (who === nameKey(from) ? `:${nameKey(to)}` : all));
  return (
    today && {
      ...today,
      rolls: Object.fromEntries(Object.entries(today.rolls).map(([key, faces]) => [renamed(key), faces])),
    }
  );
}

function describeChange(typed: string, before: Contact | undefined, after: Contact | undefined): string {
  if (!before) return `now knows ${typed}`;
  if (!after) return `parts with ${before.name}`;
  return after.name === before.name ? `updates ${before.name}` : `knows ${before.name} as ${after.name}`;
}

export const contactEdit = requestKind({
  id: "contact",
  terms: contactChange.extend({ id: idField }),
  check(call, by, { id, name: typed, rename, drop: isDropped, ...details }) {
    const { store } = call;
    const character = findCharacter(call, id, "characterId");
    checkControl(by, character, "characterId");
    const { contacts, name: owner } = character.sheet;
    const unused = isDropped && Object.keys({ ...(rename && { rename }), ...details })[0];
    if (unused) throw malformed("invalid-value", `A contact who is dropped takes no ${unused}.`, unused);
    const known = findNamed(contacts, typed);
    if (!known && (isDropped || rename))
      throw notFound("contact", `${owner} has no contact ${quoted(typed)}.${didYouMean(typed, contacts)}`, "name");
    if (rename && contacts.some((other) => other !== known && sameName(other, rename))) {
      throw conflict("name-taken", `${owner} already knows someone called ${rename}.`, "rename");
    }

    const after = isDropped ? undefined : { ...known, name: rename ?? known?.name ?? typed, ...details };
    const list = withEntryAt(contacts, known ? contacts.indexOf(known) : -1, after);
    const sheet = admitSheet(store, { ...character.sheet, contacts: list }, character.sheet);
    // An activity can require a contact by name, so a new name may be a gain.
    const harmless =
      known !== undefined && (after ? after.attitude === known.attitude && sameName(after, known) : !isBurden(known));
    return {
      describe: () => ({
        kind: "character",
        title: "Contact",
        summary: `${owner} ${describeChange(typed, known, after)}.`,
        characters: [refOf(character)],
      }),
      claims: harmless ? [] : ["a change of contacts"],
      harmless,
      apply() {
        const today =
          known && rename ? withRollsRenamed(character.schedule, known.name, rename) : character.schedule.today;
        stageCharacter(call, withSchedule({ ...character, sheet }, { today }));
        return {};
      },
    };
  },
});

export const changeContact = operation({
  who: "member",
  route: "POST /characters/{characterId}/contacts",
  summary: "Add, rename, annotate or drop one contact",
  answer:
    "Its entry. A player's change waits for the GM, unless it only edits a note or drops a contact who is no burden.",
  input: ofCharacter.extend(contactChange.shape),
  example: { name: "Bram", note: "Owes me a boat" },
  run: (call, { characterId, ...terms }) =>
    submit(call, contactEdit, { id: findCharacter(call, characterId, "characterId").id, ...terms }),
});
