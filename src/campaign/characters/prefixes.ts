import { fold, type Named, nameOf } from "../../engine/names.ts";

/** Those whose name starts with what was typed or, if there are none, those with a later word that does. */
export function beginningWith<T extends Named>(typed: string, known: readonly T[]): T[] {
  const start = fold(typed);
  if (!start) return [];
  const begins = (text: string): boolean => fold(text).startsWith(start);
  const whole = known.filter((entry) => begins(nameOf(entry)));
  return whole.length > 0 ? whole : known.filter((entry) => nameOf(entry).split(/\s+/).some(begins));
}
