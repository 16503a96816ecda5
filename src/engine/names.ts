import { distance } from "fastest-levenshtein";

export type Named = string | { readonly name: string };

const UNSPLIT: Record<string, string> = { ø: "o", ł: "l", đ: "d", ß: "ss", æ: "ae", œ: "oe", ı: "i" };
const IGNORED = /[\u0300-\u036f]|[\s_'‘’‛`´ʼ′\u200b\ufeff]|[-‐-―](?=\p{L})/gu;
const folded = new Map<string, string>();

/** A name without its letter case, accents, spacing and apostrophes. */
export function fold(name: string): string {
  let key = folded.get(name);
  if (key === undefined) {
    key = name
      .normalize("NFKD")
      .toLowerCase()
      .replace(IGNORED, "")
      .replace(/[øłđßæœı]/g, (letter) => UNSPLIT[letter] ?? letter);
    if (folded.size >= 5_000) folded.clear();
    if (name.length <= 200) folded.set(name, key);
  }
  return key;
}

export function nameOf(entry: Named): string {
  return typeof entry === "string" ? entry : entry.name;
}

export function sameName(a: Named, b: Named): boolean {
  return fold(nameOf(a)) === fold(nameOf(b));
}

export function indexOfNamed(list: readonly Named[], name: Named): number {
  const key = fold(nameOf(name));
  return list.findIndex((entry) => fold(nameOf(entry)) === key);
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
  const taken = new Set(list.map((entry) => fold(nameOf(entry))));
  const key = fold(name);
  let number = 2;
  while (taken.has(key + number)) number++;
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

export function withEntry<T extends Named>(list: readonly T[], entry: T): T[] {
  return [...list, entry];
}
