import * as z from "zod";
import { name } from "../../engine/input/fields.ts";
import { didYouMean, findNamed, nameKey } from "../../engine/names.ts";
import { type Refusal, refuse } from "../../engine/refusal.ts";
import type { Play } from "../../engine/run/activity.ts";
import { drop, type Effect, put } from "../../engine/sheet/effects.ts";
import { quoted } from "../../engine/words.ts";
import type { House } from "./kit.ts";
import { MOST_CONNECTION, type TownContact, type TownRoad } from "./sheet.ts";

export const availability = z.enum(["roll", "yes", "no"]).default("roll").meta({
  title: "Availability",
  description: "Roll 2d6 against the contact's connection, or rule it.",
  gm: true,
  advanced: true,
});

export function contactOption(description: string): typeof name {
  return name.meta({ title: "Contact", description, control: "sheet:contacts" });
}

export function findContact(who: TownRoad, wanted: string, option = "contact"): TownContact | Refusal {
  return (
    findNamed(who.contacts, wanted) ??
    refuse(
      "unknown-contact",
      `${who.name} has no contact ${quoted(wanted)}.${didYouMean(wanted, who.contacts)}`,
      option,
    )
  );
}

type ContactPlay = Play<TownRoad, { readonly availability: z.output<typeof availability> }, House>;

export function isAvailable(
  { actor, dice, house, options }: ContactPlay,
  contact: TownContact,
  aside = false,
): boolean {
  if (options.availability !== "roll") return options.availability === "yes";
  const standing = house.contactsOnceADay ? `available:${nameKey(contact)}` : undefined;
  const how = { by: actor, dc: contact.connection, standing, aside };
  return dice.roll(`Availability of ${contact.name}`, "2d6", how).success === true;
}

export function outOfReach(who: TownRoad, contact: TownContact): string {
  return `${who.name} cannot reach ${contact.name}.`;
}

/** Records that a contact has helped, with any change to them. A temporary one is gone after the last use. */
export function drawOn(who: TownRoad, contact: TownContact, change?: Partial<TownContact>): Effect[] {
  if (!contact.temporary) return change ? [put(who, "contacts", { ...contact, ...change })] : [];
  const uses = (contact.uses ?? 1) - 1;
  return [uses > 0 ? put(who, "contacts", { ...contact, ...change, uses }) : drop(who, "contacts", contact.name)];
}

/** Someone met at this level. */
export function newContact(called: string, type: string | undefined, level: number, house: House): TownContact {
  const connection = Math.min(house.contactConnection + Math.ceil(level / house.levelsPerConnection), MOST_CONNECTION);
  const loyalty = house.contactLoyalty;
  return type === undefined ? { name: called, loyalty, connection } : { name: called, type, loyalty, connection };
}

/** "Oda Farthing (noble, loyalty 1, connection 2)". */
export function describeContact({ name, type, loyalty, connection }: TownContact): string {
  return `${name} (${type === undefined ? "" : `${type}, `}loyalty ${loyalty}, connection ${connection})`;
}
