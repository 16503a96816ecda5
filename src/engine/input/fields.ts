import * as z from "zod";
import { parseNotation } from "../dice/notation.ts";
import { LIMITS } from "../limits.ts";
import { namedTwice } from "../names.ts";
import { Refusal } from "../refusal.ts";
import { type Copper, copper, type OtherCoins, type Price, readMoney } from "../sheet/money.ts";
import { quoted } from "../words.ts";

/** What forms and chat need to know beyond a field's type. */
export type Control =
  | "money"
  | "notation"
  | "long-text"
  | "table"
  | "prices"
  // Items to buy, which the price list may have.
  | "for-sale"
  // An amount for each member of the party, as a list or by name.
  | "shares"
  // The name and the level of the town where the activity is done.
  | "town"
  | "town-level"
  | "map"
  | "hex"
  | "direction"
  | "resume"
  // The switch that gives up a `resume`, and the house rule that says which columns of a map sit lower.
  | "afresh"
  | "lower"
  | "activities"
  // A name to be picked from the party, or from that list on the actor's sheet.
  | "member"
  | `sheet:${string}`;

declare module "zod" {
  interface GlobalMeta {
    /** In a campaign only the GM may set it. */
    gm?: boolean;
    /** On a sheet: any of it is bad news, which the board shows on the character's row. */
    ailment?: boolean;
    /** Forms fold it away. */
    advanced?: boolean;
    control?: Control;
    /** The words that introduce it in a line of chat, as "from" does in "learn Elvish from Bram". */
    introducedBy?: readonly string[];
    /** The house rule whose rows' costs replace `suggestions`, if the GM has changed it. */
    suggestedBy?: string;
    /** Usual values of a free-text field. */
    suggestions?: readonly string[];
  }
}

export function integer(min: number, max: number = LIMITS.amount): z.ZodInt {
  return z.int().min(min).max(max);
}

export const count = integer(0);
/** How many of an item are gained or, if it is negative, lost. */
export const signedQuantity = integer(-LIMITS.amount)
  .default(1)
  .refine((quantity) => quantity !== 0, "It cannot be 0.")
  .meta({ title: "Quantity" });
export const modifier = integer(-100, 100);

// JavaScript objects cannot hold "__proto__" as an ordinary key, and names key records.
export const name = z
  .string()
  .trim()
  .min(1)
  .max(LIMITS.name)
  .refine((typed) => typed !== "__proto__", "That name is reserved.");
export const text = z.string().trim().min(1).max(LIMITS.text);

/** A few paragraphs, such as the note on an entry. */
export const longText = z.string().trim().min(1).max(LIMITS.notes).meta({ control: "long-text" });

export function listOf<T extends z.ZodType>(entry: T, max: number = LIMITS.list): z.ZodArray<T> {
  return z.array(entry).max(max);
}

export const names = listOf(name);

/** A record that users key by name. Read it with `lookUp`. */
export function byName<T extends z.ZodType>(value: T): z.ZodRecord<typeof name, T> {
  return z
    .record(name, value)
    .check(({ value: record, issues }) => {
      const keys = Object.keys(record);
      if (keys.length > LIMITS.list) {
        issues.push({ code: "too_big", origin: "array", maximum: LIMITS.list, input: record });
        return;
      }
      const twin = namedTwice(keys);
      if (twin !== undefined) {
        issues.push({ code: "custom", message: `${quoted(twin)} is given twice, in two spellings.`, input: record });
      }
    })
    .meta({ maxProperties: LIMITS.list });
}

export function checkedPrice(mayBeNegative: boolean, otherCoins?: OtherCoins): z.ZodType<Price, Price> {
  return z.union([z.number(), z.string().max(LIMITS.name)]).check((payload) => {
    const amount = readMoney(payload.value, otherCoins);
    if (amount instanceof Refusal || (amount < 0 && !mayBeNegative)) {
      const message = amount instanceof Refusal ? amount.detail : "It cannot be negative.";
      payload.issues.push({ code: "custom", message, input: payload.value, params: { code: "bad-money" } });
    }
  });
}

/** Money that stays as it was written, for sheets and house rules. Read it with `copper`. */
export const price = checkedPrice(false).meta({ control: "money" });
/** Money that a rule receives as copper. A default goes in `.prefault()`. */
export const money: z.ZodType<Copper, Price> = price.transform(copper).meta({ control: "money" });
export const signedPrice = checkedPrice(true).meta({ control: "money" });

export const notation = z
  .string()
  .check((payload) => {
    const formula = parseNotation(payload.value);
    if (formula instanceof Refusal) {
      payload.issues.push({ code: "custom", message: formula.detail, input: payload.value, params: formula });
    }
  })
  .meta({ control: "notation" });

/** The options of every activity that has a check. */
export const checkOptions = {
  bonus: modifier.default(0).meta({ title: "Bonus", description: "Added to the check.", gm: true, advanced: true }),
  advantage: z.enum(["normal", "advantage", "disadvantage"]).default("normal").meta({
    title: "Advantage",
    description: "Roll two d20 and keep the higher or the lower.",
    gm: true,
    advanced: true,
  }),
};

export type CheckOptions = z.output<z.ZodObject<typeof checkOptions>>;
