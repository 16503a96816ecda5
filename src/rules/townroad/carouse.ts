import * as z from "zod";
import { listOf, name } from "../../engine/input/fields.ts";
import { hasNamed, lookUp } from "../../engine/names.ts";
import { mapOrRefusal, Refusal, refuse } from "../../engine/refusal.ts";
import { ruling } from "../../engine/run/rulings.ts";
import { put } from "../../engine/sheet/effects.ts";
import { formatMoney } from "../../engine/sheet/money.ts";
import { listed } from "../../engine/words.ts";
import { madeUpName, madeUpNote } from "../common/new-contacts.ts";
import { checkAt, skillOptions } from "./checks.ts";
import { chosenType, rollType } from "./contact-types.ts";
import { availability, describeContact, findContact, isAvailable, newContact, recordHelp } from "./contacts.ts";
import { activity, inTown, timesWealth, townOptions } from "./kit.ts";
import { localLevel, wealth } from "./levels.ts";
import { TOWNROAD_LIMITS } from "./limits.ts";
import { contactType, level, loyalty, MAX_LOYALTY, type TownContact, type TownRoad } from "./sheet.ts";

const TRADES: Record<string, readonly string[]> = {
  laborer: ["porter", "ostler", "bargehand", "gravedigger", "laundress"],
  craftsman: ["cooper", "locksmith", "tanner", "mason", "glassblower"],
  warrior: ["gate sergeant", "caravan guard", "fencing teacher", "old archer"],
  professional: ["notary", "physician", "mapmaker", "moneychanger"],
  noble: ["younger heir", "dowager", "landless knight", "magistrate"],
};

function noteFor(called: string, type = ""): string {
  return madeUpNote(called, "friend", lookUp(TRADES, type) ?? (type ? [type] : undefined));
}

/** A name that is new both to the sheet and to this evening. */
function freshName(who: TownRoad, met: readonly TownContact[], attempt = met.length): string {
  const called = madeUpName(who.contacts, `${attempt}${who.name}`);
  return hasNamed(met, called) ? freshName(who, met, attempt + 1) : called;
}

export const carouse = activity({
  id: "carouse",
  title: "Carouse",
  summary: "Spend an evening and some coin to gain 1d4 contacts.",
  rules: [
    "`level` is at most the town's and the character's, and the evening costs 2 W† of that level. The listed contacts are tried in turn until one is available. That contact either gains 1 loyalty or, with `use` set to `network`, lets the player choose the new contacts' `types`.",
    "The character gains 1d4 contacts. A d100† gives the type of each: 1–30 laborer, 31–55 craftsman, 56–75 warrior, 76–92 professional, 93–100 noble. After a strong Socialize check, the first of them starts at loyalty 2†. Their connection is worked out from the carousing level†.",
  ],
  outcomes: ["caroused"],
  place: "town",
  spends: 1,
  options: z.strictObject({
    level: level
      .optional()
      .meta({ title: "Level", description: "How grand the company is. Default: the highest allowed." }),
    contacts: listOf(name, TOWNROAD_LIMITS.invited).default([]).meta({
      title: "Contacts",
      description: "Who is asked along, in order.",
      control: "sheet:contacts",
    }),
    use: z.enum(["loyalty", "network"]).optional().meta({
      title: "Use",
      description:
        "Whether the contact who comes gains loyalty or makes introductions. Default: network if types are given, and otherwise loyalty.",
      advanced: true,
    }),
    types: listOf(contactType, 4).default([]).meta({
      title: "Types",
      description: "The types of the new contacts, in order. The last is used for any further ones.",
      advanced: true,
    }),
    availability,
    ...townOptions,
    ...skillOptions,
  }),
  main: "level",
  example: { level: 2, contacts: ["Oda Farthing"], town: "Fallow", townLevel: 3 },
  rulings: {
    carouseCost: ruling("†", "Cost of carousing, in W of its level", timesWealth, 2),
    carouseLoyalty: ruling("†", "Loyalty of the first new contact after a strong Socialize check", loyalty, 2),
    carouseSetsConnection: ruling("†", "Connection follows the carousing level, not the town's", z.boolean(), true),
  },

  quote(scene) {
    const { actor, house, options } = scene;
    const max = Math.min(localLevel(scene), Math.max(actor.level, 1));
    const { level: chosen = max, use = options.types.length > 0 ? "network" : "loyalty" } = options;
    if (chosen > max) {
      const detail = `${actor.name} can carouse at level ${max} at most, the lower of the town's and their own, not ${chosen}.`;
      return refuse("level-too-high", detail, "level");
    }
    if (use === "network" && options.types.length === 0) {
      return refuse("needs-types", "To network, choose the types of the new contacts.", "types");
    }
    const invited = mapOrRefusal(options.contacts, (called) => findContact(actor, called, "contacts"));
    if (invited instanceof Refusal) return invited;
    const types = mapOrRefusal(options.types, (typed) => chosenType(typed, house, "types"));
    if (types instanceof Refusal) return types;
    return { cost: wealth(chosen, house, house.carouseCost), chosen, use, types, invited: [...new Set(invited)] };
  },

  resolve(play, { cost, chosen, use, types, invited }) {
    const { actor, dice, house, options } = play;
    const guest = invited.find((contact) => isAvailable(play, contact, true));
    const guided = guest && use === "network";
    const { total: count } = dice.roll("New contacts", "1d4", { by: actor });
    const contactLevel = house.carouseSetsConnection ? chosen : localLevel(play);
    const met: TownContact[] = [];
    while (met.length < count) {
      const type = guided ? (types[met.length] ?? types.at(-1)) : rollType(play);
      const called = freshName(actor, met);
      met.push({ ...newContact(called, type, contactLevel, house), note: noteFor(called, type) });
    }
    const [first] = met;
    const charmed = checkAt(play, "hard", { skill: "Socialize", aside: true }).success;
    if (first && charmed) first.loyalty = Math.max(first.loyalty, house.carouseLoyalty);

    const closer = guest && !guided && guest.loyalty < MAX_LOYALTY ? { loyalty: guest.loyalty + 1 } : undefined;
    const effects = guest ? recordHelp(actor, guest, closer) : [];
    for (const contact of met) effects.push(put(actor, "contacts", contact));
    if (!guided && types.length > 0) play.note("No contact made introductions, so the types were rolled.");
    return {
      outcome: "caroused",
      effects,
      measures: { contacts: count },
      tell() {
        const company = guest ? ` with ${guest.name}` : invited.length > 0 ? " alone" : "";
        return {
          summary: `${actor.name} carouses${company}${inTown(options)} for ${formatMoney(cost)} and meets ${listed(met.map(describeContact))}.`,
          details: { level: chosen, met, ...(guest && { with: guest.name }) },
        };
      },
    };
  },
});
