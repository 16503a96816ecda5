// Bare words never create anything. Each function here gives the question to ask first, if a line would.

import type { Call } from "../../campaign/operation.ts";
import { findHex } from "../../engine/hex/places.ts";
import { beginningWith, hasNamed } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { itemsCalled } from "../../engine/sheet/item-search.ts";
import { isRations } from "../../engine/sheet/items.ts";
import { quoted } from "../../engine/words.ts";
import { perform } from "./chat.ts";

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

/** Only a GM's lines name a place to be in, and the question goes to them alone. */
export function newTownIn({ store }: Call, place: string | undefined, bare: readonly string[]): string | undefined {
  if (place === undefined || !bare.includes(place) || hasNamed(["the road", "road"], place)) return undefined;
  const hex = findHex(place, store.map?.places() ?? [], "at");
  const isOnMap = !(hex instanceof Refusal) || hex.code !== "unknown-place";
  if (isOnMap || beginningWith(place, store.state.get("towns")).length > 0) return undefined;
  return `There is no place ${quoted(place)} yet, so this would make a new town.`;
}
