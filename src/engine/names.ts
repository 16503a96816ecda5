import { distance } from "fastest-levenshtein";
import { remembering } from "./remembering.ts";

export type Named = string | { readonly name: string };

const UNSPLIT: Record<string, string> = { ø: "o", ł: "l", đ: "d", ß: "ss", æ: "ae", œ: "oe", ı: "i" };
const IGNORED = /[\u0300-\u036f]|[\s_'‘’‛`´ʼ′\u200b\ufeff]|[-‐-―](?=\p{L})/gu;

/** A name without its letter case, accents, spacing and apostrophes. */
export const fold = remembering((name): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, "")
    .replace(/[øłđßæœı]/g, (letter) => UNSPLIT[letter] ?? letter),
);

export function nameOf(entry: Named): string {
  return typeof entry === "string" ? entry : entry.name;
}

export function sameName(a: Named, b: Named): boolean {
  return fold(nameOf(a)) === fold(nameOf(b));
}

/** Folded name → place. Lists that grew from one another share one, so it may hold names that a list lacks. */
type Places = Map<string, number>;

// Only of lists that `withEntry` made, which nothing changes. It keeps 400 turns of new contacts from being quadratic.
const indexed = new WeakMap<readonly Named[], Places>();
const WORTH_INDEXING = 16;

function placesOf(list: readonly Named[]): Places {
  const places: Places = new Map();
  for (let place = list.length - 1; place >= 0; place--) places.set(fold(nameOf(list[place] as Named)), place);
  return places;
}

function placeIn(list: readonly Named[], places: Places, key: string): number {
  const place = places.get(key) ?? list.length;
  return place < list.length && fold(nameOf(list[place] as Named)) === key ? place : -1;
}

export function indexOfNamed(list: readonly Named[], name: Named): number {
  const key = fold(nameOf(name));
  const places = list.length >= WORTH_INDEXING && indexed.get(list);
  return places ? placeIn(list, places, key) : list.findIndex((entry) => fold(nameOf(entry)) === key);
}

/** A copy of the list with the entry at its end, or in place of the one of that name. */
export function withEntry<T extends Named>(list: readonly T[], entry: T): T[] {
  const held = indexOfNamed(list, entry);
  const place = held < 0 ? list.length : held;
  const copy = list.toSpliced(place, 1, entry);
  if (copy.length < WORTH_INDEXING) return copy;
  const key = fold(nameOf(entry));
  const shared = indexed.get(list);
  const fits = shared && (shared.get(key) ?? place) === place && shared.size < 2 * copy.length;
  indexed.set(copy, fits ? shared.set(key, place) : placesOf(copy));
  return copy;
}

export function findNamed<T extends Named>(list: readonly T[], name: Named): T | undefined {
  return list[indexOfNamed(list, name)];
}

export function hasNamed(list: readonly Named[], name: Named): boolean {
  return indexOfNamed(list, name) >= 0;
}

/** Reads a record that users key by name, such as skills or classes. */
export function lookUp<T>(record: Readonly<Record<string, T>>, name: string): T | undefined {
  const key = findNamed(Object.keys(record), name);
  return key === undefined ? undefined : record[key];
}

/** `name`, or `name 2`, `name 3`… if the list already has it. */
export function unusedName(list: readonly Named[], name: string): string {
  if (!hasNamed(list, name)) return name;
  const places = indexed.get(list) ?? placesOf(list);
  const key = fold(name);
  let number = 2;
  while (placeIn(list, places, key + number) >= 0) number++;
  return `${name} ${number}`;
}

export function nearest(name: string, known: readonly string[]): string | undefined {
  const key = fold(name.slice(0, 60));
  let best: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of known) {
    const gap = distance(key, fold(candidate));
    if (gap < least) [best, least] = [candidate, gap];
  }
  return best;
}

/** A sentence to append to a refusal, with its leading space. */
export function didYouMean(name: string, known: readonly Named[]): string {
  const guess = nearest(name, known.map(nameOf));
  return guess === undefined ? "" : ` Did you mean "${guess}"?`;
}
