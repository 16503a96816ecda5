import * as z from "zod";
import { byName, count, integer, listOf, name, names, price, text } from "../input/fields.ts";
import { metaOf } from "../input/schemas.ts";
import { LIMITS } from "../limits.ts";
import { hasNamed, type Named } from "../names.ts";
import { own } from "../records.ts";
import { type Amount, amountWith } from "./amounts.ts";
import type { OtherCoins } from "./money.ts";

export const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"] as const;
export type Ability = (typeof ABILITIES)[number];
export type Abilities = Record<Ability, number>;

export const ABILITY_NAMES: Readonly<Record<Ability, string>> = {
  str: "Strength",
  dex: "Dexterity",
  con: "Constitution",
  int: "Intelligence",
  wis: "Wisdom",
  cha: "Charisma",
};

/** Reads "int" or "Intelligence". */
export function abilityNamed(typed: string): Ability | undefined {
  return ABILITIES.find((ability) => hasNamed([ability, ABILITY_NAMES[ability]], typed));
}

export type Item = z.output<typeof itemOfAnyKind>;
export type Contact = z.output<typeof contact>;
export type Project = z.output<typeof project>;

/** What every rule set's sheet has. */
export interface Character extends z.output<z.ZodObject<typeof characterFields>> {
  items: Item[];
}

/** The condition that marks a character as dead, whoever sets it. */
export const DEAD = "dead";

export function isDead({ conditions }: Pick<Character, "conditions">): boolean {
  return hasNamed(conditions, DEAD);
}

/** One of the lists on a sheet, including those that only its rule set has. */
export function listIn(sheet: Character, field: string): readonly Named[] {
  const held = own(sheet, field);
  return Array.isArray(held) ? held : [];
}

/** A count that may have a fraction, such as the progress of a project. */
export const measure = z.number().min(0).max(LIMITS.amount);

/** Gives a list field its title and an empty default. */
export function sheetList<T extends z.ZodType>(title: string, entry: T): z.ZodDefault<z.ZodArray<T>> {
  return listOf(entry)
    .default(() => [])
    .meta({ title });
}

export function abilities(score: z.ZodInt, defaultScore: number): z.ZodType<Abilities, Partial<Abilities> | undefined> {
  const scores = ABILITIES.map((key) => [key, score.default(defaultScore).meta({ title: ABILITY_NAMES[key] })]);
  return z.strictObject(Object.fromEntries(scores) as Record<Ability, z.ZodDefault<z.ZodInt>>).prefault({});
}

export type ItemSchema<Kind extends string = string> = ReturnType<typeof itemOf<Kind>>;

/** An item of a rule set. The first kind is the default. */
export function itemOf<const Kind extends string>(kinds: readonly [Kind, ...Kind[]]) {
  return z.strictObject({
    name: name.meta({ title: "Item" }),
    quantity: integer(1).default(1).meta({ title: "Quantity" }),
    cost: price.optional().meta({ title: "Cost", description: "The cost of one." }),
    kind: z
      .enum(kinds)
      .optional()
      .meta({ title: "Kind", description: `Default: ${kinds[0]}.`, advanced: true }),
    level: integer(0, 100).optional().meta({ title: "Level", advanced: true }),
  });
}

/** An item of any rule set. */
export const itemOfAnyKind = itemOf([""]).extend({ kind: name.optional().meta({ title: "Kind", advanced: true }) });

export const contact = z.strictObject({
  name: name.meta({ title: "Name" }),
  attitude: z.enum(["friend", "foe", "patron"]).optional().meta({ title: "Attitude" }),
  note: text.optional().meta({ title: "Note" }),
});

export const project = z.strictObject({
  name: name.meta({ title: "Name" }),
  progress: measure.default(0).meta({ title: "Progress" }),
  goal: measure.meta({ title: "Goal" }),
  /** The id of the activity that continues it. */
  activity: name.optional().meta({ title: "Activity", advanced: true }),
  stage: count.optional().meta({ title: "Stages done", advanced: true }),
});

export const purse = z.strictObject({ gp: count.default(0), sp: count.default(0), cp: count.default(0) });

export function coinsField(otherCoins?: OtherCoins): z.ZodPrefault<typeof purse> {
  return purse
    .prefault({})
    .meta({ title: "Coins", amount: { form: "purse", many: "coins", givable: true, otherCoins } });
}

const hp = z
  .strictObject({ current: integer(-LIMITS.amount).optional(), max: count.optional() })
  .transform(({ current, max }) => {
    const full = max ?? Math.max(current ?? 0, 0);
    return { current: current ?? full, max: full };
  });

/** The fields of `Character`. A rule set adds `items`, and may extend `contacts` and `projects`. */
export const characterFields = {
  version: z.literal(1).default(1).meta({ title: "Sheet format", advanced: true }),
  name: name.meta({ title: "Name" }),
  ancestry: name.optional().meta({ title: "Ancestry" }),
  class: name.optional().meta({ title: "Class" }),
  level: integer(0, 100).default(1).meta({ title: "Level" }),
  xp: count.default(0).meta({ title: "XP", amount: {} }),
  hp: hp.prefault({}).meta({ title: "HP", amount: { form: "pool" } }),
  coins: coinsField(),
  rations: measure
    .multipleOf(0.5)
    .default(0)
    .meta({ title: "Rations", amount: { one: "ration", many: "rations", step: 0.5, givable: true } }),
  counters: byName(integer(-LIMITS.amount))
    .optional()
    .overwrite((held) => (held && Object.keys(held).length > 0 ? held : undefined))
    .meta({
      title: "Counters",
      description: "The value of each counter in the house rules, by its name.",
      advanced: true,
    }),
  conditions: names.default(() => []).meta({ title: "Conditions" }),
  contacts: sheetList("Contacts", contact),
  projects: sheetList("Projects", project),
  notes: z.string().max(LIMITS.notes).default("").meta({ title: "Notes", control: "long-text" }),
};

/** The amounts that a sheet's schema declares, in the order of its fields. */
export function amountsIn(sheet: z.ZodObject): Amount[] {
  return Object.entries(sheet.shape).flatMap(([key, field]) => {
    const { amount, title = key } = metaOf(field);
    return amount ? [amountWith(key, title, amount)] : [];
  });
}

/** Whether every rule set has this amount. Others belong to one rule set, or are a GM's counters. */
export function isOnEverySheet({ key }: Amount): boolean {
  return Object.hasOwn(characterFields, key);
}

/**
 * What importing a character's file again does to a field. A field that names none of these
 * takes the file's value, unless the file leaves it empty.
 *
 * - `replace`: every file format states it, so even a zero or an empty list counts.
 * - `keep`: only play changes it.
 * - `add`: it is won in downtime, so the file can only add entries.
 */
export type Reimport = "replace" | "keep" | "add";

export const CHARACTER_REIMPORT: { readonly [Field in keyof Character]?: Reimport } = {
  level: "replace",
  xp: "replace",
  hp: "replace",
  rations: "replace",
  items: "replace",
  coins: "keep",
  counters: "keep",
  projects: "add",
  contacts: "add",
};
