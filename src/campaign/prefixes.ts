import { fold } from "../engine/names.ts";

/** Those whose name starts with what was typed or, if there are none, those with a later word that does. */
export function beginningWith<T>(typed: string, known: readonly T[], nameOf: (entry: T) => string): T[] {
  const start = fold(typed);
  const having = (parts: (name: string) => string[]): T[] =>
    known.filter((entry) => start && parts(nameOf(entry)).some((part) => fold(part).startsWith(start)));
  const whole = having((name) => [name]);
  return whole.length > 0 ? whole : having((name) => name.split(/\s+/));
}
