import { fold, type Named, nameOf } from "../../engine/names.ts";

/** The entries whose names the list lacks. It reads the list once, however many they are. */
export function notIn<T extends Named>(list: readonly Named[], entries: readonly T[]): T[] {
  const known = new Set(list.map((entry) => fold(nameOf(entry))));
  return entries.filter((entry) => !known.has(fold(nameOf(entry))));
}
