// A line may be table talk that happens to fit a pattern. Words without quotes therefore never create a town, an item
// or a counter by themselves. Each function here returns what to say before asking, or nothing if there is no doubt.

import { sharedProjects } from "../../campaign/menu/activity-jobs.ts";
import type { Call } from "../../campaign/operation.ts";
import { visibleTo } from "../../campaign/overview/visible.ts";
import { findHex } from "../../engine/hex/places.ts";
import { metaOf } from "../../engine/input/schemas.ts";
import { beginningWith, hasNamed, namesOnSheet } from "../../engine/names.ts";
import { isRecord } from "../../engine/records.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Activity, Options } from "../../engine/run/activity.ts";
import type { Character } from "../../engine/sheet/character.ts";
import { itemsCalled } from "../../engine/sheet/item-search.ts";
import { isRations } from "../../engine/sheet/items.ts";
import { pricesOf } from "../../engine/sheet/prices.ts";
import { capitalised, quoted } from "../../engine/words.ts";
import type { MatchedLine } from "../command/line.ts";
import { soundsLikeTalk, spelt } from "../command/tokens.ts";
import { perform } from "./chat.ts";

/** A name or a note that reads like part of a sentence, as in "learn from your mistakes". */
export function talkIn({ unquoted }: MatchedLine): string | undefined {
  const talk = unquoted.find(soundsLikeTalk);
  return (
    talk && `${quoted(spelt(talk))} could be talk, so nothing has been done yet. Text in quotes is taken as it is.`
  );
}

/** Whether it was typed without quotes or a capital letter, so that nothing marks it as a name. */
export function isUnmarked(typed: string, unquoted: readonly string[]): boolean {
  return unquoted.includes(typed) && /\p{Ll}/u.test(typed) && !/\p{Lu}/u.test(typed);
}

/** "learn fast" reads like "learn elvish", and would put a new name on the sheet. Any further option shows that it is meant. */
export function newNameIn(
  call: Call,
  { main = "", options: { shape } }: Activity,
  options: Options,
  unquoted: readonly string[],
  sheet: Character | undefined,
): string | undefined {
  const typed = options[main];
  if (typeof typed !== "string" || !isUnmarked(typed, unquoted) || Object.keys(options).length > 1) return undefined;
  const { control, suggestions = [] } = metaOf(shape[main]);
  if (!control?.startsWith("sheet:")) return undefined;
  const known = [namesOnSheet(sheet, control), suggestions, sharedProjects(call), pricesOf(call.store.house)];
  const isKnown = known.some((names) => hasNamed(names, typed));
  return isKnown ? undefined : `${quoted(typed)} is not on the sheet yet, so this would add it.`;
}

/** "go to bed" reads like "go to Fallow". The hidden map is not consulted, as that would give its places away. */
export function unknownGoalIn(
  call: Call,
  { journey }: Activity,
  options: Options,
  unquoted: readonly string[],
): string | undefined {
  const goal = journey && options[journey.to];
  if (typeof goal !== "string" || !isUnmarked(goal, unquoted) || /\d/.test(goal)) return undefined;
  return hasNamed(visibleTo(call).towns(), goal) ? undefined : `Is ${quoted(goal)} a place on the map?`;
}

/** An item is not new if it has a price, is on the price list, or is carried by one of `holders`. */
export function newItemIn(
  call: Call,
  items: unknown,
  unquoted: readonly string[],
  holders: readonly Character[] = [],
): string | undefined {
  const unpriced = (Array.isArray(items) ? items : []).filter((item) => isRecord(item) && item.cost === undefined);
  const names = unquoted.filter((name) => !isRations(name) && unpriced.some((item) => item.name === name));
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
  unquoted: readonly string[],
  holders: readonly Character[],
): NewCounter | undefined {
  const [only, another] = Array.isArray(items) ? items : [];
  const isCounter = !another && only?.quantity !== undefined && /^\p{L}*(?:[^\P{L}s]|ss)$/u.test(only.name);
  return isCounter && newItemIn(call, items, unquoted, holders)
    ? { name: capitalised(only.name), count: only.quantity }
    : undefined;
}

/** This may consult the hidden map, because only a GM can move characters, and only they see the question. */
export function newTownIn({ store }: Call, place: string | undefined, unquoted: readonly string[]): string | undefined {
  if (place === undefined || !unquoted.includes(place) || hasNamed(["the road", "road"], place)) return undefined;
  const hex = findHex(place, store.map?.places() ?? [], "at");
  const isOnMap = !(hex instanceof Refusal) || hex.code !== "unknown-place";
  if (isOnMap || beginningWith(place, store.state.get("towns")).length > 0) return undefined;
  return `There is no place ${quoted(place)} yet, so this would make a new town.`;
}
