import * as z from "zod";
import { Refusal } from "../../engine/refusal.ts";
import { availability, contactOption, findContact, isAvailable, outOfReach } from "./contacts.ts";
import { activity } from "./kit.ts";

export const callContact = activity({
  id: "call-contact",
  title: "Call a contact",
  summary: "See whether a contact is available: 2d6 against their connection.",
  rules: ["It takes no period. It only makes the availability roll, so it does not use up a temporary contact."],
  outcomes: ["available", "unavailable"],
  options: z.strictObject({ contact: contactOption("Who is called."), availability }),
  main: "contact",
  example: { contact: "Oda Farthing" },

  quote({ actor, options }) {
    const contact = findContact(actor, options.contact);
    return contact instanceof Refusal ? contact : { contact };
  },

  resolve(play, { contact }) {
    const { actor, house } = play;
    const available = isAvailable(play, contact);
    return {
      outcome: available ? "available" : "unavailable",
      effects: [],
      finished: available,
      tell() {
        const loyalty = house.loyaltyLines[contact.loyalty - 1];
        const connection = house.connectionLines[contact.connection - 1];
        return {
          summary: available
            ? `${actor.name} reaches ${contact.name}, who ${connection} and ${loyalty}.`
            : outOfReach(actor, contact),
          details: { contact: contact.name, loyalty, connection },
        };
      },
    };
  },
});
