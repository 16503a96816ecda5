import * as z from "zod";
import { integer, name } from "../../engine/input/fields.ts";
import { hasSameName } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { put } from "../../engine/sheet/effects.ts";
import { madeUpName } from "../common/new-contacts.ts";
import { chosenType } from "./contact-types.ts";
import { describeContact, newContact } from "./contacts.ts";
import { activity, townOptions } from "./kit.ts";
import { localLevel } from "./levels.ts";
import { contactType } from "./sheet.ts";
import { storyFor } from "./stories.ts";

const SIGNS = {
  worshipped: "",
  quest: " The temple has a quest, for the GM to give.",
  miracle: " A miracle follows, for the GM to describe.",
};

export const worship = activity({
  id: "worship",
  title: "Worship",
  summary: "Attend a temple and gain a contact there, with a chance of a quest or a miracle.",
  rules: [
    "The first visit to a temple adds its chief minister, a professional, as a contact. Each later visit adds one contact of the chosen `type`. Then the character rolls a d20†. On 17–19 the GM gives them a quest, and on 20 the GM describes a miracle.",
  ],
  outcomes: ["worshipped", "quest", "miracle"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    temple: name.meta({
      title: "Temple",
      description: "Give each temple a name of its own.",
      control: "sheet:temples",
      introducedBy: ["at", "in"],
    }),
    type: contactType
      .default("laborer")
      .meta({ title: "Type", description: "The type of contact to meet, after the first visit." }),
    ...townOptions,
  }),
  main: "temple",
  example: { temple: "The Lantern House", town: "Fallow", townLevel: 3 },
  rulings: {
    worshipQuest: ruling("†", "Lowest d20 at worship that brings a quest", integer(1, 21), 17),
    worshipMiracle: ruling("†", "Lowest d20 at worship that brings a miracle", integer(1, 21), 20),
  },

  quote({ house, options }) {
    const type = chosenType(options.type, house, "type");
    return type instanceof Refusal ? type : { type };
  },

  resolve(play, { type }) {
    const { actor, dice, house } = play;
    const { temple } = play.options;
    const first = !hasSameName(actor.temples, temple);
    const met = newContact(madeUpName(actor.contacts, temple), first ? "professional" : type, localLevel(play), house);
    if (first) met.role = `Chief minister of ${temple}`;
    const signOf = (die: number): keyof typeof SIGNS =>
      die >= house.worshipMiracle ? "miracle" : die >= house.worshipQuest ? "quest" : "worshipped";
    const sign = signOf(dice.roll("Worship", "1d20", { by: actor, group: signOf }).total);
    return {
      outcome: sign,
      effects: first ? [put(actor, "temples", temple), put(actor, "contacts", met)] : [put(actor, "contacts", met)],
      tell: () => ({
        summary: `${storyFor(actor, `worship ${sign}`)} ${actor.name} worships at ${temple} and meets ${first ? "its chief minister, " : ""}${describeContact(met)}.${SIGNS[sign]}`,
        details: { met, firstVisit: first },
      }),
    };
  },
});
