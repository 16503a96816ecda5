// In chat, part of a name is enough. A name that matches nothing is left as typed, for the rule to use or refuse.

import { metaOf, type Schema, unwrapped } from "../../engine/input/schemas.ts";
import { beginningWith, hasNamed, type Named, nameOf, namesOnSheet, sameName } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { refuse } from "../../engine/refusal.ts";
import type { Options } from "../../engine/run/activity.ts";
import type { ActivityInput } from "../../engine/run/request.ts";
import type { House } from "../../engine/run/ruleset.ts";
import type { Character, Item } from "../../engine/sheet/character.ts";
import { itemsCalled, itemsLike } from "../../engine/sheet/item-search.ts";
import { bundleIn, isRations, unbundled } from "../../engine/sheet/items.ts";
import { pricesOf } from "../../engine/sheet/prices.ts";
import { listed, quoted } from "../../engine/words.ts";

type ItemLine = Pick<Item, "name"> & Partial<Item>;

function theOnly(typed: string, matches: readonly Named[]): string {
  const names = [...new Set(matches.map(nameOf))];
  if (names.length < 2) return names[0] ?? typed;
  throw refuse("ambiguous-name", `${quoted(typed)} could be ${listed(names.slice(0, 8), "or")}. Which one?`);
}

export function fullName(typed: string, known: readonly Named[]): string {
  return hasNamed(known, typed) ? typed : theOnly(typed, beginningWith(typed, known));
}

/** A list is cut at every "and" and comma, so this puts "mortar and pestle" together again. */
function rejoined<Line extends ItemLine>(lines: readonly Line[], known: readonly Named[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    const whole =
      last && [" and ", ", "].map((glue) => last.name + glue + line.name).find((name) => hasNamed(known, name));
    if (whole) joined[joined.length - 1] = { ...line, ...last, name: whole };
    else joined.push(line);
  }
  return joined;
}

function inPieces(item: Named): Named {
  return typeof item === "string" ? item : unbundled({ quantity: 1, ...item });
}

/** Names items as they are spelt in `known` or `alike`. One word of a name is enough only for those in `known`. */
export function withItemNames<Line extends ItemLine>(
  lines: readonly Line[],
  known: readonly Named[],
  alike: readonly Named[] = [],
): Line[] {
  return rejoined(lines, [...known, ...alike]).map((line) => {
    if (isRations(line.name) && Math.abs(line.quantity ?? 1) > 1) return line;
    // "20 arrows" counts pieces, so it must not become 20 of "Arrows (20)".
    const [sure, others] = bundleIn(line.name) ? [known, alike] : [known.map(inPieces), alike.map(inPieces)];
    const called = [itemsCalled(line.name, sure), itemsCalled(line.name, others)].find((found) => found.length > 0);
    return { ...line, name: theOnly(line.name, called ?? itemsLike(line.name, sure)) };
  });
}

/** The control of an option, or of the entries of a list or record. */
export function controlOf(schema: Schema | undefined): string | undefined {
  if (!schema) return undefined;
  const { def } = unwrapped(schema)._zod;
  const entry = def.type === "array" ? def.element : def.type === "record" ? def.valueType : undefined;
  return metaOf(schema).control ?? (entry && metaOf(entry).control);
}

function isItemList(value: unknown): value is ItemLine[] {
  return Array.isArray(value) && value.every((line) => typeof line?.name === "string");
}

function withNamesFrom(value: unknown, known: readonly Named[]): unknown {
  const expand = (typed: unknown): unknown => (typeof typed === "string" ? fullName(typed, known) : typed);
  if (isRecord(value)) return Object.fromEntries(Object.entries(value).map(([key, who]) => [key, expand(who)]));
  return Array.isArray(value) ? value.map(expand) : expand(value);
}

/** "the Lantern House" and "Lantern House" are one name. */
function heldName(typed: string, held: readonly string[]): string {
  const withoutArticle = (name: string): string => name.replace(/^the /i, "");
  if (hasNamed(held, typed)) return typed;
  return held.find((name) => sameName(withoutArticle(name), withoutArticle(typed))) ?? typed;
}

function fullValue(control: string | undefined, value: unknown, party: readonly Character[], house: House): unknown {
  const { items = [], contacts = [] } = party[0] ?? {};
  if (control === "member") return withNamesFrom(value, party);
  if (control === "sheet:contacts") return withNamesFrom(value, contacts);
  if (control === "shares" && isRecord(value)) {
    return Object.fromEntries(Object.entries(value).map(([who, share]) => [fullName(who, party), share]));
  }
  if (control?.startsWith("sheet:") && typeof value === "string")
    return heldName(value, namesOnSheet(party[0], control));
  if (!isItemList(value)) return value;
  if (control === "sheet:items") return withItemNames(value, items);
  if (control !== "for-sale") return value;
  // Whoever states a price may mean something that is not listed: "ring at 1 gp" is no ring mail.
  const prices = pricesOf(house);
  const isPriced = value.some(({ cost }) => cost !== undefined);
  return isPriced
    ? withItemNames(value, [], [...prices, ...items.filter((item) => !hasNamed(prices, item))])
    : withItemNames(value, prices, items);
}

/** Writes out the names of members, contacts and items in an activity's options. */
export function withFullNames(
  { activity, party, house }: Pick<ActivityInput, "activity" | "party" | "house">,
  options: Options,
): Options {
  return Object.fromEntries(
    Object.entries(options).map(([key, value]) => [
      key,
      fullValue(controlOf(activity.options.shape[key]), value, party, house),
    ]),
  );
}
