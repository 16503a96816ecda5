import type { Character } from "./character.ts";

/**
 * What importing a character's file again does to a field. A field that names none of these
 * takes the file's value, unless the file leaves it empty.
 *
 * - `replace`: every file format states it, so even a zero or an empty list counts.
 * - `keep`: only play changes it.
 * - `add`: it is won in downtime, so the file can only add entries.
 */
export type Reimport = "replace" | "keep" | "add";

export const CHARACTER_REIMPORT: { readonly [Field in keyof Character]?: Reimport } = {
  level: "replace",
  xp: "replace",
  hp: "replace",
  rations: "replace",
  items: "replace",
  coins: "keep",
  counters: "keep",
  projects: "add",
  contacts: "add",
};
