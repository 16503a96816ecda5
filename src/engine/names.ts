import { distance } from "fastest-levenshtein";
import { LIMITS } from "./limits.ts";

export type Named = string | { readonly name: string };

const SEPARATORS = /[\s_'‘’‛`ʼ′\u200b\ufeff]|[-‐-―](?=\p{L})/gu;
const ACCENTS = /[\u0300-\u036føłđßæœı]/g;
/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ß: "ss", æ: "ae", œ: "oe", ı: "i" };

export function nameOf(entry: Named): string {
  return typeof entry === "string" ? entry : entry.name;
}

const REMEMBERED_NAMES = 8_000;

/** A repeated activity looks through the same lists hundreds of times, so each name's forms are worked out once. */
const remembered = new Map<string, { key: string; folded: string }>();

function formsOf(name: string): { key: string; folded: string } {
  const known = remembered.get(name);
  if (known) return known;
  // "´" is typed as an apostrophe, but normalising would turn it into an accent.
  const key = name.replaceAll("´", "").normalize("NFKD").toLowerCase().replace(SEPARATORS, "");
  const forms = { key, folded: key.replace(ACCENTS, (letter) => PLAIN_LETTERS[letter] ?? "") };
  if (remembered.size >= REMEMBERED_NAMES) remembered.clear();
  if (name.length <= LIMITS.name) remembered.set(name, forms);
  return forms;
}

/** The names in the list or record of a sheet that a control such as "sheet:contacts" stands for. */
export function namesOnSheet(sheet: object | undefined, control: string): string[] {
  const held: unknown = sheet && Reflect.get(sheet, control.replace("sheet:", ""));
  return Array.isArray(held) ? held.map(nameOf) : Object.keys(held ?? {});
}

/** A name without its letter case, spacing and apostrophes. It keeps accents, because Zoë is not Zoe. */
export function nameKey(entry: Named): string {
  return formsOf(nameOf(entry)).key;
}

/** A name without its letter case, spacing, apostrophes and accents, for matching what someone typed. */
export function fold(name: string): string {
  return formsOf(name).folded;
}

/** Whether two names stand for one thing, so that their entries merge. */
export function sameName(a: Named, b: Named): boolean {
  return nameKey(a) === nameKey(b);
}

export function indexOfSameName(list: readonly Named[], name: Named): number {
  const key = nameKey(name);
  return list.findIndex((entry) => nameKey(entry) === key);
}

/** Whether adding this name to the list would repeat an entry. */
export function hasSameName(list: readonly Named[], name: Named): boolean {
  return indexOfSameName(list, name) >= 0;
}

/** The entries that a typed name can mean: those of the same name or, failing that, those that differ in accents. */
export function allNamed<T extends Named>(list: readonly T[], name: Named): T[] {
  const folded = fold(nameOf(name));
  const loose = list.filter((entry) => fold(nameOf(entry)) === folded);
  const same = loose.filter((entry) => sameName(entry, name));
  return same.length > 0 ? same : loose;
}

/** Looks up a typed name. An exact spelling beats a loose one. */
export function findNamed<T extends Named>(list: readonly T[], name: Named): T | undefined {
  return list.find((entry) => nameOf(entry) === nameOf(name)) ?? allNamed(list, name)[0];
}

export function indexOfNamed(list: readonly Named[], name: Named): number {
  const found = findNamed(list, name);
  return found === undefined ? -1 : list.indexOf(found);
}

export function hasNamed(list: readonly Named[], name: Named): boolean {
  return findNamed(list, name) !== undefined;
}

/** The entries whose names the list lacks. It reads the list once, however many they are. */
export function notIn<T extends Named>(list: readonly Named[], entries: readonly T[]): T[] {
  const missing = new Set(entries.map((entry) => fold(nameOf(entry))));
  for (const held of list) missing.delete(fold(nameOf(held)));
  return entries.filter((entry) => missing.has(fold(nameOf(entry))));
}

/** A copy of the list with the entry at this index (at the end, for -1). With no entry, that index is removed. */
export function withEntryAt<T extends Named>(list: readonly T[], index: number, entry?: T): T[] {
  if (entry === undefined) return list.toSpliced(index, 1);
  return index < 0 ? [...list, entry] : list.with(index, entry);
}

/** A copy of the list with the entry in place of the one of the same name, or else at the end. */
export function withEntry<T extends Named>(list: readonly T[], entry: T): T[] {
  return withEntryAt(list, indexOfSameName(list, entry), entry);
}

/** The first entry that has the same name as an earlier one. */
export function namedTwice<T extends Named>(list: readonly T[]): T | undefined {
  const seen = new Set<string>();
  return list.find((entry, index) => seen.add(nameKey(entry)).size <= index);
}

/** The spelling under which a record already holds a typed name, or else that name as typed. */
export function keyFor(record: object, name: string): string {
  return findNamed(Object.keys(record), name) ?? name;
}

/** Reads a record that users key by name, such as skills or classes. */
export function lookUp<T>(record: Readonly<Record<string, T>>, name: string): T | undefined {
  const key = keyFor(record, name);
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** `name`, or `name 2`, `name 3`… if the list already has it. */
export function unusedName(list: readonly Named[], name: string): string {
  const taken = new Set(list.map(nameKey));
  let free = name;
  for (let number = 2; taken.has(nameKey(free)); number++) free = `${name} ${number}`;
  return free;
}

function nearest(name: string, known: readonly string[]): string | undefined {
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

/** The entries whose names start with what was typed. If there are none, a later word of a name may start with it. */
export function beginningWith<T extends Named>(typed: string, known: readonly T[]): T[] {
  const start = fold(typed);
  if (!start) return [];
  const begins = (text: string): boolean => fold(text).startsWith(start);
  const fromFirstWord = known.filter((entry) => begins(nameOf(entry)));
  if (fromFirstWord.length > 0) return fromFirstWord;
  return known.filter((entry) =>
    nameOf(entry)
      .split(/\s+/)
      .some((_, at, words) => begins(words.slice(at).join(" "))),
  );
}

/** The known name of which this one is probably a misspelling, if there is one. */
export function closeMatch(name: string, known: readonly string[]): string | undefined {
  const guess = nearest(name, known);
  const [typed, meant] = [fold(name.slice(0, 60)), fold(guess ?? "")];
  const sorted = (word: string): string => [...word].sort().join("");
  const typos = typed.length < 7 && sorted(typed) !== sorted(meant) ? 1 : 2;
  return guess !== undefined && distance(typed, meant) <= typos ? guess : undefined;
}
