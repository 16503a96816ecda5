import { allNamed, beginningWith, fold, type Named, nameOf } from "../names.ts";

const FILLER = new Set(["of", "the", "a"]);

/** A word and its plural have the same stem, which need not be a real word. */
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

/** The items that have every typed word in their name, or else whose name begins as typed. */
export function itemsLike<T extends Named>(typed: string, known: readonly T[]): T[] {
  const wanted = stemsOf(typed);
  const found = known.filter((item) => wanted.length > 0 && wanted.every((stem) => stemsOf(item).includes(stem)));
  return found.length > 0 ? found : beginningWith(typed, known);
}

/** Names that differ only in plurals and word order have the same key. */
export function looseKey(name: Named): string {
  return stemsOf(name).sort().join();
}

/** The items that have this name, apart from plurals and word order: "healing potions" is a "Potion of Healing". */
export function itemsCalled<T extends Named>(typed: string, known: readonly T[]): T[] {
  const exact = allNamed(known, typed);
  if (exact.length > 0) return exact;
  const key = looseKey(typed);
  return key ? known.filter((item) => looseKey(item) === key) : [];
}
