// Words without quotes never create a town, an item or a counter by themselves. These functions give the question to
// ask first, if a line would create one.

import type { Call } from "../../campaign/operation.ts";
import { findHex } from "../../engine/hex/places.ts";
import { beginningWith, hasNamed } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { Refusal } from "../../engine/refusal.ts";
import { countersOf } from "../../engine/sheet/amounts.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { itemsCalled } from "../../engine/sheet/item-search.ts";
import { isRations } from "../../engine/sheet/items.ts";
import { capitalised, quoted } from "../../engine/words.ts";
import { type Intent, intent, perform } from "./chat.ts";

/** An item is not new if it has a price, is on the price list, or is carried by one of `holders`. */
export function newItemIn(
  call: Call,
  items: unknown,
  bare: readonly string[],
  holders: readonly Character[] = [],
): string | undefined {
  const unpriced = (Array.isArray(items) ? items : []).filter((item) => isRecord(item) && item.cost === undefined);
  const names = bare.filter((name) => !isRations(name) && unpriced.some((item) => item.name === name));
  if (names.length === 0) return undefined;
  const known = [...holders.flatMap((holder) => holder.items), ...perform(call, "prices", {}).prices];
  const unknown = names.find((name) => itemsCalled(name, known).length === 0);
  return unknown && `Nothing is called ${quoted(unknown)} yet, so this would make a new item.`;
}

export interface NewCounter {
  readonly name: string;
  readonly count: number;
}

/** In "award 3 renown", the unknown word after the number is not a plural, so it is taken for a counter. */
export function newCounterIn(
  call: Call,
  items: unknown,
  bare: readonly string[],
  holders: readonly Character[],
): NewCounter | undefined {
  const [only, another] = Array.isArray(items) ? items : [];
  const isCounter = !another && only?.quantity !== undefined && /^\p{L}*(?:[^\P{L}s]|ss)$/u.test(only.name);
  return isCounter && newItemIn(call, items, bare, holders)
    ? { name: capitalised(only.name), count: only.quantity }
    : undefined;
}

/** This may consult the hidden map, because only a GM can move characters, and only they see the question. */
export function newTownIn({ store }: Call, place: string | undefined, bare: readonly string[]): string | undefined {
  if (place === undefined || !bare.includes(place) || hasNamed(["the road", "road"], place)) return undefined;
  const hex = findHex(place, store.map?.places() ?? [], "at");
  const isOnMap = !(hex instanceof Refusal) || hex.code !== "unknown-place";
  if (isOnMap || beginningWith(place, store.state.get("towns")).length > 0) return undefined;
  return `There is no place ${quoted(place)} yet, so this would make a new town.`;
}

/** Adds a counter to the house rules. */
export function newCounter({ store }: Call, name: string): Intent {
  return intent("changeSettings", { houseRules: { counters: [...countersOf(store.house), { name }] } });
}
