import type { Named } from "../names.ts";
import { allNamed, beginningWith, fold, nameOf } from "../names.ts";

const FILLER = new Set(["of", "the", "a"]);

/** The same for a word and its plural. It need not be a word itself. */
function stemOf(word: string): string {
  return fold(word)
    .replace(/ies$/, "y")
    .replace(/ves$/, "f")
    .replace(/(?<!s)s$/, "")
    .replace(/e$/, "");
}

function stemsOf(name: Named): string[] {
  const words = nameOf(name)
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}'’]+/u);
  return words.filter((word) => word && !FILLER.has(word)).map(stemOf);
}

/** Those that have every typed word in their name, or else whose name begins as typed. */
export function itemsLike<T extends Named>(typed: string, known: readonly T[]): T[] {
  const wanted = stemsOf(typed);
  const found = known.filter((item) => wanted.length > 0 && wanted.every((stem) => stemsOf(item).includes(stem)));
  return found.length > 0 ? found : beginningWith(typed, known);
}

/** The same for names that differ only in plurals and word order. */
export function looseKey(name: Named): string {
  return stemsOf(name).sort().join();
}

/** Those that have this very name, apart from plurals and word order: "healing potions" is a "Potion of Healing". */
export function itemsCalled<T extends Named>(typed: string, known: readonly T[]): T[] {
  const exact = allNamed(known, typed);
  if (exact.length > 0) return exact;
  const key = looseKey(typed);
  return key ? known.filter((item) => looseKey(item) === key) : [];
}
