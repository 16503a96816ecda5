import * as z from "zod";
import { integer, name } from "../../engine/input/fields.ts";
import { hasSameName } from "../../engine/names.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { put } from "../../engine/sheet/effects.ts";
import { counted } from "../../engine/words.ts";
import { madeUpName } from "../common/new-contacts.ts";
import { chosenType } from "./contact-types.ts";
import {
  availability,
  contactOption,
  describeContact,
  findContact,
  isAvailable,
  newContact,
  outOfReach,
  recordHelp,
} from "./contacts.ts";
import { activity, townOptions } from "./kit.ts";
import { localLevel } from "./levels.ts";
import { contactType } from "./sheet.ts";

export const network = activity({
  id: "network",
  title: "Network",
  summary: "Have a contact introduce someone, who becomes a contact for one use.",
  rules: [
    "It takes no period†. If available, the contact introduces the person named in `meet` as a temporary contact, who is gone after one use†. Any help counts as a use: being asked a favour, opening a restricted source, helping to shop, joining a carouse or giving a first lesson. A temporary contact introduces nobody†. In a campaign a contact makes one introduction a day†.",
  ],
  outcomes: ["introduced", "unavailable"],
  options: z.strictObject({
    contact: contactOption("Who makes the introduction."),
    meet: name.optional().meta({ title: "Meet", description: "Who is to be met. Default: a made-up name." }),
    type: contactType.optional().meta({ title: "Type", description: "What that person is.", advanced: true }),
    availability,
    ...townOptions,
  }),
  main: "contact",
  example: { contact: "Oda Farthing", meet: "The harbour master" },
  spendsBy: "networkPeriods",
  rulings: {
    networkPeriods: ruling("†", "Periods that networking takes", integer(0, 100), 0),
    networkUses: ruling("†", "Uses of a temporary contact", integer(1, 1_000), 1),
    networkChains: ruling("†", "A temporary contact can introduce someone", z.boolean(), false),
    networkOnceADay: ruling("†", "A contact makes one introduction a day", z.boolean(), true),
  },

  quote({ actor, house, options }) {
    const contact = findContact(actor, options.contact);
    if (contact instanceof Refusal) return contact;
    if (contact.temporary && !house.networkChains) {
      return refuse("temporary-contact", `${contact.name} is a temporary contact, and introduces nobody.`, "contact");
    }
    const { meet = madeUpName(actor.contacts, contact.name) } = options;
    if (hasSameName(actor.contacts, meet))
      return refuse("already-known", `${actor.name} already knows ${meet}.`, "meet");
    const type = options.type && chosenType(options.type, house, "type");
    // It takes no time, and each new contact brings fresh rolls, so one contact could otherwise supply them without end.
    const once = house.networkOnceADay ? `asked ${contact.name} for an introduction` : undefined;
    return type instanceof Refusal ? type : { contact, meet, type, once };
  },

  resolve(play, { contact, meet, type }) {
    const { actor, house } = play;
    if (!isAvailable(play, contact)) {
      return { outcome: "unavailable", effects: [], tell: () => ({ summary: outOfReach(actor, contact) }) };
    }
    const uses = house.networkUses;
    const met = { ...newContact(meet, type, localLevel(play), house), temporary: true, ...(uses > 1 && { uses }) };
    return {
      outcome: "introduced",
      finished: true,
      effects: [...recordHelp(actor, contact), put(actor, "contacts", met)],
      tell: () => ({
        summary: `${contact.name} introduces ${actor.name} to ${describeContact(met)}, a contact for ${counted(uses, "use")}.`,
        details: { met },
      }),
    };
  },
});
