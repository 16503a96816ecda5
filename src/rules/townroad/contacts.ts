import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { didYouMean, findNamed, nameKey } from "../../engine/names.ts";
import { withoutUndefined } from "../../engine/records.ts";
import { Refusal, refuse } from "../../engine/refusal.ts";
import type { Play } from "../../engine/run/activity.ts";
import { drop, type Effect, put } from "../../engine/sheet/effects.ts";
import { quoted } from "../../engine/words.ts";
import type { House } from "./kit.ts";
import { MAX_CONNECTION, type TownContact, type TownRoad } from "./sheet.ts";

export const availability = z.enum(["roll", "yes", "no"]).default("roll").meta({
  title: "Availability",
  description: "Roll 2d6 against the contact's connection, or decide whether they are available.",
  gm: true,
  advanced: true,
});

export function contactOption(description: string): typeof name {
  return name.meta({ title: "Contact", description, control: "sheet:contacts" });
}

/** Finds a contact, even one who is only waiting to be repaid. */
export function findKnown(who: TownRoad, wanted: string, option = "contact"): TownContact | Refusal {
  return (
    findNamed(who.contacts, wanted) ??
    refuse(
      "unknown-contact",
      `${who.name} has no contact ${quoted(wanted)}.${didYouMean(wanted, who.contacts)}`,
      option,
    )
  );
}

/** Finds a contact who can still help. */
export function findContact(who: TownRoad, wanted: string, option = "contact"): TownContact | Refusal {
  const contact = findKnown(who, wanted, option);
  if (contact instanceof Refusal || !isUsedUp(contact)) return contact;
  return refuse("used-up", `${contact.name} was a temporary contact, and gives ${who.name} no more help.`, option);
}

function isUsedUp({ temporary, uses }: TownContact): boolean {
  return temporary === true && uses === 0;
}

/** Puts a changed contact on the sheet. A temporary one leaves it once used up and owed nothing. */
export function updateContact(who: TownRoad, contact: TownContact): Effect {
  return isUsedUp(contact) && !contact.owed ? drop(who, "contacts", contact.name) : put(who, "contacts", contact);
}

type ContactPlay = Play<TownRoad, { readonly availability: z.output<typeof availability> }, House>;

export function isAvailable(
  { actor, dice, house, options }: ContactPlay,
  contact: TownContact,
  aside = false,
): boolean {
  if (options.availability !== "roll") return options.availability === "yes";
  const oncePerDay = house.contactsOnceADay ? `available:${nameKey(contact)}` : undefined;
  const how = { by: actor, dc: contact.connection, oncePerDay, aside };
  return dice.roll(`Availability of ${contact.name}`, "2d6", how).success === true;
}

export function outOfReach(who: TownRoad, contact: TownContact): string {
  return `${who.name} cannot reach ${contact.name}.`;
}

/** Records that a contact has helped, with any change to them. It takes one of a temporary contact's uses. */
export function recordHelp(who: TownRoad, contact: TownContact, change?: Partial<TownContact>): Effect[] {
  if (!contact.temporary) return change ? [put(who, "contacts", { ...contact, ...change })] : [];
  return [updateContact(who, { ...contact, ...change, uses: (contact.uses ?? 1) - 1 })];
}

/** Someone met at this level. */
export function newContact(called: string, type: string | undefined, level: number, house: House): TownContact {
  const connection = Math.min(house.contactConnection + Math.ceil(level / house.levelsPerConnection), MAX_CONNECTION);
  return withoutUndefined({ name: called, type, loyalty: house.contactLoyalty, connection });
}

/** "Oda Farthing (noble, loyalty 1, connection 2)". */
export function describeContact({ name, type, loyalty, connection }: TownContact): string {
  return `${name} (${type === undefined ? "" : `${type}, `}loyalty ${loyalty}, connection ${connection})`;
}
