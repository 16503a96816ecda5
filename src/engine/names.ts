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
  return keyOf(a) === keyOf(b);
}

// Only of lists that nothing changes. It keeps 400 turns on a full sheet from folding every name in each.
const folded = new WeakMap<readonly Named[], readonly string[]>();
const WORTH_INDEXING = 16;

function keyOf(entry: Named): string {
  return fold(nameOf(entry));
}

/** Makes searches quick in a list that will never be changed in place. */
export function indexed<List extends readonly Named[]>(list: List): List {
  if (list.length >= WORTH_INDEXING && !folded.has(list)) folded.set(list, list.map(keyOf));
  return list;
}

export function indexOfNamed(list: readonly Named[], name: Named, from = 0): number {
  const key = keyOf(name);
  const keys = list.length >= WORTH_INDEXING && folded.get(list);
  if (keys) return keys.indexOf(key, from);
  for (let place = from; place < list.length; place++) if (keyOf(list[place] as Named) === key) return place;
  return -1;
}

function spliced<T>(list: readonly T[], place: number, entry: T | undefined): T[] {
  if (entry === undefined) return list.toSpliced(place, 1);
  const copy = list.slice();
  copy[place < 0 ? list.length : place] = entry;
  return copy;
}

/** A copy of a sheet's list with an entry in this place (the end, for -1), or without the one that is there. */
export function withEntryAt<T extends Named>(list: readonly T[], place: number, entry?: T): T[] {
  const copy = spliced(list, place, entry);
  const keys = list.length >= WORTH_INDEXING && folded.get(indexed(list));
  if (keys) folded.set(copy, spliced(keys, place, entry && keyOf(entry)));
  return copy;
}

/** A copy of a sheet's list with the entry at its end, or in place of the one of that name. */
export function withEntry<T extends Named>(list: readonly T[], entry: T): T[] {
  return withEntryAt(list, indexOfNamed(list, entry), entry);
}

export function findNamed<T extends Named>(list: readonly T[], name: Named): T | undefined {
  return list[indexOfNamed(list, name)];
}

/** The first entry whose name an earlier one has. */
export function namedTwice<T extends Named>(list: readonly T[]): T | undefined {
  const keys = list.map(keyOf);
  return list[keys.findIndex((key, place) => keys.indexOf(key) < place)];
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
  let free = name;
  for (let number = 2; hasNamed(list, free); number++) free = `${name} ${number}`;
  return free;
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
