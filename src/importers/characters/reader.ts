import type * as z from "zod";
import { count, integer } from "../../engine/input/fields.ts";
import { read } from "../../engine/input/input.ts";
import { LIMITS } from "../../engine/limits.ts";
import { fold } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { pastLimit, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/run/ruleset.ts";
import type { Abilities, Ability, Character, Item } from "../../engine/sheet/character.ts";
import { bundleIn, isRations, rationsIn } from "../../engine/sheet/items.ts";
import type { Coin, Purse } from "../../engine/sheet/money.ts";
import { COPPER_IN, copper, deposit, formatMoney, readMoney, wholeCopper } from "../../engine/sheet/money.ts";
import { clipped, grouped, quoted } from "../../engine/words.ts";
import { at, fitting, isBlank, textAt } from "../json-paths.ts";
import { Reporter } from "../report.ts";
import { IMPORT_LIMITS, singleSpaced } from "../text.ts";

export const UNNAMED = "Unnamed adventurer";
export const NO_NAME = `The file gives no name, so the character is called "${UNNAMED}" for now.`;

/** A stat or a level. */
export const score = integer(0, 100);

const currentHp = integer(-LIMITS.amount);

export function byAbility(of: (ability: Ability) => number): Abilities {
  return { str: of("str"), dex: of("dex"), con: of("con"), int: of("int"), wis: of("wis"), cha: of("cha") };
}

/** Another tool's character file. */
export interface CharacterFormat {
  /** The `format` of an import's answer. */
  readonly id: string;
  /** What messages call it, after "from". */
  readonly title: string;
  readonly ruleset: Ruleset;
  /** Tells the format by the shape of the parsed JSON or, for XML, by the text. */
  matches(file: unknown): boolean;
  /** The rule set's schema then checks the fields. */
  read(reader: SheetReader, file: unknown): SheetFields;
}

/** The fields of one rule set's sheet, apart from the items and rations, which the `SheetReader` collects. */
export type SheetFields = Pick<Character, "name" | "level" | "xp"> & Record<string, unknown>;

/** Some pieces of one kind of item, as a file lists them. */
interface Gear {
  readonly name: string;
  readonly quantity: number;
  /** The cost of one piece in copper. It may be a fraction. */
  readonly each?: number;
  readonly kind?: string;
  readonly level?: number;
}

function asName(text: string): string {
  return text === "__proto__" ? "" : clipped(text, LIMITS.name);
}

/** Reads another tool's file field by field, so that an odd field gives a warning and does not stop the import. */
export class SheetReader extends Reporter {
  private readonly stacks = new Map<string, Item>();
  private entries = 0;
  private rations = 0;

  /** `fallback` stands in for a field that is absent or odd. */
  field<T extends number | boolean>(label: string, schema: z.ZodType<T, T>, value: unknown, fallback: T): T {
    if (isBlank(value)) return fallback;
    const found = fitting(schema, value);
    if (found !== undefined) return found;
    // Saying why is slow, and the later warnings are only counted.
    const refusal = !this.isFull && read(schema, value, label);
    const why = refusal instanceof Refusal ? refusal.detail : label;
    const typed = typeof value === "object" ? "something else" : quoted(String(value));
    this.warn(`${why} The file has ${typed}, so ${fallback} is used.`);
    return fallback;
  }

  /** A field that every file of the format has. */
  required(label: string, schema: z.ZodType<number, number>, value: unknown, fallback: number): number {
    if (isBlank(value)) this.warn(`The file gives no ${label}, so ${fallback} is used.`);
    return this.field(label, schema, value, fallback);
  }

  count(label: string, value: unknown, fallback = 0): number {
    return this.field(label, count, value, fallback);
  }

  quantity(item: string, value: unknown, fallback = 1): number {
    return this.count(`The quantity of ${quoted(item)}`, value, fallback);
  }

  /** A number that was worked out from several, kept to what a sheet can hold. */
  within(label: string, value: number, min: number, max: number): number {
    const kept = Math.min(Math.max(value, min), max);
    if (kept !== value) this.warn(`${label} comes to ${value}, so ${kept} is used.`);
    return kept;
  }

  hp(current: unknown, max: number): Character["hp"] {
    const kept = this.within("maximum HP", max, 0, LIMITS.amount);
    return { current: this.field("HP", currentHp, current, kept), max: kept };
  }

  /** Adds up the coins in a purse and in containers. `worth` gives a game's other coins in ours, as 1 pp is 10 gp. */
  purse(holders: readonly unknown[], worth: Readonly<Record<string, readonly [number, Coin]>>): Purse {
    const purse = { gp: 0, sp: 0, cp: 0 };
    const rates: typeof worth = { gp: [1, "gp"], sp: [1, "sp"], cp: [1, "cp"], ...worth };
    for (const held of holders.filter(isRecord)) {
      const coins = this.track(
        Object.keys(held).slice(0, LIMITS.list),
        quoted,
        (names) => `Unknown coins were left out: ${names}.`,
      );
      coins.take((coin) => !Number(textAt(held[coin])) || Object.hasOwn(rates, coin.trim().toLowerCase()));
      for (const [coin, [times, ours]] of Object.entries(rates)) {
        const amount = at(held, coin);
        // Foundry allows 12.5 gp.
        const fraction = typeof amount === "number" && amount > 0 ? amount % 1 : 0;
        const whole = this.count(coin, fraction ? Math.floor(Number(amount)) : amount);
        purse[ours] += whole * times;
        Object.assign(purse, deposit(purse, wholeCopper(fraction * times * COPPER_IN[ours])));
      }
    }
    const kept = (coin: Coin): number => this.within(coin, purse[coin], 0, LIMITS.amount);
    return { gp: kept("gp"), sp: kept("sp"), cp: kept("cp") };
  }

  list(label: string, value: unknown): readonly unknown[] {
    if (isBlank(value)) return [];
    if (typeof value === "object") return this.withinLimit(Array.isArray(value) ? value : [value]);
    this.warn(`${label} is not a list, so it is left out.`);
    return [];
  }

  /** Counts entries toward the most that one file may have. */
  withinLimit<T>(entries: readonly T[]): readonly T[] {
    this.entries += entries.length;
    if (this.entries <= IMPORT_LIMITS.records) return entries;
    throw pastLimit(`A file holds at most ${grouped(IMPORT_LIMITS.records)} items and effects.`);
  }

  name(typed: string): string {
    const name = asName(typed);
    if (!name) this.warn(NO_NAME);
    else if (name !== typed) this.warn(`The name is cut to ${LIMITS.name} characters.`);
    return name || UNNAMED;
  }

  ancestryAndClass(ancestry = "", characterClass = ""): Pick<Character, "ancestry" | "class"> {
    return {
      ...(asName(ancestry) && { ancestry: asName(ancestry) }),
      ...(asName(characterClass) && { class: asName(characterClass) }),
    };
  }

  /** Names for a list on the sheet, each once. */
  names(typed: readonly string[]): string[] {
    const names = typed.map(singleSpaced).map(asName);
    const distinct = new Map(names.map((name) => [fold(name), name]));
    return [...distinct].filter(([key]) => key !== "" && key !== "none").map(([, name]) => name);
  }

  /** An amount of one coin in copper, which may be a fraction for one piece of a bundle. It is nothing if it can't be read. */
  money(item: string, amount: unknown, coin: string): number | undefined {
    if (isBlank(amount)) return undefined;
    const typed = typeof amount === "object" ? "" : String(amount);
    const isFraction = /^0?\.\d+$/.test(typed);
    const sum = readMoney(isFraction ? `1 ${coin}` : /\d\s*$/.test(typed.slice(-20)) ? `${typed} ${coin}` : typed);
    if (!(sum instanceof Refusal) && sum >= 0) return isFraction ? sum * Number(typed) : sum;
    this.warn(`The cost of ${quoted(item)} is not a sum of money, so the item has none.`);
    return undefined;
  }

  addRations(rations: number): void {
    this.rations = Math.min(this.rations + rations, LIMITS.amount);
  }

  /** Adds an item or, if its name says that it is rations, those. */
  addItemOrRations(gear: Gear): void {
    if (isRations(gear.name)) this.addRations(gear.quantity * rationsIn(gear.name));
    else this.addItem(gear);
  }

  /** Items that are alike in name, cost, kind and level make one stack. */
  addItem({ name: typed, quantity, each, kind, level }: Gear): void {
    if (quantity === 0) return;
    // Pieces that are worth less than a copper are carried as one lot, so that they keep their worth and gain none.
    if (each && wholeCopper(each) === 0 && quantity > 1) {
      const lot = `${clipped(bundleIn(typed)?.name ?? typed, LIMITS.name - 20)} (${grouped(quantity)})`;
      this.addItem({ name: lot, quantity: 1, each: each * quantity, kind, level });
      return;
    }
    const name = asName(typed) || "Unnamed item";
    if (name !== typed) this.warn(`An item is listed as ${quoted(name)}: its own name is missing or too long.`);
    const cost = each ? formatMoney(Math.min(wholeCopper(each), copper(LIMITS.amount))) : undefined;
    const key = `${kind} ${level} ${cost} ${fold(name)}`;
    const stack = this.stacks.get(key);
    if (stack) stack.quantity = Math.min(stack.quantity + quantity, LIMITS.amount);
    else
      this.stacks.set(key, { name, quantity, ...(cost && { cost }), ...(kind && { kind }), ...(level && { level }) });
  }

  /** All that has been added. */
  get gear(): Pick<Character, "rations" | "items"> {
    return { rations: this.rations, items: [...this.stacks.values()] };
  }
}
