import * as z from "zod";
import { integer, notation, text } from "../../engine/input/fields.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Resolution } from "../../engine/run/activity.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { counted } from "../../engine/words.ts";
import {
  availability,
  contactOption,
  findContact,
  findKnown,
  isAvailable,
  outOfReach,
  recordHelp,
  updateContact,
} from "./contacts.ts";
import { activity } from "./kit.ts";
import type { TownContact, TownRoad } from "./sheet.ts";

function repaid(who: TownRoad, { owed = 0, ...contact }: TownContact): Resolution {
  const left = owed - 1;
  return {
    outcome: "repaid",
    finished: left === 0,
    effects: [updateContact(who, { ...contact, owed: left })],
    tell: () => ({
      summary: `${who.name} repays ${contact.name}, and ${left > 0 ? `still owes ${counted(left, "favour")}` : "they are even"}.`,
      details: { owed: left },
    }),
  };
}

export const favor = activity({
  id: "favor",
  title: "Ask a favour",
  summary: "Ask an available contact for a favour: granted on a d6 no higher than their loyalty.",
  rules: [
    "It takes no period†. If available, the contact grants the favour on a d6 no higher than their loyalty†. The character then owes a favour in return. It is counted in the contact's `owed` until the GM records it as repaid, with `repay`. A temporary contact who is owed a favour stays on the sheet until then†, but gives no more help.",
  ],
  outcomes: ["granted", "declined", "unavailable", "repaid"],
  options: z.strictObject({
    contact: contactOption("Who is asked."),
    favor: text.optional().meta({ title: "Favour", introducedBy: ["for", "to"], description: "What is asked." }),
    repay: z.boolean().default(false).meta({
      title: "Repay",
      description: "Record an owed favour as repaid, instead of asking one.",
      gm: true,
      advanced: true,
    }),
    availability,
  }),
  main: "contact",
  example: { contact: "Oda Farthing", favor: "a look at the harbour's ledgers" },
  spendsBy: "favorPeriods",
  rulings: {
    favorPeriods: ruling("†", "Periods that asking or repaying a favour takes", integer(0, 100), 0),
    favorDie: ruling("†", "Die that is rolled against a contact's loyalty", notation, "1d6"),
  },

  quote({ actor, house, options }) {
    const contact = (options.repay ? findKnown : findContact)(actor, options.contact);
    if (contact instanceof Refusal) return contact;
    if (options.repay && !contact.owed) {
      return refuse("nothing-owed", `${actor.name} owes ${contact.name} no favour.`, "repay");
    }
    const limited = house.contactsOnceADay && !options.repay;
    return { contact, once: limited ? `asked ${contact.name} for a favour` : undefined };
  },

  resolve(play, { contact }) {
    const { actor, dice, house, options } = play;
    if (options.repay) return repaid(actor, contact);
    if (!isAvailable(play, contact)) {
      return { outcome: "unavailable", effects: [], tell: () => ({ summary: outOfReach(actor, contact) }) };
    }
    const { loyalty } = contact;
    const { success, total } = dice.roll("Favour", house.favorDie, { by: actor, passes: (die) => die <= loyalty });
    const owed = (contact.owed ?? 0) + (success ? 1 : 0);
    return {
      outcome: success ? "granted" : "declined",
      finished: success,
      effects: recordHelp(actor, contact, success ? { owed } : undefined),
      tell() {
        const asked = `${actor.name} a favour${options.favor ? `, “${options.favor}”` : ""} (${total} against loyalty ${loyalty})`;
        return {
          summary: `${contact.name} ${success ? `grants ${asked}, and is owed a favour in return` : `refuses ${asked}`}.`,
          details: { owed },
        };
      },
    };
  },
});
