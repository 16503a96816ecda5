import * as z from "zod";
import { notation, text } from "../../engine/input/fields.ts";
import {
  ignoredEffects,
  ownDice,
  type Range,
  rollTable,
  rowFields,
  rowFor,
  rowsOf,
  tableOf,
} from "../../engine/input/tables.ts";
import { LIMITS } from "../../engine/limits.ts";
import { findNamed } from "../../engine/names.ts";
import { malformed, type Refusal } from "../../engine/refusal.ts";
import type { Play } from "../../engine/run/activity.ts";
import { ruling, type ValuesOf } from "../../engine/run/rulings.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { clipped, listed, quoted } from "../../engine/words.ts";
import { CONTACT_TYPES } from "./sheet.ts";

const DEFAULT_DIE = "1d100";
const SIDES = [4, 6, 8, 10, 12, 20, 100];
const TYPES = [
  { min: 1, max: 30, text: "laborer" },
  { min: 31, max: 55, text: "craftsman" },
  { min: 56, max: 75, text: "warrior" },
  { min: 76, max: 92, text: "professional" },
  { min: 93, max: 100, text: "noble" },
];

const row = z.strictObject({ ...rowFields, ...ignoredEffects, text: text.meta({ title: "Type" }) });

export const typeRulings = {
  contactTypes: ruling("†", "Contact types", rollTable(tableOf(row)), TYPES),
  contactTypeDie: ruling(
    "†",
    "Die for contact types (if it is left at 1d100, the table decides)",
    notation,
    DEFAULT_DIE,
  ),
};

type Types = ValuesOf<typeof typeRulings>;

/** A d100 on a pasted d12 table would land on its last row nearly every time. */
function fittingDie(rows: readonly Range[]): string {
  const { min, max } = rowFor(rows, Number.POSITIVE_INFINITY);
  const sides = max ?? SIDES.find((size) => size >= min) ?? min;
  return sides >= 1 && sides < 100 ? `1d${sides}` : DEFAULT_DIE;
}

function typeOf({ text: words }: { readonly text: string }): string {
  return findNamed(CONTACT_TYPES, words) ?? clipped(words, LIMITS.name);
}

export function rollType({ actor, dice, house }: Play<Character, unknown, Types>): string {
  const { contactTypes, contactTypeDie } = house;
  const rows = rowsOf(contactTypes);
  const die = contactTypeDie === DEFAULT_DIE ? (ownDice(contactTypes) ?? fittingDie(rows)) : contactTypeDie;
  return typeOf(rowFor(rows, dice.roll("Contact type", die, { by: actor, aside: true }).total));
}

/** One of the five types, or of those on the GM's table, as it is spelt there. */
export function chosenType(typed: string, house: Types, option: string): string | Refusal {
  const standard = findNamed(CONTACT_TYPES, typed);
  if (standard) return standard;
  const known = [...new Set([...CONTACT_TYPES, ...rowsOf(house.contactTypes).map(typeOf)])];
  const detail = `A contact is a ${listed(known.slice(0, 20), "or")}, not ${quoted(typed)}.`;
  return findNamed(known, typed) ?? malformed("invalid-value", detail, `options.${option}`);
}
